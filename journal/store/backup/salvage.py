"""What can be learnt from a journal that is damaged or gone: its tombstones and its numbers."""

from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from journal.core.errors import UnavailableError
from journal.store import lock, sessions
from journal.store.connections import READ_ONLY, connect
from journal.store.database import Database
from journal.store.failures import DamagedError, distrusting, explained
from journal.store.folder import disk
from journal.store.folder.layout import DATABASE, SET_ASIDE, rollback_journal
from journal.store.words.texts import Tombstone


def set_aside(folder: Path) -> Path:
    """Give a damaged database, and any rollback journal of it, a name that nothing else has."""
    path = folder / DATABASE
    names = (folder / SET_ASIDE.format(n) for n in count(1))
    with explained(path):
        aside = next(name for name in names if not name.exists())
        with suppress(FileNotFoundError):
            rollback_journal(path).rename(rollback_journal(aside))
        path.rename(aside)
        disk.sync_folder(folder)
    return aside


def gather(db: Database) -> tuple[set[Tombstone], int]:
    """Return the tombstones and the highest session number in the folder's other databases."""
    from journal.store.migrations.versions.v0004_preferences import reshape_tombstone

    tombstones, highest = set(), 0
    backups = [backup.path for backup in db.backups.listing()]
    for path in (*backups, *db.folder.glob(SET_ASIDE.format("*"))):
        for row in _rows(path, db.cipher, "SELECT * FROM tombstone"):
            match row:
                case (str(uid), str(name), int(since), int(until), _):
                    tombstones.add(Tombstone(uid, name, since, until))
                case (str(key), int(revision), _):  # from before schema 0004
                    tombstones.add(Tombstone(*reshape_tombstone(key, revision)))
        for (number,) in _rows(path, db.cipher, sessions.HIGHEST_NUMBER):
            highest = max(highest, number if isinstance(number, int) else 0)
    return tombstones, highest


def _rows(path: Path, cipher: lock.Cipher | None, query: str) -> Iterator[tuple[object, ...]]:
    """Yield rows up to any damage. A file that cannot be opened may be sound, and is refused."""
    try:
        with (
            suppress(DamagedError, lock.LockedError),
            explained(path),
            distrusting(DamagedError()),
            closing(connect(path, lock.cipher_for(path, cipher), READ_ONLY)) as file,
        ):
            file.execute("PRAGMA writable_schema=ON")  # read on, even if the file is cut short
            yield from file.execute(query)
    except UnavailableError:
        if path.exists():  # or else it was rotated away just now
            raise UnavailableError(
                f"Nothing was restored: {path} cannot be read, and may know of erased words."
            ) from None
