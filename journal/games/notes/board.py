"""All there is to keep track of in plain notes: which scene it is."""

from dataclasses import dataclass, field
from typing import Any

from journal.core.board import Gauge, Note, Place
from journal.core.entries import Entry, Scene
from journal.core.roster import Roster


@dataclass
class Board:
    roster: Roster
    place: Place = field(default_factory=lambda: Place("Opening"))
    settings: dict[str, str] = field(default_factory=dict)
    finished: bool = False

    def gauges(self) -> list[Gauge]:
        return []

    def state(self) -> dict[str, Any]:
        players: dict[str, object] = {player.name: {} for player in self.roster.players.values()}
        return {"players": players, "scenes": self.place.number}


def play(board: Board, entry: Entry) -> list[Note]:
    if isinstance(entry, Scene):
        number = board.place.number + 1
        board.place = Place(f"Scene {number}", number)
    return []
