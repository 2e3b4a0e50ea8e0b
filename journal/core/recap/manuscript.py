"""The chapters while a game writes them. This is where the depth decides what is kept."""

from collections.abc import Sequence
from typing import Literal

from journal.core.recap.story import Block, Chapter, Depth, Passage
from journal.core.replay import PlayedEntry
from journal.core.roster import Roster

MOST_IN_A_MARGIN = 6
"""A margin with more notes than this would stand beside nothing."""


def anchor(step: PlayedEntry) -> str:
    return f"entry-{step.record.id}"


class Manuscript:
    def __init__(self, roster: Roster, depth: Depth) -> None:
        self.roster = roster
        self.depth = depth
        self._chapters: list[Chapter] = []

    @property
    def chapters(self) -> list[Chapter]:
        """Those that have something in them."""
        return [chapter for chapter in self._chapters if chapter.blocks]

    @property
    def chapter(self) -> Chapter:
        return self._chapters[-1]

    def begin(
        self, title: str, kicker: str = "", part: Literal["opening", "body", "close"] = "body"
    ) -> None:
        self._chapters.append(Chapter(title, kicker, part))

    def add(self, *blocks: Block | None) -> None:
        self.chapter.blocks += filter(None, blocks)

    def remark(self, style: str, *line: str) -> None:
        """A paragraph of the journal's own."""
        self.add(Passage(style, [line]))

    def tell(self, step: PlayedEntry, passage: Passage, mechanics: Sequence[str] = ()) -> None:
        """An entry's passage, with what it did to the board. One with no words is only noted."""
        passage.lines = [line for line in passage.lines if line]
        if not passage.lines:
            self.note(step, mechanics)
            return
        passage.anchor = anchor(step)
        if self.depth == "full":
            passage.margin = [f"No. {step.record.id}", *mechanics, *step.hints]
        elif self.depth == "margin":
            passage.margin = list(mechanics)
        self.add(passage)

    def note(self, step: PlayedEntry, mechanics: Sequence[str]) -> None:
        """Bookkeeping: a line in the full record, or else a note beside the passage before it."""
        if self.depth == "full":
            headline = step.entry.headline(self.roster)
            notes = [note for note in mechanics if note != headline]
            self.tell(step, Passage("record", [(headline,)]), notes)
        elif self.depth == "margin" and mechanics:
            match self.chapter.blocks[-1:]:
                case [Passage(margin=margin)] if len(margin) + len(mechanics) <= MOST_IN_A_MARGIN:
                    margin += mechanics
                case _:
                    self.remark("record", " · ".join(mechanics))
