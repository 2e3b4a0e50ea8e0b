"""Destroying words.

`bury` leaves tombstones and removes the words from the tables, in one transaction. `scrub` then
removes their bytes from the disk. A tombstone stays unscrubbed until that is done, so a crash in
between is made good when the journal is next opened.

A tombstone names a whole session, deck item or entry by its uid, or one text by its key: see
`words.texts`. It holds nothing of the words, not even a hash.
"""

from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress

from sqlalchemy import delete, func, update
from sqlmodel import col, select

from journal.core.entries import Entry
from journal.core.errors import UnavailableError
from journal.games import GAMES
from journal.store import migrations, photos, preferences, writes
from journal.store.backup.backups import Backup
from journal.store.database import Database, Tx
from journal.store.failures import DamagedError, explained
from journal.store.tables import DeckItemRow, EntryRow, SessionRow, TombstoneRow
from journal.store.words import accounts, blanking, lineage, texts
from journal.store.words.texts import Holder, Place, Text

Tombstones = Mapping[str, int]
"""The revision of each, by uid or key. What came after that revision is not erased.

For a title or a stored choice it is the session's version. It is 1 for whatever has only one.
"""

_PHOTO = "photo-"
"""Begins the uid of a photo's tombstone, which goes on with its id."""
_OF_SESSION = (Holder.TITLE, Holder.CHOICES)


def bury(tx: Tx, uid: str) -> None:
    """Erase an entry's words, and the one-tap copies that still hold them."""
    copies = texts.copies_of(tx, list(texts.in_entries(tx, [uid])))
    _lay(tx, {uid: _next_revision(tx, uid)} | _tombstones_of(tx, copies))


def bury_only(tx: Tx, uids: Iterable[str]) -> None:
    """Erase these sessions, deck items and entries' words, and leave copies of them alone."""
    _lay(tx, {uid: _next_revision(tx, uid) for uid in uids})


def bury_texts(tx: Tx, doomed: Iterable[Text]) -> None:
    """Erase single texts. The other fields and versions of their entries stay."""
    _lay(tx, _tombstones_of(tx, doomed))


def bury_photo(tx: Tx, photo_id: str) -> None:
    """Erase one photo with its caption: from its entry, its revisions and the deck."""
    _lay(tx, {_PHOTO + photo_id: 1})


def tombstones(tx: Tx) -> Tombstones:
    return dict(tx.exec(select(TombstoneRow.uid, TombstoneRow.revision)).all())


def adopt(tx: Tx, others: Tombstones) -> int:
    """Carry out another database's erasures in this one, and count what they reached.

    That includes one-tap copies which the other database never had, or has in other words.
    """
    news = _news(tx, others)
    copies = texts.copies_of(tx, _in_buried_entries(tx, news))
    # A deck item has no versions, so a tombstone would take it in its later words as well.
    kept = [text for text in copies if text.place.holder is Holder.DECK]
    played = [text for text in copies if text.place.holder is Holder.ENTRY]
    return _lay(tx, _tombstones_of(tx, played) | news, kept)


def scrub(db: Database, erased: Collection[Text] = ()) -> None:
    """Finish every erasure that is not finished, in the database and the automatic backups.

    A backup can hold the `erased` words in a title, card or choice that has been changed since.
    """
    with db.reading() as tx:
        pending = tx.exec(select(TombstoneRow).where(~col(TombstoneRow.scrubbed))).all()
        if not pending:
            return
        buried = tombstones(tx)
        standing = {(text.key, text.words) for text in texts.outside_entries(tx)}
    try:
        photos.sweep(db)
        db.vacuum()
        _scrub_backups(db, buried, erased, standing)
        with db.writing() as tx:
            for done in pending:
                same = update(TombstoneRow).filter_by(uid=done.uid, revision=done.revision)
                tx.exec(same.values(scrubbed=True))
    except UnavailableError as error:
        raise type(error)(f"Erased words are not yet gone from the disk. {error}") from None


def scrub_if_possible(db: Database) -> None:
    """A journal on a full or read-only disk can still be read. Its erasures stay pending."""
    with suppress(UnavailableError):
        scrub(db)


def erased_entries(tx: Tx, session_uid: str) -> dict[int, int] | None:
    """Each erased entry's id with the revision of its erasure; None if the session is erased."""
    if tx.get(TombstoneRow, session_uid):
        return None
    erased = select(EntryRow.id, EntryRow.erased).join(SessionRow)
    return dict(tx.exec(erased.where(SessionRow.uid == session_uid, EntryRow.erased > 0)).all())


def buried_at(tx: Tx, uid: str) -> int:
    """The revision that the last erasure of a whole entry made, or 0."""
    tombstone = tx.get(TombstoneRow, uid)
    return tombstone.revision if tombstone else 0


def tally(tx: Tx) -> int:
    """A number that grows with every erasure."""
    return int(tx.connection().scalar(select(func.total(TombstoneRow.revision))) or 0)


