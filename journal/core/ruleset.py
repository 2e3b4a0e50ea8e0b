"""The part of a game that a session needs: its kinds of entry, and how each changes the board."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Generic

from journal.core.board import BoardT, Note
from journal.core.entries import Entry, Scene
from journal.core.roster import Roster
from journal.core.settings import Rule, Setting


@dataclass(frozen=True, eq=False, kw_only=True)
class Ruleset(Generic[BoardT]):
    """Enough to read, store and replay a session. `Game` adds what is made of the replay."""

    slug: str
    title: str
    entries: tuple[type[Entry], ...]
    set_up: Callable[[Roster], BoardT]
    play: Callable[[BoardT, Entry], Iterable[Note]]
    expect_latecomers: Callable[[BoardT, Iterable[Entry]], None] = lambda _, __: None
    """Marks who is not there yet, from all the entries, before the first is played."""
    parts_without_numbers: Callable[[BoardT], Collection[int]] = lambda _: ()
    """The parts of the session in which the table turned out not to keep the books."""
    bars: Callable[[Iterable[Entry]], Iterable[str]] = lambda _: ()
    """The names of its bars, given the entries so far. A line's other words are not one."""
    own_title: Callable[[BoardT], str] = lambda _: ""
    """What the table calls the game, if that is not its title."""
    naming_kind: str = ""
    """The kind of entry that gives it that name, so that a list need not replay every session."""
    first_room: str = ""
    """The room that is in play from the start. It has id 1."""

    @property
    def is_known(self) -> bool:
        """False for the stand-in of a game that only a later version of the journal has."""
        return bool(self.entries)

    @cached_property
    def kinds(self) -> dict[str, type[Entry]]:
        return {kind.kind: kind for kind in self.entries}

    @property
    def settings(self) -> tuple[Setting, ...]:
        rule = self.kinds.get(Rule.kind)
        return rule.settings if rule and issubclass(rule, Rule) else ()

    def heading(self, text: str) -> Entry:
        """The scene that a heading in plain notes starts."""
        return self.kinds[Scene.kind].checked({"text": text})

    def new_roster(self) -> Roster:
        return Roster(rooms={1: self.first_room} if self.first_room else {})
