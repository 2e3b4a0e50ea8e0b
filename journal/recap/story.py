"""A story as a tree of sections, and the options that it is written by.

A game writes the tree. The exports and the Story screen set it, and know no game.
"""

import datetime
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

from journal.core import limits
from journal.core.board import Place
from journal.core.photos import Photo
from journal.recap.language import Language
from journal.recap.reflection.steps import UNCHANGED, Picks, Prompt

Depth = Literal["story", "margin", "full", "keepsake"]
Paper = Literal["a4", "letter", "a5"]
Part = Literal[
    "cover", "contents", "summary", "rules", "cast", "figures", "photos", "files", "prompts"
]
"""What a recap can be made without."""
Form = Literal["sentence", "speech", "question", "title", "phrase"]
"""How words stand on the page, which decides how they are tidied.

A sentence, a speech and a question have a capital and a closing mark. A title has only the
capital, and a phrase stands inside one of the journal's sentences.
"""

MOST_OTHER_NAMES = 50
DEPTHS: tuple[Depth, ...] = get_args(Depth)
PAPERS: tuple[Paper, ...] = get_args(Paper)
PARTS: tuple[Part, ...] = get_args(Part)


@dataclass(frozen=True, slots=True)
class RecapOptions:
    """Players and subjects are known by id, so that a choice outlives a corrected spelling."""

    depth: Depth = "margin"
    paper: Paper = "a4"
    without: frozenset[Part] = frozenset()
    as_typed: bool = False
    """Whether the players' words are printed with no tidying."""
    include_private: bool = False
    picks: Picks = UNCHANGED
    """The reflection's prompts that were swapped, added or left out."""

    players: Mapping[int, str] = field(default_factory=dict)
    """What to print for a player's name."""
    subjects: Mapping[int, str] = field(default_factory=dict)
    """What to print for a subject's name."""
    others: tuple[tuple[str, str], ...] = ()
    """Any other name, and what to print for it."""
    names: tuple[tuple[str, str], ...] = ()
    """The pairs of `--replace`, which are replaced in doubtful places too."""

    named: frozenset[int] = frozenset()
    """The subjects that are told under their own names."""
    unnamed: frozenset[int] = frozenset()
    """The subjects that are called by their stand-ins."""
    unquoted: frozenset[int] = frozenset()
    """The subjects whose lines are left out. One that is also unnamed is not told at all."""
    hides_unasked: bool = False
    """Whether a subject about which nobody was asked is not told at all."""

    kept: frozenset[str] = frozenset()
    """The doubtful places, by key, that hold an ordinary word and keep it."""
    replaced: frozenset[str] = frozenset()
    """Those that hold the name, and get the other name."""
    blanked: frozenset[str] = frozenset()
    """Those that were settled by leaving a gap, which is also how unsettled ones print."""
    keeps_photos: bool = False
    """Whether the photos stay although a name, which they may show, is hidden."""

    def check(self) -> None:
        limits.check(len(self.others), MOST_OTHER_NAMES, "other names to replace")
        pairs = (name for pair in self.others for name in pair)
        for name in (*self.players.values(), *self.subjects.values(), *pairs):
            limits.check(len(name), limits.NAME, "characters in a name")


@dataclass(frozen=True, slots=True)
class Subject:
    """Something from a player's real life, which a recap should ask about before naming."""

    id: int
    """The entry that names it."""
    name: str
    stand_in: str
    """What to call it instead: "The first Shadow"."""
    author: int | None
    entries: frozenset[int]
    """The entries that hold its lines."""


class Source(NamedTuple):
    """Where words are stored: an entry's id, and one of its text fields."""

    entry: int
    field: str = "text"


@dataclass(frozen=True, slots=True)
class Words:
    """What a player typed. It may hold emphasis and line breaks, and is otherwise only text."""

    text: str
    source: Source | None = None
    form: Form = "sentence"
    cited: bool = False
    """Whether it is a card or a question that is referred to, and so set apart."""


Runs = tuple[str | Words, ...]
"""The journal's own words and the players', in the order in which they are read."""


@dataclass(slots=True)
class Line:
    """What is told of one entry, or of a few that share a sentence.

    An entry of which there is nothing to tell has a line with no runs, which only a screen shows.
    """

    runs: Runs
    entries: tuple[int, ...] = ()
    speaker: str = ""

    @property
    def words(self) -> list[Words]:
        return [run for run in self.runs if isinstance(run, Words)]

    @property
    def only_asks(self) -> bool:
        """Whether it lists threads' questions, and tells nothing of them."""
        return {run.source and run.source.field for run in self.words} == {"question"}


class Item(NamedTuple):
    """An item of a list."""

    line: int
    """Which of its passage's lines it is."""
    number: int | None
    below: "list[Item]"


@dataclass(slots=True)
class Passage:
    """A paragraph or a few. `style` names how it is set: "prose", "fate", "record"."""

    style: str
    lines: list[Line]
    label: Runs = ()
    flows: bool = False
    """Whether its lines run together. Otherwise each is a paragraph."""
    is_turn: bool = False
    """Whether it turns the story."""
    margin: list[str] = field(default_factory=list)
    player: int | None = None
    """Whose mark it bears."""
    number: int | None = None
    """Its number in a pile of cards."""
    caption: str = ""
    """What a card of a pile is."""
    photos: tuple[Photo, ...] = ()
    """A card of a pile as it was written."""
    items: list[Item] = field(default_factory=list)
    """If its lines are the items of a list: how they are nested and numbered."""
    columns: int = 0
    """If its lines are the cells of a table: how many make a row. The first row is the head."""
    covers: list[int] = field(default_factory=list)
    """If it is a retelling: the entries in whose place it stands."""

    @property
    def entries(self) -> list[int]:
        """The ids of the entries that it tells, in order."""
        told = (entry for line in self.lines for entry in line.entries)
        return list(dict.fromkeys((*told, *self.covers)))

    @property
    def paragraphs(self) -> list[Runs]:
        runs = [line.runs for line in self.lines if line.runs]
        return [joined(*runs)] if self.flows and runs else runs

    def as_text(self) -> str:
        told = plain(*((run,) for run in self.label[1:]), *self.paragraphs)
        return f"{plain(self.label[:1])}{': ' if told else '.'}{told}" if self.label else told


