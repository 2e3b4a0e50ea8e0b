"""A session as a small book. A game writes it; the exports set it, knowing no game."""

from dataclasses import dataclass, field
from typing import Literal, get_args

from journal.core.reflection.steps import UNCHANGED, Picks, Prompt

Depth = Literal["story", "margin", "full", "keepsake"]
Paper = Literal["a4", "letter", "a5"]
DEPTHS: tuple[Depth, ...] = get_args(Depth)
PAPERS: tuple[Paper, ...] = get_args(Paper)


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


@dataclass(frozen=True, slots=True)
class Words:
    """What a player typed. It may hold emphasis and line breaks, and is otherwise only text."""

    text: str
    cited: bool = False
    """Whether it is a card or a question that is referred to, and so set apart."""


Line = tuple[str | Words, ...]
"""The journal's own words, and the players', in the order in which they are read."""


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


@dataclass(frozen=True, slots=True)
class Heading:
    text: str


@dataclass(frozen=True, slots=True)
class Row:
    label: str
    line: Line
    see: str = ""
    """The anchor of the passage that it refers to."""


@dataclass(frozen=True, slots=True)
class Card:
    """Facts that belong together: a character, a Shadow, a case file."""

    style: str
    title: Line
    subtitle: str
    rows: list[Row]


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


@dataclass(frozen=True, slots=True)
class Prompts:
    prompts: list[Prompt]


Block = Passage | Heading | Card | Checklist | Figure | Prompts


@dataclass(slots=True)
class Chapter:
    title: str
    kicker: str = ""
    """The few words above the title: "Scene 3"."""
    part: Literal["opening", "body", "close", "reflection"] = "body"
    blocks: list[Block] = field(default_factory=list)

    @property
    def full_title(self) -> str:
        return f"{self.kicker}: {self.title}" if self.kicker else self.title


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
