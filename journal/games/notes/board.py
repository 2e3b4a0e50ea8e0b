"""What there is to keep track of in any story game: the scene, the threads and the people."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from journal.core.board import Gauge, Moment, Note, Place, Remark
from journal.core.entries import Entry, Scene
from journal.core.messages import N_
from journal.core.roster import Roster
from journal.core.text import fold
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
    cases: dict[str, Case] = field(default_factory=dict)
    """By `thread_key`, in the order in which they were opened."""
    people: dict[str, str] = field(default_factory=dict)
    """The names of those whom nobody plays, by their folded form. None is private."""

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


def thread_key(thread: Thread) -> str:
    """A question is the same with or without its question mark."""
    return fold(thread.question).rstrip("?.! ")


def play(board: Board, entry: Entry) -> list[Note]:
    name = entry.words().get(entry.names_person, "").strip()
    if name and entry.names_person not in entry.private:
        board.people.setdefault(fold(name), name)
    match entry:
        case Scene():
            number = board.place.number + 1
            board.place, board.scene = Place(N_("Scene {number}", number=number), number), entry
        case Playing() if entry.text.strip() and not entry.private:
            board.playing = entry.text.strip()
        case Thread() if thread_key(entry):
            return list(_follow(board, entry))
    return []


def _follow(board: Board, thread: Thread) -> Iterator[Note]:
    """A step in a thread that was closed opens it again."""
    case = board.cases.setdefault(thread_key(thread), Case(thread))
    if thread.closed and not case.closed:
        yield Moment(CLOSED, N_("A thread closes"))
    elif not case.steps:
        yield Moment(OPENED, N_("A thread opens"))
    elif case.closed and not thread.closed:
        yield Remark("The thread is open again.")
    case.closed = thread.closed
    case.steps += 1
