"""What there is to keep track of in any story game: the scene, the threads and the people."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from journal.core.board import Gauge, Moment, Note, Place, Remark
from journal.core.entries import Entry, Scene
from journal.core.messages import N_
from journal.core.roster import Roster
from journal.core.topics import Key, key_of
from journal.games.notes.entries import Playing, Thread

OPENED, CLOSED = "thread-opened", "thread-closed"
"""The kinds of `Moment`."""


@dataclass
class Case:
    """A thread as it stands."""

    opening: Thread
    """Its first entry, which spells its question."""
    closed: bool = False
    steps: int = 0
    """How many entries it has."""


@dataclass
class Board:
    roster: Roster
    place: Place = field(default_factory=lambda: Place(N_("Opening")))
    settings: dict[str, str] = field(default_factory=dict)
    finished: bool = False
    playing: str = ""
    scene: Scene | None = None
    cases: dict[Key, Case] = field(default_factory=dict)
    """In the order in which they were opened."""

    def gauges(self) -> list[Gauge]:
        return []

    def state(self) -> dict[str, Any]:
        players: dict[str, object] = {player.name: {} for player in self.roster.players.values()}
        threads = {
            case.opening.question: {"closed": case.closed, "entries": case.steps}
            for case in self.cases.values()
            if "question" not in case.opening.private
        }
        return {"players": players, "scenes": self.place.number, "threads": threads}


def play(board: Board, entry: Entry) -> list[Note]:
    match entry:
        case Scene():
            number = board.place.number + 1
            board.place, board.scene = Place(N_("Scene {number}", number=number), number), entry
        case Playing() if entry.text.strip() and not entry.private:
            board.playing = entry.text.strip()
        case Thread() if key := key_of(entry):
            return list(_follow(board.cases.setdefault(key, Case(entry)), entry))
    return []


def _follow(case: Case, thread: Thread) -> Iterator[Note]:
    """A step in a thread that was closed opens it again."""
    if thread.closed and not case.closed:
        yield Moment(CLOSED, N_("A thread closes"))
    elif not (case.steps or thread.carried):
        yield Moment(OPENED, N_("A thread opens"))
    elif case.closed and not thread.closed:
        yield Remark("The thread is open again.")
    case.closed = thread.closed
    case.steps += 1
