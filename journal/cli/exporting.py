"""The commands that write files to read or to keep."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from journal import paths
from journal.cli.common import ENCODING_OPTION, FILE_NAME, GAME_OPTION, journal, read_source, tell
from journal.core.session import Session
from journal.export.formats import FORMATS, Export, Exported, Format, SeasonExport, export_season
from journal.export.pdf import Job, Pdf, typeset
from journal.recap.reflection.steps import UNCHANGED, Picks
from journal.recap.story import DEPTHS, PAPERS, PARTS, RecapOptions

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
    "keeps_photos",
    type=click.Choice(["photos"], False),
    callback=lambda _, __, part: bool(part),
    help="Keep the photos in a recap that replaces a name.",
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
    **options: Any,
) -> None:
    """Write a recap, or the whole session. SOURCE is a session's number, or a file.

    Several make one book, in the order given.
    """
    from journal.service import files

    chosen, is_season = RecapOptions(**options), len(sources) > 1 or bool(title)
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
    if is_season:
        season = _season(sessions, chosen, title)
        whole = SeasonExport(season, chosen.paper, _typeset, folder.name, booklet)
        recap = export_season(file_format, whole)
    else:
        chosen = replace(chosen, picks=_picks(sessions[0]))
        recap = FORMATS[file_format].write(
            Export(sessions[0], chosen, _typeset, folder.name, booklet)
        )
    _warn(recap)
    if booklet:
        from journal.export.booklet import HOW_TO_PRINT

        tell(HOW_TO_PRINT)
    if output == "-":
        if recap.beside:
            tell("Warning: The photos are linked, and not written. Give -o FILE to have them too.")
        click.echo(recap.content, nl=False)
        return
    files.save(path, recap.content)
    if file_format == "markdown" and path.is_file():
        files.save_photos(folder, recap.beside)
    if not output:
        click.echo(path)


@click.command()
def demo() -> None:
    """Store the sample games, which are fiction, and write their recaps."""
    from journal.core.errors import UnavailableError
    from journal.service import exporting, files, sessions
    from journal.service.access import COMMAND_LINE

    db = journal()
    for number in sessions.store_samples(db, COMMAND_LINE).values():
        session, file_format = sessions.view(db, COMMAND_LINE, number), "pdf"
        tell(f"Session {number} is the sample of {session.game.title}.")
        try:
            recap = exporting.render(session, file_format, RecapOptions())
        except UnavailableError as no_pdf:
            tell(f"Warning: {no_pdf}")
            recap = exporting.render(session, file_format := "html", RecapOptions())
        _warn(recap)
        name = files.file_name(session, file_format)
        click.echo(files.save_beside(paths.exports_folder(), name, recap.content))


def _picks(session: Session) -> Picks:
    """The prompts that whoever led the reflection swapped. A file has none."""
    if not session.number:
        return UNCHANGED
    from journal.service import reflecting
    from journal.service.access import COMMAND_LINE

    return reflecting.progress(journal(), COMMAND_LINE, session.number).picks


def _check_usage(wanted: Format, options: RecapOptions, *, booklet: bool, is_season: bool) -> None:
    if options.keeps_photos and "photos" in options.without:
        raise click.UsageError("Give --with photos or --without photos, not both.")
    if wanted.is_whole and options.names:
        raise click.UsageError(f"--replace is for recaps: {wanted.name} is the session itself.")
    if booklet and (wanted.name != "pdf" or options.paper == "a5"):
        raise click.UsageError("--booklet needs --format pdf, and --paper a4 or letter.")
    if is_season and not wanted.write_season:
        raise click.UsageError(f"{wanted.name} holds one session, under its own title.")


def _season(sessions: list[Session], options: RecapOptions, title: str) -> "Season":
    from journal.recap.season import Evening, write_season
    from journal.service.access import COMMAND_LINE
    from journal.service.exporting import stored_evening

    evenings = [
        stored_evening(journal(), COMMAND_LINE, each, options)
        if each.number
        else Evening(each, options)
        for each in sessions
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


def _warn(recap: Exported) -> None:
    for warning in recap.warnings:
        tell(f"Warning: {warning}")


COMMANDS = (export, demo)
