"""Destroying words.

`bury` leaves tombstones and removes the words from the tables, in one transaction. `scrub` then
removes their bytes from the disk. A tombstone stays unscrubbed until that is done, so a crash in
between is made good when the journal is next opened.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from sqlalchemy import delete, func, update
from sqlmodel import col, select

from journal.core.errors import UnavailableError
from journal.games import GAMES
from journal.store import migrations, preferences, writes
from journal.store.backup.backups import Backup
from journal.store.database import Database, Tx
from journal.store.failures import DamagedError, explained
from journal.store.payloads import pack, unpack
from journal.store.tables import DeckItemRow, EntryRow, RevisionRow, SessionRow, TombstoneRow

Tombstones = Mapping[str, int]
"""The revision of each, by uid. It is 1 for a session or a deck item, and more for an entry."""


def bury(tx: Tx, uid: str) -> None:
    """Erase an entry's words, and those of every copy that was made of them."""
    bury_only(tx, with_copies(tx, [uid]))


def bury_only(tx: Tx, uids: Iterable[str]) -> None:
    """Erase these sessions, deck items and entries' words, and leave copies of them alone."""
    _lay(tx, {uid: _next_revision(tx, uid) for uid in uids})


def tombstones(tx: Tx) -> Tombstones:
    return dict(tx.exec(select(TombstoneRow.uid, TombstoneRow.revision)).all())


def adopt(tx: Tx, others: Tombstones) -> int:
    """Carry out another database's erasures in this one, and count what they reached.

    That includes copies of an entry's words which the other database never had.
    """
    known = tombstones(tx)
    news = {uid: revision for uid, revision in others.items() if revision > known.get(uid, 0)}
    copies = with_copies(tx, [uid for uid in news if news[uid] > 1])
    return _lay(tx, {uid: _next_revision(tx, uid) for uid in copies - news.keys()} | news)


def scrub(db: Database) -> None:
    """Finish every erasure that is not finished, in the database and the automatic backups."""
    with db.reading() as tx:
        pending = tx.exec(select(TombstoneRow).where(~col(TombstoneRow.scrubbed))).all()
        if not pending:
            return
        buried = tombstones(tx)
    try:
        db.vacuum()
        _scrub_backups(db, buried)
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


def _next_revision(tx: Tx, uid: str) -> int:
    return (tx.exec(select(func.max(EntryRow.revision)).where(EntryRow.uid == uid)).one() or 0) + 1


def _lay(tx: Tx, new: Tombstones) -> int:
    """Add tombstones, remove whatever this database holds of what they name, and count that."""
    for uid in sorted(new):
        tx.merge(TombstoneRow(uid=uid, revision=new[uid], scrubbed=False))
        preferences.forget_session(tx, uid)
    if new:
        writes.forget_earlier_names(tx)
    buried = select(TombstoneRow.uid)
    sessions = tx.exec(delete(SessionRow).where(col(SessionRow.uid).in_(buried)))
    items = tx.exec(delete(DeckItemRow).where(col(DeckItemRow.uid).in_(buried)))
    stale = tx.exec(
        select(EntryRow, SessionRow, TombstoneRow)
        .join(TombstoneRow, col(TombstoneRow.uid) == EntryRow.uid)
        .join(SessionRow)
        .where(EntryRow.erased < TombstoneRow.revision)
    ).all()
    for entry, session, tombstone in stale:
        _wipe(tx, entry, session)
        entry.erased, entry.revision = tombstone.revision, max(entry.revision, tombstone.revision)
        session.version += 1
    tx.flush()
    return sessions.rowcount + items.rowcount + len(stale)


def _scrub_backups(db: Database, buried: Tombstones) -> None:
    """One that cannot be scrubbed now does not hold up the others."""
    failures = []
    with db.backups.keeping_times() as backups:
        for backup in backups:
            try:
                _scrub_backup(backup, buried)
            except DamagedError:
                backup.path.unlink()  # it can be neither scrubbed nor restored
            except UnavailableError as error:
                failures.append(error)
    if failures:
        raise failures[0]


def _scrub_backup(backup: Backup, buried: Tombstones) -> None:
    """One from before a migration stays in its old schema while it holds nothing to erase."""
    with explained(backup.path), backup.opened() as snapshot:
        is_current = snapshot.schema == migrations.LATEST
        snapshot.upgrade()
        with snapshot.editing() as tx:
            reached = adopt(tx, buried)
        if reached or is_current:
            backup.rewrite(snapshot.as_backup())


def with_copies(tx: Tx, uids: Iterable[str]) -> set[str]:
    """These entries and deck items, and every one that has its words from them."""
    found, fresh = set(), set(uids)
    while fresh:
        found |= fresh
        copies = select(EntryRow.uid).where(col(EntryRow.source).in_(fresh))
        kept = select(DeckItemRow.uid).where(col(DeckItemRow.source).in_(fresh))
        fresh = {*tx.exec(copies), *tx.exec(kept)} - found
    return found


def _wipe(tx: Tx, entry: EntryRow, session: SessionRow) -> None:
    """The revisions stay, without their words, so that undo still puts the boards right."""
    revisions = select(RevisionRow).where(
        RevisionRow.session == entry.session, RevisionRow.entry == entry.id
    )
    rows: list[EntryRow | RevisionRow] = [entry, *tx.exec(revisions)]
    for row in rows:
        wordless = pack(unpack(GAMES[session.game], row.kind, row.payload).wordless())
        row.sqlmodel_update(wordless)
    entry.source, entry.searchable, entry.searchable_private = None, "", ""
