"""The second stage: a game tells its entries into a manuscript.

The game says how each entry reads. The manuscript runs fragments together as paragraphs, keeps
what the depth asks for, and puts a retelling in the place of what it tells.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from string import Formatter
from typing import Generic, Literal

from journal.core.accounts import Account, Person, Retelling
from journal.core.board import BoardT, Place
from journal.core.entries import Question, Scene
from journal.core.replay import Played, PlayedEntry
from journal.core.roster import Roster
from journal.core.text import fold
from journal.recap import retellings
from journal.recap.language import Language, language_of
from journal.recap.phrases import excerpt, first_sentences
from journal.recap.story import (
    Block,
    Depth,
    Form,
    Line,
    Part,
    Passage,
    Pile,
    Runs,
    Section,
    Source,
    Words,
    joined,
    plain,
)

LONGEST_TITLE = 80
LONGEST_PARAGRAPH = 360
"""In letters. A line that would make a paragraph longer begins the next."""
MOST_IN_A_MARGIN = 5
"""A margin with more notes than this would stand beside nothing."""
_QUOTATION_MARKS = tuple('"“”„«»「')


def words(
    step: PlayedEntry,
    field: str = "text",
    form: Form = "sentence",
    *,
    cited: bool = False,
    most: int | None = None,
    sentences: int | None = None,
) -> Runs:
    """Return an entry's words, cut to `most` letters or so many `sentences`. There may be none."""
    text = getattr(step.entry, field).strip()
    text = first_sentences(text, sentences) if sentences else text
    text = excerpt(text, most) if most else text
    return (Words(text, Source(step.record.id, field), form, cited),) if text else ()


def quotation(_: Language, step: PlayedEntry, *, cited: bool = False, most: int = 0) -> Runs:
    """Return an entry's words in quotation marks, unless they were typed with their own."""
    text = excerpt(step.entry.text, most) if most else step.entry.text.strip()
    quoted = text if text.startswith(_QUOTATION_MARKS) else _.quoted(text)
    return (Words(quoted, Source(step.record.id), "speech", cited),) if text else ()


def weave(message: str, /, **places: Runs | str) -> Runs:
    """Fill the places of a translated message, some of which hold the players' words."""
    runs: list[str | Words] = []
    for literal, name, _, _ in Formatter().parse(message):
        place = places[name] if name else ""
        runs += (literal, place) if isinstance(place, str) else (literal, *place)
    return tuple(filter(None, runs))


def series(_: Language, items: Sequence[Runs]) -> Runs:
    """`a, b and c`."""
    places = {f"item{index}": item for index, item in enumerate(items)}
    return weave(_.listed((f"{{{name}}}" for name in places), plain(*items[-1:])), **places)


