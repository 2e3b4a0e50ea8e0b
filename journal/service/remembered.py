"""What earlier sessions suggest for this one: players, rooms, cards and settings.

It is all read from those sessions when it is asked for. No copy is kept, so erasing an entry or
deleting a session takes its suggestions with it. The deck adds its cards, and those that were
kept when a session was erased.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from journal.core.entries import Entry
from journal.core.game import Game
from journal.core.ruleset import Ruleset
from journal.core.session import Session
from journal.core.settings import Rule
from journal.core.text import fold, tidy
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
    rooms: list[str] = field(default_factory=list)
    cards: dict[str, list[Card]] = field(default_factory=lambda: defaultdict(list))
    """By sort of card, the latest first."""
    settings: dict[tuple[str, ...], list[Entry]] = field(default_factory=dict)
    """The entries that give each group its last settings, the latest group first."""

    @property
    def groups(self) -> list[tuple[str, ...]]:
        return list(filter(None, self.settings))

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
    rooms = {fold(name): name for session in played for name in session.rooms_in_play().values()}
    memory = Memory(sorted(rooms.values()))
    for session in played:
        group = tuple(player.name for player in session.roster.players.values())
        memory.settings.setdefault(group, settings_of(session))
    told = [session for session in played if session.number not in paused]
    kept = [each for each in kept if each.session not in paused]
    seen = set()
    for sort, card in chain(*map(cards_in, told), _cards_among(kept)):
        if (sort, fold(card.text)) not in seen:
            seen.add((sort, fold(card.text)))
            memory.cards[sort].append(card)
    return memory


def first_entries(
    db: Database, actor: Actor, game: Game[Any], names: Iterable[str], switch: str = ""
) -> list[Entry]:
    """Return the settings for a new session: those that this group last had, or else the latest.

    `switch` is the answer to the game's one question. Without it, a new group starts with "off".
    """
    known, asked = recall(db, actor, game).settings, game.preparation.switch
    own = known.get(tuple(filter(None, map(tidy, names))))
    entries = next(iter(known.values()), []) if own is None else own
    if asked is None or (own is not None and not switch):
        return entries
    entries, value = [e for e in entries if e.setting() != asked.name], switch or "off"
    rule = game.kinds[Rule.kind].checked({"name": asked.name, "value": value})
    return entries if value == asked.default else [*entries, rule]


def language(db: Database, actor: Actor, names: Iterable[str] = ()) -> str:
    """Return the language that this group last chose for any game, or else the latest, if any."""
    actor.require(Role.HOST)
    with db.reading() as tx:
        chosen = [r.session for r in sessions.listing(tx) if "language" in r.session.preferences]
    group = set(filter(None, map(tidy, names)))
    own = [s for s in chosen if group == {player.name for player in s.roster.players.values()}]
    return max(own or chosen, key=lambda session: session.number).language if chosen else ""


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


def settings_of(session: Session) -> list[Entry]:
    """Return the last word on each setting."""
    standing = {entry.setting(): entry for entry in session.entries()}
    return [entry for setting, entry in standing.items() if setting]