def _next_revision(tx: Tx, uid: str) -> int:
    return (tx.exec(select(func.max(EntryRow.revision)).where(EntryRow.uid == uid)).one() or 0) + 1


def _tombstones_of(tx: Tx, doomed: Iterable[Text]) -> dict[str, int]:
    return {text.key: _age(tx, text) + 1 for text in doomed}


def _age(tx: Tx, text: Text) -> int:
    is_of_session = text.place.holder in _OF_SESSION and text.place.session
    return tx.get_one(SessionRow, text.place.session).version if is_of_session else 0


def _news(tx: Tx, others: Tombstones) -> dict[str, int]:
    known = tombstones(tx)
    return {uid: revision for uid, revision in others.items() if revision > known.get(uid, 0)}


def _in_buried_entries(tx: Tx, new: Tombstones) -> list[Text]:
    return [text for text in texts.in_entries(tx, new) if text.revision <= new[text.uid]]


def _lay(tx: Tx, new: Tombstones, unnamed: Iterable[Text] = ()) -> int:
    """Add tombstones, remove whatever this database holds of what they name, and count that."""
    for uid in sorted(new):
        tx.merge(TombstoneRow(uid=uid, revision=new[uid], scrubbed=False))
        preferences.forget_session(tx, uid)
    if new:
        writes.forget_earlier_names(tx)
    tx.flush()
    buried = select(TombstoneRow.uid)
    with lineage.unbroken(tx):
        sessions = tx.exec(delete(SessionRow).where(col(SessionRow.uid).in_(buried)))
        places, photo_ids = _wipe_entries(tx, new)
        named = [text for text in texts.named(tx, new) if _age(tx, text) < new[text.key]]
        places |= blanking.blank(tx, [*named, *unnamed])
        items = tx.exec(delete(DeckItemRow).where(col(DeckItemRow.uid).in_(buried)))
    accounts.hold_over_erased(tx, places)
    for photo_id in photo_ids:
        tx.merge(TombstoneRow(uid=_PHOTO + photo_id, revision=1, scrubbed=False))
    tx.flush()
    photo_ids |= {uid.removeprefix(_PHOTO) for uid in new if uid.startswith(_PHOTO)}
    return sessions.rowcount + items.rowcount + len(places) + photos.strip(tx, photo_ids)


def _wipe_entries(tx: Tx, new: Tombstones) -> tuple[set[Place], set[str]]:
    """The revisions stay, without their words, so that undo still puts the boards right.

    Gives the entries, and the ids of the photos that were on them.
    """
    places, photo_ids = set(), set()
    named = select(EntryRow, SessionRow, TombstoneRow.revision).join(SessionRow)
    named = named.join(TombstoneRow, col(TombstoneRow.uid) == EntryRow.uid)
    for entry, session, revision in tx.exec(named.where(col(SessionRow.game).in_(GAMES))).all():
        if entry.erased < revision or entry.uid in new:
            photo_ids |= _wipe(tx, entry, revision)
            session.version += 1
            places.add(Place(Holder.ENTRY, entry.session, entry.id))
    tx.flush()
    return places, photo_ids


def _wipe(tx: Tx, entry: EntryRow, revision: int) -> set[str]:
    """Words that were typed here after a later erasure of its own are not the ones meant."""
    last = entry.revision if entry.erased < revision else revision
    photo_ids: set[str] = set()

    def wiped(version: Entry, n: int) -> Entry:
        photo_ids.update(photo.id for photo in version.photos if n <= last)
        return version.wordless() if n <= last else version

    blanking.rewrite(tx, entry, wiped)
    entry.erased, entry.revision = max(entry.erased, revision), max(entry.revision, revision)
    return photo_ids


def _scrub_backups(
    db: Database, buried: Tombstones, erased: Collection[Text], standing: set[tuple[str, str]]
) -> None:
    """One that cannot be scrubbed now does not hold up the others."""
    failures = []
    with db.backups.keeping_times() as backups:
        for backup in backups:
            try:
                _scrub_backup(backup, buried, erased, standing)
            except DamagedError:
                backup.path.unlink()  # it can be neither scrubbed nor restored
            except UnavailableError as error:
                failures.append(error)
    if failures:
        raise failures[0]


def _scrub_backup(
    backup: Backup, buried: Tombstones, erased: Collection[Text], standing: set[tuple[str, str]]
) -> None:
    """One from before a migration stays in its old schema while it holds nothing to erase."""
    with explained(backup.path), backup.opened() as snapshot:
        is_current = snapshot.schema == migrations.LATEST
        snapshot.upgrade()
        with snapshot.editing() as tx:
            words = texts.words_of([*erased, *_in_buried_entries(tx, _news(tx, buried))])
            reached = adopt(tx, buried)
            # What stands in the journal is offered there. What no longer does cannot be.
            past = (t for t in texts.outside_entries(tx) if (t.key, t.words) not in standing)
            if outdated := [text for text in past if words.are_in(text.words)]:
                reached += _lay(tx, {}, outdated)
        if reached or is_current:
            backup.rewrite(snapshot.as_backup())
