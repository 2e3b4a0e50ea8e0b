"""Setting a session aside, and finding what others took from it."""

from dataclasses import dataclass

from sqlalchemy import update
from sqlmodel import col, select

from journal.core.session import Session
from journal.store import erasure
from journal.store.database import Tx
from journal.store.tables import DeckItemRow, EntryRow, SessionRow


@dataclass(frozen=True)
class Taken:
    """What holds a session's words outside it, by uid."""

    items: set[str]
    """Without their parts."""
    entries: set[str]
    """Entries of other sessions, which copied the words."""
    everything: set[str]


def set_deleted(tx: Tx, session: Session, *, deleted: bool) -> None:
    row = update(SessionRow).where(col(SessionRow.number) == session.number)
    tx.exec(row.values(deleted=deleted))


def is_deleted(tx: Tx, session: Session) -> bool:
    return tx.get_one(SessionRow, session.number).deleted


def taken_from(tx: Tx, session: Session) -> Taken:
    own = set(tx.exec(select(EntryRow.uid).where(EntryRow.session == session.number)))
    kept = tx.exec(select(DeckItemRow.uid).where(DeckItemRow.origin == session.uid))
    # A restore can leave two sessions with the same entries. What they gave stays with the other.
    shared = set(tx.exec(select(EntryRow.uid).where(EntryRow.session != session.number)))
    taken = erasure.with_copies(tx, [*(own - shared), *kept]) - own
    items = dict(tx.exec(select(DeckItemRow.uid, DeckItemRow.parent)).all())
    wholes = {uid for uid in taken & items.keys() if items[uid] is None}
    return Taken(wholes, taken - items.keys(), taken)
