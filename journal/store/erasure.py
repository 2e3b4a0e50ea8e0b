"""Destroying words, and storing the offers to erase them where they still stand.

`apply_tombstones` stores tombstones and removes the words from the tables, in one transaction.
`scrub` then removes their bytes from the disk. A tombstone stays unscrubbed until that is done, so
an erasure that a crash interrupts is finished when the journal is next opened.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress

from sqlalchemy import delete, func, insert, update
from sqlmodel import col, select

from journal.core.entries import Entry
from journal.core.errors import UnavailableError
from journal.games import GAMES
from journal.store import migrations, photos, writes
from journal.store.backup.backups import Backup
from journal.store.database import Database, Tx
from journal.store.failures import DamagedError, explained
from journal.store.folder import disk
from journal.store.lock import LockedError
from journal.store.tables import DeckItemRow, EntryRow, OfferRow, SessionRow, TombstoneRow
from journal.store.words import lineage, texts, withdrawing
from journal.store.words.texts import Holder, Key, Place, Text, Tombstone

_TOMBSTONES = select(TombstoneRow.uid, TombstoneRow.field, TombstoneRow.since, TombstoneRow.until)


def tombstones(tx: Tx) -> set[Tombstone]:
    return {Tombstone(*row) for row in tx.exec(_TOMBSTONES)}


def count(tx: Tx) -> int:
    return tx.exec(select(func.count()).select_from(TombstoneRow)).one()


def is_erased(tx: Tx, uid: str, after: int = 0) -> bool:
    """Tell whether a session, deck item or entry was erased whole, after this revision."""
    query = _TOMBSTONES.filter_by(uid=uid, field="").where(TombstoneRow.until > after)
    return tx.exec(query).first() is not None


def erased_entries(tx: Tx, session_uid: str) -> dict[int, int] | None:
    """Return each erased entry's id with its erasure's revision, or None for an erased session."""
    if is_erased(tx, session_uid):
        return None
    erased = select(EntryRow.id, EntryRow.erased).join(SessionRow)
    return dict(tx.exec(erased.where(SessionRow.uid == session_uid, EntryRow.erased > 0)).all())


def apply_tombstones(tx: Tx, new: Collection[Tombstone], also: Iterable[Text] = ()) -> int:
    """Store tombstones, remove what they name and the texts in `also`, and count what went."""
    _store(tx, new)
    whole = {tombstone.uid for tombstone in new if not tombstone.field}
    with lineage.unbroken(tx):
        sessions = tx.exec(delete(SessionRow).where(col(SessionRow.uid).in_(whole))).rowcount
        places, photo_ids = _wipe_entries(tx, new)
        places |= texts.blank(tx, [*texts.named_by(tx, new), *also])
        items = tx.exec(delete(DeckItemRow).where(col(DeckItemRow.uid).in_(whole))).rowcount
    # Not before: a tombstone names a title or a preference by its session's version.
    for number in {place.session for place in places} - {0}:
        tx.get_one(SessionRow, number).version += 1
    tx.flush()
    withdrawing.hold_over_erased(tx, places)
    _store(tx, [Tombstone(photo_id) for photo_id in photo_ids])
    return sessions + items + len(places) + photos.strip(tx, photo_ids | whole)


def adopt(tx: Tx, others: set[Tombstone]) -> int:
    """Carry out another database's erasures in this one, and count what they reached.

    That includes one-tap copies which the other database never had, or has in other words.
    """
    new = others - tombstones(tx)
    copies = texts.copies_of(tx, _in_erased_entries(tx, new))
    # A deck item has no versions, so a tombstone would take it in its later words as well.
    kept = [text for text in copies if text.place.holder is Holder.DECK]
    played = {text.tombstone for text in copies if text.place.holder is Holder.ENTRY}
    return apply_tombstones(tx, new | played, kept)


def scrub(db: Database, erased: Collection[Text] = ()) -> None:
    """Finish every erasure that is not finished, in the database and the automatic backups.

    A backup can hold the `erased` words in a title, card or choice that has been changed since.
    """
    with db.reading() as tx:
        pending = tx.exec(_TOMBSTONES.where(~col(TombstoneRow.scrubbed))).all()
        if not pending:
            return
        known = tombstones(tx)
        standing: set[object] = {(text.key, text.words) for text in texts.outside_entries(tx)}
    try:
        photos.sweep(db)
        db.vacuum()
        _scrub_backups(db, known, erased, standing)
        with db.writing() as tx:
            for done in pending:
                same = update(TombstoneRow).filter_by(**Tombstone(*done)._asdict())
                tx.exec(same.values(scrubbed=True))
    except UnavailableError as error:
        raise type(error)(f"Erased words are not yet gone from the disk. {error}") from None


def scrub_if_possible(db: Database) -> None:
    """Scrub, unless the disk is full or read-only. The journal can then still be read."""
    with suppress(UnavailableError):
        scrub(db)


def add_offers(tx: Tx, device: str, keys: Iterable[Key], erased: str) -> None:
    """Have a device asked about these texts. An offer holds none of their words."""
    for key in keys:
        row = {"device": device, "erased": erased, **key._asdict()}
        tx.connection().execute(insert(OfferRow).prefix_with("OR IGNORE"), row)


def offers(tx: Tx, device: str, erased: str = "") -> set[Key]:
    """Return what is offered to a device: all of it, or what one erasure left."""
    query = select(OfferRow.uid, OfferRow.field, OfferRow.since).filter_by(device=device)
    return {Key(*row) for row in tx.exec(query.filter_by(erased=erased) if erased else query)}


def remove_offers(tx: Tx, keys: Iterable[Key], device: str = "") -> None:
    """Withdraw offers from one device, or from all."""
    whose = {"device": device} if device else {}
    for key in keys:
        tx.exec(delete(OfferRow).filter_by(**key._asdict(), **whose))


def _store(tx: Tx, new: Collection[Tombstone]) -> None:
    if new:
        rows = [tombstone._asdict() | {"scrubbed": False} for tombstone in new]
        tx.connection().execute(insert(TombstoneRow).prefix_with("OR REPLACE"), rows)
        writes.forget_earlier_names(tx)


def _last_revisions(new: Iterable[Tombstone]) -> dict[str, int]:
    """Return, for each uid that is erased whole, the revision of its latest erasure."""
    last: dict[str, int] = defaultdict(int)
    for tombstone in new:
        if not tombstone.field:
            last[tombstone.uid] = max(last[tombstone.uid], tombstone.until)
    return last


def _in_erased_entries(tx: Tx, new: Iterable[Tombstone]) -> list[Text]:
    last = _last_revisions(new)
    return [text for text in texts.in_entries(tx, last) if text.revision <= last[text.uid]]


def _wipe_entries(tx: Tx, new: Iterable[Tombstone]) -> tuple[set[Place], set[str]]:
    """Blank whole entries, and return their places and the ids of the photos that were on them.

    The revisions stay, without their words, so that undo still puts the boards right.
    """
    last, places, photo_ids = _last_revisions(new), set(), set()
    named = select(EntryRow).join(SessionRow).where(col(EntryRow.uid).in_(last))
    for entry in tx.exec(named.where(col(SessionRow.game).in_(GAMES))).all():
        photo_ids |= _wipe(tx, entry, last[entry.uid])
        places.add(Place(Holder.ENTRY, entry.session, entry.id))
    tx.flush()
    return places, photo_ids


def _wipe(tx: Tx, entry: EntryRow, revision: int) -> set[str]:
    """Blank an entry's versions, but for those typed here after a later erasure of its own."""
    last = entry.revision if entry.erased < revision else revision
    photo_ids: set[str] = set()

    def wiped(version: Entry, n: int) -> Entry:
        photo_ids.update(photo.id for photo in version.photos if n <= last)
        return version.wordless() if n <= last else version

    texts.rewrite(tx, entry, wiped)
    entry.erased, entry.revision = max(entry.erased, revision), max(entry.revision, revision)
    return photo_ids


