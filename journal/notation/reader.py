"""A log file, or any plain notes, as a session. One bad line never hides the rest."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from journal.core import limits
from journal.core.entries import HOST_OWNER, Narration
from journal.core.errors import InputError, LimitError
from journal.core.game import Game
from journal.core.session import Session
from journal.core.text import fold, tidy
from journal.games import GAMES, PLAIN_NOTES, find_game
from journal.notation import lines
from journal.notation.grammar import MARKS, PRIVATE
from journal.notation.lexer import split_arguments, split_kind
from journal.notation.lines import Line, read_line

_LINE = re.compile(r"(?!\Z)([^\n\r\x85\u2028\u2029]*+)(?:\r\r?\n|.|\Z)", re.DOTALL)
_SLASHED = re.compile(
    r"(?<![^\n\r\x85\u2028\u2029])[ \t\u00a0\u3000\ufeff]*+/([^\s:：]{1,20}+)(?![^\s:：])"
)
# These are read before any entry, so that they can stand anywhere in the file.
_FIRST = ("language", "title", "date", "player")


@dataclass
class Reading:
    session: Session
    warnings: list[str] = field(default_factory=list)
    lines: dict[int, int] = field(default_factory=dict)
    """The line that each entry came from, by the entry's id."""


def read_log(
    text: str, game: Game[Any] | None = None, *, org: bool = False, first: int = 1
) -> Reading:
    """`game` serves a file that has no `/game` line. `org` takes Org headings for Markdown's.

    Warnings count the lines from `first`.
    """
    game_line, game = _survey(text, game or PLAIN_NOTES)
    session = Session(game, roster=game.new_roster())
    heading = lines.ORG_HEADING if org else lines.MARKDOWN_HEADING

    done = {}
    early = [(number, line) for number, line in numbered_lines(text) if _kind(line) in _FIRST]
    for number, line in sorted(early, key=lambda each: _kind(each[1]) != "language"):
        with at_line(number):
            done[number] = _read_set_up(line, session)

    reading, secret_owner, last = Reading(session), HOST_OWNER, []
    for index, (number, line) in enumerate(numbered_lines(text)):
        if _kind(line) in lines.HIDING:
            last.append((number, line))
            continue
        with at_line(number):
            if number in done:
                read = done[number]
            elif line.startswith("//") and not 0 < game_line < number:
                read = _narration(line)
            elif index == 0 and number < game_line and not line.startswith("/"):
                read = _read_title(line, session, heading)
            else:
                read = read_line(line, session, secret_owner, heading)
            _take(reading, number + first - 1, read)
        secret_owner = read.entry.next_secret_owner(secret_owner) if read.entry else secret_owner
    for number, line in last:  # after every entry, since they may name one
        with at_line(number):
            _take(reading, number + first - 1, read_line(line, session, HOST_OWNER))
    return reading


def has_entry_line(text: str) -> bool:
    """Whether any line starts with a `/kind` that some game knows, or with set-up."""
    kinds = (kind for game in GAMES.values() for kind in game.kinds)
    known = {*lines.SET_UP, lines.CUT, PRIVATE, *MARKS, *kinds}
    return any(fold(found[1]) in known for found in _SLASHED.finditer(text))


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, one at a time, so that a large file is never held twice."""
    for number, found in enumerate(_LINE.finditer(text), 1):
        if number > limits.LINES:
            raise limits.exceeded(limits.LINES, "lines in a file")
        if (length := found.end(1) - found.start()) > limits.LINE:
            with at_line(number):
                limits.check(length, limits.LINE, "characters in a line")
        if line := lines.trimmed(found[1].rstrip("\x1a")):
            yield number, line


def _survey(text: str, game: Game[Any]) -> tuple[int, Game[Any]]:
    """The first `/game` line that names a game, or 0 and the fallback.

    On the way, a file that is plainly past a limit is refused before any work is spent on it.
    """
    game_line = set_up = told = 0
    for index, (number, line) in enumerate(numbered_lines(text)):
        kind = _kind(line)
        if kind == lines.CUT or (game_line and line.startswith("//")):
            continue
        if len(line) > limits.TEXT:
            with at_line(number):
                limits.check(_longest_words(line), limits.TEXT, "characters in an entry's words")
        if kind == "game" and not game_line:
            with suppress(InputError):
                game, game_line = find_game(lines.set_up_value(split_kind(line)[1])), number
        set_up += kind in lines.SET_UP
        may_be_title = index == 0 and not line.startswith("/")
        told += kind not in lines.SET_UP and not may_be_title
        if set_up > limits.SET_UP_LINES:
            raise limits.exceeded(limits.SET_UP_LINES, "set-up lines in a file")
        if told > limits.ENTRIES:
            raise limits.exceeded(limits.ENTRIES, "entries in a session")
    return game_line, game


def _kind(line: str) -> str:
    return split_kind(line)[0] if line.startswith("/") else ""


def _longest_words(line: str) -> int:
    """At least this many characters of the line would go into one text field."""
    if not line.startswith("/"):
        return len(line.lstrip("#*").lstrip())
    try:
        tokens, text = split_arguments(split_kind(line)[1])
    except InputError:
        return len(line)
    return max([len(text), *(len(token.text) for token in tokens)])


@contextmanager
def at_line(number: int) -> Iterator[None]:
    try:
        yield
    except LimitError as error:
        raise LimitError(f"Line {number}: {error}") from None


def _read_set_up(line: str, session: Session) -> Line:
    """A second title or date would drop the first, so it is kept as narration."""
    name = _kind(line)
    if (name == "title" and session.title) or (name == "date" and session.date):
        return lines.misread(line, f"The session already has a {name}.")
    return read_line(line, session, HOST_OWNER)


def _read_title(line: str, session: Session, heading: re.Pattern[str]) -> Line:
    """A first line above `/game` is the title, unless there is another. It starts no scene."""
    title = tidy(found[1] if (found := heading.fullmatch(line)) else line)
    if len(title) > limits.TITLE or fold(session.title) not in ("", fold(title)):
        return _narration(line)
    session.title = session.title or title
    return Line(effect="Sets the title.")


def _narration(line: str) -> Line:
    return Line(Narration.checked({"text": line}))


def _take(reading: Reading, number: int, read: Line) -> None:
    if read.warning:
        reading.warnings.append(f"Line {number}: {read.warning}")
    if read.entry:
        reading.lines[reading.session.append(read.entry).id] = number
