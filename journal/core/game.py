"""All that the journal knows about a game."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic

from journal.core.deck import Keeping
from journal.core.entries import Entry, Scene
from journal.core.recap.story import Chapter, Depth, Figure, Subject
from journal.core.reflection.prompts import Prompt
from journal.core.reflection.take_home import Memento
from journal.core.replay import BoardT, Note, Played
from journal.core.roster import Roster
from journal.core.session import Session
from journal.core.settings import Rule, Setting


@dataclass(frozen=True, eq=False, kw_only=True)
class Game(Generic[BoardT]):
    """A game is a pure description. Its screens are in `templates/games/<slug>/`."""

    slug: str
    title: str
    credit: str
    entries: tuple[type[Entry], ...]
    set_up: Callable[[Roster], BoardT]
    play: Callable[[BoardT, Entry], Iterable[Note]]
    tell: Callable[[Played[BoardT], Depth], list[Chapter]]
    figures: Mapping[str, Callable[[Played[BoardT]], Figure | None]] = field(default_factory=dict)
    """Its pictures by name. One gives None while there is nothing to draw."""
    subjects: Callable[[Session], list[Subject]] = lambda _: []
    outlook: Callable[[BoardT], object] = lambda _: None
    """What its play screen shows of the bookkeeping that is about to be done."""
    prompts: Callable[[Played[BoardT]], Iterable[Prompt]] = lambda _: ()
    """What the reflection can ask about this log, the most fitting first."""
    mementos: Callable[[Played[BoardT], int], Iterable[Memento]] = lambda _, __: ()
    """What goes on a player's take-home page."""
    keeping: Keeping = field(default_factory=Keeping)
    first_room: str = ""
    """The room that is in play from the start. It has id 1."""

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
