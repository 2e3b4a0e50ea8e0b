"""What a session's screens may offer from the deck and the shelf."""

from typing import Any

from journal.core.deck import Home
from journal.core.game import Game
from journal.core.screen import DeckCard
from journal.service import deck
from journal.service.access import Actor, Role
from journal.store import sessions
from journal.store.database import Database
from journal.store.deck_items import Kept


def on_offer(db: Database, actor: Actor, home: Home, game: Game[Any]) -> list[Kept]:
    """It comes from other sessions, so a joined device is offered none of it."""
    held = deck.listing(db, actor, home, game) if actor.is_host else []
    return [kept for kept in held if not kept.retired]


def cards(db: Database, actor: Actor, game: Game[Any]) -> list[DeckCard]:
    return [
        DeckCard(kept.item, kept.copy, f"kept on {kept.date}" if kept.date else f"number {kept.id}")
        for kept in on_offer(db, actor, "deck", game)
    ]


def its_players(db: Database, actor: Actor, kept: Kept) -> list[str]:
    """The group that kept something, while their session is in the journal."""
    actor.require(Role.HOST)
    with db.reading() as tx:
        players = sessions.head(tx, kept.session).roster.players if kept.session else {}
    return [player.name for player in players.values()]
