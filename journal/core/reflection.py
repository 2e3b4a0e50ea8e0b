"""The prompts for the ten minutes after a game."""

from dataclasses import dataclass
from typing import Any

from journal.core.replay import Played

STEPS = (
    *("Step out", "Feelings", "What happened", "Thanks"),
    *("To real life", "One small plan", "Keep and wish"),
)


@dataclass(frozen=True, slots=True)
class Prompt:
    key: str
    step: int
    """Its place in STEPS, counted from 1."""
    text: str


def sheet(played: Played[Any]) -> list[Prompt]:
    """The prompts to print or read aloud, in the order of the steps."""
    return [
        Prompt("out", 1, "Stand up, stretch, and say your own name. The game is over."),
        Prompt("now", 2, "How are you, right now?"),
        Prompt("moment", 3, "Which moment would you tell a friend about first?"),
        Prompt("thanks", 4, "Name a moment that someone else at the table gave you."),
        Prompt("stays", 5, "What stays with you?"),
        Prompt("wish", 7, "What do you wish for next time?"),
    ]
