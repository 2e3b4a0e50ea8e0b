"""What a game's play screen shows, as typed values. The templates only lay them out.

A game's `screen.py` returns a subclass of `Screen` that also holds its board. The macros in
`templates/screens/parts/play.html` draw each type here.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal, Protocol

from journal.core.deck import DeckItem
from journal.core.entries import HOST_OWNER, Entry
from journal.core.roster import Roster

_BUTTON_LETTERS = 12
Weight = Literal["main", "usual", "quiet", "grave"]
"""How much a button draws the eye. Weight follows use."""


class Viewer(Protocol):
    """Whose device the screen is for. It is offered only what it may do."""

    @property
    def player(self) -> int | None: ...

    @property
    def is_host(self) -> bool: ...

    @property
    def is_secretary_or_host(self) -> bool: ...

    def may_write(self, entry: Entry) -> bool: ...


@dataclass(frozen=True)
class When:
    """Shows something only while a choice in the same form has one of these values."""

    field: str
    values: tuple[int | str, ...]


@dataclass(frozen=True)
class Labelled:
    label: str
    _: KW_ONLY
    note: str = ""
    """Smaller words beside the label."""
    player: int | None = None
    """Whose mark it carries."""
    spoken: str = ""
    """Its name for a screen reader, where the label leans on what is around it."""
    key: str = ""
    """Its shortcut on a keyboard."""
    weight: Weight = "usual"
    when: When | None = None


@dataclass(frozen=True)
class Tap(Labelled):
    """A button that saves these entries. The text box is then labelled with the last of them."""

    entries: tuple[Entry, ...]
    _: KW_ONLY
    without: tuple[str, ...] = ()
    """Fields that choices on the board fill in. A dialog leaves out its own by itself."""
    keeps: tuple[str, ...] = ()
    """Fields that it decides itself, whatever is chosen in its dialog."""
    copy: str = ""
    """Names stored words that it plays again."""
    after: int = 0
    """The last entry that its screen knew, if it must not come after any that arrive meanwhile."""
    can_wait: bool = True
    """Whether it means the same in any state. If not, it is disabled while entries wait."""

    @property
    def asks(self) -> str:
        """What the text box asks, if it takes words. They can be typed before it or after it."""
        last = self.entries[-1]
        return "" if last.text or self.copy else last.asks

    @property
    def is_shared(self) -> bool:
        """Whether everyone may read the words that it takes."""
        return not any(e.private or e.private_by_default(HOST_OWNER) for e in self.entries)


@dataclass(frozen=True)
class Opener(Labelled):
    """A button that opens a dialog. From another dialog, it takes along the choices made there."""

    dialog: str
    _: KW_ONLY
    chooses: Mapping[str, int | str] = field(default_factory=dict)
    """What it has already chosen in that dialog, by field."""


@dataclass(frozen=True)
class Link(Labelled):
    """A button that leads to another of the session's pages, named by its endpoint."""

    page: str
    arguments: Mapping[str, str | int] = field(default_factory=dict)


Button = Tap | Opener | Link


@dataclass(frozen=True)
class Option(Labelled):
    value: int | str
    chosen: bool = False
    left: int = 0
    """How many more turns it has. While it has any, a redraw leaves it chosen."""


@dataclass(frozen=True)
class Choice:
    """Chooses a field of the entry that a `Tap` in the same form saves. It saves nothing itself."""

    legend: str
    field: str
    options: tuple[Option, ...]
    _: KW_ONLY
    nth: int = 1
    """Which of the tap's entries it is about."""
    several: bool = False
    """Any number can be ticked. A flag is one such option, with the value `on`."""
    required: bool = False
    columns: int = 0
    when: When | None = None
    is_guess: bool = False
    """What is chosen follows from the board, so nothing is chosen while entries wait."""


@dataclass(frozen=True)
class Pick(Labelled):
    """An option that stands for the fields of an entry, `without` those that the tap gives."""

    entry: Entry
    _: KW_ONLY
    without: tuple[str, ...] = ()
    chosen: bool = False


@dataclass(frozen=True)
class Picks:
    """One choice, in rows with a heading each. Its effects come before those of the tap."""

    legend: str
    rows: tuple[tuple[Labelled, tuple[Pick, ...]], ...]


@dataclass(frozen=True)
class Typed:
    """A field that is typed in a dialog."""

    label: str
    field: str
    _: KW_ONLY
    nth: int = 1
    suggests: str = ""
    """`rooms`, or the sort of card whose remembered words are offered."""
    required: bool = False
    """It also takes the focus, and Enter in it presses the dialog's `main` tap."""
    takes_words: bool = False
    """It starts with the words that wait in the text box, and Cancel gives them back."""


@dataclass(frozen=True)
class Buttons:
    legend: str
    buttons: tuple[Button, ...]
    columns: int = 0
    """From 2 to 5, or 0 to let them flow."""
    searchable: bool = False
    """A long list, one button a line, with a box that narrows it."""


@dataclass(frozen=True)
class Fact:
    """Something to read in a dialog."""

    label: str
    text: str
    _: KW_ONLY
    warns: bool = False
    when: When | None = None


@dataclass(frozen=True)
class Fold:
    """What is seldom needed, folded away."""

    summary: str
    parts: "tuple[Part, ...]"


Part = Choice | Picks | Typed | Buttons | Fact | Fold


@dataclass(frozen=True)
class Dialog:
    """A few choices over the play screen. It is made anew each time, so Cancel forgets them."""

    id: str
    title: str
    parts: tuple[Part, ...]
    player: int | None = None
    """Whose moment it is."""

    @property
    def asked(self) -> tuple[str, ...]:
        """The fields that are chosen or typed here, and so are left out of its taps."""
        return tuple(p.field for p in unfolded(self.parts) if isinstance(p, Choice | Typed))


@dataclass(frozen=True)
class Lead:
    """What the table should do next, on one line."""

    text: str
    buttons: tuple[Button, ...] = ()
    is_owed: bool = False


@dataclass(frozen=True)
class DeckCard:
    """A card of the table's own deck."""

    item: DeckItem
    copy: str
    """Names its words for a `Tap`."""
    origin: str
    """Tells it from others where its words cannot be shown."""


@dataclass(frozen=True, kw_only=True)
class Screen:
    title: str
    """Where the game stands, for the top bar."""
    subtitle: str = ""
    leads: tuple[Lead, ...] = ()
    dialogs: Callable[[Sequence[DeckCard]], Iterable[Dialog]] = lambda _: ()
    """Called apart from the rest, so that the board does not wait for them after a tap."""


def unfolded(parts: Iterable[Part]) -> Iterator[Part]:
    for part in parts:
        yield from unfolded(part.parts) if isinstance(part, Fold) else (part,)


def people(roster: Roster, players: Sequence[int], *chosen: int | None) -> tuple[Option, ...]:
    """Return an option for each of these players. The only one there is needs no choosing."""
    is_alone = len(players) == 1
    return tuple(
        Option(short_name(roster, p), p, p in chosen or is_alone, player=p, spoken=roster.name(p))
        for p in players
    )


def person(roster: Roster, player: int, entry: Entry, note: str = "") -> Tap:
    """Return a tap that is labelled with a player."""
    spoken = f"{roster.name(player)} {note}".strip()
    return Tap(short_name(roster, player), (entry,), note=note, player=player, spoken=spoken)


def short_name(roster: Roster, player: int) -> str:
    """Return the first word of a name that is too long for a button, if that tells who it is."""
    name = roster.name(player)
    first = name.split()[0]
    return first if len(name) > _BUTTON_LETTERS and len(roster.matching(first)) == 1 else name
