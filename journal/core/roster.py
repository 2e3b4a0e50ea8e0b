"""The players and rooms of a session. Entries refer to them by id, so a name can change."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from journal.core import limits
from journal.core.errors import InputError
from journal.core.text import did_you_mean, fold, listed, searchable, shorten, tidy

# Every name on a line is compared with every name in the roster.
_key = lru_cache(maxsize=2 * limits.ROOMS)(fold)
_unaccented = lru_cache(maxsize=2 * limits.ROOMS)(searchable)


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    name: str
    character: str = ""


@dataclass(slots=True)
class Roster:
    """Players in seating order, and room names. Ids count from 1."""

    players: dict[int, Player] = field(default_factory=dict)
    rooms: dict[int, str] = field(default_factory=dict)
    removed: dict[int, Player] = field(default_factory=dict)
    """Those who were seated by mistake. Only voided entries and old revisions name them."""

    def copy(self) -> "Roster":
        return Roster(dict(self.players), dict(self.rooms), dict(self.removed))

    def player(self, player: int) -> Player:
        return self.players.get(player) or self.removed[player]

    def name(self, player: int) -> str:
        return self.player(player).name

    def character(self, player: int) -> str:
        """The character's name, or the player's while there is none."""
        return self.player(player).character or self.name(player)

    def seat(self, name: str, character: str = "", *, player: int | None = None) -> Player:
        """Add a player or, given an id, rename one."""
        name = _checked(name, "A player")
        if any(fold(p.name) == fold(name) and p.id != player for p in self.players.values()):
            raise InputError(f"There is already a player called {name}.", "name")
        character = _within_limit(character)
        if player is None:
            limits.check(len(self.players) + 1, limits.PLAYERS, "players in a session")
            player = max([0, *self.players, *self.removed]) + 1
        self.players[player] = Player(player, name, character)
        return self.players[player]

    def arrange(self, seats: Sequence[int]) -> None:
        """Seat just these players, in this order. Anyone else is removed."""
        everyone = self.players | self.removed
        self.players = {}
        for player in map(everyone.pop, seats):
            self.seat(player.name, player.character, player=player.id)
        self.removed = everyone

    def matching(self, typed: str) -> list[Player]:
        """The players whom a name could mean. A whole name wins over a beginning.

        Accents are disregarded if the name fits nobody as it was typed.
        """
        name = tidy(typed)
        return self._matching(fold(name), _key) or self._matching(searchable(name), _unaccented)

    def _matching(self, wanted: str, key: Callable[[str], str]) -> list[Player]:
        def begins(name: str) -> bool:
            return key(name).startswith(wanted)

        if not wanted:
            return []
        everyone = self.players.values()
        return (
            [p for p in everyone if key(p.name) == wanted]
            or [p for p in everyone if key(p.character) == wanted]
            or [p for p in everyone if begins(p.name) or begins(p.character)]
            or [p for p in everyone if f" {wanted}" in key(p.character)]
        )

    def named(self, name: str) -> Player | None:
        """Return the seated player who has this very name, whatever its case."""
        return next((p for p in self.players.values() if fold(p.name) == fold(name)), None)

    def find_player(self, typed: str) -> int:
        match self.matching(typed):
            case [player]:
                return player.id
            case []:
                names = [player.name for player in self.players.values()]
                fix = did_you_mean(typed, names) or " Seat them with /player first."
                raise InputError(f"No player is called “{shorten(typed)}”.{fix}")
            case several:
                names = [player.name for player in several]
                raise InputError(f"“{shorten(typed)}” could be {listed(names, 'or')}.")

    def find_room(self, typed: str) -> int | None:
        wanted = fold(tidy(typed))
        return next((room for room, name in self.rooms.items() if _key(name) == wanted), None)

    def mention_room(self, name: str) -> int:
        """A room comes into being when it is first mentioned."""
        return self.find_room(name) or self.name_room(name)

    def name_room(self, name: str, *, room: int | None = None) -> int:
        """Add a room or, given an id, rename one."""
        name = _checked(name, "A room")
        if self.find_room(name) not in (None, room):
            raise InputError(f"There is already a room called {name}.", "name")
        if room is None:
            limits.check(len(self.rooms) + 1, limits.ROOMS, "rooms in a session")
            room = max(self.rooms, default=0) + 1
        self.rooms[room] = name
        return room


def respelt(rooms: Mapping[int, str]) -> dict[int, int]:
    """Each room that may be another spelling of an earlier one, with that one.

    Their names differ only in spaces, hyphens, accents or "the".
    """
    firsts: dict[str, int] = {}
    pairs = ((room, firsts.setdefault(_letters(name), room)) for room, name in rooms.items())
    return {room: first for room, first in pairs if room != first}


def _letters(name: str) -> str:
    return re.sub(r"^the |[ '-]", "", _unaccented(name))


def _within_limit(name: str) -> str:
    """Measured as it is kept, since tidying can make a name longer."""
    limits.check(len(name := tidy(name)), limits.NAME, "characters in a name")
    return name


def _checked(name: str, who: str) -> str:
    if not fold(name := _within_limit(name)):
        raise InputError(f"{who} needs a name.", "name")
    return name
