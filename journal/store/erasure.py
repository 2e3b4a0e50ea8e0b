"""Destroying words.

`bury` leaves tombstones and removes the words from the tables, in one transaction. `scrub` then
removes their bytes from the disk. A tombstone stays unscrubbed until that is done, so a crash in
between is made good when the journal is next opened.
"""

from collections.abc import Iterable

from sqlalchemy import delete, func, update
from sqlmodel import col, select

from journal.games import GAMES
from journal.store.database import Database, Tx
from journal.store.payloads import pack, unpack
from journal.store.tables import EntryRow, KeepsakeRow, RevisionRow, SessionRow, TombstoneRow


def bury(tx: Tx, uid: str) -> None:
    """Erase an entry's words, and those of every copy that was made of them."""
    bury_only(tx, _with_copies(tx, uid))


def bury_only(tx: Tx, uids: Iterable[str]) -> None:
    """Erase these sessions, keepsakes and entries' words, and leave copies of them alone."""
    for each in uids:
        revision = tx.exec(select(func.max(EntryRow.revision)).where(EntryRow.uid == each)).one()
        tx.merge(TombstoneRow(uid=each, revision=(revision or 0) + 1, scrubbed=False))
    honour_tombstones(tx)


def honour_tombstones(tx: Tx) -> None:
    """Remove whatever this database still holds of what its tombstones name."""
    buried = select(TombstoneRow.uid)
    tx.exec(delete(SessionRow).where(col(SessionRow.uid).in_(buried)))
    tx.exec(delete(KeepsakeRow).where(col(KeepsakeRow.uid).in_(buried)))
    stale = (
        select(EntryRow, SessionRow, TombstoneRow)
        .join(TombstoneRow, col(TombstoneRow.uid) == EntryRow.uid)
        .join(SessionRow)
        .where(EntryRow.erased < TombstoneRow.revision)
    )
    for entry, session, tombstone in tx.exec(stale).all():
        _wipe(tx, entry, session)
        entry.erased, entry.revision = tombstone.revision, max(entry.revision, tombstone.revision)
        session.version += 1
    tx.flush()


def scrub(db: Database) -> None:
    """Finish every erasure that is not finished."""
    with db.reading() as tx:
        pending = tx.exec(select(TombstoneRow).where(~col(TombstoneRow.scrubbed))).all()
    if not pending:
        return
    db.vacuum()
    with db.writing() as tx:
        for done in pending:
            same = (col(TombstoneRow.uid) == done.uid, col(TombstoneRow.revision) == done.revision)
            tx.exec(update(TombstoneRow).where(*same).values(scrubbed=True))


def erased_entries(tx: Tx, session_uid: str) -> dict[int, int] | None:
    """Each erased entry's id with the revision of its erasure; None if the session is erased."""
    if tx.get(TombstoneRow, session_uid):
        return None
    erased = select(EntryRow.id, EntryRow.erased).join(SessionRow)
    return dict(tx.exec(erased.where(SessionRow.uid == session_uid, EntryRow.erased > 0)).all())


def _with_copies(tx: Tx, uid: str) -> set[str]:
    found, fresh = set(), {uid}
    while fresh:
        found |= fresh
        copies = select(EntryRow.uid).where(col(EntryRow.source).in_(fresh))
        kept = select(KeepsakeRow.uid).where(col(KeepsakeRow.source).in_(fresh))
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