class Manuscript(Generic[BoardT]):
    """Every entry of the game that it is given gets a line, even one with nothing to print."""

    def __init__(self, played: Played[BoardT], depth: Depth) -> None:
        self.played, self.board, self.roster = played, played.board, played.session.roster
        self.language = language_of(played.session)
        self.depth, self.is_full = depth, depth == "full"
        self.sections: list[Section] = []
        self.section = Section("")
        """The one that is being written: the last chapter, or a section within it."""
        self._retellings = retellings.printed(played)
        standing = (*self._retellings.values(), retellings.written_summary(played))
        self._printed = {step.record.id for step in standing if step}
        places = retellings.retold_places(played)
        self._homeless = {step.record.id for step, place in places if place is None}
        self._retelling: Passage | None = None
        self._paragraph: Passage | None = None

    def begin(
        self,
        title: str,
        kicker: str = "",
        part: Literal["opening", "body", "close"] = "body",
        holds: Part | None = None,
    ) -> Section:
        """Begin a chapter."""
        self.sections.append(Section(title, kicker, part, holds=holds))
        return self.resume(self.sections[-1])

    def begin_within(self, title: str) -> Section:
        """Begin a section within the last chapter."""
        self.sections[-1].blocks.append(section := Section(title, part=self.sections[-1].part))
        return self.resume(section)

    def resume(self, section: Section) -> Section:
        self.section, self._retelling = section, None
        return section

    def begin_scene(self, step: PlayedEntry, room: str = "") -> Section:
        """Begin a scene's chapter, under the scene's own title or else its room."""
        number = self.language("Scene {number}", number=step.place.number)
        own = step.entry.heading.strip() if isinstance(step.entry, Scene) else ""
        if is_a_title(own):
            scene = self.begin(own, f"{number} · {room}" if room else number)
            scene.source = Source(step.record.id, "heading")
        else:
            scene = self.begin(*((room, number) if room else (number, "")))
            self.remark("lede", words(step, "heading") if own else ())
        scene.opener = step.record.id
        self.enter(step.place)
        return scene

    def enter(self, place: Place) -> None:
        """Begin a scene's or a turn's entries. If it was retold, that stands for them."""
        self._retelling = None
        self.section.place = place if place.number else self.section.place
        if step := self._retellings.get(place):
            teller = step.entry.teller if isinstance(step.entry, Retelling) else None
            name = self.roster.name(teller) if teller else ""
            notes = [self.language("Retold by {name}", name=name)] if name else []
            passage = Passage("retelling", [Line(words(step))])
            self.add(self._noted(step, passage, notes))
            self._retelling = None if self.is_full else passage

    def add(self, *blocks: Block | None) -> None:
        self.section.blocks += filter(None, blocks)

    def remark(self, style: str, text: Runs | str) -> None:
        """Add a paragraph that tells no entry."""
        if text:
            self.add(Passage(style, [Line((text,) if isinstance(text, str) else text)]))

    def claims(self, step: PlayedEntry) -> bool:
        """Deal with an entry that a game must not tell, and say whether this is one.

        These are the entries that were left out or retold, and those written about the game.
        """
        entry = step.entry
        if not entry.is_play:
            self._set_aside(step)
        elif self._retelling and not entry.after_retelling:
            self._retelling.covers.append(step.record.id)
        elif entry.omitted and self.is_full:
            told = self.language("{what} (left out of the story)", what=entry.headline(self.roster))
            changes = (self.language(change.said) for change in step.changes)
            self.add(self._noted(step, Passage("record", [Line((told,))]), changes))
        elif entry.omitted:
            self._run_on(Line((), (step.record.id,)), ())
        else:
            return False
        return True

    def tell(
        self,
        step: PlayedEntry,
        *told: Runs | str,
        speaker: str = "",
        notes: Sequence[str] = (),
        style: str = "prose",
    ) -> None:
        """Tell an entry in the paragraph that is open. `notes` are for the margin."""
        if self.claims(step):
            return
        runs = joined(*((each,) if isinstance(each, str) else each for each in told if each))
        if not self.is_full:
            self._run_on(Line(runs, (step.record.id,), speaker), notes, style)
            self._paragraph = None if step.entry.photos else self._paragraph
            return
        if not runs:
            what = self.language(step.entry.headline(self.roster))
            notes, style = [note for note in notes if note != what], "record"
            withheld = self.language("{what} (private words left out)", what=what)
            runs = (withheld if "text" in step.record.withheld else what,)
        self.add(self._noted(step, Passage(style, [Line(runs, speaker=speaker)]), notes))

    def end_paragraph(self) -> None:
        self._paragraph = None

    def set_apart(self, step: PlayedEntry, passage: Passage, notes: Sequence[str] = ()) -> None:
        """Tell an entry in a passage of its own."""
        if not (passage.label or passage.paragraphs):
            self.tell(step, notes=notes)
        elif not self.claims(step):
            self.add(self._noted(step, passage, notes))

    def lay(self, step: PlayedEntry, card: Passage, notes: Sequence[str] = ()) -> None:
        """Lay a card beside those that were laid just before it."""
        if self.claims(step):
            return
        match self.section.blocks[-1:]:
            case [Pile(cards=cards)]:
                cards.append(self._noted(step, card, notes))
            case _:
                self.add(Pile([self._noted(step, card, notes)]))

    def _run_on(self, line: Line, notes: Sequence[str], style: str = "prose") -> None:
        notes = notes if self.depth == "margin" else ()
        paragraph = self._paragraph
        is_open = bool(self.section.blocks) and self.section.blocks[-1] is paragraph
        if not (paragraph and is_open and _has_room(paragraph, line, notes, style)):
            paragraph = self._paragraph = Passage(style, [], flows=True)
            self.add(paragraph)
        paragraph.style = style if line.runs else paragraph.style
        paragraph.lines.append(line)
        paragraph.margin += (note for note in notes if note not in paragraph.margin)

    def _set_aside(self, step: PlayedEntry) -> None:
        """The full record has the table's own prompts, and the accounts that are not printed."""
        if not isinstance(step.entry, Account | Question) or step.record.id in self._printed:
            return
        if (told := words(step)) and step.record.id in self._homeless:
            self.add(self._noted(step, Passage("prose", [Line(told)]), ()))
        elif told and self.is_full:
            told = weave(self.language("Not printed in the story: {words}"), words=told)
            self.add(self._noted(step, Passage("record", [Line(told)]), ()))

    def _noted(self, step: PlayedEntry, passage: Passage, notes: Iterable[str]) -> Passage:
        for line in passage.lines:
            line.entries = (step.record.id,)
        if self.is_full:
            number = self.language("Entry {number}", number=step.record.id)
            passage.margin = [number, *notes, *map(self.language, step.hints)]
        elif self.depth == "margin":
            passage.margin = list(notes)
        return passage


