"""The commands that write files to read or to keep."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from journal import paths
from journal.cli.common import (
    ENCODING_OPTION,
    FILE_NAME,
    GAME_OPTION,
    journal,
    printable,
    read_source,
    say,
    tell,
)
from journal.core.errors import UnavailableError
from journal.core.session import Session
from journal.export.formats import FORMATS, Export, Format, SeasonExport, export_season
from journal.export.pdf import Job, Pdf, typeset
from journal.recap import choices
from journal.recap.redact import hidden_names, is_named_in
from journal.recap.story import DEPTHS, PAPERS, PARTS, RecapOptions
from journal.service.access import COMMAND_LINE

if TYPE_CHECKING:
    from journal.recap.season import Season


def _pairs(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> Any:
    pairs = [[name.strip() for name in each.split("=", 1)] for each in given]
    if not all(len(pair) == 2 and all(pair) for pair in pairs):
        raise click.BadParameter("write it as OLD=NEW.")
    return tuple(map(tuple, pairs))


@click.command()
@click.argument("sources", metavar="SOURCE...", type=FILE_NAME, nargs=-1, required=True)
@click.option("--format", "file_format", type=click.Choice(FORMATS, False), required=True)
@click.option(
    "-o",
    "--output",
    type=FILE_NAME,
    metavar="FILE",
    help="Where to write it; - for standard output.",
)
@click.option("--paper", type=click.Choice(PAPERS, False), default="a4", show_default=True)
@click.option("--depth", type=click.Choice(DEPTHS, False), default="margin", show_default=True)
@click.option("--include-private", is_flag=True, help="Put private words into the recap.")
@click.option(
    "--replace",
    "names",
    metavar="OLD=NEW",
    multiple=True,
    callback=_pairs,
    help="Print another name for a player or a Shadow.",
)
@click.option("--as-typed", is_flag=True, help="Print the players' words with no tidying.")
@click.option(
    "--without",
    type=click.Choice(PARTS, False),
    metavar="PART",
    multiple=True,
    callback=lambda _, __, parts: frozenset(parts),
    help=f"Leave a part out of the recap: {', '.join(PARTS)}.",
)
@click.option(
    "--with",
    "kept",
    type=click.Choice(["photos", "real-names"], False),
    multiple=True,
    help="Keep the photos in a recap that hides a name, or what the session hides.",
)
@click.option("--booklet", is_flag=True, help="Two pages a side, to print on both sides and fold.")
@click.option(
    "--title", default="", metavar="TEXT", help="The title of a book of several sessions."
)
@GAME_OPTION
@ENCODING_OPTION
def export(
    sources: tuple[str, ...],
    file_format: str,
    output: str | None,
    booklet: bool,
    title: str,
    game: str | None,
    encoding: str,
    kept: tuple[str, ...],
    **options: Any,
) -> None:
    """Write a recap, or the whole session. SOURCE is a session's number, or a file.

    Several make one book, in the order given.
    """
    from journal.service import files

    chosen = RecapOptions(**options, keeps_photos="photos" in kept)
    is_season = len(sources) > 1 or bool(title)
    _check_usage(FORMATS[file_format], chosen, booklet=booklet, is_season=is_season)
    sessions = [read_source(source, game, encoding) for source in sources]
    what = "booklet" if booklet else "chat" if file_format == "chat" else ""
    if is_season:
        name = files.season_file_name(file_format, what)
    else:
        name = files.file_name(sessions[0], file_format, what)
    path = Path(output) if output else files.free_name(paths.exports_folder(), name)
    if output != "-":
        files.check_outside(click.get_current_context().obj, path, sources)
    folder = path.parent / ("photos" if output == "-" else f"{path.stem}-photos")
    evenings = [
        (each, _options(each, chosen, real_names="real-names" in kept)) for each in sessions
    ]
    if is_season:
        season = _season(evenings, title)
        whole = SeasonExport(season, chosen.paper, _typeset, folder.name, booklet)
        recap = export_season(file_format, whole)
    else:
        recap = FORMATS[file_format].write(Export(*evenings[0], _typeset, folder.name, booklet))
    _warn(recap.warnings)
    _warn(_about_privacy(sessions, FORMATS[file_format], chosen))
    if booklet:
        from journal.export.booklet import HOW_TO_PRINT

        tell(HOW_TO_PRINT)
    if output == "-":
        if recap.beside:
            tell("Warning: The photos are linked, and not written. Give -o FILE to have them too.")
        _write_out(recap.content)
        return
    files.save(path, recap.content)
    if file_format == "markdown" and path.is_file():
        files.save_photos(folder, recap.beside)
    if not output:
        say(path)


@click.command()
def demo() -> None:
    """Store the sample games, which are fiction, and write their recaps."""
    from journal.service import exporting, files, sessions

    db = journal()
    for number in sessions.store_samples(db, COMMAND_LINE).values():
        session, file_format = sessions.view(db, COMMAND_LINE, number), "pdf"
        options = _options(session, RecapOptions())
        tell(f"Session {number} is the sample of {session.game.title}.")
        try:
            recap = exporting.render(session, file_format, options)
        except UnavailableError as no_pdf:
            tell(f"Warning: {no_pdf}")
            recap = exporting.render(session, file_format := "html", options)
        _warn(recap.warnings)
        name = files.file_name(session, file_format)
        say(files.save_beside(paths.exports_folder(), name, recap.content))


def _options(session: Session, given: RecapOptions, *, real_names: bool = False) -> RecapOptions:
    """Add what a session hides, and the prompts that were chosen for it, to the given options."""
    from journal.service import reflecting

    options = choices.obeying(session, given, real_names=real_names)
    return replace(options, picks=reflecting.picks(session))


def _about_privacy(sessions: list[Session], wanted: Format, options: RecapOptions) -> Iterator[str]:
    """Yield what someone should know before they pass this file on."""
    is_short = wanted.name in ("chat", "png")
    shows_private = wanted.is_whole or (options.include_private and not is_short)
    if shows_private and any(each.has_private_words() for each in sessions):
        yield "This file holds private words."
    if wanted.is_whole and hidden_names(sessions[0], choices.read(sessions[0])):
        yield "This file holds the real names, which the session's recaps hide."
    for old, _ in options.names:
        if not any(is_named_in(each, old) for each in sessions):
            yield f"--replace matches nobody: “{old}” is no name or word in the session."


def _write_out(content: bytes) -> None:
    """Write a file's contents to standard output. A terminal is given only what is printable."""
    if sys.stdout and sys.stdout.isatty():
        content = "\n".join(map(printable, content.decode(errors="replace").split("\n"))).encode()
    click.echo(content, nl=False)


