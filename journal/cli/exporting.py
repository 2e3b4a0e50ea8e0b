"""The commands that write files to read or to keep."""

from pathlib import Path
from typing import Any

import click

from journal import paths
from journal.cli.common import ENCODING_OPTION, FILE_NAME, GAME_OPTION, journal, read_source, tell
from journal.core.recap.story import DEPTHS, PAPERS, PARTS, RecapOptions
from journal.core.reflection.steps import UNCHANGED, Picks
from journal.core.session import Session
from journal.export.formats import FORMATS, Exported


def _pairs(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> Any:
    pairs = [[name.strip() for name in each.split("=", 1)] for each in given]
    if not all(len(pair) == 2 and all(pair) for pair in pairs):
        raise click.BadParameter("write it as OLD=NEW.")
    return tuple(map(tuple, pairs))


@click.command()
@click.argument("source", type=FILE_NAME)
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
@GAME_OPTION
@ENCODING_OPTION
def export(
    source: str,
    file_format: str,
    output: str | None,
    game: str | None,
    encoding: str,
    **options: Any,
) -> None:
    """Write a recap, or the whole session. SOURCE is a session's number, or a file."""
    from journal.service import files

    session = read_source(source, game, encoding)
    if options["keeps_photos"] and "photos" in options["without"]:
        raise click.UsageError("Give --with photos or --without photos, not both.")
    name = files.file_name(session, file_format)
    path = Path(output) if output else files.free_name(paths.exports_folder(), name)
    folder = path.parent / ("photos" if output == "-" else f"{path.stem}-photos")
    chosen = RecapOptions(**options, picks=_picks(session))
    recap = _rendered(session, file_format, chosen, folder.name)
    if output == "-":
        if recap.beside:
            tell("Warning: The photos are linked, and not written. Give -o FILE to have them too.")
        click.echo(recap.content, nl=False)
        return
    files.save_outside(click.get_current_context().obj, path, recap.content)
    if file_format == "markdown" and path.is_file():
        files.save_photos(folder, recap.beside)
    if not output:
        click.echo(path)


@click.command()
def demo() -> None:
    """Store the sample games, which are fiction, and write their recaps."""
    from journal.core.errors import UnavailableError
    from journal.service import files, samples, sessions
    from journal.service.access import COMMAND_LINE

    db = journal()
    for number in samples.store_samples(db, COMMAND_LINE).values():
        session, file_format = sessions.view(db, COMMAND_LINE, number), "pdf"
        tell(f"Session {number} is the sample of {session.game.title}.")
        try:
            content = _rendered(session, file_format, RecapOptions()).content
        except UnavailableError as no_pdf:
            tell(f"Warning: {no_pdf}")
            content = _rendered(session, file_format := "html", RecapOptions()).content
        name = files.file_name(session, file_format)
        click.echo(files.save_beside(paths.exports_folder(), name, content))


def _picks(session: Session) -> Picks:
    """The prompts that whoever led the reflection swapped. A file has none."""
    if not session.number:
        return UNCHANGED
    from journal.service.access import COMMAND_LINE
    from journal.service.reflection import reflecting

    return reflecting.progress(journal(), COMMAND_LINE, session.number).picks


def _rendered(
    session: Session, file_format: str, options: RecapOptions, folder: str = "photos"
) -> Exported:
    from journal.service.printing import recaps

    if FORMATS[file_format].is_whole and options.names:
        raise click.UsageError(f"--replace is for recaps: {file_format} is the session itself.")
    recap = recaps.render(session, file_format, options, folder=folder)
    for warning in recap.warnings:
        tell(f"Warning: {warning}")
    return recap


COMMANDS = (export, demo)
