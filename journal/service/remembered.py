"""What earlier sessions suggest for this one: players, rooms, cards and settings.

It is all read from those sessions when it is asked for. No copy is kept, so erasing an entry or
deleting a session takes its suggestions with it. The deck adds its cards, and those that were
kept when a session was erased.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from journal.core.entries import Entry
from journal.core.ruleset import Ruleset
from journal.core.session import Session
from journal.core.text import fold
from journal.service import pausing
from journal.service.access import Actor, Role
from journal.store import deck_items, sessions
from journal.store.database import Database

SESSIONS = 12
"""How many of a game's latest sessions are remembered."""


@dataclass(frozen=True)
class Card:
    text: str
    copy: str
    """Names its words for a form: see `copies`."""


@dataclass
class Memory:
    groups: list[tuple[str, ...]] = field(default_factory=list)
    rooms: list[str] = field(default_factory=list)
    cards: dict[str, list[Card]] = field(default_factory=lambda: defaultdict(list))
    """By sort of card, the latest first."""
    settings: list[Entry] = field(default_factory=list)
    """The entries that give a new session the settings of the last one."""

    @property
    def players(self) -> list[str]:
        return list(dict.fromkeys(name for group in self.groups for name in group))

    def offers(self, entry: Entry) -> list[Card]:
        """The cards that this entry's words could be."""
        return self.cards.get(entry.remembered().get("text", ""), [])


def recall(db: Database, actor: Actor, game: Ruleset[Any]) -> Memory:
    """A joined device is offered only what its own session holds."""
    actor.require(Role.PLAYER, actor.session)
    with db.reading() as tx:
        numbers = [actor.session] if actor.session else sessions.latest(tx, game.slug, SESSIONS)
        played = [sessions.load(tx, number) for number in numbers]
        kept = [] if actor.session else deck_items.listing(tx, game)
        paused = pausing.numbers(db, tx)
    groups = (tuple(p.name for p in session.roster.players.values()) for session in played)
    rooms = {fold(name): name for session in played for name in session.rooms_in_play().values()}
    memory = Memory(list(dict.fromkeys(filter(None, groups))), sorted(rooms.values()))
    memory.settings = _settings(played[0]) if played else []
    told = [session for session in played if session.number not in paused]
    kept = [each for each in kept if each.session not in paused]
    seen = set()
    for sort, card in chain(*map(cards_in, told), _cards_among(kept)):
        if (sort, fold(card.text)) not in seen:
            seen.add((sort, fold(card.text)))
            memory.cards[sort].append(card)
    return memory


def cards_in(session: Session) -> list[tuple[str, Card]]:
    """A session's printed cards, each with its sort. Private words are never offered."""
    return [
        (sort, Card(text, f"{session.number}.{record.id}"))
        for record in reversed(session.records)
        for name, sort in record.entry.remembered().items()
        if not record.voided
        and name not in record.entry.private
        and (text := getattr(record.entry, name))
    ]


def _cards_among(kept: list[deck_items.Kept]) -> list[tuple[str, Card]]:
    return [
        (sort, Card(each.item.text, each.copy))
        for each in kept
        if each.item.text
        and (sort := each.kind.sort(each.item))
        and not (each.retired or each.item.private)
    ]


def _settings(session: Session) -> list[Entry]:
    """The last word on each setting."""
    standing = {entry.setting(): entry for entry in session.entries()}
    return [entry for setting, entry in standing.items() if setting]
