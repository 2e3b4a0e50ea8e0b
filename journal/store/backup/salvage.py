"""What can be learnt from a journal that is damaged or gone: its tombstones and its numbers."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from journal.core.errors import UnavailableError
from journal.store import sessions
from journal.store.backup.backups import Backups
from journal.store.failures import explained
from journal.store.folder import disk
from journal.store.folder.layout import DATABASE, SET_ASIDE, rollback_journal, sqlite_uri
from journal.store.words.texts import Tombstone


@dataclass
class Salvage:
    tombstones: set[Tombstone] = field(default_factory=set)
    highest_number: int = 0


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


def gather(folder: Path) -> Salvage:
    """From the automatic backups and the files that were set aside, as far as each can be read."""
    from journal.store.migrations.versions.v0004_preferences import reshape_tombstone

    found = Salvage()
    backups = [backup.path for backup in Backups(folder).listing()]
    for path in (*backups, *folder.glob(SET_ASIDE.format("*"))):
        for row in _rows(path, "SELECT * FROM tombstone"):
            match row:
                case (str(uid), str(name), int(since), int(until), _):
                    found.tombstones.add(Tombstone(uid, name, since, until))
                case (str(key), int(revision), _):  # from before schema 0004
                    found.tombstones.add(Tombstone(*reshape_tombstone(key, revision)))
        for (number,) in _rows(path, sessions.HIGHEST_NUMBER):
            if isinstance(number, int):
                found.highest_number = max(number, found.highest_number)
    return found


def _rows(path: Path, query: str) -> Iterator[tuple[object, ...]]:
    """Damage ends the rows. A file that cannot be opened may be sound, and is not passed over."""
    try:
        file = sqlite3.connect(sqlite_uri(path.absolute(), "mode=ro&immutable=1"), uri=True)
    except sqlite3.Error:
        if not path.exists():  # rotated away just now
            return
        raise UnavailableError(
            f"Nothing was restored: {path} cannot be read, and may know of erased words."
        ) from None
    with closing(file), suppress(sqlite3.Error, UnicodeError):
        file.execute("PRAGMA writable_schema=ON")  # read on, even if the file is cut short
        yield from file.execute(query)
