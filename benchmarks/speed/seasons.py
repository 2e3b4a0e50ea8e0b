"""A season's book of twelve sessions, beside the book of one."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.speed import journals, servers
from benchmarks.speed.timing import Row, milliseconds

SESSIONS = 12


def season(folder: Path) -> Iterator[Row]:
    journal = journals.store(folder / "season", [journals.SHIP] * SESSIONS)
    rounds = [(*_book(journal, 1), *_book(journal, SESSIONS)) for _ in range(3)]
    one, _, twelve, memory = map(median, zip(*rounds, strict=True))
    yield Row("Season’s book of twelve sessions", twelve, one, SESSIONS)
    yield Row("PDF process memory for that book", memory, None, 500, "MB")


def _book(journal: Path, sessions: int) -> tuple[float, float]:
    with servers.ours(journal) as app:
        numbers = [*range(1, sessions + 1)]
        taken = milliseconds(lambda: app.ask("POST", "/season", session=numbers))
        return taken, app.peak_of_worker()
