"""What lies on the table aboard the ship."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal

from journal.core.board import Gauge, Place
from journal.core.roster import Roster
from journal.core.text import listed
from journal.games.among_shadows import entries
from journal.games.among_shadows.entries import SLOTS

Endgame = Literal["all-dead", "characters", "rooms", "declared"]


@dataclass(slots=True)
class Mystery:
    has_token: bool = True
    solved: bool = False
    clues: list[entries.Clue] = field(default_factory=list)

    @property
    def status(self) -> str:
        return "solved" if self.solved else "clued" if self.clues else "open"


@dataclass(slots=True)
class Crew:
    """A player and their character."""

    id: int
    name: str
    tokens: int = 1
    drafted: dict[str, list[entries.Card]] = field(default_factory=dict)
    mystery: Mystery = field(default_factory=Mystery)
    fate_fulfilled: bool = False
    alive: bool = True
    left: bool = False
    dreams_owed: int = 0
    asked_escape: bool = False
    asked_ending: bool = False
    expected: bool = False
    """They join later in the session."""
    room: int | None = None
    """Where the last scene that the character was in took place."""

    @property
    def cards(self) -> dict[str, str]:
        """The words on each kind of card that they hold."""
        return self._read(lambda card: card.text)

    @property
    def face_up(self) -> dict[str, str]:
        """Their cards as a screen shows them, which the whole table sees."""
        return self._read(lambda card: "A private card" if "text" in card.private else card.text)

    def _read(self, words: Callable[[entries.Card], str]) -> dict[str, str]:
        held = self.drafted.items()
        return {kind: "; ".join(filter(None, map(words, cards))) for kind, cards in held}

    @property
    def open_question(self) -> str:
        """Their Mystery, while it is unsolved."""
        return "" if self.mystery.solved else self.face_up.get("mystery", "")

    @property
    def takes_part(self) -> bool:
        return not (self.left or self.expected)

    @property
    def done(self) -> bool:
        return self.fate_fulfilled and self.mystery.solved

    @property
    def tokens_on_the_table(self) -> str:
        """What to lay before them, to go on with a game that was put away."""
        cards = {"Fate": not self.fate_fulfilled, "Mystery": self.mystery.has_token}
        lying = (f"1 on the {card} card" for card, has_token in cards.items() if has_token)
        return listed([f"{self.tokens} in hand", *lying])

    @property
    def gauge(self) -> str:
        return f"{self.id}.tokens"


@dataclass(slots=True)
class Room:
    id: int
    name: str
    closed: bool = False
    passages: int | None = None
    neighbours: list[int] = field(default_factory=list)

    @property
    def unexplored(self) -> int | None:
        """How many passages lead nowhere yet, if the table has counted them."""
        return None if self.passages is None else max(0, self.passages - len(self.neighbours))


@dataclass(frozen=True, slots=True)
class Scene:
    number: int
    framer: int | None
    room: int | None


class Board:
    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self.crew = {p.id: Crew(p.id, p.name) for p in roster.players.values()}
        self.rooms: dict[int, Room] = {}
        self.room(1)
        self.answer_line = [0] * SLOTS
        self.scenes: list[Scene] = []
        self.closings_owed: list[Crew] = []
        self.has_way_on = False
        """Since the last room closed, the table has said that a passage is unexplored."""
        self.refuser: int | None = None
        """The narrator whose last words stand, because they refused to revise them."""
        self.endgame: Endgame | None = None
        self.settings = entries.Rule.defaults()
        self.place = Place()

    def room(self, room: int) -> Room:
        """A room is on the map from the first entry that mentions it."""
        if room not in self.rooms:
            self.rooms[room] = Room(room, self.roster.rooms[room])
        return self.rooms[room]

    @property
    def open_rooms(self) -> list[Room]:
        return [room for room in self.rooms.values() if not room.closed]

    @property
    def may_be_sealed(self) -> bool:
        """Every room is closed, and only the table knows whether a passage is unexplored."""
        if self.endgame or self.open_rooms or self.has_way_on:
            return False
        return not any(room.unexplored for room in self.rooms.values())

    @property
    def current_room(self) -> Room | None:
        room = self.scenes[-1].room if self.scenes else None
        return self.rooms[room] if room else None

    def room_of(self, member: Crew) -> Room | None:
        return self.rooms[member.room] if member.room else None

    @property
    def groups(self) -> dict[int | None, list[int]]:
        """The living, by the room that they are in."""
        rooms = dict.fromkeys(member.room for member in self.living)
        return {room: [c.id for c in self.living if c.room == room] for room in rooms}

    def is_trapped(self, member: Crew) -> bool:
        """Once every room is closed, nobody escapes without their Fate and Mystery done."""
        return (self.endgame == "rooms" or not self.open_rooms) and not member.done

    @property
    def keeps_tokens(self) -> bool:
        return self.settings["tokens"] == "on"

    @property
    def keeps_map(self) -> bool:
        return self.settings["map"] == "on"

    @property
    def at_table(self) -> list[Crew]:
        return [member for member in self.crew.values() if member.takes_part]

    @property
    def living(self) -> list[Crew]:
        return [member for member in self.at_table if member.alive]

    @property
    def framing_order(self) -> list[Crew]:
        """Everyone at the table, from whoever is due to frame next."""
        seats = list(self.crew)
        last = self.scenes[-1].framer if self.scenes else None
        start = seats.index(last) + 1 if last else 0
        turns = (self.crew[seat] for seat in seats[start:] + seats[:start])
        return [member for member in turns if member.takes_part]

    @property
    def next_framer(self) -> Crew | None:
        return next(iter(self.framing_order), None)

    def holder_of(self, authority: str) -> Crew | None:
        holders = (c for c in self.at_table if authority in c.cards.get("authority", "").lower())
        return next(holders, None)

    def epilogues_due(self) -> Iterator[tuple[str, Crew]]:
        """The questions still to be asked, in order: every escape, then every ending."""
        if self.endgame:
            survivors = [member for member in self.framing_order if member.alive]
            yield from ((entries.Escape.kind, c) for c in survivors if not c.asked_escape)
            yield from ((entries.Ending.kind, c) for c in survivors if not c.asked_ending)

    @property
    def finished(self) -> bool:
        return self.endgame is not None and not any(self.epilogues_due())

    def gauges(self) -> list[Gauge]:
        held = [
            Gauge(c.gauge, c.name, "tokens", c.tokens, partial(_correction, c.id, None))
            for c in self.crew.values()
        ]
        lying = [
            Gauge(f"slot.{n}", "Answer line", f"slot {n}", tokens, partial(_correction, None, n))
            for n, tokens in enumerate(self.answer_line, 1)
        ]
        return held + lying

    def state(self) -> dict[str, Any]:
        framer = self.next_framer
        return {
            "players": {
                member.name: {
                    "tokens": member.tokens,
                    "mystery": member.mystery.status,
                    "fate_fulfilled": member.fate_fulfilled,
                    "alive": member.alive,
                }
                for member in self.crew.values()
            },
            "answer_line": list(self.answer_line),
            "rooms": {r.name: "closed" if r.closed else "open" for r in self.rooms.values()},
            "endgame": self.endgame,
            "scenes": len(self.scenes),
            "next_framer": framer.name if framer else None,
            "closings_owed": [member.name for member in self.closings_owed],
            "dreams_owed": [c.name for c in self.crew.values() for _ in range(c.dreams_owed)],
        }


def _correction(player: int | None, slot: int | None, tokens: int) -> entries.Set:
    return entries.Set.checked({"player": player, "slot": slot, "tokens": tokens})
