"""A session as a small book. A game writes it; the exports set it, knowing no game."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

from journal.core.board import Place
from journal.core.photos import Photo
from journal.recap.reflection.steps import UNCHANGED, Picks, Prompt

Depth = Literal["story", "margin", "full", "keepsake"]
Paper = Literal["a4", "letter", "a5"]
Part = Literal["cover", "contents", "summary", "cast", "figures", "photos", "files", "prompts"]
"""What a recap can be made without."""
Form = Literal["sentence", "speech", "question", "title", "clause", "phrase"]
"""How words stand on the page, which decides how they are tidied.

A sentence, a speech and a question have a capital and a closing mark, and a title has only the
capital. A clause ends one of the journal's sentences, and a phrase stands inside one.
"""
DEPTHS: tuple[Depth, ...] = get_args(Depth)
PAPERS: tuple[Paper, ...] = get_args(Paper)
PARTS: tuple[Part, ...] = get_args(Part)


@dataclass(frozen=True, slots=True)
class RecapOptions:
    depth: Depth = "margin"
    paper: Paper = "a4"
    include_private: bool = False
    names: tuple[tuple[str, str], ...] = ()
    """Each name to replace, and what to print in its place."""
    unnamed: frozenset[int] = frozenset()
    """The subjects, by id, to call by their stand-in unless `names` has another name for them."""
    unquoted: frozenset[int] = frozenset()
    """The subjects, by id, whose words are left out."""
    picks: Picks = UNCHANGED
    """The reflection's prompts that were swapped, added or left out."""
    as_typed: bool = False
    """Whether the players' words are printed with no tidying."""
    without: frozenset[Part] = frozenset()
    kept: frozenset[str] = frozenset()
    """The doubtful places, by their keys, where a name is an ordinary word and is not replaced."""
    keeps_photos: bool = False
    """Whether the photos stay although a name, which they may show, is replaced or withheld."""


@dataclass(frozen=True, slots=True)
class Subject:
    """Something from a player's real life, which a recap should ask about before naming."""

    id: int
    """The entry that names it."""
    name: str
    stand_in: str
    """What to call it instead: "the first Shadow"."""
    author: int | None
    entries: frozenset[int]
    """The entries that hold its words."""


class Source(NamedTuple):
    """Where words are stored: an entry's id, and one of its text fields."""

    entry: int
    field: str = "text"


@dataclass(frozen=True, slots=True)
class Words:
    """What a player typed. It may hold emphasis and line breaks, and is otherwise only text."""

    text: str
    cited: bool = False
    """Whether it is a card or a question that is referred to, and so set apart."""
    source: Source | None = None
    form: Form = "sentence"


Line = tuple[str | Words, ...]
"""The journal's own words, and the players', in the order in which they are read."""


class Item(NamedTuple):
    """An item of a list."""

    line: int
    """Which of its passage's lines it is."""
    number: int | None
    below: "list[Item]"


@dataclass(slots=True)
class Passage:
    """A paragraph or a few. `style` names how it is set: "prose", "dream", "record"."""

    style: str
    lines: list[Line]
    label: Line = ()
    number: int | None = None
    """Its number in a pile of cards."""
    margin: list[str] = field(default_factory=list)
    anchor: str = ""
    items: list[Item] = field(default_factory=list, kw_only=True)
    """If its lines are the items of a list: how they are nested and numbered."""
    columns: int = field(default=0, kw_only=True)
    """If its lines are the cells of a table: how many make a row. The first row is the head."""
    entries: tuple[int, ...] = ()
    """The ids of the entries that it tells, in order: one, or all that are folded into it.

    A retelling has its own id first, and then those of the entries in whose place it stands.
    """
    player: int | None = None
    """Whose mark it bears."""
    caption: str = ""
    """What a card of a pile is, and what it did."""
    photos: tuple[Photo, ...] = ()
    """A card of a pile as it was written."""


@dataclass(slots=True)
class Pile:
    """Cards that were played one after the other, each a passage, to be set side by side."""

    cards: list[Passage]


@dataclass(frozen=True, slots=True)
class Heading:
    text: str
    place: Place | None = None
    """The turn that the blocks below it tell."""
    source: Source | None = None


@dataclass(frozen=True, slots=True)
class Row:
    label: str
    line: Line
    see: str = ""
    """The anchor of the passage that it refers to."""
    note: str = ""
    """Its mechanics."""
    told_in: str = ""
    """The scene of the passage that it refers to, unless the label names it."""


@dataclass(frozen=True, slots=True)
class Card:
    """Facts that belong together: a character, a Shadow, a case file."""

    style: str
    title: Line
    subtitle: str
    rows: list[Row]
    player: int | None = None
    """Whose mark it bears."""


@dataclass(frozen=True, slots=True)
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


@dataclass(frozen=True, slots=True)
class Photos:
    """Photos that are set together."""

    photos: list[Photo]
    title: str = ""
    """The caption of one that has none of its own."""
    is_large: bool = False


@dataclass(frozen=True, slots=True)
class Prompts:
    prompts: list[Prompt]


Block = Passage | Pile | Heading | Card | Checklist | Figure | Photos | Prompts


@dataclass(slots=True)
class Chapter:
    title: str
    kicker: str = ""
    """The few words above the title: "Scene 3"."""
    part: Literal["opening", "body", "close", "reflection"] = "body"
    blocks: list[Block] = field(default_factory=list)
    holds: Part | None = None
    """Which part it is, if it is one that can be left out."""
    place: Place | None = None
    """The scene that it tells."""
    scene: int | None = None
    """The id of the entry that opens that scene."""
    source: Source | None = None
    """Where its title is stored, if a player typed it."""
    margin: list[str] = field(default_factory=list)
    """The mechanics of the chapter as a whole."""
    repeats_summary: bool = False
    """Whether the journal's draft of the evening in short says all that it does."""

    @property
    def full_title(self) -> str:
        return f"{self.kicker}: {self.title}" if self.kicker else self.title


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
class Story:
    design: str
    """The game's slug, which names its look in `templates/recap/`."""
    depth: Depth
    game: str
    title: str
    listed_as: str
    """The title for tabs and file lists. It names no subject."""
    players: tuple[str, ...]
    date: str
    """In ISO form, or empty."""
    credit: str
    chapters: list[Chapter]
    summary: Passage | None = None
    """The evening in short, also when the chapters are without it.

    It has an entry if the table wrote it, and none while it is the journal's draft.
    """
    cast: tuple[CastMember, ...] = ()
    without: frozenset[Part] = frozenset()
    warnings: tuple[str, ...] = ()
    """What whoever asked for the recap should check before sharing it."""
    cover: Photo | None = None
    pictures: Mapping[str, bytes] = field(default_factory=dict, compare=False, repr=False)
    """As `Session.pictures`."""

    def words(self) -> Iterator[Words]:
        """Every run of the players' words in the chapters, in order."""
        lines = (line for each in self.chapters for b in each.blocks for line in lines_of(b))
        return (run for line in lines for run in line if isinstance(run, Words))


def lines_of(block: Block) -> Iterator[Line]:
    """The lines of a block that can hold players' words."""
    match block:
        case Passage():
            yield from (block.label, *block.lines)
        case Pile():
            yield from (line for card in block.cards for line in lines_of(card))
        case Card():
            yield from (block.title, *(row.line for row in block.rows))
        case Checklist():
            yield from (row.line for row in block.rows)


def plain(*lines: Line) -> str:
    """The lines as one paragraph of text, with nothing to tell whose words are whose."""
    texts = ("".join(run if isinstance(run, str) else run.text for run in line) for line in lines)
    return " ".join(" ".join(texts).split())