def _has_room(paragraph: Passage, line: Line, notes: Sequence[str], style: str) -> bool:
    """As in a novel, a second speaker begins a new paragraph."""
    told = [each for each in paragraph.lines if each.runs]
    if not (told and line.runs):
        return not notes or len(paragraph.margin) < MOST_IN_A_MARGIN
    lines = [*told, line]
    return (
        style == paragraph.style
        and len(plain(*(each.runs for each in lines))) <= LONGEST_PARAGRAPH
        and len(paragraph.margin) + len(notes) <= MOST_IN_A_MARGIN
        and len({each.speaker for each in lines} - {""}) <= 1
        and not any("\n" in run.text for each in lines for run in each.words)
    )


def is_a_title(text: str) -> bool:
    """Whether words are few enough for a heading, and on one line."""
    return bool(text) and excerpt(text, LONGEST_TITLE) == text


@dataclass(slots=True)
class Unplayed:
    """Someone whom a `/person` line introduces, or who is given words to say."""

    name: Runs
    """Empty if it is private."""
    about: list[Line] = field(default_factory=list)


def unplayed(roster: Roster, steps: Iterable[PlayedEntry]) -> list[Unplayed]:
    """List the characters whom nobody plays. A speaker "Pell" is the "Mr Pell" of a `/person`."""
    steps = [s for s in steps if s.entry.names_person and not s.entry.omitted]
    introduced = [fold(s.entry.called) for s in steps if isinstance(s.entry, Person)]
    played = {fold(name) for p in roster.players.values() for name in (p.name, p.character)}
    found: dict[str, Unplayed] = {}
    for step in steps:
        name = words(step, step.entry.names_person, "title")
        key = fold(plain(name))
        if isinstance(step.entry, Person) and (name or words(step)):
            person = found.setdefault(key, Unplayed(name))
            person.name = name
            person.about += [Line(words(step), (step.record.id,))] if words(step) else []
        elif name and key not in played:
            fuller = [other for other in introduced if f" {key} " in f" {other} "]
            found.setdefault(fuller[0] if fuller and key not in fuller else key, Unplayed(name))
    return list(found.values())


def other_characters(_: Language, roster: Roster, steps: list[PlayedEntry]) -> Iterator[Passage]:
    """Yield a passage for each of whom something is noted, and one that names the rest."""
    people = unplayed(roster, steps)
    yield from (Passage("person", p.about, p.name, flows=True) for p in people if p.about)
    if others := [person.name for person in people if not person.about]:
        yield Passage("others", [Line(series(_, others))], (_("Also in the story"),))
