"""The command that finds entries."""

import click

from journal.cli.common import journal, printable, say, tell
from journal.games import GAMES


@click.command()
@click.argument("words", nargs=-1)
@click.option("--kind", default="", metavar="KIND", help="Only entries of this kind, such as clue.")
@click.option("--player", default="", metavar="NAME", help="Only entries that name this player.")
@click.option("--game", type=click.Choice(list(GAMES), False), help="Only sessions of this game.")
@click.option("--include-private", is_flag=True, help="Search private words too, and print them.")
def search(
    words: tuple[str, ...], kind: str, player: str, game: str | None, include_private: bool
) -> None:
    """Find the entries and sessions that hold all the words, whatever their case and accents."""
    from journal.service import search as searching
    from journal.service.access import COMMAND_LINE

    if not (words or kind or player):
        raise click.UsageError("Give some words to look for, or --kind or --player.")
    query = searching.Query(printable(" ".join(words)), kind, player, game or "", include_private)
    found = searching.find(journal(), COMMAND_LINE, query)
    for session in found.sessions:
        say(session.number, 0, session.date or "-", "Session", session.title)
    for hit in found.hits:
        session, entry = hit.session, hit.entry
        said = " | ".join(reversed(entry.words().values()))
        say(session.number, hit.id, session.date or "-", entry.headline(session.roster), said)
    if not (found.hits or found.sessions):
        tell("Nothing was found.")


COMMANDS = (search,)