@dataclass(slots=True)
class Pile:
    """Cards that were played one after the other, to be set side by side."""

    cards: list[Passage]


@dataclass(slots=True)
class Row:
    label: str
    runs: Runs
    note: str = ""
    """Its mechanics."""
    told_in: Place | None = None
    """The scene that it refers to."""


@dataclass(slots=True)
class Card:
    """Facts that belong together: a character, a Shadow, a case file."""

    style: str
    title: Runs
    subtitle: str
    rows: list[Row]
    player: int | None = None
    """Whose mark it bears."""


@dataclass(slots=True)
class Checklist:
    """Things to choose from, each with a box to tick. A row's label says where it came from."""

    rows: list[Row]


@dataclass(frozen=True, slots=True)
class Figure:
    title: str
    description: str
    """All that the picture shows, for whoever cannot see it."""
    svg: str
    name: str = ""
    """Its key among its game's figures."""


@dataclass(slots=True)
class Photos:
    """Photos that are set together."""

    photos: list[Photo]
    title: str = ""
    """The caption of one that has none of its own."""
    is_large: bool = False


@dataclass(slots=True)
class Prompts:
    prompts: list[Prompt]


@dataclass(slots=True)
class Section:
    """A chapter of the story or, among a chapter's blocks, a part of one such as a turn."""

    title: str
    kicker: str = ""
    """The few words above the title: "Scene 3"."""
    part: Literal["opening", "body", "close", "reflection"] = "body"
    blocks: "list[Block]" = field(default_factory=list)
    holds: Part | None = None
    """Which part it is, if it is one that can be left out."""
    place: Place | None = None
    """The scene or the turn that it tells."""
    opener: int | None = None
    """The entry that opens it: a scene's or a Shadow's."""
    source: Source | None = None
    """Where its title is stored, if a player typed it."""
    margin: list[str] = field(default_factory=list)

    @property
    def full_title(self) -> str:
        return f"{self.kicker}: {self.title}" if self.kicker else self.title

    @property
    def passages(self) -> list[Passage]:
        """Its own passages and cards, without those of the sections within it."""
        own = (block for block in self.blocks if not isinstance(block, Section))
        return [block for block in walk(own) if isinstance(block, Passage)]

    def as_text(self) -> str:
        """Join its own words into paragraphs, for a retelling to start from."""
        return "\n\n".join(filter(None, (passage.as_text() for passage in self.passages)))


Block = Passage | Pile | Section | Card | Checklist | Figure | Photos | Prompts


@dataclass(frozen=True, slots=True)
class CastMember:
    name: str
    about: str = ""
    """Their role, or what the table noted of them."""
    player: int | None = None
    """The id of their player. Someone whom nobody plays has none."""
    played_by: str = ""
    """Their player's name, if it is not their own."""


@dataclass(frozen=True, slots=True)
class ToldThread:
    """A thread of one evening, for a book of several to join with the others."""

    id: int
    question: Runs
    steps: list[Runs]
    """One for each of its entries. One without words has no runs."""
    is_closed: bool


@dataclass(frozen=True, slots=True)
class Story:
    design: str
    """The game's slug, which names its look in `templates/recap/`."""
    language: Language
    depth: Depth
    game: str
    title: str
    listed_as: str
    """The title for tabs and file lists. It names no subject."""
    players: tuple[str, ...]
    date: datetime.date | None
    credit: str
    sections: list[Section]
    summary: Passage | None = None
    """The evening in short, also when the sections are without it."""
    cast: tuple[CastMember, ...] = ()
    threads: tuple[ToldThread, ...] = ()
    without: frozenset[Part] = frozenset()
    warnings: tuple[str, ...] = ()
    """What whoever asked for the recap should check before sharing it."""
    cover: Photo | None = None
    pictures: Mapping[str, bytes] = field(default_factory=dict, compare=False, repr=False)

    def blocks(self) -> Iterator[Block]:
        return walk(self.sections)

    def words(self) -> Iterator[Words]:
        """Yield every run of the players' words, in order."""
        for block in self.blocks():
            runs: list[Runs] = []
            if isinstance(block, Passage):
                runs = [block.label, *(line.runs for line in block.lines)]
            elif isinstance(block, Card | Checklist):
                runs = [getattr(block, "title", ()), *(row.runs for row in block.rows)]
            yield from (run for each in runs for run in each if isinstance(run, Words))


def walk(blocks: Iterable[Block]) -> Iterator[Block]:
    """Yield these blocks and all within them, in reading order. A pile's cards are passages."""
    for block in blocks:
        yield block
        if isinstance(block, Section):
            yield from walk(block.blocks)
        elif isinstance(block, Pile):
            yield from block.cards


def joined(*several: Runs) -> Runs:
    """Put runs one after the other, with a space between those that are not empty."""
    return tuple(run for runs in several if runs for run in (" ", *runs))[1:]


def plain(*several: Runs) -> str:
    """Return runs as one paragraph of text, with nothing to tell whose words are whose."""
    texts = ("".join(run if isinstance(run, str) else run.text for run in runs) for runs in several)
    return " ".join(" ".join(texts).split())
