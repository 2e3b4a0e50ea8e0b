"""The types that an entry's fields are declared with, and what can be read off a declaration.

The notation, the forms, the completions and the help are all drawn from `arguments(kind)`.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache, lru_cache
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from journal.core import limits
from journal.core.messages import Message
from journal.core.text import fold, signed, tidy


class Shape(StrEnum):
    PLAYER = auto()  # or one of the argument's choices, such as `shadow`
    PLAYERS = auto()
    ROOM = auto()
    NUMBER = auto()
    CHOICE = auto()
    FLAG = auto()
    NAME = auto()
    EFFECTS = auto()
    TEXT = auto()


@dataclass(frozen=True)
class Arg:
    """Marks a field as an argument of its kind. One with no keyword is given by position."""

    label: str
    keyword: str = ""
    symbol: str = ""  # how the help writes a NAME, such as E for an emotion
    bare: int | None = None  # the number meant by the keyword alone


@dataclass(frozen=True)
class Range:
    low: int
    high: int


def between(low: int, high: int) -> Any:
    """A number's bounds, for pydantic to check and for a form to offer."""
    return Field(ge=low, le=high)


@lru_cache(maxsize=256)  # The same few bars are named on every card.
def _folded(name: str) -> str:
    if not (name := fold(tidy(name))):
        raise ValueError("A name cannot be blank.")
    if len(name) > limits.NAME:  # Folding spells out ligatures, so a name can grow.
        raise ValueError(f"A name has at most {limits.NAME} characters.")
    return name


def _storable(text: str) -> str:
    """Not pydantic's `max_length`: that leaves a UTF-8 copy attached to every text it measures."""
    if len(text) > limits.TEXT:
        raise ValueError(f"An entry's words have at most {limits.TEXT:,} characters.")
    try:
        text.encode()
    except UnicodeEncodeError:
        raise ValueError("The words hold half of a character, which cannot be stored.") from None
    return text


PlayerId = Annotated[int, Shape.PLAYER]
PlayerIds = Annotated[
    tuple[int, ...],
    Shape.PLAYERS,
    Field(fail_fast=True),
    AfterValidator(lambda ids: tuple(dict.fromkeys(ids))),
]
RoomId = Annotated[int, Shape.ROOM]
Amount = Annotated[int, between(-9999, 9999)]
Name = Annotated[str, Shape.NAME, Field(max_length=limits.NAME), AfterValidator(_folded)]
Text = Annotated[str, Shape.TEXT, AfterValidator(_storable)]


class Effect(BaseModel):
    """A signed amount on a named bar: `-3 fear`."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    amount: Amount
    bar: Name

    def __str__(self) -> str:
        return self.said

    @property
    def said(self) -> Message:
        return Message("{amount} {bar}", amount=signed(self.amount), bar=bar_name(self.bar))


def bar_name(bar: str) -> Message:
    """Return what a bar is called. The catalogues have those that the game names."""
    return Message(bar.capitalize())


Effects = Annotated[
    tuple[Effect, ...], Shape.EFFECTS, Field(max_length=limits.EFFECTS, fail_fast=True)
]


@dataclass(frozen=True, eq=False)
class Argument:
    """One declared field, with all that is known about it."""

    name: str
    label: str
    keyword: str
    symbol: str
    bare: int | None
    shape: Shape
    required: bool
    default: object
    choices: tuple[str, ...]
    bounds: Range | None


@cache
def arguments(kind: type[BaseModel]) -> tuple[Argument, ...]:
    """A kind's arguments, in the order of its line: the words after keywords come last."""
    found = []
    for name, field in kind.model_fields.items():
        parts = [*field.metadata, *_flattened(field.annotation)]
        if arg := next((part for part in parts if isinstance(part, Arg)), None):
            choices = tuple(c for p in parts if get_origin(p) is Literal for c in get_args(p))
            found.append(
                Argument(
                    name=name,
                    **vars(arg),
                    shape=_shape(parts, choices),
                    required=field.is_required(),
                    default=field.default,
                    choices=choices,
                    bounds=_bounds(parts),
                )
            )
    return tuple(sorted(found, key=lambda each: each.shape is Shape.TEXT and bool(each.keyword)))


def _flattened(annotation: object) -> Iterator[Any]:
    yield annotation
    yield from getattr(annotation, "metadata", ())
    if get_origin(annotation) is not Literal:
        for part in get_args(annotation):
            yield from _flattened(part)


def _shape(parts: list[Any], choices: tuple[str, ...]) -> Shape:
    if shape := next((part for part in parts if isinstance(part, Shape)), None):
        return shape
    if choices:
        return Shape.CHOICE
    return Shape.FLAG if bool in parts else Shape.NUMBER


def _bounds(parts: list[Any]) -> Range | None:
    lows = [part.ge for part in parts if hasattr(part, "ge")]
    highs = [part.le for part in parts if hasattr(part, "le")]
    return Range(lows[0], highs[0]) if lows and highs else None
