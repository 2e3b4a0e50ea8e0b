"""The chapters while a game writes them.

A game says how each entry reads. This decides what is kept at each depth, folds the entries that
have no words, and puts a retelling in the place of what it tells.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

from journal.core.accounts import Account, Retelling
from journal.core.board import Place
from journal.core.entries import Scene
from journal.core.replay import Played, PlayedEntry
from journal.core.roster import Roster
from journal.recap import retellings
from journal.recap.folding import Fact, sentences
from journal.recap.phrases import excerpt, joined, words
from journal.recap.story import (
    Block,
    Card,
    Chapter,
    Depth,
    Part,
    Passage,
    Pile,
    Source,
)

MOST_IN_A_MARGIN = 6
"""A margin with more notes than this would stand beside nothing."""
MOST_FOLDED = 6
"""More wordless entries than this begin another paragraph."""
LONGEST_TITLE = 80


def anchor(step: PlayedEntry) -> str:
    return f"entry-{step.record.id}"


class Manuscript:
    def __init__(self, roster: Roster, depth: Depth, played: Played[Any] | None = None) -> None:
        """Given the game as it was `played`, it prints the retellings."""
        self.roster = roster
        self.depth = depth
        self._chapters: list[Chapter] = []
        self._retellings = retellings.printed(played) if played else {}
        summary = retellings.written_summary(played) if played else None
        self._printed = {s.record.id for s in (*self._retellings.values(), summary) if s}
        places = retellings.retold_places(played) if played else ()
        self._homeless = {step.record.id for step, place in places if place is None}
        self._retelling: Passage | None = None
        self._folded: tuple[Passage, list[Fact]] | None = None
        self._anchors: dict[str, str] = {}

    @property
    def chapters(self) -> list[Chapter]:
        """Those that have something in them, and every scene."""
        return [chapter for chapter in self._chapters if chapter.blocks or chapter.scene]

    @property
    def chapter(self) -> Chapter:
        return self._chapters[-1]

    def begin(
        self,
        title: str,
        kicker: str = "",
        part: Literal["opening", "body", "close"] = "body",
        holds: Part | None = None,
    ) -> None:
        self._chapters.append(Chapter(title, kicker, part, holds=holds))
        self._retelling = None

    def begin_scene(self, step: PlayedEntry, title: str = "") -> None:
        """A scene's chapter. `title`, such as its room, serves unless it has a title of its own."""
        number = f"Scene {step.place.number}"
        own = step.entry.heading.strip() if isinstance(step.entry, Scene) else ""
        if own and excerpt(own, LONGEST_TITLE) == own:
            self.begin(own, f"{number} · {title}" if title else number)
            self.chapter.source = Source(step.record.id, "heading")
        else:
            self.begin(*((title, number) if title else (number, "")))
            self.add(Passage("lede", [words(step, "heading")]) if own else None)
        self.chapter.place, self.chapter.scene = step.place, step.record.id
        self.retell(step.place)

    def retell(self, place: Place) -> None:
        """Begin a scene or a turn. If it was retold, that stands for the entries that follow."""
        self._retelling = None
        if step := self._retellings.get(place):
            passage = Passage("retelling", [words(step)])
            teller = step.entry.teller if isinstance(step.entry, Retelling) else None
            self._put([step], passage, [f"Retold by {self.roster.name(teller)}"] if teller else [])
            self._retelling = None if self.depth == "full" else passage

    def add(self, *blocks: Block | None) -> None:
        for block in filter(None, blocks):
            if isinstance(block, Card):  # A row refers to the passage that tells its entry.
                block.rows[:] = (replace(r, see=self._anchors.get(r.see, "")) for r in block.rows)
            self.chapter.blocks.append(block)

    def remark(self, style: str, *line: str) -> None:
        """A paragraph of the journal's own."""
        self.add(Passage(style, [line]))

    def claims(self, step: PlayedEntry) -> bool:
        """Deal with an entry that a game must not tell, and say whether this is one.

        These are the entries that were left out or retold, and those written about the game.
        """
        entry = step.entry
        if not entry.is_play:
            self._set_aside(step)
        elif self._retelling:
            self._retelling.entries += (step.record.id,)
            self._anchors[anchor(step)] = self._retelling.anchor
        elif entry.omitted and self.depth == "full":
            line = (f"{entry.headline(self.roster)} (left out of the story)",)
            self._put([step], Passage("record", [line]), [*map(str, step.changes)])
        return not entry.is_play or bool(self._retelling) or entry.omitted

    def tell(self, step: PlayedEntry, passage: Passage, mechanics: Sequence[str] = ()) -> None:
        """An entry's passage, with what it did to the board. An empty one is only noted."""
        passage.lines = [line for line in passage.lines if line]
        if not (passage.lines or passage.label):
            self.note(step, mechanics)
        elif not self.claims(step):
            self._put([step], passage, mechanics)

    def tell_together(
        self, steps: Sequence[PlayedEntry], passage: Passage, mechanics: Sequence[str] = ()
    ) -> None:
        """One passage for several entries, none of which `claims` took."""
        passage.lines = [line for line in passage.lines if line]
        self._put(steps, passage, mechanics)

    def lay(self, step: PlayedEntry, card: Passage, mechanics: Sequence[str] = ()) -> None:
        """A card, beside those that were laid just before it."""
        if self.claims(step):
            return
        card.lines = [line for line in card.lines if line]
        self._mark([step], card, mechanics)
        match self.chapter.blocks[-1:]:
            case [Pile(cards=cards)]:
                cards.append(card)
            case _:
                self.add(Pile([card]))

    def fold(self, step: PlayedEntry, fact: Fact, mechanics: Sequence[str] = ()) -> None:
        """An entry without words. Outside the full record it joins those just before it."""
        if self.claims(step):
            return
        if not (folded := self._open_fold()):
            self._folded = (Passage("folded", [sentences([fact])]), [fact])
            self._put([step], self._folded[0], mechanics)
            return
        passage, facts = folded
        facts.append(fact)
        passage.lines = [sentences(facts)]
        passage.entries += (step.record.id,)
        passage.margin += mechanics if self.depth == "margin" else ()
        self._anchors[anchor(step)] = passage.anchor

    def note(self, step: PlayedEntry, mechanics: Sequence[str]) -> None:
        """Bookkeeping: a line in the full record, or else a note beside the passage before it."""
        if self.claims(step):
            return
        if self.depth == "full":
            headline = step.entry.headline(self.roster)
            notes = [note for note in mechanics if note != headline]
            remark = " (private words left out)" if "text" in step.record.withheld else ""
            self._put([step], Passage("record", [(headline + remark,)]), notes)
        elif self.depth == "margin" and mechanics:
            match self.chapter.blocks[-1:]:
                case [Passage(margin=margin)] if len(margin) + len(mechanics) <= MOST_IN_A_MARGIN:
                    margin += mechanics
                case _:
                    self.remark("record", " · ".join(mechanics))

    def _open_fold(self) -> tuple[Passage, list[Fact]] | None:
        if not self._folded or self.depth == "full" or not self.chapter.blocks:
            return None
        passage, facts = self._folded
        is_last = self.chapter.blocks[-1] is passage
        return self._folded if is_last and len(facts) < MOST_FOLDED else None

    def _set_aside(self, step: PlayedEntry) -> None:
        """The full record has the retellings and summaries that are not the printed ones."""
        if not isinstance(step.entry, Account) or step.record.id in self._printed:
            return
        if (line := words(step)) and step.record.id in self._homeless:
            self._put([step], Passage("prose", [line]), ())
        elif line and self.depth == "full":
            lead = (f"{step.entry.headline(self.roster)}, not printed in the story:",)
            self._put([step], Passage("record", [joined(lead, line)]), ())

    def _put(self, steps: Sequence[PlayedEntry], passage: Passage, notes: Sequence[str]) -> None:
        self._mark(steps, passage, notes)
        self.add(passage)

    def _mark(self, steps: Sequence[PlayedEntry], passage: Passage, notes: Sequence[str]) -> None:
        first = steps[0]
        passage.anchor, passage.entries = anchor(first), tuple(s.record.id for s in steps)
        self._anchors |= dict.fromkeys(map(anchor, steps), passage.anchor)
        if self.depth == "full":
            passage.margin = [f"Entry {first.record.id}", *notes, *first.hints]
        elif self.depth == "margin":
            passage.margin = list(notes)
