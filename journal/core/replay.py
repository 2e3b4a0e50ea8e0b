"""Working the board out from the entries, with an account of what each one did."""

from dataclasses import dataclass, field
from typing import Any, Generic

from journal.core.board import BoardT, Change, Hint, Misspelling, Moment, Note, Piled, Place, Remark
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
        return [note.text for note in self.notes if isinstance(note, Hint)]

    @property
    def remarks(self) -> list[str]:
        return [note.text for note in self.notes if isinstance(note, Remark)]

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

    def state(self) -> dict[str, Any]:
        return {"game": self.session.game.slug, **self.board.state()}

    def step(self, entry_id: int) -> PlayedEntry:
        record = self.session.record(entry_id)
        return next(step for step in reversed(self.log) if step.record is record)


def replay(session: Session) -> Played[Any]:
    """Play every entry from the start. Any list of well-formed entries gives a board."""
    game = session.game
    board = game.set_up(session.roster)
    game.expect_latecomers(board, session.entries())
    log = []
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
