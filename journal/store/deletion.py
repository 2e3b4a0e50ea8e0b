"""Setting a session aside, and finding what others took from it."""

from dataclasses import dataclass

from sqlalchemy import update
from sqlmodel import col, select

from journal.core.session import Session
from journal.store.database import Tx
from journal.store.tables import DeckItemRow, EntryRow, SessionRow
from journal.store.words import texts
from journal.store.words.texts import Holder, Text


@dataclass(frozen=True)
class Taken:
    """What holds a session's words outside it, by uid."""

    items: set[str]
    """Without their parts."""
    entries: set[str]
    """Entries of other sessions, which copied the words and still hold them."""
    kept: set[str]
    """The deck items that were kept from it, with their parts."""
    copies: list[Text]
    originals: list[Text]
    """The words of the session and of those deck items."""


def set_deleted(tx: Tx, session: Session, *, deleted: bool) -> None:
    row = update(SessionRow).where(col(SessionRow.number) == session.number)
    tx.exec(row.values(deleted=deleted))


def is_deleted(tx: Tx, session: Session) -> bool:
    return tx.get_one(SessionRow, session.number).deleted


def exists(tx: Tx, number: int) -> bool:
    """Whether the journal has this session, deleted or not."""
    return tx.get(SessionRow, number) is not None


def taken_from(tx: Tx, session: Session) -> Taken:
    own = set(tx.exec(select(EntryRow.uid).where(EntryRow.session == session.number)))
    kept = set(tx.exec(select(DeckItemRow.uid).where(DeckItemRow.origin == session.uid)))
    # A restore can leave two sessions with the same entries. What they gave stays with the other.
    shared = set(tx.exec(select(EntryRow.uid).where(EntryRow.session != session.number)))
    originals = [*texts.in_entries(tx, own - shared)]
    originals += (text for text in texts.outside_entries(tx) if text.uid in {session.uid, *kept})
    copies = [text for text in texts.copies_of(tx, originals) if text.uid not in own]
    wholes = set(tx.exec(select(DeckItemRow.uid).where(col(DeckItemRow.parent).is_(None))))
    items = wholes & (kept | {text.uid for text in copies})
    entries = {text.uid for text in copies if text.place.holder is Holder.ENTRY}
    return Taken(items, entries, kept, copies, originals)
