"""Backing the whole journal up: on request, and by itself while the app runs."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from journal.core.errors import InputError, NotFoundError, UnavailableError
from journal.service import files
from journal.service.access import Actor, Role
from journal.store import erasure, photos
from journal.store.backup.backups import Backup
from journal.store.backup.snapshots import Snapshot
from journal.store.database import Database
from journal.store.failures import explained

EVERY_SECONDS = 10 * 60


def make(db: Database, actor: Actor) -> bytes:
    """The whole journal as one file, with its photos."""
    with _restorable(db, actor) as snapshot:
        return snapshot.as_backup()


def save(db: Database, actor: Actor, path: Path) -> None:
    """Whoever has lost a journal, and types `backup` for `restore`, must not lose the backup."""
    with _restorable(db, actor) as snapshot:
        if snapshot.is_empty and os.path.lexists(path):
            raise InputError(f"This journal is empty, so {path} is left as it is.")
        files.save_outside(db.folder, path, snapshot.as_backup())


def automatic(db: Database, actor: Actor) -> list[Backup]:
    """The newest first."""
    actor.require(Role.HOST)
    with explained(db.path):
        return db.backups.listing()


def read_automatic(db: Database, actor: Actor, name: str) -> bytes:
    paths: dict[str, Path] = {backup.path.name: backup.path for backup in automatic(db, actor)}
    try:
        return paths[name].read_bytes()
    except (KeyError, OSError):
        raise NotFoundError("That backup is no longer there. Choose another.") from None


@contextmanager
def kept_up(
    db: Database, warn: Callable[[str], None], every: float = EVERY_SECONDS
) -> Iterator[None]:
    """Back up now, at intervals and at the end, in a thread, so that no save waits for it."""
    stopped = threading.Event()
    told: set[str] = set()

    def do_chores() -> None:
        nonlocal told
        problems = set(_chores(db))
        for problem in problems - told:
            warn(problem)
        told = problems

    def keep_up() -> None:
        do_chores()
        while not stopped.wait(every):
            do_chores()
        do_chores()

    thread = threading.Thread(target=keep_up, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()


@contextmanager
def _restorable(db: Database, actor: Actor) -> Iterator[Snapshot]:
    actor.require(Role.HOST)
    with db.snapshot() as snapshot:
        snapshot.check_rows()
        with snapshot.transaction() as tx:
            photos.pack_into(db, tx)
        yield snapshot


def _chores(db: Database) -> Iterator[str]:
    """Finish any erasure and back up. What goes wrong is yielded, because play goes on."""
    try:
        erasure.scrub(db)
    except UnavailableError as error:
        yield str(error)
    try:
        db.backups.take(db.snapshot)
    except UnavailableError as error:
        yield f"No automatic backup was made. {error}"
