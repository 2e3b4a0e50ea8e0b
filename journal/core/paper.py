"""What a game says about its paper pile, so that it can be entered after the evening."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from journal.core.arguments import arguments
from journal.core.entries import Entry
from journal.core.replay import Played, PlayedEntry


@dataclass(frozen=True)
class PaperPile:
    """The cards of one match, and where in the log more of them go."""

    match: int
    matches: int
    cards: list[PlayedEntry]
    opening: PlayedEntry | None
    """The entry that says what the match was about."""
    closings: list[PlayedEntry]
    """The entries after the last card in which the table says how it ended."""
    next_match: int | None
    """The id of the first entry after this match."""
    outcome: str
    has_numbers: bool
    takes_cards: bool
    """False for a match that its own bars have ended."""

    @property
    def before(self) -> int | None:
        """The entry before which a new card goes, or None for the end."""
        return self.closings[0].record.id if self.closings else self.next_match


@dataclass(frozen=True)
class PaperRules:
    """Its controls are in the game's `paper.html`."""

    opening: type[Entry]
    card: type[Entry]
    closing: type[Entry]
    pile: Callable[[Played[Any], int | None], PaperPile]
    """Of the match with this number, or else of the last."""
    sorts: dict[str, str]
    """Each sort of card, with its short name."""

    @staticmethod
    def choices(kind: type[Entry], field: str) -> list[tuple[str, str]]:
        """What a field can be, each with its label."""
        argument = next(each for each in arguments(kind) if each.name == field)
        return [(choice, choice.capitalize()) for choice in argument.choices]
