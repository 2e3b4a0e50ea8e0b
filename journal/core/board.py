"""What the journal asks of any game's board, and the notes that a rule makes as it changes one."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from journal.core.entries import Entry
from journal.core.messages import N_, Message
from journal.core.text import signed


@dataclass(slots=True)
class Change:
    """A number moved. `gauge` is the key of its `Gauge`."""

    gauge: str
    who: str
    what: str
    amount: int
    value: int
    because: str = ""

    def __str__(self) -> str:
        return self.said

    @property
    def said(self) -> Message:
        form = "{who} {amount} {what}: {why}" if self.because else "{who} {amount} {what}"
        amount = signed(self.amount)
        return Message(form, who=self.who, amount=amount, what=self.what, why=self.because)


class Hint(Message):
    """The entry does not fit a rule. It was applied all the same."""


class Misspelling(Hint):
    """A hint about a typed name. It holds also where the game has no numbers."""


class Remark(Message):
    """Something besides a number followed from the entry."""


@dataclass(slots=True)
class Moment:
    """A turning point, for the recap to mark and the reflection to ask about."""

    kind: str
    label: str
    players: tuple[int, ...] = ()


@dataclass(slots=True)
class Piled:
    """The entry is a card, and has this number in its pile."""

    number: int


Note = Change | Hint | Remark | Moment | Piled


@dataclass(frozen=True, slots=True)
class Place:
    """Where in the session an entry falls: a scene, or a turn (`number`) of a match (`part`)."""

    title: str = N_("Set-up")
    number: int = 0
    part: int = 0


@dataclass(slots=True)
class Gauge:
    """A number on the board, and how to make an entry that sets it."""

    key: str
    who: str
    what: str
    value: int
    setter: Callable[[int], Entry]
    before: int | None = None
    """For a match that is over, the id of the entry before which a correction belongs."""


class Board(Protocol):
    """What the journal asks of any game's board."""

    place: Place
    settings: dict[str, str]

    @property
    def finished(self) -> bool:
        """Whether play has ended or stopped, so that it is time to reflect."""

    def gauges(self) -> list[Gauge]: ...

    def state(self) -> dict[str, Any]:
        """The board as `journal state --json` prints it."""


BoardT = TypeVar("BoardT", bound=Board)
