"""The deck and the shelf: keeping things from a session, and offering them in later ones."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from journal.core import limits
from journal.core.arguments import Effect
from journal.core.deck import DeckItem, Home, Offer
from journal.core.errors import ConflictError, InputError
from journal.core.game import Game, game_of
from journal.core.merging import Typed, merge_or_join
from journal.core.replay import replay
from journal.core.screen import DeckCard
from journal.core.session import Session
from journal.core.text import cleaned, fold
from journal.notation.lexer import split_arguments
from journal.notation.parser import parse_effects
from journal.recap.reflection.asking import shortened
from journal.recap.reflection.choosing import shared, worth_trying
from journal.service import pausing
from journal.service.access import Actor, Role
from journal.store import deck_items, sessions
from journal.store.database import Database, Tx
from journal.store.deck_items import Kept

UPDATE = "update"
"""Chosen in place of a kind, it gives the deck's card the words and effect of the session's."""


@dataclass(frozen=True)
class Candidate:
    offer: Offer
    kept: Kept | None
    """What the deck or the shelf already holds of it."""

    @property
    def updated(self) -> DeckItem | None:
        """The deck's card as the session now has it, if the two differ."""
        if not self.kept or self.kept.kind.home != "deck":
            return None
        old, new = self.kept.item, self.offer.item
        effects, photo = new.effects or old.effects, old.photo or new.photo
        text = new.text or old.text
        if (fold(old.text), old.effects, old.photo) == (fold(text), effects, photo):
            return None
        private = old.private or new.private
        return replace(old, text=text, effects=effects, private=private, photo=photo)


def candidates(db: Database, actor: Actor, number: int) -> list[Candidate]:
    actor.require(Role.HOST)
    with db.reading() as tx:
        return _candidates(tx, sessions.load(tx, number))


def keep(db: Database, actor: Actor, number: int, chosen: Mapping[str, str]) -> list[Kept]:
    """Keep each offer whose key is chosen, as the kind that is given for it. Never one twice."""
    actor.require(Role.HOST)
    with db.writing() as tx:
        session, added = sessions.load(tx, number), []
        for candidate in _candidates(tx, session):
            offer, kind = candidate.offer, chosen.get(candidate.offer.key)
            if kind in offer.choices and not candidate.kept:
                item = replace(offer.item, kind=kind)
                whole = deck_items.add(tx, session, item, session.record(offer.entry).uid)
                for part in offer.parts:
                    deck_items.add(tx, session, part.item, session.record(part.entry).uid, whole)
                added.append(deck_items.find(tx, whole))
            elif kind == UPDATE and (kept := candidate.kept) and (card := candidate.updated):
                deck_items.change(tx, kept.id, card, retired=kept.retired)
                added.append(deck_items.find(tx, kept.id))
        return added


def listing(db: Database, actor: Actor, home: Home, game: Game[Any] | None = None) -> list[Kept]:
    """The newest first, the retired ones among them, and none from a session that is paused."""
    actor.require(Role.HOST)
    with db.reading() as tx:
        stored, paused = deck_items.listing(tx, game), pausing.numbers(db, tx)
    return [kept for kept in stored if kept.kind.home == home and kept.session not in paused]


def find(db: Database, actor: Actor, item_id: int) -> Kept:
    actor.require(Role.HOST)
    with db.reading() as tx:
        return deck_items.find(tx, item_id)


def edit(db: Database, actor: Actor, item_id: int, edits: Mapping[str, Typed]) -> str:
    """Change a card's `text`, `effect` or `private`. Return a message if two edits overlapped.

    The entry that it was kept from stays as it was, and erasing that still reaches it.
    """
    actor.require(Role.HOST)
    with db.writing() as tx:
        kept = deck_items.find(tx, item_id)
        card, message = kept.item, ""
        if "text" in edits:
            text, message = merge_or_join(edits["text"], card.text)
            limits.check(len(text), limits.TEXT, "characters on a card")
            if not (text or card.photo):
                raise InputError("A card needs its words. To be rid of it, delete it.", "text")
            card = replace(card, text=cleaned(text))
        if "effect" in edits:
            card = replace(card, effects=_effects(edits["effect"].text))
        if "private" in edits:
            card = replace(card, private=bool(edits["private"].text))
        deck_items.change(tx, kept.id, card, retired=kept.retired)
        return message


def retire(db: Database, actor: Actor, item_id: int, *, retired: bool = True) -> None:
    """A retired card is neither offered nor printed, until it is brought back."""
    actor.require(Role.HOST)
    with db.writing() as tx:
        deck_items.change(tx, item_id, deck_items.find(tx, item_id).item, retired=retired)


