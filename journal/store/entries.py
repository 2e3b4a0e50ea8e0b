"""Changing the entries of a loaded session: in the database and in memory, so that they agree.

Positions run from 0 without gaps, so a record's position is its index in `Session.records`.
"""

from sqlalchemy import func, insert, select, update
from sqlmodel import col

from journal.core import topics
from journal.core.entries import Entry
from journal.core.session import Record, Session
from journal.store import sessions
from journal.store.database import Tx
from journal.store.payloads import pack, pack_for_search, unpack
from journal.store.tables import EntryRow, RevisionRow, new_uid

_INSERT = insert(EntryRow)


def append(tx: Tx, session: Session, entry: Entry, writer: int | None) -> Record:
    entry_id = max((record.id for record in session.records), default=0) + 1
    records = topics.by_id(session) if entry.refers_to else {}
    record = Record(entry_id, topics.stripped(entry, records), writer=writer, uid=new_uid())
    place = {"session": session.number, "position": len(session.records)}
    tx.connection().execute(_INSERT, {**place, **sessions.columns(record)})
    record.entry = topics.filled(entry, records)
    session.records.append(record)
    return record


def revise(tx: Tx, session: Session, record: Record, entry: Entry) -> None:
    """Give a record a new entry, and keep the old one as a revision."""
    old = {"session": session.number, "entry": record.id, "revision": record.revision}
    entry = topics.stripped(entry, topics.by_id(session))
    topics.rewrite(session, topics.stripped)
    tx.connection().execute(insert(RevisionRow), {**old, **pack(record.entry)})
    record.entry, record.revision = entry, record.revision + 1
    _set(tx, session, record, revision=record.revision, **pack_for_search(entry))
    topics.rewrite(session, topics.filled)


def as_it_was(tx: Tx, session: Session, record: Record, revision: int) -> Entry:
    row = tx.get(RevisionRow, (session.number, record.id, revision))
    entry = unpack(session.game, row.kind, row.payload) if row else record.entry
    return topics.filled(entry, topics.by_id(session))


def set_voided(tx: Tx, session: Session, record: Record, voided: bool) -> None:
    record.voided = voided
    _set(tx, session, record, voided=voided)


def move(tx: Tx, session: Session, record: Record, before: Record | None) -> None:
    """Put a record before another, or at the end."""
    records = session.records
    old = records.index(record)
    del records[old]
    new = records.index(before) if before else len(records)
    records.insert(new, record)
    position = col(EntryRow.position)
    passed = position.between(min(old, new), max(old, new))
    shift = update(EntryRow).where(col(EntryRow.session) == session.number, passed)
    tx.connection().execute(shift.values(position=position + (1 if new < old else -1)))
    _set(tx, session, record, position=new)


def latest_revision(tx: Tx, uid: str) -> int:
    """Return an entry's highest revision. A restore can leave it in two sessions."""
    return int(tx.connection().scalar(select(func.max(EntryRow.revision)).filter_by(uid=uid)) or 0)


def add_source(tx: Tx, session: Session, record: Record, uid: str) -> None:
    """Note whose words these are a copy of. Earlier versions may hold those of earlier sources."""
    record.sources |= {uid}
    _set(tx, session, record, source=" ".join(sorted(record.sources)))


def _set(tx: Tx, session: Session, record: Record, **values: object) -> None:
    row = (col(EntryRow.session) == session.number, col(EntryRow.id) == record.id)
    tx.connection().execute(update(EntryRow).where(*row).values(values))
