"""What a game lets its players keep for later evenings: cards for a deck, things for a shelf."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import Any, Literal

from journal.core.arguments import Effect
from journal.core.entries import Entry
from journal.core.photos import Photo
from journal.core.replay import Played
from journal.core.text import fold, searchable

NEAR = 0.8
_COMPARED = 200  # Likeness costs the square of the length.

Home = Literal["deck", "shelf", "suggestions"]


@dataclass(frozen=True, slots=True)
class DeckItem:
    kind: str
    text: str
    private: bool = False
    effects: tuple[Effect, ...] = ()
    details: Mapping[str, str] = field(default_factory=dict)
    """Facts that its game understands. They hold no words."""
    photo: Photo | None = None
    """The card as it was written by hand."""

    @property
    def has_secrets(self) -> bool:
        return self.private or bool(self.photo and self.photo.is_private)

    @property
    def identity(self) -> tuple[str, str]:
        """Two cards are the same if their words are. One without words is known by its photo."""
        return self.kind, fold(self.text) or (self.photo.id if self.photo else "")


@dataclass(frozen=True, slots=True)
class DeckItemKind:
    name: str
    title: str
    home: Home
    sort: Callable[[DeckItem], str] = lambda _: ""
    """The sort of remembered card among which it is offered: see `Entry.remembered`."""
    usual_effect: str = ""
    """What a printed card of this kind says if it has no effect of its own."""


SUGGESTION = DeckItemKind("suggestion", "Suggestion", "suggestions", lambda k: k.details["sort"])
"""The words of a printed card, which outlive the session that they were typed in."""


@dataclass(frozen=True, slots=True)
class Offer:
    """Something from a session that could be kept."""

    entry: int
    """The entry whose words it would keep."""
    item: DeckItem
    label: str = ""
    """Where it comes from, without its words."""
    kinds: tuple[str, ...] = ()
    """What else it could be kept as."""
    parts: tuple["Offer", ...] = ()
    consent: str = ""
    """What keeping it says yes to, if it needs a yes of its own."""
    is_likely: bool = True

    @property
    def key(self) -> str:
        return f"{self.item.kind}-{self.entry}"

    @property
    def choices(self) -> tuple[str, ...]:
        return (self.item.kind, *self.kinds)


@dataclass(frozen=True, slots=True)
class DeckRules:
    """A game's deck items."""

    kinds: tuple[DeckItemKind, ...] = ()
    offers: Callable[[Played[Any]], Iterable[Offer]] = lambda _: ()
    written_as: Callable[[Entry], str] = lambda _: ""
    """The kind of card that an entry writes on the spot, if it does."""
    played_against: Callable[[Played[Any], int], Iterable[str]] = lambda _, __: ()
    """What the players offered against the thing for the shelf that this entry names."""

    def kind(self, name: str) -> DeckItemKind:
        return next((kind for kind in self.kinds if kind.name == name), SUGGESTION)

    def kinds_in(self, home: Home) -> list[DeckItemKind]:
        return [kind for kind in self.kinds if kind.home == home]


def is_near_copy(one: str, other: str) -> bool:
    """Whether two cards say much the same, whatever their case, accents and punctuation."""
    first, second = (
        "".join(filter(str.isalnum, searchable(text[:_COMPARED]))) for text in (one, other)
    )
    likeness = SequenceMatcher(None, first, second, autojunk=False)
    return bool(first) and likeness.quick_ratio() >= NEAR and likeness.ratio() >= NEAR
