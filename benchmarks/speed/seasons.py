"""A season's book of twelve sessions, beside the book of one."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import mean, median

from benchmarks.speed import journals, servers
from benchmarks.speed.timing import Row, milliseconds
from journal.service import seasons, sessions
from journal.service.access import HOST

SESSIONS = 12


def season(folder: Path) -> Iterator[Row]:
    journal = journals.store(folder / "season", [journals.SHIP] * (2 * SESSIONS))
    with closing(sessions.open_journal(journal)) as db:
        for number in range(SESSIONS + 1, 2 * SESSIONS):
            seasons.put_in(db, HOST, number, 2 * SESSIONS)
    one, twelve, memory = map(median, zip(*(_round(journal) for _ in range(3)), strict=True))
    yield Row("Season’s book of twelve sessions", twelve, one, SESSIONS)
    yield Row("PDF process memory for that book", memory, None, 500, "MB")


def _round(journal: Path) -> tuple[float, float, float]:
    """Books of one session before and after, for as long, so that a slow spell hits both alike."""
    numbers, half = [*range(1, SESSIONS + 1)], SESSIONS // 2
    with servers.ours(journal) as app:
        before = [_book(app, number) for number in numbers[:half]]
        whole = _book(app, 2 * SESSIONS)
        after = [_book(app, number) for number in numbers[half:]]
        return mean(before + after), whole, app.peak_of_worker()


def _book(app: servers.Server, number: int) -> float:
    title = f"From evening {number}"  # or the app would give the last PDF again
    return milliseconds(lambda: app.ask("POST", f"/season/{number}/book", title=title))
