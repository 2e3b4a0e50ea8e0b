"""Opening the database, and the two kinds of transaction."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from pathlib import Path

import sqlmodel
from sqlalchemy import Engine, QueuePool, create_engine

from journal.core.errors import UnavailableError
from journal.store import migrations
from journal.store.backup import snapshots
from journal.store.backup.backups import Backups
from journal.store.failures import damaged, explained, gone
from journal.store.folder import layout
from journal.store.folder.pauses import Pauses
from journal.store.folder.pictures import PictureFolder

WAIT_SECONDS = 20
_PRAGMAS = (
    *("synchronous=EXTRA", "fullfsync=ON"),  # the second for macOS, whose fsync stops at a cache
    *("foreign_keys=ON", "secure_delete=ON", "temp_store=MEMORY"),
)

Tx = sqlmodel.Session
"""An open transaction. The functions of this package take one."""


class Database:
    """The journal in one data folder. It is created, or brought up to date, when it is opened."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / layout.DATABASE
        self.backups = Backups(folder)
        self.pictures = PictureFolder(folder)
        self.pauses = Pauses(folder)
        self.on_write: list[Callable[[], None]] = []
        """Called after each commit, to drop whatever was worked out from the words before it."""
        self.before_commit: list[Callable[[Tx], None]] = []
        """Called at the end of each write, to add to it what must stand or fall with it."""
        self.engine = open_engine(self.path, create=False)
        # SQLite makes a second writer sleep and try again. A lock lets it in without delay.
        self._writer = threading.RLock()
        self._inode = 0
        try:
            with explained(self.path):
                self._bring_up_to_date()
        except UnavailableError:
            self.close()
            raise

    @contextmanager
    def reading(self) -> Iterator[Tx]:
        self._check_file()
        with explained(self.path), transaction(self.engine, "DEFERRED") as tx:
            yield tx

    @contextmanager
    def writing(self) -> Iterator[Tx]:
        """All of it or none of it, and on disk when the block ends."""
        self._check_file()
        with self._writer, explained(self.path), transaction(self.engine, "IMMEDIATE") as tx:
            yield tx
            for addition in self.before_commit:
                addition(tx)
        self._tell_listeners()

    def snapshot(self) -> AbstractContextManager[snapshots.Snapshot]:
        """A copy in memory. Writers wait only while the pages are copied."""
        self._check_file()
        return self._copy()

    def vacuum(self) -> None:
        """Rewrite the file, so that no deleted byte is left in it."""
        self._check_file()
        with self._writer, explained(self.path), self.engine.connect() as connection:
            connection.exec_driver_sql("VACUUM")

    def close(self) -> None:
        self.engine.dispose()

    def replace_if_gone(self) -> None:
        """Start an empty journal in the place of one whose file has vanished."""
        with self._writer, explained(self.path):
            if not self.path.exists():
                self._bring_up_to_date()

    def _check_file(self) -> None:
        """An open connection would go on reading a file that was deleted or replaced."""
        with explained(self.path):
            try:
                file = self.path.stat()
            except FileNotFoundError:
                raise gone(self.path) from None
            if not file.st_size:
                raise damaged(self.path)
            if file.st_ino != self._inode:
                with self._writer:
                    self._bring_up_to_date()

    def _bring_up_to_date(self) -> None:
        self.engine.dispose()
        if not self.path.exists():
            layout.create(self.path)
        elif self.path.stat().st_size == 0 and self.backups.listing():
            raise damaged(self.path)  # SQLite would take it for a new one
        inode = self.path.stat().st_ino
        schema = migrations.revision(self.engine, self.path)
        layout.keep_private(self.path)
        if schema != migrations.LATEST:
            if schema:
                self.backups.take(self._copy)
            migrations.upgrade(self.engine)
        self._inode = inode
        self._tell_listeners()

    @contextmanager
    def _copy(self) -> Iterator[snapshots.Snapshot]:
        with ExitStack() as stack:
            with explained(self.path), closing(connect(self.path, create=False)) as live:
                snapshot = stack.enter_context(snapshots.of(live, self.path))
            yield snapshot

    def _tell_listeners(self) -> None:
        for listener in self.on_write:
            listener()


def open_engine(path: Path, *, create: bool = True) -> Engine:
    return create_engine(
        "sqlite://",
        creator=lambda: connect(path, create=create),
        poolclass=QueuePool,
        max_overflow=-1,
        hide_parameters=True,  # or an error would carry players' words into a log
    )


def connect(path: Path, *, create: bool = True) -> sqlite3.Connection:
    """A rollback journal, because a write-ahead log keeps erased words and recent rows apart.

    A `Database` never lets it `create` the file, which would leave an empty one for a lost one.
    """
    uri = layout.sqlite_uri(Path(path).absolute(), "mode=rwc" if create else "mode=rw")
    connection = sqlite3.connect(
        uri, uri=True, timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False
    )
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")
    return connection


@contextmanager
def transaction(engine: Engine, mode: str) -> Iterator[Tx]:
    """With an explicit BEGIN, without which a change of schema would survive a rollback."""
    with Tx(engine, expire_on_commit=False) as tx, tx.begin():
        tx.connection().exec_driver_sql(f"BEGIN {mode}")
        yield tx
