"""A whole database in memory: what a backup is made from, and how one is read.

Words in a snapshot never touch the disk, and the file that it came from is never changed.
"""

import hashlib
import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import StaticPool, create_engine
from sqlalchemy.exc import DBAPIError
from sqlmodel import Session, SQLModel, select

from journal.core.errors import InputError
from journal.games import GAMES
from journal.store import migrations
from journal.store.failures import DamagedError, GarbledError, damaged, foreign
from journal.store.payloads import unpack, unpack_preferences, unpack_roster
from journal.store.tables import DeckItemRow, EntryRow, PreferenceRow, RevisionRow, SessionRow

HEADER = b"SQLite format 3\0"
# What garbage in a file can raise, from its pages up to its entries.
_GARBAGE = (sqlite3.Error, DBAPIError, GarbledError, InputError, LookupError, ValueError, TypeError)


class Snapshot:
    def __init__(self, connection: sqlite3.Connection, if_damaged: DamagedError) -> None:
        self._connection, self._damaged = connection, if_damaged
        self._engine = create_engine(
            "sqlite://", creator=lambda: connection, poolclass=StaticPool, hide_parameters=True
        )

    def check_pages(self, name: str | Path) -> None:
        """Refuse what is not a sound database of this journal's, in a schema that it knows."""
        with self._distrusting():
            if self._all("PRAGMA integrity_check(1)") != [("ok",)]:
                raise self._damaged
            if migrations.revision(self._engine, name) is None:
                raise foreign(name)
            if self._all("PRAGMA foreign_key_check"):
                raise self._damaged

    def check_rows(self) -> None:
        """Refuse rows that cannot be read. SQLite keeps no checksums that would find them."""
        with self.editing() as tx:
            for table in SQLModel.metadata.sorted_tables:
                tx.connection().execute(table.select().limit(1)).all()
            for session in tx.exec(select(SessionRow)).all():
                _check_session(tx, session)
            details = [item.details for item in tx.exec(select(DeckItemRow))]
            for column in (*details, *tx.exec(select(PreferenceRow.value))):
                dict(json.loads(column))

    @property
    def schema(self) -> str:
        return str(self._all("SELECT version_num FROM alembic_version")[0][0])

    @property
    def is_empty(self) -> bool:
        return not any(self._all(f"SELECT 1 FROM {t}") for t in self._tables("session", "keepsake"))

    def upgrade(self) -> None:
        if self.schema != migrations.LATEST:
            with self._distrusting():
                migrations.upgrade(self._engine)

    @contextmanager
    def editing(self) -> Iterator[Session]:
        """Whatever goes wrong in the block is put down to damage in this snapshot."""
        with self._distrusting(), self.transaction() as tx:
            yield tx

    @contextmanager
    def transaction(self) -> Iterator[Session]:
        with Session(self._engine) as tx, tx.begin():
            yield tx

    def fingerprint(self) -> bytes:
        """The same for the same contents, however the pages lie."""
        digest = hashlib.sha256(self.schema.encode())
        with self._distrusting():
            for table in self._tables("session", "entry", "revision", "keepsake", "preference"):
                for row in self._connection.execute(f"SELECT * FROM {table} ORDER BY 1, 2"):
                    digest.update(repr(row).encode())
        return digest.digest()

    def as_backup(self) -> bytes:
        """With no joined device, no deleted byte, and no sign of which erasures came later."""
        if self._tables("device"):
            self._all("DELETE FROM device")
        if self._tables("offer"):
            self._all("DELETE FROM offer WHERE device != 'host'")
            self._all("DELETE FROM receipt WHERE entry IS NULL")
            self._all("UPDATE receipt SET location = ''")
        self._all("UPDATE tombstone SET scrubbed = 1")
        self._all("VACUUM")
        return self._connection.serialize()

    def _tables(self, *wanted: str) -> list[str]:
        """Those that this schema has."""
        return [name for name in wanted if self._all(f"PRAGMA table_info({name})")]

    def _all(self, sql: str) -> list[tuple[object, ...]]:
        return self._connection.execute(sql).fetchall()

    @contextmanager
    def _distrusting(self) -> Iterator[None]:
        try:
            yield
        except _GARBAGE:
            raise self._damaged from None


@contextmanager
def of(live: sqlite3.Connection, path: Path) -> Iterator[Snapshot]:
    """The journal at one instant, taken through SQLite's backup API."""
    with closing(_in_memory()) as connection:
        live.execute("BEGIN")
        try:
            live.execute("SELECT 1 FROM sqlite_master")  # times out, where a backup waits for ever
            live.backup(connection)
        finally:
            live.rollback()
        snapshot = Snapshot(connection, damaged(path))
        snapshot.check_pages(path)
        yield snapshot


@contextmanager
def read(content: bytes, name: str | Path) -> Iterator[Snapshot]:
    """A backup's contents, in the schema that they were saved in."""
    if not content.startswith(HEADER):
        raise DamagedError(f"{name} is not a Shadow Journal backup.")
    with closing(_in_memory()) as connection:
        connection.deserialize(content)
        snapshot = Snapshot(connection, DamagedError(f"{name} is damaged. Try another backup."))
        snapshot.check_pages(name)
        yield snapshot


def _in_memory() -> sqlite3.Connection:
    connection = sqlite3.connect(":memory:", isolation_level=None)
    for pragma in ("foreign_keys=ON", "secure_delete=ON", "temp_store=MEMORY", "trusted_schema=0"):
        connection.execute(f"PRAGMA {pragma}")
    return connection


def _check_session(tx: Session, session: SessionRow) -> None:
    game, roster = GAMES.get(session.game), unpack_roster(session.roster)
    unpack_preferences(session.preferences)
    if game is None:  # Its entries cannot be read, and are carried along as they are.
        return
    for table in (EntryRow, RevisionRow):
        for row in tx.connection().execute(select(table).where(table.session == session.number)):
            unpack(game, row.kind, row.payload).check_against(roster)
