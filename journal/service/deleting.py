"""Deleting a session: first so that it can be brought back, and then for good."""

from dataclasses import dataclass

from journal.core.deck import SUGGESTION, DeckItem
from journal.core.errors import ConflictError
from journal.core.session import Session
from journal.core.text import fold
from journal.service import erasing
from journal.service.access import Actor, Role
from journal.service.erasing import Erasure, Found
from journal.service.remembered import cards_in
from journal.service.writing import Write
from journal.store import deck_items, sessions
from journal.store.database import Database, Tx
from journal.store.words import texts
from journal.store.words.texts import Holder, Tombstone


@dataclass(frozen=True)
class Reach:
    """How much erasing a session would take with it, unless that is kept."""

    session: Session
    items: int
    suggestions: int
    copies: int


def delete(db: Database, actor: Actor, number: int, *, deleted: bool = True) -> None:
    actor.require(Role.HOST)
    with db.writing() as tx:
        session = sessions.head(tx, number, deleted_too=True)
        sessions.set_deleted(tx, session.number, deleted=deleted)


def bring_back(db: Database, actor: Actor, number: int) -> None:
    delete(db, actor, number, deleted=False)


def listing(db: Database, actor: Actor) -> list[sessions.Listed]:
    actor.require(Role.HOST)
    with db.reading() as tx:
        return sessions.listing(tx, deleted=True)


def reach(db: Database, actor: Actor, number: int) -> Reach:
    actor.require(Role.HOST)
    with db.reading() as tx:
        session = _deleted(tx, number)
        kept, _, copies = texts.taken_from(tx, session)
        gone = kept | {text.uid for text in copies}
        items = sum(item.uid in gone for item in deck_items.listing(tx))
        entries = {text.uid for text in copies if text.place.holder is Holder.ENTRY}
        return Reach(session, items, len(_suggestions(tx, session)), len(entries))


def erase(db: Database, actor: Actor, number: int, *, keep: bool) -> Erasure:
    """Destroy a deleted session. `keep` spares what the deck, shelf and suggestions took."""
    return erasing.erase(Write(db, actor, number), _WholeSession(keep))


@dataclass(frozen=True)
class _WholeSession:
    keep: bool

    def find(self, tx: Tx, by: Write) -> Found:
        by.actor.require(Role.HOST)
        has_existed = 0 < by.number <= sessions.highest_number(tx)
        if has_existed and sessions.is_deleted(tx, by.number) is None:
            return Found()  # the button was tapped twice
        session = _deleted(tx, by.number)
        by.db.pauses.end(session.uid, by.db.pauses.of(session.uid))
        if self.keep:
            for suggestion in reversed(_suggestions(tx, session)):
                deck_items.add(tx, session, suggestion, None)
            return Found([Tombstone(session.uid)])
        kept, originals, copies = texts.taken_from(tx, session)
        whole = [Tombstone(uid) for uid in (session.uid, *kept)]
        return Found([*whole, *(text.tombstone for text in copies)], originals)


def _deleted(tx: Tx, number: int) -> Session:
    session = sessions.load(tx, number, deleted_too=True)
    if not sessions.is_deleted(tx, number):
        raise ConflictError(f"Session {number} is not deleted. Delete it first.")
    return session


def _suggestions(tx: Tx, session: Session) -> list[DeckItem]:
    """Its printed cards, but for those that are kept already. A sample's are never suggested."""
    if session.is_sample:
        return []
    kept = deck_items.listing(tx, session.game)
    known = {(each.kind.sort(each.item), fold(each.item.text)) for each in kept}
    cards = {(sort, fold(card.text)): card.text for sort, card in cards_in(session)}
    return [
        DeckItem(SUGGESTION.name, text, details={"sort": sort})
        for (sort, folded), text in cards.items()
        if (sort, folded) not in known
    ]
