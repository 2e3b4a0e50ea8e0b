"""Deleting a session: first so that it can be brought back, and then for good."""

from dataclasses import dataclass

from journal.core.deck import SUGGESTION, DeckItem
from journal.core.errors import ConflictError
from journal.core.session import Session
from journal.core.text import fold
from journal.service import erasing
from journal.service.access import Actor, Role
from journal.service.erasing import Erasure
from journal.service.remembered import cards_in
from journal.service.sessions import SAMPLES
from journal.store import deck_items, deletion, erasure, numbers, preferences, sessions
from journal.store.database import Database, Tx


@dataclass(frozen=True)
class Reach:
    """How much erasing a session would take with it, unless that is kept."""

    session: Session
    items: int
    suggestions: int
    copies: int


def delete(db: Database, actor: Actor, number: int) -> None:
    _set_deleted(db, actor, number, deleted=True)


def bring_back(db: Database, actor: Actor, number: int) -> None:
    _set_deleted(db, actor, number, deleted=False)


def listing(db: Database, actor: Actor) -> list[sessions.Listed]:
    actor.require(Role.HOST)
    with db.reading() as tx:
        return sessions.listing(tx, deleted=True)


def reach(db: Database, actor: Actor, number: int) -> Reach:
    actor.require(Role.HOST)
    with db.reading() as tx:
        session = _deleted(tx, number)
        taken = deletion.taken_from(tx, session)
        suggestions = _suggestions(tx, session)
    return Reach(session, len(taken.items), len(suggestions), len(taken.entries))


def erase(db: Database, actor: Actor, number: int, *, keep: bool) -> Erasure:
    """Destroy a deleted session. `keep` spares what the deck, shelf and suggestions took.

    One that is gone already is no error: the button was tapped twice.
    """
    actor.require(Role.HOST)
    with db.writing() as tx:
        if not deletion.exists(tx, number) and 0 < number <= numbers.highest(tx):
            return Erasure()
        session = _deleted(tx, number)
        if keep:
            for suggestion in reversed(_suggestions(tx, session)):
                deck_items.add(tx, session, suggestion, None)
            erasure.bury_only(tx, [session.uid])
            words = []
        else:
            taken = deletion.taken_from(tx, session)
            erasure.bury_texts(tx, taken.copies)
            erasure.bury_only(tx, [session.uid, *taken.kept])
            words = taken.originals
        outcome = erasing.find_leftovers(tx, actor, words)
    db.pauses.end(session.uid, db.pauses.of(session.uid))
    erasure.scrub(db, words)
    return outcome


def _set_deleted(db: Database, actor: Actor, number: int, *, deleted: bool) -> None:
    actor.require(Role.HOST)
    with db.writing() as tx:
        deletion.set_deleted(tx, sessions.head(tx, number, deleted_too=True), deleted=deleted)


def _deleted(tx: Tx, number: int) -> Session:
    session = sessions.load(tx, number, deleted_too=True)
    if not deletion.is_deleted(tx, session):
        raise ConflictError(f"Session {number} is not deleted. Delete it first.")
    return session


def _suggestions(tx: Tx, session: Session) -> list[DeckItem]:
    """Its printed cards, but for those that are kept already. A sample's are never suggested."""
    if session.uid in preferences.recall(tx, SAMPLES):
        return []
    kept = deck_items.listing(tx, session.game)
    known = {(each.kind.sort(each.item), fold(each.item.text)) for each in kept}
    cards = {(sort, fold(card.text)): card.text for sort, card in cards_in(session)}
    return [
        DeckItem(SUGGESTION.name, text, details={"sort": sort})
        for (sort, folded), text in cards.items()
        if (sort, folded) not in known
    ]