def reshelve(db: Database, actor: Actor, item_id: int, kind: str) -> None:
    """Keep something on the shelf as another of the shelf's kinds."""
    actor.require(Role.HOST)
    with db.writing() as tx:
        kept = deck_items.find(tx, item_id)
        if not kept.kind.home == kept.game.deck.kind(kind).home == "shelf":
            raise ConflictError("It cannot be kept as that.")
        deck_items.change(tx, kept.id, replace(kept.item, kind=kind), retired=kept.retired)


def _candidates(tx: Tx, session: Session) -> list[Candidate]:
    """List what could be kept, each with the item that holds it already, if any.

    That was kept from the same entry, is a card with the same words, or came from the shelf.
    """
    stored = deck_items.listing(tx, session.game)
    by_source = {(kept.item.kind, kept.source): kept for kept in stored}
    by_words = {kept.item.identity: kept for kept in stored if kept.kind.home == "deck"}
    shelf, found = [kept for kept in stored if kept.kind.home == "shelf"], []
    for offer in game_of(session).deck.offers(replay(session)):
        record = session.record(offer.entry)
        same = [by_source.get((kind, record.uid)) for kind in offer.choices]
        taken = [kept for kept in shelf if record.sources == {kept.uid}]
        known = filter(None, (*same, by_words.get(offer.item.identity), *taken))
        found.append(Candidate(offer, next(known, None)))
    return found


def _effects(typed: str) -> tuple[Effect, ...]:
    tokens, rest = split_arguments(typed)
    try:
        effects = tuple(Effect(**effect) for effect in parse_effects(tokens))
    except ValueError:
        effects = None
    if effects is None or rest or len(effects) > 1:
        raise InputError("A card has one effect, like -3 fear, or none.", "effect")
    return effects


def on_offer(db: Database, actor: Actor, home: Home, game: Game[Any]) -> list[Kept]:
    """It comes from other sessions, so a joined device is offered none of it."""
    held = listing(db, actor, home, game) if actor.is_host else []
    return [kept for kept in held if not kept.retired]


def offered_cards(db: Database, actor: Actor, game: Game[Any]) -> list[DeckCard]:
    return [
        DeckCard(kept.item, kept.copy, f"kept on {kept.date}" if kept.date else f"number {kept.id}")
        for kept in on_offer(db, actor, "deck", game)
    ]


def is_partly_paused(db: Database, actor: Actor, home: Home, game: Game[Any]) -> bool:
    """Tell whether a paused session keeps some of the deck or the shelf from being offered."""
    if not (actor.is_host and db.pauses.tokens):
        return False
    with db.reading() as tx:
        stored, paused = deck_items.listing(tx, game), pausing.numbers(db, tx)
    return any(k.kind.home == home and k.session in paused and not k.retired for k in stored)


@dataclass(frozen=True)
class Faced:
    """An evening on which something on the shelf was faced."""

    number: int
    date: datetime.date | None
    offered: dict[str, bool]
    """What the players offered, and whether they ticked it as worth trying."""


def history(db: Database, actor: Actor, kept: Kept) -> list[Faced]:
    """List the evenings on which it was faced, without private words or paused sessions."""
    actor.require(Role.HOST)
    with db.reading() as tx:
        paused = pausing.numbers(db, tx)
        found = dict[int, list[int]]()
        for number, entry_id in sessions.taking_from(tx, kept.uid, kept.source):
            found.setdefault(number, []).append(entry_id)
        loaded = [sessions.load(tx, number) for number in found if number not in paused]
    faced = []
    for played in (shared(replay(session)) for session in loaded):
        session, ticked = played.session, worth_trying(played.session)
        cards = (c for n in found[session.number] for c in kept.game.deck.played_against(played, n))
        faced.append(
            Faced(session.number, session.date, {c: shortened(c) in ticked for c in cards})
        )
    return faced


def earlier_evenings(db: Database, actor: Actor, session: Session) -> list[Faced]:
    """List the other evenings of what this session last took from the shelf. A phone gets none."""
    shelf = on_offer(db, actor, "shelf", game_of(session))
    carried = [record for record in session.records if record.entry.carried and not record.voided]
    taken = [kept for record in carried for kept in shelf if kept.uid in record.sources]
    faced = history(db, actor, taken[-1]) if taken else []
    return [each for each in faced if each.number != session.number]


def its_players(db: Database, actor: Actor, kept: Kept) -> list[str]:
    """The group that kept something, while their session is in the journal."""
    actor.require(Role.HOST)
    with db.reading() as tx:
        players = sessions.head(tx, kept.session).roster.players if kept.session else {}
    return [player.name for player in players.values()]
