"""The prompts of one step as a device shows them, each with the box for its answer."""

from dataclasses import dataclass
from typing import Any

from journal.core.entries import Reflection
from journal.core.replay import Played
from journal.recap.reflection.steps import PLAN, Prompt
from journal.service.access import Actor


@dataclass(frozen=True)
class Box:
    prompt: Prompt
    is_open: bool
    """Whether this device may write the answer. A player's phone answers no other's prompt."""
    author: int | None
    """Whose answer it is, or most likely is. None is the group."""
    is_chosen: bool
    """Whether whoever writes can name another author."""


def boxes(played: Played[Any], actor: Actor, asked: list[Prompt], way: str) -> list[Box]:
    """A box belongs to the player whom its prompt addresses. Any other goes round the table."""
    if not actor.keeps_the_books:
        return [Box(p, p.player in (None, actor.player), actor.player, False) for p in asked]
    session = played.session
    answered = {(e.prompt, e.author) for e in session.entries() if isinstance(e, Reflection)}

    def next_to_write(prompt: Prompt) -> int | None:
        waiting = (p for p in session.roster.players if (prompt.key, p) not in answered)
        return next(waiting, None) if way == "each" or prompt.step == PLAN else None

    return [Box(p, True, p.player or next_to_write(p), not p.player) for p in asked]
