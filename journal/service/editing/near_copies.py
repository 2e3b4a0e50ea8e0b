"""A card that is written on the spot should not be one that the deck already has."""

from journal.core.deck import is_near_copy
from journal.core.game import game_of
from journal.core.session import Record, Session
from journal.core.text import shorten
from journal.service.access import Actor
from journal.store import deck_items, entries
from journal.store.database import Tx


def hint(tx: Tx, actor: Actor, session: Session, record: Record) -> str:
    """Only the host is told which card it is: the deck comes from other sessions."""
    kind, text = game_of(session).deck.written_as(record.entry), record.entry.text
    if not kind or not text:
        return ""
    for kept in deck_items.listing(tx, session.game):
        card = kept.item
        is_like = card.kind == kind and not kept.retired and is_near_copy(card.text, text)
        if is_like and kept.source != entries.uid(tx, session, record):
            which = f": “{shorten(card.text, 80)}”" if actor.is_host and not card.private else "."
            return f"Saved. The deck already has a card much like this one{which}"
    return ""
