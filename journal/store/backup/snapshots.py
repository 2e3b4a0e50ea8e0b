"""A copy of a whole database: what a backup is made from, and how one is read.

The file that a snapshot came from is never changed.
"""

import hashlib
import io
import json
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import IO

from sqlalchemy import StaticPool
from sqlmodel import SQLModel, select

from journal.games import GAMES
from journal.store import migrations
from journal.store.connections import (
    IN_MEMORY,
    READ_ONLY,
    Connection,
    Tx,
    connect,
    engine_for,
    transaction,
)
from journal.store.failures import DamagedError, damaged, distrusting, explained, foreign
from journal.store.folder import disk
from journal.store.lock import Cipher
from journal.store.payloads import unpack, unpack_preferences, unpack_roster
from journal.store.tables import DeckItemRow, EntryRow, RevisionRow, SessionRow

_HEADER = b"SQLite format 3\0"


class Snapshot:
    """A database in a nameless file, or in memory beside the backup that it was read from."""

    file: IO[bytes]
    """Of a snapshot from `copy`."""
    source: Connection
    """Of a snapshot from `read`: the backup, where its pictures stay."""

    def __init__(self, connection: Connection, error: DamagedError, cipher: Cipher | None) -> None:
        self._connection, self._if_damaged = connection, error
        self.cipher = cipher
        """Of its file, or of the backup that it was read from."""
        self.engine = engine_for(lambda: connection, type(connection) is not Connection, StaticPool)

    @property
    def schema(self) -> str:
        return str(self._all("SELECT version_num FROM alembic_version")[0][0])

    @property
    def uids(self) -> set[str]:
        """Of its sessions and deck items."""
        tables = self._tables("session", "keepsake")
        return {str(uid) for table in tables for (uid,) in self._all(f"SELECT uid FROM {table}")}

    def upgrade(self) -> None:
        """Bring it to today's schema. One from a newer version is refused."""
        with distrusting(self._if_damaged):
            if migrations.revision(self.engine, "A backup") != migrations.LATEST:
                migrations.upgrade(self.engine)

    @contextmanager
    def editing(self) -> Iterator[Tx]:
        """Open a transaction in which any fault, but the disk's, is put down to damage."""
        with distrusting(self._if_damaged), transaction(self.engine) as tx:
            yield tx

    def check_rows(self) -> None:
        """Refuse rows that cannot be read. SQLite keeps no checksums that would find them."""
        with self.editing() as tx:
            for table in SQLModel.metadata.sorted_tables:
                tx.connection().execute(table.select().limit(1)).all()
            for session in tx.exec(select(SessionRow)).all():
                _check_session(tx, session)
            for details in tx.exec(select(DeckItemRow.details)):
                dict(json.loads(details))

    def fingerprint(self) -> bytes:
        """Return a digest that is the same for the same contents, however the pages lie."""
        digest = hashlib.sha256(self.schema.encode())
        with distrusting(self._if_damaged):
            for table in self._tables("session", "entry", "revision", "keepsake"):
                for row in self._connection.execute(f"SELECT * FROM {table} ORDER BY 1, 2"):
                    digest.update(repr(row).encode())
        return digest.digest()

    def picture(self, photo_id: str) -> bytes | None:
        """Return a picture that is packed into the backup that this was read from."""
        with distrusting(self._if_damaged):
            if self.source.execute("PRAGMA table_info(photo)").fetchall():
                query = "SELECT picture FROM photo WHERE id = ? AND typeof(picture) = 'blob'"
                for (content,) in self.source.execute(query, (photo_id,)).fetchall():
                    return bytes(content)
        return None

    def strip(self) -> None:
        """Remove what a backup leaves out: devices, deleted bytes, and the order of erasures."""
        if self._tables("device"):
            self._all("DELETE FROM device")
        if self._tables("offer"):
            self._all("DELETE FROM offer WHERE device != 'host'")
            self._all("DELETE FROM receipt WHERE entry IS NULL")
            self._all("UPDATE receipt SET location = ''")
        self._all("UPDATE tombstone SET scrubbed = 1")
        self._all("VACUUM")

    def finish(self, *, with_keyring: bool = True) -> IO[bytes]:
        """Close the database and return its file. A locked backup ends with its keyring."""
        self._connection.close()
        if self.cipher and with_keyring:
            self.file.seek(0, io.SEEK_END)
            self.file.write(bytes(self.cipher.keyring))
        self.file.seek(0)
        return self.file

    def _tables(self, *wanted: str) -> list[str]:
        """Return those of these tables that its schema has."""
        return [name for name in wanted if self._all(f"PRAGMA table_info({name})")]

    def _all(self, sql: str) -> list[tuple[object, ...]]:
        with distrusting(self._if_damaged):
            return self._connection.execute(sql).fetchall()


