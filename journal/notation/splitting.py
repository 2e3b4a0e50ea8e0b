"""A log of several sessions, divided at its session headings."""

import re
from typing import Any

from journal.core import limits
from journal.core.game import Game
from journal.core.text import shorten
from journal.notation.lexer import split_kind
from journal.notation.reader import Reading, numbered_lines, read_log

SESSION_HEADING = re.compile(
    r"session ?#?(?:\d+|zero|one|two|three|four|five|six|seven|eight|nine|ten)\b", re.IGNORECASE
)
_HEADING_LINE = re.compile(rf"(?:#+|\*+|=+) ?({SESSION_HEADING.pattern}[^=]*)=*", re.IGNORECASE)
_FOR_ALL = ("game", "title", "language", "player", "replace")


def session_starts(text: str) -> dict[int, str]:
    """The session headings, by the numbers of their lines."""
    found = ((number, _HEADING_LINE.fullmatch(line)) for number, line in numbered_lines(text))
    return {number: heading[1].strip() for number, heading in found if heading}


def read_sessions(text: str, game: Game[Any] | None, *, org: bool) -> list[Reading]:
    """Read each session, with the set-up above the first heading that is `_FOR_ALL`."""
    starts, lines = session_starts(text), dict(numbered_lines(text))
    limits.check(len(starts), limits.SESSIONS_IN_FILE, "sessions in a file")
    numbers = [*starts]
    above = (line for number, line in lines.items() if number < numbers[0] and line[0] == "/")
    shared = [line for line in above if split_kind(line)[0] in _FOR_ALL]
    readings = []
    for start, end in zip(numbers, [*numbers[1:], max(lines) + 1], strict=True):
        first, set_up = (1, []) if start == numbers[0] else (start + 1, shared)
        own = ("" if n == start else lines.get(n, "") for n in range(first, end))
        reading = read_log("\n".join([*set_up, *own]), game, org=org, first=first - len(set_up))
        title = ", ".join(filter(None, (reading.session.title, starts[start])))
        reading.session.title = shorten(title, limits.TITLE)
        readings.append(reading)
    return readings
