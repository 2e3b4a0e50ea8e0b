"""Opening a story's next evening, in a journal of 500 sessions and in one of 50."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from benchmarks.speed import journals, servers
from benchmarks.speed.timing import Row, in_turn
from journal.service import seasons, sessions
from journal.service.access import HOST

MANY, FEW = 500, 50


def next_evening(folder: Path) -> Iterator[Row]:
    with (
        servers.ours(_journal(folder / "many", MANY)) as many,
        servers.ours(_journal(folder / "few", FEW)) as few,
    ):
        among_many, among_few = in_turn(
            30,
            lambda: many.ask("GET", f"/s/{MANY}?previously"),
            lambda: few.ask("GET", f"/s/{FEW}?previously"),
        )
    yield Row(
        f"Opening an evening among {MANY} sessions, against {FEW}", among_many, among_few, 1.1
    )


def _journal(folder: Path, size: int) -> Path:
    """Store this many sessions, of which the last is the next evening of the one before."""
    journals.store(folder, journals.evenings((size - 1) * journals.EVENING)[::-1])
    with closing(sessions.open_journal(folder)) as db:
        seasons.start_next(db, HOST, size - 1)
    return folder
