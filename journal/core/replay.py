"""Working the board out from the entries, with an account of what each one did."""

from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, Generic

from journal.core.board import (
    BoardT,
    Change,
    Gauge,
    Hint,
    Misspelling,
    Moment,
    Note,
    Piled,
    Place,
    Remark,
)
from journal.core.entries import Entry
from journal.core.session import Record, Session


@dataclass(slots=True)
class PlayedEntry:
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
        return [note for note in self.notes if isinstance(note, Hint)]

    @property
    def remarks(self) -> list[str]:
        return [note for note in self.notes if isinstance(note, Remark)]

    @property
    def moments(self) -> list[Moment]:
        return [note for note in self.notes if isinstance(note, Moment)]

    def has_moment(self, kind: str) -> bool:
        return any(moment.kind == kind for moment in self.moments)

    @property
    def card(self) -> int | None:
        return next((note.number for note in self.notes if isinstance(note, Piled)), None)


@dataclass(slots=True)
class Played(Generic[BoardT]):
    """A session after replay. `log` has a step for every record; a voided one has no notes."""

    session: Session
    board: BoardT
    log: list[PlayedEntry]

    @property
    def steps(self) -> list[PlayedEntry]:
        """The steps that count."""
        return [step for step in self.log if not step.record.voided]

    def by_part(self) -> dict[int, list[PlayedEntry]]:
        """The steps that count, by the part of the session, such as a match, in which they fall."""
        parts: dict[int, list[PlayedEntry]] = {}
        for step in self.steps:
            parts.setdefault(step.place.part, []).append(step)
        return parts

    @property
    def has_begun(self) -> bool:
        """Whether play has got past the set-up."""
        return any(step.place.number or step.moments or step.card for step in self.steps)

    def gauges(self) -> dict[str, Gauge]:
        """Return the board's numbers by id. An id names its match, and means no other."""
        prefix = _prefix(self.by_part().get(self.board.place.part, []))
        return {prefix + gauge.key: gauge for gauge in self.board.gauges()}

    def all_gauges(self) -> dict[str, Gauge]:
        """Return the last numbers of each earlier match, and then the board's."""
        found, board = {}, _new_board(self.session)
        for (part, steps), (_, following) in pairwise(self.by_part().items()):
            for step in steps:
                list(self.session.game.play(board, step.entry))
            for gauge in board.gauges() if part else ():
                who, before = f"Match {part}, {gauge.who}", following[0].record.id
                found[_prefix(steps) + gauge.key] = replace(gauge, who=who, before=before)
        return found | self.gauges()

    def state(self) -> dict[str, Any]:
        return {"game": self.session.game.slug, **self.board.state()}

    def step(self, entry_id: int) -> PlayedEntry:
        record = self.session.record(entry_id)
        return next(step for step in reversed(self.log) if step.record is record)


@dataclass(frozen=True)
class Standing:
    """A session's numbers and turning points, to be compared with those after a mend."""

    numbers: dict[str, int]
    moments: dict[str, str]

    @classmethod
    def of(cls, played: Played[Any]) -> "Standing":
        """Leave out the numbers of a match that is still being set up: none is on the table yet."""
        parts = played.by_part()
        last = parts[part] if (part := played.board.place.part) else []
        unplayed = played.gauges() if last and not any(s.place.number for s in last) else {}
        numbers = {key: g.value for key, g in played.all_gauges().items() if key not in unplayed}
        moments = {
            _prefix(steps) + moment.label: f"Match {number}: " * (part > 1) + moment.label
            for number, steps in reversed(parts.items())
            for step in reversed(steps)
            for moment in step.moments
        }
        return cls(numbers, moments)

    def moved_in(self, now: "Standing") -> dict[str, int]:
        """Return the old value of each number that has another one now."""
        return {key: old for key, old in self.numbers.items() if now.numbers.get(key, old) != old}

    def missing_in(self, other: "Standing") -> list[str]:
        """Return the turning points that the other has no more of, the latest first."""
        return [label for key, label in self.moments.items() if key not in other.moments]


def _prefix(steps: list[PlayedEntry]) -> str:
    """Name a match by the entry that opens it, since a mend can change its number."""
    return f"{steps[0].record.id}:" if steps and steps[0].place.part else ""


def _new_board(session: Session) -> Any:
    board = session.game.set_up(session.roster)
    session.game.expect_latecomers(board, session.entries())
    return board


def replay(session: Session) -> Played[Any]:
    """Play every entry from the start. Any list of well-formed entries gives a board."""
    game, board, log = session.game, _new_board(session), []
    for record in session.records:
        notes = [] if record.voided else list(game.play(board, record.entry))
        log.append(PlayedEntry(record, board.place, notes))
    if parts := game.parts_without_numbers(board):
        for step in log:
            if step.place.part in parts:
                step.notes = [note for note in step.notes if _needs_no_numbers(note)]
    return Played(session, board, log)


def _needs_no_numbers(note: Note) -> bool:
    """A card's place in the pile, its spelling, and how it ended for the table as a whole."""
    return isinstance(note, Piled | Misspelling) or (isinstance(note, Moment) and not note.players)