def _scrub_backups(
    db: Database, known: set[Tombstone], erased: Collection[Text], standing: set[object]
) -> None:
    """Scrub each automatic backup. One that cannot be scrubbed now does not hold up the others."""
    if not db.backups.folder.is_dir():
        return
    failures = []
    with (
        explained(db.backups.folder / ".lock"),
        disk.keeping_times(db.backups.folder),
        db.backups.locked(),
    ):
        for backup in db.backups.listing():
            try:
                _scrub_backup(db, backup, known, erased, standing)
            except LockedError:
                pass  # it is another journal's
            except DamagedError:
                backup.path.unlink()  # it can be neither scrubbed nor restored
            except UnavailableError as error:
                failures.append(error)
    if failures:
        raise failures[0]


def _scrub_backup(
    db: Database,
    backup: Backup,
    known: set[Tombstone],
    erased: Collection[Text],
    standing: set[object],
) -> None:
    """Scrub a backup. One in an old schema stays as it is while it holds nothing to erase."""
    with explained(backup.path), db.backups.copy_of(backup) as snapshot:
        is_current = snapshot.schema == migrations.LATEST
        snapshot.upgrade()
        with snapshot.editing() as tx:
            words = texts.words_of([*erased, *_in_erased_entries(tx, known - tombstones(tx))])
            reached = adopt(tx, known)
            # What stands in the journal is offered there. What no longer does cannot be.
            past = (t for t in texts.outside_entries(tx) if (t.key, t.words) not in standing)
            if outdated := [text for text in past if words.are_in(text.words)]:
                reached += apply_tombstones(tx, (), outdated)
        if reached or is_current:
            snapshot.strip()
            backup.rewrite(snapshot)
