"""Backing the whole journal up: on request, and by itself while the app runs."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from journal.core.errors import NotFoundError, UnavailableError
from journal.service.access import Actor, Role
from journal.store import erasure
from journal.store.backups import Backup
from journal.store.database import Database
from journal.store.failures import explained

EVERY_SECONDS = 10 * 60


def make(db: Database, actor: Actor) -> bytes:
    """The whole journal as one file, checked so that it can be restored."""
    actor.require(Role.HOST)
    with db.snapshot() as snapshot:
        snapshot.check_rows()
        return snapshot.as_backup()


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
    """Back up now and then at intervals, in a thread of its own, so that no save waits for it."""
    stopped = threading.Event()

    def keep_up() -> None:
        told: set[str] = set()
        while True:
            problems = set(_chores(db))
            for problem in problems - told:
                warn(problem)
            told = problems
            if stopped.wait(every):
                return

    thread = threading.Thread(target=keep_up, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()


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
