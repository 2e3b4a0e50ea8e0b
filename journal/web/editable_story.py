"""A story with what is needed to write it up in place. `screens/recap/tools.html` lays it out."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from journal.core.accounts import Account
from journal.core.arguments import arguments
from journal.core.board import Place
from journal.core.entries import Entry, Scene
from journal.core.replay import Played, PlayedEntry
from journal.recap import retellings
from journal.recap.redact import Renamer
from journal.recap.story import Block, Passage, Pile, Source, Story
from journal.recap.story import Section as Chapter
from journal.service import writing_up
from journal.service.access import Actor

Anchor = Block
"""Something in the story that tools can follow."""


@dataclass(frozen=True)
class Field:
    name: str
    text: str
    """As it was typed: untidied, and with its real names."""
    asks: str


@dataclass(frozen=True)
class Line:
    """An entry that this device can change."""

    id: int
    revision: int
    headline: str
    can: list[str]
    """The names of the tools that apply to it."""
    fields: list[Field]
    """Only those that the page shows, or has a place for."""
    is_summary: bool
    is_long: bool
    """Whether its words are paragraphs, so that Enter begins another."""
    has_offers: bool


@dataclass(frozen=True)
class Loose:
    """An entry without a passage in its own words: it has none, or was left out."""

    id: int
    headline: str
    asks: str
    is_omitted: bool
    shown: str
    """The words that were left out, unless they are private."""


@dataclass
class Section:
    """A scene, a turn, or any other chapter of the story's body."""

    title: str
    place: Place | None
    first: int
    last: int
    """The entry after which a line goes that is moved here."""
    untitled: int | None = None
    """The entry that opens it, if it is a scene that this device can give a title."""
    retellings: int = 0
    is_retold: bool = False


