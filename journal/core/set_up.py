"""What a session's set-up asks, step by step, as typed values.

A field stands for one thing that is stored: a name, or one field of one entry. Its key finds that
thing again, so each can be saved by itself, as often as it changes.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

from journal.core.deck import DeckItem
from journal.core.entries import Entry
from journal.core.replay import Played
from journal.core.screen import Link
from journal.core.session import Record
from journal.core.settings import UNSET, Rule, Setting

Control = Literal["text", "number", "date", "chips", "list"]


@dataclass(frozen=True)
class Field:
    key: str
    label: str
    _: KW_ONLY
    control: Control = "text"
    options: tuple[tuple[str, str], ...] = ()
    """The value and the label of each."""
    hint: str = ""
    suggests: str = ""
    """`players`, or the sort of card whose remembered words are offered."""
    is_private: bool = False


@dataclass(frozen=True)
class NameField(Field):
    """The title, the date, or a name: its key is like `title`, `character 2` or `room 3`."""

    value: str


@dataclass(frozen=True)
class EntryField(Field):
    """Changes the entry of `record`. While there is none, it fills in `blank` and adds that."""

    blank: Entry
    record: Record | None
    name: str = "text"
    _: KW_ONLY
    shown: str | None = None
    """Its value, where that is not simply the entry's."""
    empty: str = ""
    """What is stored for no value."""
    among: tuple[Record, ...] | None = None
    """The entries of a list that it is one line of. Lines are filled in any order, so its own is
    told by the words that it had."""

    @property
    def value(self) -> str:
        if self.shown is not None:
            return self.shown
        value = getattr(self.record.entry, self.name) if self.record else None
        return " ".join(str(value or "").splitlines())

    @property
    def is_folded(self) -> bool:
        """Private words stay folded even for their owner: the whole table sees a screen."""
        return bool(self.value and self.record and self.name in self.record.entry.private)

    @property
    def is_withheld(self) -> bool:
        return bool(self.record and self.name in self.record.withheld)


@dataclass(frozen=True)
class Group:
    fields: tuple[NameField | EntryField, ...]
    title: str = ""
    _: KW_ONLY
    player: int | None = None
    note: str = ""
    folds: bool = False
    is_open: bool = False


@dataclass(frozen=True)
class Step:
    id: str
    title: str
    intro: str
    groups: tuple[Group, ...]
    _: KW_ONLY
    facts: tuple[str, ...] = ()
    links: tuple[Link, ...] = ()
    offers_shelf: bool = False

    def fields(self) -> Iterator[NameField | EntryField]:
        return (field for group in self.groups for field in group.fields)


@dataclass(frozen=True)
class Unshelved:
    """How something from the shelf comes back into play."""

    entries: tuple[Entry, ...] = ()
    """One for it and one for each of its parts, without their words."""
    replaces: tuple[int, ...] = ()
    """The ids of the entries that give way to it."""


@dataclass(frozen=True)
class Preparation:
    """A game's own part in the set-up."""

    seats: int = 3
    """How many names a new session asks for."""
    steps: Callable[[Played[Any]], Iterable[Step]] = lambda _: ()
    settings: Callable[[Played[Any]], Step] = lambda _: Step("", "", "", ())
    """What the step with the settings says besides their fields."""
    face_again: Callable[[Played[Any], DeckItem, Sequence[DeckItem]], Unshelved] = lambda *_: (
        Unshelved()
    )
    switch: Setting | None = None
    """The bookkeeping that a new group starts without, unless it turns it on."""
    characters_with_players: bool = False
    """Whether it has characters, and no step of its own that names them."""


def latest(played: Played[Any], kind: type[Entry], **values: object) -> Record | None:
    """The last entry that counts and has these values."""
    return next(reversed(series(played, kind, **values)), None)


def series(played: Played[Any], kind: type[Entry], **values: object) -> tuple[Record, ...]:
    """Every entry that counts and has these values."""
    return tuple(step.record for step in played.steps if _is(step.record, kind, values))


def setting_fields(played: Played[Any]) -> tuple[EntryField, ...]:
    return tuple(_setting(played, setting) for setting in played.session.game.settings)


def _setting(played: Played[Any], setting: Setting) -> EntryField:
    """A number is printed on the boards, so a new one corrects the old. Others hold from now on."""
    kind, value = played.session.game.kinds[Rule.kind], played.board.settings[setting.name]
    is_correction = setting.numeric or not played.has_begun
    return EntryField(
        setting.name,
        setting.label,
        kind.checked({"name": setting.name, "value": setting.default}),
        latest(played, kind, name=setting.name) if is_correction else None,
        "value",
        control="chips" if setting.choices else "number" if setting.numeric else "text",
        options=tuple((each, each.replace("-", " ").capitalize()) for each in setting.choices),
        hint="" if setting.choices or setting.numeric else "with commas between",
        shown="" if value == UNSET else value,
        empty=UNSET,
    )


def _is(record: Record, kind: type[Entry], values: dict[str, object]) -> bool:
    entry = record.entry
    return isinstance(entry, kind) and all(getattr(entry, n) == v for n, v in values.items())
