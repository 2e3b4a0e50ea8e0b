"""The storage object. Everything that reaches the data folder goes through it."""

import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from sqlalchemy import Engine, QueuePool

from journal.core.errors import UnavailableError
from journal.store import encryption, lock, migrations
from journal.store.backup import snapshots
from journal.store.backup.backups import Backups
from journal.store.backup.snapshots import Snapshot
from journal.store.connections import Tx, connect, engine_for, transaction
from journal.store.failures import damaged, explained, gone
from journal.store.folder import disk, layout
from journal.store.folder.pauses import Pauses
from journal.store.folder.pictures import PictureFolder
from journal.store.lock import Cipher, LockedError
from journal.store.tables import PhotoRow

__all__ = ["Database", "Tx"]


class Database:
    """The journal in one data folder: its database, pictures, backups, pauses and lock.

    It is created, or brought up to date, when it is opened. One with a passphrase starts locked.
    It starts no thread or process, and loads the libraries of the lock only when that is used.
    """

    def __init__(self, folder: Path) -> None:
        self.folder, self.path = folder, folder / layout.DATABASE
        self.cipher: Cipher | None = None
        """The keys, while a journal with a passphrase is unlocked."""
        self.on_write: list[Callable[[], None]] = []
        """Called after each commit, each change of a pause, and locking."""
        self.before_commit: list[Callable[[Tx], None]] = []
        """Called at the end of each write, to add to it what must stand or fall with it."""
        self.backups = Backups(folder, lambda: self.cipher)
        self.pictures = PictureFolder(folder, lambda: self.cipher)
        self.pauses = Pauses(folder, self._tell_listeners)
        self.engine = self._new_engine()
        # SQLite makes a second writer sleep and try again. A lock lets it in without delay.
        self._writer = threading.RLock()
        self._opened: object = None
        with suppress(LockedError), explained(self.path):
            self._open()

    @contextmanager
    def reading(self) -> Iterator[Tx]:
        self._check_files()
        with explained(self.path), transaction(self.engine) as tx:
            yield tx

    @contextmanager
    def writing(self) -> Iterator[Tx]:
        """Write all or nothing, new pictures included. It is on disk when the block ends."""
        with self._writer:
            self._check_files()
            try:
                with explained(self.path), transaction(self.engine, "IMMEDIATE") as tx:
                    yield tx
                    for addition in self.before_commit:
                        addition(tx)
            finally:
                if self.pictures.has_added:
                    self.settle_pictures()
        self._tell_listeners()

    def settle_pictures(self) -> None:
        """Keep each new picture whose write was saved, and remove the others, if the disk lets."""
        self.pictures.has_added = False
        with (
            self._writer,
            suppress(UnavailableError),
            explained(self.path),
            transaction(self.engine, "IMMEDIATE") as tx,
        ):
            self.pictures.settle(lambda photo_id: tx.get(PhotoRow, photo_id) is not None)

    def snapshot(self, folder: Path | None = None) -> AbstractContextManager[Snapshot]:
        """Copy the database to a nameless file. Writers wait only while its pages are copied."""
        self._check_files()
        return self._copy(folder or self.folder)

    def back_up(self, now: datetime | None = None) -> Path | None:
        """Make an automatic backup, if there is anything new."""
        self._check_files()
        return self.backups.take(self._copy, now)

    def vacuum(self) -> None:
        """Rewrite the file, so that no deleted byte is left in it."""
        with self._writer:
            self._check_files()
            with explained(self.path), self.engine.connect() as connection:
                connection.exec_driver_sql("VACUUM")

    def replace_if_gone(self) -> None:
        """Start an empty journal in the place of one whose file has vanished."""
        with self._writer, explained(self.path):
            if not self.path.exists():
                self._open()

    def close(self) -> None:
        self.engine.dispose()

    @property
    def is_locked(self) -> bool:
        try:
            self._check_files()
        except UnavailableError as error:
            return isinstance(error, LockedError)
        return False

    def unlock(self, cipher: Cipher) -> None:
        with self._writer, explained(self.path):
            self.cipher = cipher
            self._open()

    def lock(self) -> None:
        """Forget the keys."""
        with self._writer:
            self.close()
            self.cipher = self._opened = None
            self.engine = self._new_engine()
        self._tell_listeners()

    def set_cipher(self, cipher: Cipher | None) -> None:
        """Put the lock on, change its passphrase, or with None take it off.

        The journal is locked while its keyring is on disk, so that comes first and goes last.
        Unlocking encrypts whatever is not encrypted, which makes good a crash in between.
        """
        keyring = self.folder / layout.KEYRING
        with self._writer:
            self._check_files()
            if cipher and not self.cipher:
                layout.check_is_ours(self.folder)
            with explained(self.path), self.backups.locked():
                self.close()
                self._opened = None
                if cipher:
                    disk.write_whole(keyring, bytes(cipher.keyring))
                    self.cipher = cipher
                    encryption.encrypt(self.folder, cipher)
                elif self.cipher:
                    encryption.decrypt(self.folder, self.cipher)
                    keyring.unlink()
                    disk.sync_folder(self.folder)
            self._check_files()

    def _check_files(self) -> None:
        """Open the database anew if it, or its keyring, was replaced. Refuse one that is gone."""
        with explained(self.path):
            try:
                if not self.path.stat().st_size:
                    raise damaged(self.path)
            except FileNotFoundError:
                self._current_cipher()
                raise gone(self.path) from None
            if self._opened != self._identity():
                with self._writer:
                    if self._opened != self._identity():
                        self._open()

    def _identity(self) -> object:
        inode = self.path.stat().st_ino
        with suppress(FileNotFoundError):
            keyring = (self.folder / layout.KEYRING).stat()
            return inode, keyring.st_ino, keyring.st_mtime_ns
        return inode

    def _open(self) -> None:
        self.close()
        self.cipher = self._current_cipher()
        if not self.path.exists():
            layout.create(self.path)
            self.backups.offer_newest()
        elif self.path.stat().st_size == 0 and self.backups.listing():
            raise damaged(self.path)  # SQLite would take it for a new one
        if self.cipher and encryption.is_unfinished(self.folder, self.cipher):
            self._finish_encrypting()
        self.engine, identity = self._new_engine(), self._identity()
        try:
            schema = migrations.revision(self.engine, self.path)
            layout.keep_private(self.path)
            if schema != migrations.LATEST:
                if schema:
                    self.backups.take(self._copy)
                migrations.upgrade(self.engine)
        except BaseException:
            self.close()
            raise
        self._opened = identity
        self._tell_listeners()

    def _finish_encrypting(self) -> None:
        """Only the database itself has to succeed. Any other file is tried again next time."""
        try:
            with self.backups.locked():
                self.cipher = self._current_cipher()  # another process may just have removed it
                if self.cipher:
                    encryption.encrypt(self.folder, self.cipher)
        except UnavailableError:
            if not lock.keyring_of(self.path):
                raise

    def _current_cipher(self) -> Cipher | None:
        """Return the keys that the data folder now takes, or refuse for want of them."""
        if not (keyring := lock.keyring_in(self.folder)):
            return None
        if self.cipher and self.cipher.check == keyring.check:
            return replace(self.cipher, keyring=keyring)
        raise LockedError("The journal is locked.")

    def _new_engine(self) -> Engine:
        cipher = self.cipher
        return engine_for(lambda: connect(self.path, cipher=cipher), bool(cipher), QueuePool)

    def _copy(self, folder: Path) -> AbstractContextManager[Snapshot]:
        return snapshots.copy(self.path, self.cipher, self.cipher, folder)

    def _tell_listeners(self) -> None:
        for listener in self.on_write:
            listener()
