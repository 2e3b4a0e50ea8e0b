"""Tests are written in the product's own notation. These turn a few lines into a board."""

from pathlib import Path

from journal.core.arguments import Shape, arguments
from journal.core.replay import replay
from journal.notation.reader import read_log

GAMES = Path(__file__).parent / "games"
WORKED = ("among-shadows", "mind-shadows")

SHIP = "/game among-shadows\n/player Ana\n/player Ben\n/player Cy\n"
TABLE = "/game mind-shadows\n/player Ana\n/player Ben\n"
MATCH = TABLE + "/shadow emotion pain voice Ana: The Empty Calendar\n"


def worked_log(game):
    return (GAMES / f"{game}.txt").read_text(encoding="utf-8")


def session_of(*lines):
    """The session in these lines, all of which must be understood."""
    reading = read_log("\n".join(lines))
    assert reading.warnings == []
    return reading.session


def play(*lines):
    return replay(session_of(*lines))


def state(*lines):
    return play(*lines).state()


def hints(*lines):
    return [hint for step in play(*lines).steps for hint in step.hints]


def holds(actual, expected):
    """Whether a state has at least the expected keys, with their values."""
    if not isinstance(expected, dict):
        return actual == expected
    return all(key in actual and holds(actual[key], value) for key, value in expected.items())


def spelled_out(session):
    """The entries that count, with each room by name: its id depends on when it was mentioned."""
    rooms = session.roster.rooms
    return [
        {"kind": entry.kind, **entry.model_dump()}
        | {
            argument.name: rooms.get(getattr(entry, argument.name))
            for argument in arguments(type(entry))
            if argument.shape is Shape.ROOM
        }
        for entry in session.entries()
    ]


def last_entry(*lines):
    return session_of(*lines).records[-1].entry


def remarks(*lines):
    """What followed from the last line, besides numbers."""
    return play(*lines).steps[-1].remarks
