"""What lies on the table in Mind Shadows."""

from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal

from journal.core.arguments import Effect
from journal.core.board import Gauge, Place
from journal.core.entries import Entry
from journal.core.messages import N_
from journal.core.roster import Roster
from journal.core.settings import UNSET
from journal.games.mind_shadows import entries
from journal.games.mind_shadows.entries import NEGATIVE

START_RESISTANCE = 10
START_NEGATIVE = 3
MAX_NEGATIVE = 6
SHADOW_ACTIONS = 3
SUPPORT_POINTS = 3
SUPER_POINTS = 5
SUPER_POINTS_ON_ALL = 4

Outcome = Literal["won", "lost", "stopped"]
TurnStep = Literal["storyteller", "shadow", "players", "count"]


@dataclass(slots=True)
class PlayerBoard:
    id: int
    name: str
    bars: dict[str, int]
    """Resistance, then each emotion that is on the board."""
    powers: list[str] = field(default_factory=list)
    """The words of the super powers that they were given and still hold."""
    spent: set[str] = field(default_factory=set)
    """The words of those that they have played in this match."""
    trail_reached: dict[str, int] = field(default_factory=dict)
    """How far each positive marker has been this evening: a position pays once."""
    cut_off: dict[str, int] = field(default_factory=dict)
    """What a maximum took off a bar that has not moved since: see `bars.begin_at`."""
    expected: bool = False
    """They join later in the session."""

    @property
    def resistance(self) -> int:
        return self.bars["resistance"]

    @property
    def emotions(self) -> dict[str, int]:
        return {bar: value for bar, value in self.bars.items() if bar != "resistance"}


@dataclass(slots=True)
class CardField:
    text: str = ""
    effects: tuple[Effect, ...] = ()
    is_private: bool = False


@dataclass(slots=True)
class ShadowBoard:
    card: entries.Shadow
    bars: dict[str, int] = field(default_factory=lambda: {"level": 0, "significance": 0})
    fields: dict[int, CardField] = field(
        default_factory=lambda: {number: CardField() for number in range(1, entries.WORST + 1)}
    )
    id: str = "shadow"
    name: str = N_("Shadow")
    cut_off: dict[str, int] = field(default_factory=dict)


@dataclass(slots=True)
class Turn:
    number: int = 1
    rolled: bool = False
    target: int | None = None
    attacks: int = 0
    allowance: dict[int, int] = field(default_factory=dict)
    """How many cards each may play, fixed when the turn's first card is played. A breakdown
    that begins or ends after that still counts."""
    played: Counter[int] = field(default_factory=Counter)
    last_giver: int | None = None
    written: set[tuple[int, str]] = field(default_factory=set)
    """Each player and emotion for which a support card was written."""


@dataclass(slots=True)
class Standing:
    """The bars that a chart follows, after a turn. Turn 0 is the start of the match."""

    turn: int
    resistance: dict[int, int]
    level: int
    significance: int


@dataclass(slots=True)
class Match:
    number: int = 1
    shadow: ShadowBoard | None = None
    turn: Turn = field(default_factory=Turn)
    pile: list[Entry] = field(default_factory=list)
    written: int = 0
    rewarded: int = 0
    """How many sets of four written cards have had their bonus."""
    stopped: bool = False
    outcome: Outcome | None = None
    standings: list[Standing] = field(default_factory=list)
    """One for each turn, the last of them as things stand."""
    needs_resistance: bool = False
    """It began with everyone at 0, after a loss, and waits to be told where they start."""
    declared: Outcome | None = None
    """How the table says that it ended, which goes before the bars."""
    has_numbers: bool = True
    """False once a card is read off the paper pile. The bars then mean nothing."""


