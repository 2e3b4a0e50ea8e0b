"""A seeded series of kills, in turn during each kind of writing."""

import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from scripts.kills.locking import LockedJournal
from scripts.kills.migration import OldJournal
from scripts.kills.photos import TableWithPhotos
from scripts.kills.victim import JOURNAL

ROUNDS_ON_ONE_JOURNAL = 10


def run(rounds: int, seed: int, folder: Path, journal: Sequence[str] = JOURNAL) -> Counter[str]:
    """Nine kills a round. Raises at the first broken promise, and otherwise counts what was met.

    The seed gives the delays. Where in its work the server is by then is up to the machine.
    """
    chance, tally = random.Random(seed), Counter[str]()
    old, locked = OldJournal(journal, folder), LockedJournal(journal, folder)
    for first in range(0, rounds, ROUNDS_ON_ONE_JOURNAL):
        table = TableWithPhotos(journal, folder / f"table-{first}")
        work = {"saves": table.save, "imports": table.import_, "erasures": table.erase}
        work["photos"] = table.photograph
        for _ in range(min(ROUNDS_ON_ONE_JOURNAL, rounds - first)):
            hits = {name: table.kill_during(work[name], chance.uniform(0, 0.3)) for name in work}
            hits["a migration"] = old.kill(chance.uniform(0, 0.1), in_backup=chance.random() < 0.3)
            for name, kill in (
                *(("locking", locked.kill_setting), ("a new passphrase", locked.kill_setting)),
                *(("a backup", locked.kill_backup), ("unlocking", locked.kill_removing)),
            ):
                hits[name] = kill(chance.uniform(0, 0.15))
            for name, mid_write in hits.items():
                tally[f"kills during {name}"] += 1
                tally[f"kills during {name} that left a write half done"] += mid_write
        with table.reopened():
            tally["acknowledged entries"] += len(table.saved)
            tally["acknowledged imports"] += len(table.imported)
            tally["acknowledged erasures"] += len(table.erased)
            tally["acknowledged photos"] += len(table.attached)
            tally["unanswered saves retried"] += table.retries
    return tally