def _check_usage(wanted: Format, options: RecapOptions, *, booklet: bool, is_season: bool) -> None:
    if options.keeps_photos and "photos" in options.without:
        raise click.UsageError("Give --with photos or --without photos, not both.")
    if wanted.is_whole and options.names:
        raise click.UsageError(f"--replace is for recaps: {wanted.name} is the session itself.")
    if booklet and (wanted.name != "pdf" or options.paper == "a5"):
        raise click.UsageError("--booklet needs --format pdf, and --paper a4 or letter.")
    if is_season and not wanted.write_season:
        raise click.UsageError(f"{wanted.name} holds one session, under its own title.")


def _season(chosen: list[tuple[Session, RecapOptions]], title: str) -> "Season":
    from journal.recap.season import Evening, write_season
    from journal.service.exporting import stored_evening

    evenings = [
        stored_evening(journal(), COMMAND_LINE, each, options)
        if each.number
        else Evening(each, options)
        for each, options in chosen
    ]
    return write_season(evenings, title)


def _typeset(job: Job) -> Pdf:
    """In a terminal, with the number of the page in hand."""
    if not (sys.stderr and sys.stderr.isatty()):
        return typeset(job)
    try:
        return typeset(job, lambda page: click.echo(f"\rPage {page:<6}", nl=False, err=True))
    finally:
        click.echo(f"\r{'':11}\r", nl=False, err=True)


def _warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        tell(f"Warning: {warning}")


COMMANDS = (export, demo)