@dataclass
class EditableStory:
    story: Story
    played: Played[Any]
    actor: Actor
    renamer: Renamer
    """So that what is said of an entry has the names that the story has."""
    _sections: dict[int, Section] = field(init=False, default_factory=dict)
    _headings: dict[Place, Anchor] = field(init=False, default_factory=dict)
    _loose: dict[int, list[Loose]] = field(init=False, default_factory=lambda: defaultdict(list))
    elsewhere: list[Loose] = field(init=False, default_factory=list)
    """What belongs beside nothing that the story prints."""

    def __post_init__(self) -> None:
        self._wordless = {step.record.id for step in writing_up.wordless(self.played, self.actor)}
        self._find_sections()
        self._place_loose_entries()

    def section(self, anchor: Anchor) -> Section | None:
        """The section that this chapter or heading opens."""
        return self._sections.get(id(anchor))

    def loose(self, anchor: Anchor) -> list[Loose]:
        return self._loose.get(id(anchor), [])

    def is_draft(self, block: Block) -> bool:
        """Whether this is the journal's evening in short, which this device can write anew."""
        is_summary = isinstance(block, Passage) and block.style == "summary"
        return is_summary and not _entries(block) and self.actor.keeps_the_books

    @property
    def lacks_summary(self) -> bool:
        return any(self.is_draft(b) for b in self.story.blocks())

    @property
    def sections(self) -> list[Section]:
        return list(self._sections.values())

    @property
    def thin(self) -> list[tuple[writing_up.Thin, int]]:
        """Each thin place, with its first entry that lacks words, or else its very first."""
        firsts = {section.place: section.first for section in self.sections}
        steps = reversed(self.played.steps)
        firsts |= {step.place: step.record.id for step in steps if step.record.id in self._wordless}
        places = writing_up.thin(self.played, self.actor)
        return [(thin, firsts[thin.place]) for thin in places if thin.place in firsts]

    @property
    def misread(self) -> list[PlayedEntry]:
        """Not those under a retelling, which the story does not print."""
        retold = retellings.printed(self.played)
        misread = writing_up.misread(self.played, self.actor)
        return [step for step in misread if step.place not in retold]

    @property
    def held(self) -> list[PlayedEntry]:
        """The retellings and summaries that wait for this device to look at them again."""
        mine = (step for step in self.played.steps if self.actor.may_mend(step.record))
        return [s for s in mine if isinstance(s.entry, Account) and s.entry.held and s.entry.text]

    @property
    def lines(self) -> Iterator[Line]:
        fields: dict[int, set[str]] = defaultdict(set)
        for source in self._sources():
            fields[source.entry].add(source.field)
        written = self.story.summary.entries if self.story.summary else ()
        for step in self.played.steps:
            record, entry = step.record, step.entry
            if self.actor.may_mend(record):
                names = sorted(fields[record.id] - record.withheld)
                yield Line(
                    record.id,
                    record.revision,
                    self._headline(step),
                    list(self._tools(step)),
                    [Field(name, getattr(entry, name), _asks(entry, name)) for name in names],
                    is_summary=record.id in written,
                    is_long=isinstance(entry, Account),
                    has_offers=record.id in self._wordless and "text" in entry.remembered(),
                )

    def _tools(self, step: PlayedEntry) -> Iterator[str]:
        yield "put-back" if step.entry.omitted else "leave-out"
        if self.actor.keeps_the_books and step.entry.is_play:
            yield "arrange"
            if writing_up.other_kinds(self.played.session, step.entry):
                yield "kind"

    def _sources(self) -> Iterator[Source]:
        yield from (words.source for words in self.story.words() if words.source)
        yield from (b.source for b in self.story.blocks() if isinstance(b, Chapter) and b.source)
        yield from map(Source, self._wordless)
        yield from (Source(s.record.id) for s in self.held if "text" not in s.entry.private)
        yield from (Source(each.untitled, "heading") for each in self.sections if each.untitled)

    def _find_sections(self) -> None:
        steps = {step.record.id: step for step in self.played.steps if step.entry.is_play}
        position = {entry: index for index, entry in enumerate(steps)}
        # A place's title is tidied and renamed in the story, so it is known by its numbers.
        firsts = {(s.place.part, s.place.number): s for s in reversed(steps.values())}
        for anchor, title, told in _stretches(self.story):
            opener = firsts.get((anchor.place.part, anchor.place.number)) if anchor.place else None
            entries = {*told, *([opener.record.id] if opener else ())} & steps.keys()
            if not entries:
                continue
            first, last = (end(entries, key=position.__getitem__) for end in (min, max))
            section = self._sections[id(anchor)] = Section(title, None, first, last)
            if opener:
                self._headings[opener.place] = anchor
            if opener and anchor.place and anchor.place.number:
                section.title, section.place = anchor.place.title, opener.place
                section.untitled = first if self._is_untitled(steps[first]) else None
        self._count_retellings()

    def _is_untitled(self, step: PlayedEntry) -> bool:
        is_blank = isinstance(step.entry, Scene) and not step.entry.heading
        return (
            is_blank and "heading" not in step.record.withheld and self.actor.may_mend(step.record)
        )

    def _count_retellings(self) -> None:
        by_place = {section.place: section for section in self.sections if section.place}
        printed = retellings.printed(self.played)
        for step, place in retellings.retold_places(self.played):
            if place in by_place and step.entry.text:
                by_place[place].retellings += 1
                by_place[place].is_retold = place in printed

    def _place_loose_entries(self) -> None:
        """Each goes after its own passage, or else after the last one before it."""
        told: dict[int, Anchor] = {}
        retold: set[int] = set()
        for block in self.story.blocks():
            if isinstance(block, Passage):
                told |= dict.fromkeys(block.entries, block)
                retold.update(block.covers)
        place: Place | None = None
        anchor: Anchor | None = None
        for step in self.played.steps:
            if step.place != place:
                place, anchor = step.place, self._headings.get(step.place)
            if step.entry.is_play:
                anchor = told.get(step.record.id, anchor)
            if step.record.id not in retold and (loose := self._as_loose(step)):
                is_placed = anchor is not None and step.entry.is_play
                (self._loose[id(anchor)] if is_placed else self.elsewhere).append(loose)

    def _as_loose(self, step: PlayedEntry) -> Loose | None:
        record, entry = step.record, step.entry
        if record.id not in self._wordless and not (entry.omitted and self.actor.may_mend(record)):
            return None
        shown = "" if "text" in entry.private else self.renamer.text(entry.text)
        return Loose(record.id, self._headline(step), entry.asks, entry.omitted, shown)

    def _headline(self, step: PlayedEntry) -> str:
        headline = self.renamer.text(step.entry.headline(self.played.session.roster))
        return f"Card {step.card}: {headline}" if step.card else headline


def _asks(entry: Entry, name: str) -> str:
    label = next(each.label for each in arguments(type(entry)) if each.name == name)
    return entry.asks if name == "text" and entry.asks else label


def _entries(block: Block) -> list[int]:
    if isinstance(block, Pile):
        return [entry for card in block.cards for entry in card.entries]
    return list(block.entries) if isinstance(block, Passage) else []


def _stretches(story: Story) -> list[tuple[Chapter, str, list[int]]]:
    sections = (b for b in story.blocks() if isinstance(b, Chapter) and b.part == "body")
    return [(s, s.title, [e for p in s.passages for e in p.entries]) for s in sections]
