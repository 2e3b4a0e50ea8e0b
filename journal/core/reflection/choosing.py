"""Which prompts a log gives, and which of them make the sheet that is printed or read aloud."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from journal.core.game import game_of
from journal.core.reflection.steps import (
    GENERAL,
    STEPS,
    THANKS,
    UNCHANGED,
    WHAT_HAPPENED,
    Picks,
    Prompt,
)
from journal.core.replay import Played, replay

TURNING_POINTS = 3
"""How many prompts the sheet has for what happened. Any other step has one from the log."""


def shared(played: Played[Any]) -> Played[Any]:
    """The game as the whole table may see it, whoever holds the screen."""
    if not any(entry.private for entry in played.session.entries()):
        return played
    return replay(played.session.seen_by(lambda _: False))


def prompts(played: Played[Any]) -> list[Prompt]:
    """Every prompt for this log, step by step, the most fitting first. None quotes a secret."""
    found: dict[str, Prompt] = {}
    for prompt in (*game_of(played.session).prompts(shared(played)), *GENERAL):
        found.setdefault(prompt.key, prompt)
    return sorted(found.values(), key=lambda prompt: prompt.step)


def sheet(played: Played[Any], picks: Picks = UNCHANGED) -> list[Prompt]:
    """The prompts to print or read aloud: step by step, and within a step as things happened."""
    offered = prompts(played)
    wanted = ({prompt.key for prompt in _usual(offered)} | picks.added) - picks.dropped
    position = {step.record.id: index for index, step in enumerate(played.log)}
    return sorted(
        (prompt for prompt in offered if prompt.key in wanted),
        key=lambda prompt: (prompt.step, position.get(prompt.entry or 0, len(position))),
    )


def swapped(played: Played[Any], picks: Picks, key: str) -> Picks:
    """Another prompt of the same step in this one's place. Swapping again and again goes round."""
    offered, shown = prompts(played), sheet(played, picks)
    for index, old in enumerate(offered):
        if old.key == key and old in shown:
            others = (p for p in offered[index:] + offered[:index] if p.step == old.step)
            new = next((p for p in others if p not in shown and not p.on_request), None)
            return picks.dropping(key).adding(new.key) if new else picks.dropping(key)
    return picks


def _usual(offered: list[Prompt]) -> Iterator[Prompt]:
    """A general prompt fills a step that the log leaves empty. Thanks always go round the table."""
    taken: list[Prompt] = []
    for step in range(1, len(STEPS) + 1):
        room = TURNING_POINTS if step == WHAT_HAPPENED else 1
        own = [p for p in offered if p.step == step and not p.on_request and p not in GENERAL]
        before = len(taken)
        while len(taken) < before + room and (prompt := _best(own, taken)):
            taken.append(prompt)
            yield prompt
        if len(taken) == before or step == THANKS:
            yield next(prompt for prompt in GENERAL if prompt.step == step)


def _best(candidates: list[Prompt], taken: list[Prompt]) -> Prompt | None:
    """About another entry and another kind of moment, and to whoever has been asked least."""
    kinds, entries = {p.kind for p in taken}, {p.entry for p in taken if p.entry}
    asked = Counter(p.player for p in taken if p.player)
    fresh = [p for p in candidates if p.kind not in kinds and p.entry not in entries]
    alike = (p for p in fresh if p.kind == fresh[0].kind)
    return min(alike, key=lambda prompt: asked[prompt.player or 0], default=None)