class Board:
    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self.positives = ["joy"]
        self.players = {
            p.id: PlayerBoard(p.id, p.name, _starting_bars(self.positives))
            for p in roster.players.values()
        }
        self.at_table = list(self.players.values())
        """Those who take part by now, in the order of their seats."""
        self.renamed: dict[str, str] = {}
        """The corrected name of each positive emotion that was once spelt otherwise."""
        self.matches = [Match()]
        self.match = self.matches[0]
        self.trail: dict[int, entries.Trail] = {}
        self.counter: int | None = None
        self.storyteller: int | None = None
        self.settings = entries.Rule.defaults()
        self.place = Place()

    @property
    def shadow(self) -> ShadowBoard | None:
        return self.match.shadow

    @property
    def finished(self) -> bool:
        return self.match.outcome is not None

    @property
    def keeps_bars(self) -> bool:
        return self.settings["bars"] == "on"

    def expect(self, player: int, is_expected: bool) -> None:
        """Say whether someone is still to join."""
        self.players[player].expected = is_expected
        self.at_table = [each for each in self.players.values() if not each.expected]

    def next_match(self) -> None:
        """After a match without numbers, the boards are set up as for a first one."""
        for player in self.players.values():
            player.spent.clear()
            if not self.match.has_numbers:
                player.bars = _starting_bars(self.positives)
        self.match = Match(self.match.number + 1)
        self.matches.append(self.match)

    def maximum(self, bar: str) -> int | None:
        """A bar's ceiling. The positive trail has none, nor has a bar whose setting is unset."""
        if bar in NEGATIVE:
            return MAX_NEGATIVE
        value = self.settings.get(f"max-{bar}", UNSET)
        return None if value == UNSET else int(value)

    def allowance(self, player: PlayerBoard) -> int:
        """Two cards a turn: three at the highest Resistance, none in a breakdown."""
        if player.resistance == 0 or player.expected:
            return 0
        if fixed := self.match.turn.allowance.get(player.id):
            return fixed
        return 3 if player.resistance == self.maximum("resistance") else 2

    def cards_left(self, player: PlayerBoard) -> int:
        return max(0, self.allowance(player) - self.match.turn.played[player.id])

    @property
    def next_giver(self) -> PlayerBoard | None:
        """Whoever is in the middle of their cards; else the next round the table with any left."""
        turn, seats = self.match.turn, list(self.players)
        if turn.last_giver:
            start = seats.index(turn.last_giver)
        else:
            start = seats.index(turn.target) + 1 if turn.target else 0
        players = (self.players[seat] for seat in seats[start:] + seats[:start])
        return next((player for player in players if self.cards_left(player)), None)

    @property
    def step(self) -> TurnStep:
        """The step of the turn that is likely next."""
        turn = self.match.turn
        if not turn.played:
            if turn.number > 1 and not turn.rolled and not turn.attacks:
                return "storyteller"
            if turn.attacks < SHADOW_ACTIONS:
                return "shadow"
        return "players" if self.next_giver else "count"

    def leading_emotions(self) -> list[str]:
        """The positive emotions that lead on the Storyteller's board; all, if nobody is that."""
        if self.storyteller is None:
            return list(self.positives)
        bars = self.players[self.storyteller].bars
        most = max(bars[emotion] for emotion in self.positives)
        return [emotion for emotion in self.positives if bars[emotion] == most]

    def gauges(self) -> list[Gauge]:
        if not self.match.has_numbers:
            return []
        holders: list[PlayerBoard | ShadowBoard] = [*self.players.values()]
        return [
            Gauge(f"{h.id}.{bar}", h.name, bar.capitalize(), value, partial(_correction, h.id, bar))
            for h in holders + ([self.shadow] if self.shadow else [])
            for bar, value in h.bars.items()
        ]

    def state(self) -> dict[str, Any]:
        def known(numbers: dict[str, int]) -> dict[str, Any]:
            return numbers if self.match.has_numbers else dict.fromkeys(numbers)

        shadow = self.shadow
        return {
            **known({"turn": self.match.turn.number}),
            "outcome": self.match.outcome,
            "players": {
                player.name: {
                    **known({"resistance": player.resistance}),
                    "emotions": known(player.emotions),
                }
                for player in self.players.values()
            },
            "shadow": {"emotion": shadow.card.emotion, **known(shadow.bars)} if shadow else None,
            "match": self.match.number,
            "pile": len(self.match.pile),
        }


def _starting_bars(positives: list[str]) -> dict[str, int]:
    negatives = dict.fromkeys(NEGATIVE, START_NEGATIVE)
    return {"resistance": START_RESISTANCE, **negatives, **dict.fromkeys(positives, 0)}


def _correction(target: int | str, bar: str, value: int) -> entries.Set:
    return entries.Set.checked({"target": target, "bar": bar, "value": value})
