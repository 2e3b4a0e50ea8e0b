"""Backing the whole journal up, and restoring a backup by merging it in."""

import os
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from journal.core.errors import InputError, NotFoundError, UnavailableError
from journal.core.text import counted
from journal.service import files
from journal.service.access import Actor, Role
from journal.store import erasure, photos, sessions
from journal.store.backup import merging, salvage, snapshots
from journal.store.backup.backups import Backup
from journal.store.backup.merging import Fate, Merged, Outcome
from journal.store.backup.snapshots import Snapshot
from journal.store.database import Database
from journal.store.failures import explained

EVERY_SECONDS = 10 * 60
_COUNTED = {Fate.ADDED: "Restored", Fate.SAME: "Already here"}
_TOLD = {
    Fate.ADDED: "Session {theirs} is restored{place}.",
    Fate.COPIED: "Session {theirs} differs from the one here, and is added beside it{place}.",
    Fate.SAME: "Session {theirs} is already here{place}.",
    Fate.EARLIER: "Session {theirs} is here in a later state{place}, and stays as it is.",
    Fate.CONTINUED: "Session {theirs} went on in the backup, and is brought up to date{place}.",
    Fate.ERASED: "Session {theirs} was erased for good, and stays so.",
}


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


def read_file(path: Path) -> bytes:
    """No more than the beginning of a file that is no database."""
    try:
        with path.open("rb") as file:
            start = file.read(len(snapshots.HEADER))
            return start + file.read() if start == snapshots.HEADER else start
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


@contextmanager
def checked(content: bytes, name: str) -> Iterator[Snapshot]:
    """A backup in today's schema. Any fault in it is the input's, and not the journal's."""
    with ExitStack() as stack:
        try:
            backup = stack.enter_context(snapshots.read(content, name))
            backup.upgrade()
            backup.check_rows()
        except UnavailableError as error:
            raise InputError(str(error), "file") from None
        yield backup


def restore(db: Database, actor: Actor, backup: Snapshot, *, earlier: bool = False) -> Merged:
    """All of it or nothing. `earlier` also adds earlier states of what is here, as copies."""
    actor.require(Role.HOST)
    db.replace_if_gone()
    with db.snapshot() as journal:
        journal.check_rows()  # nothing is merged into a damaged file
    # If this journal has replaced a lost one, only the folder's other files know what was erased.
    known = salvage.gather(db.folder)
    with photos.adding(db), db.writing() as ours, backup.transaction() as theirs:
        erasure.adopt(ours, known.tombstones)
        merged = merging.merge(ours, theirs, earlier=earlier)
        sessions.reserve_numbers(ours, known.highest_number)
        missing = photos.unpack_from(db, ours, theirs)
    erasure.scrub_if_possible(db)
    return replace(merged, missing_photos=missing)


def set_aside(folder: Path) -> Path:
    """Move a damaged journal out of the way of a new one, and tell where to."""
    return salvage.set_aside(folder)


def report(merged: Merged, how_to_get_earlier: str) -> Iterator[str]:
    """What a restore did, in sentences. They hold no player's words."""
    fates = Counter(outcome.fate for outcome in merged.sessions if outcome.fate in _COUNTED)
    yield from (f"{_COUNTED[fate]}: {counted(n, 'session')}." for fate, n in fates.items())
    yield from (_told(outcome) for outcome in merged.sessions if not _is_plain(outcome))
    if merged.items:
        yield f"Restored to the deck and the shelf: {_kept(merged.items)}."
    if merged.edited_deck_items:
        yield f"In other words here, and left so: {_kept(merged.edited_deck_items)}."
    if merged.erased:
        yield f"Erased in the backup, and so now here too: {counted(merged.erased, 'thing')}."
    if merged.edited_deck_items or any(o.fate is Fate.EARLIER for o in merged.sessions):
        yield f"To have the backup's version beside the one here, {how_to_get_earlier}."
    if merged.missing_photos:
        yield (
            f"Neither here nor in the backup: {counted(merged.missing_photos, 'photo')}. "
            "An automatic backup needs the folder of photos beside it; a downloaded one holds them."
        )
    if not merged.sessions:
        yield "The backup holds no session."


def _kept(how_many: int) -> str:
    return counted(how_many, "card or Shadow", "cards and Shadows")


def _is_plain(outcome: Outcome) -> bool:
    """Whether it is enough to count this session."""
    return outcome.fate in _COUNTED and outcome.ours == outcome.theirs and not outcome.deleted


def _told(outcome: Outcome) -> str:
    place = f" as session {outcome.ours}" if outcome.ours != outcome.theirs else ""
    told = _TOLD[outcome.fate].format(theirs=outcome.theirs, place=place)
    return told + (" It is deleted; the app can bring it back." if outcome.deleted else "")