@contextmanager
def copy(
    path: Path, source: Cipher | None, target: Cipher | None, folder: Path
) -> Iterator[Snapshot]:
    """Copy a database, as it is at one instant, to a nameless file in a folder."""
    with ExitStack() as stack:
        with explained(folder / path.name), distrusting(damaged(path)):
            scratch, file = stack.enter_context(disk.scratch(folder))
            connection = stack.enter_context(closing(connect(scratch, target)))
            for pragma in ("journal_mode=MEMORY", "synchronous=OFF"):
                connection.execute(f"PRAGMA {pragma}")
            disk.drop_name(scratch)
            with closing(connect(path, source)) as original:
                original.execute("BEGIN")
                original.execute("SELECT 1 FROM sqlite_master")  # times out; a backup would not
                if source == target:
                    original.backup(connection)
                else:  # SQLCipher copies pages only under one key
                    _check_pages(original, damaged(path))
                    _copy_rows(original, connection)
            _check_pages(connection, damaged(path))
        snapshot = Snapshot(connection, damaged(path), target)
        snapshot.file = file
        yield snapshot


@contextmanager
def read(path: Path, cipher: Cipher | None, name: str | Path) -> Iterator[Snapshot]:
    """Read a backup into memory, without its pictures and in the schema that it was saved in."""
    with path.open("rb") as file:
        if not cipher and file.read(len(_HEADER)) != _HEADER:
            raise DamagedError(f"{name} is not a Shadow Journal backup.")
    if_damaged = DamagedError(f"{name} is damaged. Try another backup.")
    with ExitStack() as stack:
        with distrusting(if_damaged):
            source = stack.enter_context(closing(connect(path, cipher, READ_ONLY)))
            connection = stack.enter_context(closing(connect(path, None, IN_MEMORY)))
            _check_pages(source, if_damaged)
            _copy_rows(source, connection, but="picture")
            snapshot = Snapshot(connection, if_damaged, cipher)
            snapshot.source = source
            if migrations.revision(snapshot.engine, name) is None:
                raise foreign(name)
        yield snapshot


def _copy_rows(source: Connection, target: Connection, but: str = "") -> None:
    """Copy every table and index, leaving the column of this name empty."""
    own = "sql > '' AND name NOT LIKE 'sqlite_%' AND type IN ('table', 'index')"
    schema = source.execute(f"SELECT type, name, sql FROM sqlite_master WHERE {own}").fetchall()
    tables = [name for kind, name, _ in schema if kind == "table"]
    target.execute("PRAGMA foreign_keys=OFF")
    target.execute("BEGIN")
    for _, _, sql in sorted(schema, reverse=True):
        target.execute(sql)
    if source.execute("PRAGMA table_info(sqlite_sequence)").fetchall():
        tables.insert(0, "sqlite_sequence")  # first, or the rows would start counters of their own
    for table in tables:
        names = [row[1] for row in source.execute(f'PRAGMA table_info("{table}")')]
        columns = ", ".join("NULL" if name == but else f'"{name}"' for name in names)
        insert = f'INSERT INTO "{table}" VALUES ({", ".join("?" * len(names))})'
        target.executemany(insert, source.execute(f'SELECT {columns} FROM "{table}"'))
    target.execute("COMMIT")
    target.execute("PRAGMA foreign_keys=ON")


def _check_pages(connection: Connection, if_damaged: DamagedError) -> None:
    is_sound = connection.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    if not is_sound or connection.execute("PRAGMA foreign_key_check").fetchall():
        raise if_damaged


def _check_session(tx: Tx, session: SessionRow) -> None:
    game, roster = GAMES.get(session.game), unpack_roster(session.roster)
    unpack_preferences(session.preferences)
    if game is None:  # Its entries cannot be read, and are carried along as they are.
        return
    for table in (EntryRow, RevisionRow):
        for row in tx.connection().execute(select(table).where(table.session == session.number)):
            unpack(game, row.kind, row.payload).check_against(roster)
