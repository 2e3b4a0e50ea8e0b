"""The folder of automatic backups. Whoever changes it holds its lock.

A backup's name says when it was made, and nothing else about it ever changes with an erasure.
A clock can be wrong, so each time that it is found to have gone back, a new series of backups
begins. Their names carry its number, and they are newer than all of the series before.
"""

import os
import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from journal.core.errors import UnavailableError
from journal.store import migrations
from journal.store.backup import snapshots
from journal.store.backup.snapshots import Snapshot
from journal.store.failures import explained
from journal.store.folder import disk
from journal.store.folder.layout import BACKUPS

KEPT = 4
"""How many are kept of each: the latest, the last of a day, and the last of a month."""
_WAIT_SECONDS = 60
_TIME = "%Y-%m-%d-%H%M%SZ"
_NAME = re.compile(r"(\d{4}-\d\d-\d\d-\d{6}Z)(?:-series-(\d+))?(?:-schema-(\d{4}))?\.db")


@dataclass(frozen=True, order=True)
class Backup:
    made: datetime
    is_routine: bool
    """False for one that was made before a migration."""
    path: Path
    series: int = 1

    def opened(self) -> AbstractContextManager[Snapshot]:
        return snapshots.read(self.path.read_bytes(), self.path)

    def rewrite(self, content: bytes) -> None:
        """Its times stay as they were."""
        before = self.path.stat()
        disk.write_whole(self.path, content, (before.st_atime_ns, before.st_mtime_ns))


class Backups:
    def __init__(self, data: Path) -> None:
        self.folder = data / BACKUPS

    def listing(self) -> list[Backup]:
        """The newest first. Files with other names are someone else's."""
        paths = list(self.folder.iterdir()) if self.folder.is_dir() else []
        return sorted(filter(None, map(_named, paths)), key=lambda b: (b.series, b), reverse=True)

    def take(
        self, live: Callable[[], AbstractContextManager[Snapshot]], now: datetime | None = None
    ) -> Path | None:
        """Back the journal up, unless it is empty or the newest backup holds the same.

        The snapshot is taken under the lock. So an erasure is either in it, or finds the file.
        """
        with self._locked(), live() as snapshot:
            now = now or datetime.now(UTC)
            newest = next(iter(self.listing()), None)
            went_back = newest is not None and newest.made > now
            if snapshot.is_empty or (not went_back and _holds(newest, snapshot)):
                return None
            series = newest.series + went_back if newest else 1
            name = now.strftime(_TIME) + (f"-series-{series}" if series > 1 else "")
            if snapshot.schema == migrations.LATEST:
                snapshot.check_rows()  # or damaged copies would push the sound ones out
            else:
                name += f"-schema-{snapshot.schema}"
            path = self.folder / f"{name}.db"
            disk.write_whole(path, snapshot.as_backup())
            # Those from a time yet to come rotate apart: one of the two clocks is wrong.
            listed = self.listing()
            for is_past in (True, False):
                for backup in _spare([each for each in listed if (each.made <= now) == is_past]):
                    backup.path.unlink()
            return path

    @contextmanager
    def keeping_times(self) -> Iterator[list[Backup]]:
        """Every backup, to be changed without the folder's own time telling of it."""
        if not self.folder.is_dir():
            yield []
            return
        before = self.folder.stat()
        with self._locked():
            try:
                yield self.listing()
            finally:
                os.utime(self.folder, ns=(before.st_atime_ns, before.st_mtime_ns))
                disk.sync_folder(self.folder)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """SQLite's own lock holds among threads and processes, and ends with a crash."""
        path = self.folder / ".lock"
        with explained(path):
            self.folder.mkdir(0o700, exist_ok=True)
            with closing(
                sqlite3.connect(path, timeout=_WAIT_SECONDS, isolation_level=None)
            ) as lock:
                lock.execute("PRAGMA journal_mode=MEMORY")
                lock.execute("BEGIN EXCLUSIVE")
                for half_written in self.folder.glob(f".*{disk.DRAFT}"):
                    half_written.unlink()
                yield


def _holds(backup: Backup | None, snapshot: Snapshot) -> bool:
    if backup:
        with suppress(UnavailableError), backup.opened() as kept:
            return kept.fingerprint() == snapshot.fingerprint()
    return False


def _named(path: Path) -> Backup | None:
    with suppress(ValueError):
        if name := _NAME.fullmatch(path.name):
            made = datetime.strptime(name[1], _TIME).replace(tzinfo=UTC)
            return Backup(made, not name[3], path, int(name[2] or 1))
    return None


def _spare(newest_first: list[Backup]) -> set[Backup]:
    """Days without a backup do not count, so a journal that rests loses none."""
    routine = [backup for backup in newest_first if backup.is_routine]
    kept = {*[backup for backup in newest_first if not backup.is_routine][:KEPT]}
    for period in (_TIME, "%Y-%m-%d", "%Y-%m"):
        last_of_each: dict[str, Backup] = {}
        for backup in routine:
            last_of_each.setdefault(backup.made.strftime(period), backup)
        kept.update([*last_of_each.values()][:KEPT])
    return set(newest_first) - kept
