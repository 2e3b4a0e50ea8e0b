"""A log file, or any plain notes, as a session. One bad line never hides the rest."""

import re
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from journal.core import limits
from journal.core.entries import HOST, Narration
from journal.core.errors import InputError, LimitError
from journal.core.game import Game
from journal.core.session import Record, Session
from journal.core.text import fold
from journal.games import PLAIN_NOTES, find_game
from journal.notation import lines
from journal.notation.lexer import split_kind
from journal.notation.lines import Line, read_line

_LINE = re.compile(r"([^\n\r\x85\u2028\u2029]*)(?:\r\r?\n|[\n\r\x85\u2028\u2029]|\Z)")
_MOST_LINES = 8 * limits.ENTRIES
# These are read before any entry, so that they can stand anywhere in the file.
_FIRST = ("title", "date", "player")


@dataclass
class Reading:
    session: Session
    warnings: list[str] = field(default_factory=list)
    lines: dict[int, int] = field(default_factory=dict)
    """The line that each entry came from, by the entry's id."""


def read_log(text: str, game: Game[Any] | None = None, *, org: bool = False) -> Reading:
    """`game` serves a file that has no `/game` line. `org` takes Org headings for Markdown's."""
    numbered = _numbered(text)
    game_line, game = _find_game(numbered, game or PLAIN_NOTES)
    reading = Reading(Session(game, roster=game.new_roster()))
    session = reading.session
    if game_line:
        numbered = {n: line for n, line in numbered.items() if n < game_line or line[:2] != "//"}
    set_up = sum(
        line[0] == "/" and split_kind(line)[0] in lines.SET_UP for line in numbered.values()
    )
    limits.check(len(numbered) - set_up, limits.ENTRIES, "entries in a session")

    heading = lines.ORG_HEADING if org else lines.MARKDOWN_HEADING
    keeper = HOST
    number = 0
    try:
        done = {}
        for number, line in numbered.items():
            if line[0] == "/" and split_kind(line)[0] in _FIRST:
                done[number] = _read_set_up(line, session)
        above = {n: line for n, line in numbered.items() if n < game_line and line[0] != "/"}
        done |= _read_preamble(above, session, heading)
        for number, line in numbered.items():
            if line.startswith("//"):
                done[number] = Line(Narration.checked({"text": line}))
            read = done.get(number) or read_line(line, session, keeper, heading)
            _take(reading, number, read)
            keeper = read.entry.next_keeper(keeper) if read.entry else keeper
    except LimitError as error:
        raise LimitError(f"Line {number}: {error}") from None
    return reading


def _numbered(text: str) -> dict[int, str]:
    """The lines that are not blank, by their numbers."""
    if any(islice(_LINE.finditer(text), _MOST_LINES + 1, None)):
        raise LimitError(f"The limit is {_MOST_LINES:,} lines in a file.")
    found = (lines.trimmed(match[1].rstrip("\x1a")) for match in _LINE.finditer(text))
    return {number: line for number, line in enumerate(found, 1) if line}


def _find_game(numbered: dict[int, str], fallback: Game[Any]) -> tuple[int, Game[Any]]:
    """The first `/game` line that names a game, or 0 and the fallback."""
    named = ((n, split_kind(line)) for n, line in numbered.items() if line[0] == "/")
    for number, (_, rest) in islice(((n, s) for n, s in named if s[0] == "game"), 100):
        try:
            return number, find_game(lines.set_up_value(rest))
        except InputError:
            continue
    return 0, fallback


def _read_set_up(line: str, session: Session) -> Line:
    """A second title or date would drop the first, so it is kept as narration."""
    name, _ = split_kind(line)
    if (name == "title" and session.title) or (name == "date" and session.date):
        return lines.misread(line, f"The session already has a {name}.", session)
    return read_line(line, session, HOST)


def _read_preamble(
    above: dict[int, str], session: Session, heading: re.Pattern[str]
) -> dict[int, Line]:
    """The first line above `/game` is the title, unless there is another. None starts a scene."""
    done = {number: Line(Narration.checked({"text": line})) for number, line in above.items()}
    for number, line in islice(above.items(), 1):
        title = found[1] if (found := heading.fullmatch(line)) else line
        if len(title) <= limits.TITLE and fold(session.title) in ("", fold(title)):
            session.title = session.title or lines.checked_title(title)
            done[number] = Line(effect="Sets the title.")
    return done


def _take(reading: Reading, number: int, read: Line) -> None:
    if read.warning:
        reading.warnings.append(f"Line {number}: {read.warning}")
    if read.entry:
        records = reading.session.records
        limits.check(len(records) + 1, limits.ENTRIES, "entries in a session")
        records.append(Record(len(records) + 1, read.entry))
        reading.lines[len(records)] = number
