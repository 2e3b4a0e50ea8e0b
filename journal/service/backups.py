"""Backing the whole journal up, and restoring a backup by merging it in."""

import os
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import IO

from journal.core.errors import InputError, NotFoundError, UnavailableError
from journal.core.text import counted, listed
from journal.service import files
from journal.service.access import Actor, Role
from journal.store import erasure, lock, photos, sessions
from journal.store.backup import merging, salvage, snapshots
from journal.store.backup.backups import Backup
from journal.store.backup.merging import Fate, Merged, Outcome
from journal.store.backup.snapshots import Snapshot
from journal.store.connections import transaction
from journal.store.database import Database
from journal.store.failures import explained
from journal.store.folder import disk
from journal.store.lock import Cipher, Keyring, LockedError

MOST_NAMED = 10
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


@contextmanager
def made(
    db: Database, actor: Actor, folder: Path | None = None, earlier: Snapshot | None = None
) -> Iterator[tuple[IO[bytes], str]]:
    """Give the whole journal as a nameless file, with a sentence on the photos that it lacks.

    A picture that the journal has lost is taken from an `earlier` backup.
    """
    actor.require(Role.HOST)

    def picture(photo_id: str) -> bytes | None:
        return db.pictures.get(photo_id) or (earlier.picture(photo_id) if earlier else None)

    with db.snapshot(folder) as snapshot:
        with explained((folder or db.folder) / db.path.name):
            snapshot.check_rows()
            snapshot.strip()
            with transaction(snapshot.engine) as tx:
                missing = photos.pack(tx, picture)
                places = photos.entries_with(tx, missing[:MOST_NAMED])
            file = snapshot.finish()
        named = listed(f"entry {entry} of session {number}" for number, entry in places)
        lacks = (
            f"The backup lacks {counted(len(missing), 'photo')}, missing or cut short here: "
            f"see {named or 'the deck'}. Restoring an older backup may bring the picture back."
        )
        yield file, lacks if missing else ""


def save(db: Database, actor: Actor, path: Path) -> str:
    """Write a backup, over nothing but one of this journal. Return what `made` says it lacks."""
    files.check_outside(db.folder, path)
    is_device = path.exists() and not path.is_file()
    with ExitStack() as stack:
        with ExitStack() as reading:  # closed first, since Windows replaces no open file
            has_content = path.is_file() and path.stat().st_size
            earlier = reading.enter_context(_own_backup(db, path)) if has_content else None
            folder = None if is_device else Path(os.path.realpath(path)).parent
            file, lacks = stack.enter_context(made(db, actor, folder, earlier))
        files.save(path, disk.chunks(file))
    return lacks


@contextmanager
def _own_backup(db: Database, path: Path) -> Iterator[Snapshot]:
    """Open the backup that is to be replaced, and refuse any other file."""
    with ExitStack() as stack:
        try:
            reading = opened(path, str(path), lambda _: lock.cipher_for(path, db.cipher))
            backup = stack.enter_context(reading)
        except InputError as error:
            raise InputError(f"Nothing was written over {path}. {error}") from None
        uids = backup.uids
        with db.reading() as tx:
            known = sessions.uids(tx) | {tombstone.uid for tombstone in erasure.tombstones(tx)}
        if uids and uids.isdisjoint(known):
            raise InputError(f"{path} is a backup of another journal, and is left as it is.")
        yield backup


def automatic(db: Database, actor: Actor) -> list[Backup]:
    """Return the automatic backups, the newest first."""
    actor.require(Role.HOST)
    with explained(db.path):
        return db.backups.listing()


def find_automatic(db: Database, actor: Actor, name: str) -> Path:
    for backup in automatic(db, actor):
        if backup.path.name == name:
            return backup.path
    raise NotFoundError("That backup is no longer there. Choose another.")


@contextmanager
def received(db: Database, upload: IO[bytes]) -> Iterator[Path]:
    """Keep an uploaded backup in the data folder for the block, since SQLite reads only files."""
    with ExitStack() as stack:
        with explained(db.path):
            path, file = stack.enter_context(disk.scratch(db.folder))
            file.writelines(disk.chunks(upload))
            file.flush()
        yield path


def decline_offer(db: Database, actor: Actor) -> None:
    actor.require(Role.HOST)
    with explained(db.path):
        db.backups.end_offer()


def do_chores(db: Database) -> set[str]:
    """Finish any erasure and back up. Return what went wrong, because play goes on."""
    problems = set()
    for chore, failed in (
        (erasure.scrub, ""),
        (Database.back_up, "No automatic backup was made. "),
    ):
        try:
            chore(db)
        except LockedError:
            break
        except UnavailableError as error:
            problems.add(f"{failed}{error}")
    return problems


@contextmanager
def kept_up(
    db: Database, warn: Callable[[str], None], every: float = EVERY_SECONDS
) -> Iterator[None]:
    """Do the chores now, at intervals and at the end, in a thread, so that no save waits."""
    stopped = threading.Event()

    def keep_up() -> None:
        told: set[str] = set()
        is_last = False
        while True:
            for problem in (problems := do_chores(db)) - told:
                warn(problem)
            if is_last:
                return
            told, is_last = problems, stopped.wait(every)

    thread = threading.Thread(target=keep_up, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()


@contextmanager
def opened(path: Path, name: str, unlock: Callable[[Keyring], Cipher | None]) -> Iterator[Snapshot]:
    """Read a backup into today's schema. Any fault in it is the input's, and not the journal's."""
    with ExitStack() as stack:
        try:
            keyring = lock.keyring_of(path)
            backup = stack.enter_context(snapshots.read(path, keyring and unlock(keyring), name))
            backup.upgrade()
            backup.check_rows()
        except OSError as error:
            raise InputError(f"Cannot read {name}: {error.strerror}.", "file") from None
        except UnavailableError as error:
            raise InputError(str(error), "file") from None
        yield backup


def restore(db: Database, actor: Actor, backup: Snapshot, *, earlier: bool = False) -> Merged:
    """Merge all of a backup or nothing. `earlier` also adds earlier states of what is here."""
    actor.require(Role.HOST)
    db.replace_if_gone()
    with db.snapshot() as journal:
        journal.check_rows()  # nothing is merged into a damaged file
    lock_to_take = None if db.cipher else backup.cipher
    if lock_to_take:  # first, so that its words never reach the disk unencrypted
        db.set_cipher(lock_to_take)
    # If this journal has replaced a lost one, only the folder's other files know what was erased.
    tombstones, highest_number = salvage.gather(db)
    with db.writing() as ours, transaction(backup.engine) as theirs:
        erasure.adopt(ours, tombstones)
        merged = merging.merge(ours, theirs, earlier=earlier)
        sessions.reserve_numbers(ours, highest_number)
        missing = photos.unpack(db, ours, backup.picture)
    erasure.scrub_if_possible(db)
    with suppress(OSError):
        db.backups.end_offer()
    return replace(merged, missing_photos=missing, took_lock=bool(lock_to_take))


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
    if merged.took_lock:
        yield "This journal is now locked, with the backup's passphrase and recovery code."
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
