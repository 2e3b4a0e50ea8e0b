"""The reflection's last step, which offers every Shadow of the evening for the shelf."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed import journals, servers
from benchmarks.speed.timing import Row, in_turn
from journal.core.session import Session
from journal.notation.reader import read_log

FEW, MANY = 100, 1000
_MATCH = """/shadow emotion fear voice Ana: Shadow {0}
/field 3 +3 fear: It is the {0}th time.
/support Ben to shadow -3 fear new: We count to {0}.
/stop
"""


def last_step(folder: Path) -> Iterator[Row]:
    journals.store(folder, map(_evening, (FEW, MANY)))
    with servers.ours(folder) as app:
        few, many = in_turn(
            5, lambda: app.ask("GET", "/s/1/reflect/7"), lambda: app.ask("GET", "/s/2/reflect/7")
        )
    yield Row(f"The last step with {MANY:,} Shadows, against {FEW}", many, few, 1.1 * MANY / FEW)


def _evening(shadows: int) -> Session:
    table = "/game mind-shadows\n/player Ana\n/player Ben\n"
    return read_log(table + "".join(map(_MATCH.format, range(shadows)))).session
