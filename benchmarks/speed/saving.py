"""Saving an entry, alone and under load."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from pathlib import Path
from statistics import quantiles

from benchmarks.speed import journals, servers
from benchmarks.speed.journals import EVENING, MIND, SHIP
from benchmarks.speed.servers import BESIDE_THE_RELEASE, Server
from benchmarks.speed.timing import Row, Work, in_turn, milliseconds
from journal.core.session import Session

# A save makes its session longer. So the saves go round several copies of a session, each of which
# starts a little short of its stated size and ends a little over it.
COPIES, SAVES_EACH = 10, 20
SAVES = COPIES * SAVES_EACH
# The release stores its sessions with its own code, and so in its own schema.
_STORE = """
import pathlib, sys
from benchmarks.speed.saving import EVENING, MIND, SHIP, _copies, journals
journals.store(pathlib.Path(sys.argv[1]), _copies(SHIP, EVENING) + _copies(MIND, EVENING))
"""


def saves(folder: Path) -> Iterator[Row]:
    ship = journals.store(folder / "ship", _copies(SHIP, EVENING))
    mind = journals.store(folder / "mind", _copies(MIND, EVENING))
    long = journals.store(folder / "long", _copies(SHIP, 10 * EVENING))
    full = journals.store(folder / "full", _copies(SHIP, EVENING) + journals.evenings(100_000))
    release = servers.unpack_release(folder / "release")
    servers.python("-c", _STORE, folder / "released", code=release)
    with (
        servers.ours(folder / "released", code=release) as released,
        servers.ours(ship) as ship_app,
        servers.ours(mind) as mind_app,
        servers.ours(full) as full_app,
        servers.ours(long) as long_app,
    ):
        savers = [*map(_saver, (ship_app, mind_app, full_app, long_app, released))]
        ship_ms, mind_ms, full_ms, long_ms, ship_before, mind_before = in_turn(
            SAVES, *savers, _saver(released, first=COPIES + 1)
        )
        yield Row("Save and redraw, aboard the ship", ship_ms, ship_before, BESIDE_THE_RELEASE)
        yield Row("Save and redraw, Mind Shadows", mind_ms, mind_before, BESIDE_THE_RELEASE)
        yield Row("Save with 100,000 other entries", full_ms, ship_ms, 1.2)
        yield Row("Save in a 1,500-entry session", long_ms, ship_ms, 10)
        yield Row("Server memory at 1,500 entries", long_app.peak(), ship_app.peak(), 10, "MB")


def saves_during_a_pdf(folder: Path) -> Iterator[Row]:
    journals.store(folder, [*_copies(SHIP, EVENING), SHIP])
    idle: list[float] = []
    busy: list[float] = []
    with servers.ours(folder) as app, ThreadPoolExecutor(1) as elsewhere:
        save, printer = _saver(app), Server(app.pid, app.url)
        save()
        printer.pdf(COPIES + 1)
        while min(len(idle), len(busy)) < SAVES:
            app.settle()
            idle += [milliseconds(save) for _ in range(SAVES // 2)]
            printing = elsewhere.submit(printer.pdf, COPIES + 1)
            while not printing.done():
                busy.append(milliseconds(save))
            printing.result()
    yield Row("Save while a PDF is made, p95", _p95(busy), _p95(idle), 2)


def _copies(sample: Session, entries: int) -> list[Session]:
    return [journals.under_way(sample, entries - SAVES_EACH // 2)] * COPIES


def _saver(app: Server, first: int = 1) -> Work:
    numbers = cycle(range(first, first + COPIES))
    return lambda: app.save(next(numbers))


def _p95(times: list[float]) -> float:
    return quantiles(times, n=20)[-1]
