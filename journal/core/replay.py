"""Working the board out from the entries, with an account of what each one did."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar

from journal.core.entries import Entry
from journal.core.session import Record, Session
from journal.core.text import signed


@dataclass(slots=True)
class Change:
    """A number moved. `gauge` is the key of its `Gauge`."""

    gauge: str
    who: str
    what: str
    amount: int
    value: int
    because: str = ""

    def __str__(self) -> str:
        moved = f"{self.who} {signed(self.amount)} {self.what}"
        return f"{moved}: {self.because}" if self.because else moved


@dataclass(slots=True)
class Hint:
    """The entry does not fit a rule. It was applied all the same."""

    text: str


@dataclass(slots=True)
class Remark:
    """Something besides a number followed from the entry."""

    text: str


@dataclass(slots=True)
class Moment:
    """A turning point, for the recap to mark and the reflection to ask about."""

    kind: str
    label: str
    players: tuple[int, ...] = ()


@dataclass(slots=True)
class Piled:
    """The entry is a card, and has this number in its pile."""

    number: int


Note = Change | Hint | Remark | Moment | Piled


@dataclass(frozen=True, slots=True)
class Place:
    """Where in the session an entry falls: a scene, or a turn (`number`) of a match (`part`)."""

    title: str = "Set-up"
    number: int = 0
    part: int = 0


@dataclass(slots=True)
class Gauge:
    """A number on the board, and how to make an entry that sets it."""

    key: str
    who: str
    what: str
    value: int
    setter: Callable[[int], Entry]


class Board(Protocol):
    """What the journal asks of any game's board."""

    place: Place
    settings: dict[str, str]

    @property
    def finished(self) -> bool:
        """Whether play has ended or stopped, so that it is time to reflect."""

    def gauges(self) -> list[Gauge]: ...

    def state(self) -> dict[str, Any]:
        """The board as `journal state --json` prints it."""


BoardT = TypeVar("BoardT", bound=Board)


@dataclass(slots=True)
class Step:
    """One entry, and what followed from it."""

    record: Record
    place: Place
    notes: list[Note] = field(default_factory=list)

    @property
    def entry(self) -> Entry:
        return self.record.entry

    @property
    def changes(self) -> list[Change]:
        """What a reader may see of the numbers that moved."""
        if self.record.effects_withheld:
            return []
        return [note for note in self.notes if isinstance(note, Change)]

    @property
    def hints(self) -> list[str]:
        """Withheld with the effects, because a hint can name them."""
        if self.record.effects_withheld:
            return []
        return [note.text for note in self.notes if isinstance(note, Hint)]

    @property
    def remarks(self) -> list[str]:
        return [note.text for note in self.notes if isinstance(note, Remark)]

    @property
    def moments(self) -> list[Moment]:
        return [note for note in self.notes if isinstance(note, Moment)]

    @property
    def card(self) -> int | None:
        return next((note.number for note in self.notes if isinstance(note, Piled)), None)


@dataclass(slots=True)
class Played(Generic[BoardT]):
    """A session after replay. `log` has a step for every record; a voided one has no notes."""

    session: Session
    board: BoardT
    log: list[Step]

    @property
    def steps(self) -> list[Step]:
        """The steps that count."""
        return [step for step in self.log if not step.record.voided]

    def state(self) -> dict[str, Any]:
        return {"game": self.session.game.slug, **self.board.state()}

    def step(self, entry_id: int) -> Step:
        record = self.session.record(entry_id)
        return next(step for step in reversed(self.log) if step.record is record)


def replay(session: Session) -> Played[Any]:
    """Play every entry from the start. Any list of well-formed entries gives a board."""
    game = session.game
    board = game.set_up(session.roster)
    log = []
    for record in session.records:
        notes = [] if record.voided else list(game.play(board, record.entry))
        log.append(Step(record, board.place, notes))
    return Played(session, board, log)
