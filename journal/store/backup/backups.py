"""The folder of automatic backups. Whoever changes it holds its lock.

A backup's name says when it was made, and nothing else about it ever changes with an erasure.
A clock can be wrong, so each time that it is found to have gone back, a new series of backups
begins. Their names carry its number, and they are newer than all of the series before.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from journal.core.errors import UnavailableError
from journal.store import lock, migrations
from journal.store.backup import snapshots
from journal.store.backup.snapshots import Snapshot
from journal.store.connections import connect
from journal.store.failures import explained
from journal.store.folder import disk
from journal.store.folder.layout import BACKUPS

KEPT = 4
"""How many are kept of each: the latest, the last of a day, and the last of a month."""
_WAIT_SECONDS = 60
_TIME = "%Y-%m-%d-%H%M%SZ"
_OFFERED = ".offered"
_NAME = re.compile(r"(\d{4}-\d\d-\d\d-\d{6}Z)(?:-series-(\d+))?(?:-schema-(\d{4}))?\.db")


@dataclass(frozen=True, order=True)
class Backup:
    made: datetime
    is_routine: bool
    """False for one that was made before a migration."""
    path: Path
    series: int = 1

    @property
    def is_offered(self) -> bool:
        """Whether it is offered for a journal that was lost. It is then not rotated away."""
        return self.path.with_suffix(_OFFERED).exists()

    def rewrite(self, snapshot: Snapshot) -> None:
        """Replace the file, keeping its times."""
        disk.write_whole(self.path, disk.chunks(snapshot.finish()), self.path.stat())


class Backups:
    def __init__(self, data: Path, cipher: Callable[[], lock.Cipher | None]) -> None:
        self.folder, self._cipher = data / BACKUPS, cipher

    def copy_of(self, backup: Backup) -> AbstractContextManager[Snapshot]:
        source = lock.cipher_for(backup.path, cipher := self._cipher())
        return snapshots.copy(backup.path, source, cipher, self.folder)

    def offer_newest(self) -> None:
        """Mark the newest backup as the one to offer, now that the database is found to be gone."""
        for backup in self.listing()[:1]:
            backup.path.with_suffix(_OFFERED).touch(0o600)

    def offered(self) -> Backup | None:
        return next((backup for backup in self.listing() if backup.is_offered), None)

    def end_offer(self) -> None:
        for marker in self.folder.glob(f"*{_OFFERED}"):
            marker.unlink()

    def listing(self) -> list[Backup]:
        """The newest first. Files with other names are someone else's."""
        paths = list(self.folder.iterdir()) if self.folder.is_dir() else []
        return sorted(filter(None, map(named, paths)), key=lambda b: (b.series, b), reverse=True)

    def take(
        self, live: Callable[[Path], AbstractContextManager[Snapshot]], now: datetime | None = None
    ) -> Path | None:
        """Back the journal up, unless it is empty or the newest backup holds the same.

        The snapshot is taken under the lock. So an erasure is either in it, or finds the file.
        """
        with self.locked(), live(self.folder) as snapshot:
            now = now or datetime.now(UTC)
            newest = next(iter(self.listing()), None)
            went_back = newest is not None and newest.made > now
            if not snapshot.uids or (newest and not went_back and self._holds(newest, snapshot)):
                return None
            series = newest.series + went_back if newest else 1
            name = now.strftime(_TIME) + (f"-series-{series}" if series > 1 else "")
            if snapshot.schema == migrations.LATEST:
                snapshot.check_rows()  # or damaged copies would push the sound ones out
            else:
                name += f"-schema-{snapshot.schema}"
            path = self.folder / f"{name}.db"
            snapshot.strip()
            disk.write_whole(path, disk.chunks(snapshot.finish()))
            # Those from a time yet to come rotate apart: one of the two clocks is wrong.
            listed = [backup for backup in self.listing() if not backup.is_offered]
            for is_past in (True, False):
                for backup in _spare([each for each in listed if (each.made <= now) == is_past]):
                    backup.path.unlink()
            return path

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Hold the folder's lock: SQLite's, which binds other processes and ends with a crash."""
        path = self.folder / ".lock"
        with explained(path):
            self.folder.mkdir(0o700, exist_ok=True)
            with closing(connect(path, mode="mode=rwc", wait=_WAIT_SECONDS)) as holder:
                holder.execute("PRAGMA journal_mode=MEMORY")
                holder.execute("BEGIN EXCLUSIVE")
                disk.remove_drafts(self.folder)
                yield

    def _holds(self, backup: Backup, snapshot: Snapshot) -> bool:
        with suppress(UnavailableError), self.copy_of(backup) as kept:
            return kept.fingerprint() == snapshot.fingerprint()
        return False


def named(path: Path) -> Backup | None:
    """Return the automatic backup that a file is, going by its name."""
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
