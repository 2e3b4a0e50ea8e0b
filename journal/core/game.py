"""All that the journal knows about a game."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from journal.core.board import BoardT
from journal.core.deck import DeckRules
from journal.core.entries import Entry
from journal.core.errors import NotFoundError
from journal.core.paper import PaperRules
from journal.core.replay import Played
from journal.core.ruleset import Ruleset
from journal.core.session import Session

if TYPE_CHECKING:  # not loaded by a command that only keeps the books
    from journal.core.screen import Screen, Viewer
    from journal.core.set_up import Preparation
    from journal.recap.narrate import Manuscript
    from journal.recap.reflection.steps import Prompt, TakeHomeItem
    from journal.recap.story import Figure, Runs, Subject


def _title_alone(played: Played[Any], _viewer: Viewer) -> Screen:
    from journal.core.screen import Screen

    return Screen(title=played.board.place.title)


def _names_alone() -> Preparation:
    from journal.core.set_up import Preparation

    return Preparation()


@dataclass(frozen=True, eq=False, kw_only=True)
class Game(Ruleset[BoardT]):
    """A game is a pure description. Its screens are in `templates/games/<slug>/`."""

    credit: str
    needs_players: bool = True
    keeps_numbers: bool = True
    """Whether its board has numbers to explain and to correct."""
    has_sample: bool = True
    tell: Callable[[Manuscript[BoardT]], None]
    summarise: Callable[[Played[BoardT]], Iterable[list[Runs]]] = lambda _: ()
    """Drafts of the evening in short, the fullest first. The first that is short enough serves."""
    roles: Callable[[Played[BoardT]], Mapping[int, Runs]] = lambda _: {}
    """What each player's character is, for a list of the cast."""
    figures: Mapping[str, Callable[[Played[BoardT]], Figure | None]] = field(default_factory=dict)
    """Its pictures by name. One gives None while there is nothing to draw."""
    subjects: Callable[[Session], list[Subject]] = lambda _: []
    screen: Callable[[Played[BoardT], Viewer], Screen] = _title_alone
    """Its play screen, as one device sees it."""
    replacements: Callable[[Played[BoardT]], Mapping[int, int]] = lambda _: {}
    """The id of each entry whose words replace another's, with the id of that other."""
    spelled_out: Callable[[Played[BoardT]], Mapping[int, Entry]] = lambda _: {}
    """The entries that leave a player to the order of seats, by id, with that player named."""
    prompts: Callable[[Played[BoardT]], Iterable[Prompt]] = lambda _: ()
    """What the reflection can ask about this log, the most fitting first."""
    take_home_items: Callable[[Played[BoardT], int], Iterable[TakeHomeItem]] = lambda _, __: ()
    """What goes on a player's take-home page."""
    preparation: Preparation = field(default_factory=_names_alone)
    deck: DeckRules = field(default_factory=DeckRules)
    paper: PaperRules | None = None
    """For a game that leaves a pile of cards on the table, which can be entered afterwards."""


def game_of(session: Session) -> Game[Any]:
    """The whole game whose rules a session holds."""
    if not isinstance(session.game, Game):
        raise NotFoundError(f"This version of the journal does not know “{session.game.slug}”.")
    return session.game
