"""The commands about whole sessions."""

import json
from collections.abc import Iterator
from typing import Any

import click

from journal.cli.common import (
    ENCODING_OPTION,
    FILE_NAME,
    GAME_OPTION,
    journal,
    read_files,
    read_source,
    say,
)
from journal.core.replay import replay
from journal.core.text import counted, listed
from journal.service.access import COMMAND_LINE


@click.command("import")
@click.argument("files", metavar="FILE...", type=FILE_NAME, nargs=-1, required=True)
@click.option("--split", is_flag=True, help="Make a session of each session heading in a file.")
@GAME_OPTION
@ENCODING_OPTION
def import_(files: tuple[str, ...], split: bool, game: str | None, encoding: str) -> None:
    """Store logs, notes or session files, all or none, and print each new session's number.

    A FILE of - is standard input.
    """
    from journal.service import sessions

    read = read_files(files, game, encoding, split=split)
    for number in sessions.store_all(journal(), COMMAND_LINE, read):
        click.echo(number)


@click.command("next")
@click.argument("number", type=int)
def next_(number: int) -> None:
    """Start the next evening of a session's story, and print its number."""
    from journal.service import seasons

    say(seasons.start_next(journal(), COMMAND_LINE, number))


@click.command("list")
def list_() -> None:
    """List the sessions, the newest first."""
    from journal.service import sessions

    for row in sessions.listing(journal(), COMMAND_LINE):
        session = row.session
        players = listed(player.name for player in session.roster.players.values())
        about = (session.date or "-", session.game.slug, counted(row.entries, "entry", "entries"))
        say(session.number, *about, players, session.title)


@click.command()
@click.argument("source", type=FILE_NAME)
@click.option("--json", "as_json", is_flag=True, help="For programs.")
@GAME_OPTION
@ENCODING_OPTION
def state(source: str, as_json: bool, game: str | None, encoding: str) -> None:
    """Show the board after the last entry. SOURCE is a session's number, or a file."""
    board = replay(read_source(source, game, encoding)).state()
    for line in json.dumps(board, indent=2).splitlines() if as_json else _outline(board):
        say(line)


def _outline(values: dict[str, Any], indent: str = "") -> Iterator[str]:
    for name, value in values.items():
        label = f"{indent}{name if indent else name.replace('_', ' ')}:"
        if isinstance(value, dict):
            yield label
            yield from _outline(value, indent + "  ")
        elif isinstance(value, list):
            yield f"{label} {', '.join(map(str, value)) or '-'}"
        elif isinstance(value, bool):
            yield f"{label} {'yes' if value else 'no'}"
        else:
            yield f"{label} {'-' if value is None else value}"


COMMANDS = (import_, next_, list_, state)
