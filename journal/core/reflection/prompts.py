"""The prompts for the ten minutes after a game, and which of them make the sheet.

They are worked out from the log each time and never stored, since they quote words that may be
erased. What is stored names a prompt by its key.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from journal.core.replay import Played, replay

STEPS = (
    *("Step out", "Feelings", "What happened", "Thanks"),
    *("To real life", "One small plan", "Keep and wish"),
)
STEP_OUT, FEELINGS, WHAT_HAPPENED, THANKS, REAL_LIFE, PLAN, KEEP = range(1, len(STEPS) + 1)
TURNING_POINTS = 3
"""How many prompts the sheet has for what happened. Any other step has one from the log."""


@dataclass(frozen=True, slots=True)
class Prompt:
    key: str
    """Its kind, then the number of a match or a player. Entry ids would not survive a log file."""
    step: int
    """Its place in STEPS, counted from 1."""
    text: str
    entry: int | None = None
    """The entry that it asks about."""
    player: int | None = None
    """Whom it asks, if not everyone."""
    choices: tuple[str, ...] = ()
    """Words from the log to choose among."""
    on_request: bool = False
    """Whether it is too raw to be on the sheet unless someone puts it there."""

    @property
    def kind(self) -> str:
        return self.key.rstrip("-0123456789")


@dataclass(frozen=True, slots=True)
class Picks:
    """How whoever leads has changed the sheet, by key."""

    added: frozenset[str] = frozenset()
    dropped: frozenset[str] = frozenset()

    def adding(self, key: str) -> "Picks":
        return Picks(self.added | {key}, self.dropped - {key})

    def dropping(self, key: str) -> "Picks":
        return Picks(self.added - {key}, self.dropped | {key})


UNCHANGED = Picks()
GENERAL = (
    Prompt("stretch", STEP_OUT, "Stretch, look around the room, and say your own name."),
    Prompt("tomorrow", STEP_OUT, "Name one ordinary thing that you will do tomorrow."),
    Prompt("now", FEELINGS, "How are you, right now? One word is enough."),
    Prompt("need", FEELINGS, "Is there anything that you need before you go home?"),
    Prompt("moment", WHAT_HAPPENED, "Which moment would you tell a friend about first?"),
    Prompt("surprise", WHAT_HAPPENED, "Was there anything that surprised you?"),
    Prompt("thanks", THANKS, "Go round the table. Thank someone for a moment that they gave you."),
    Prompt("easier", THANKS, "What did someone do that made it easier for you to join in?"),
    Prompt("stays", REAL_LIFE, "What stays with you, and what would you rather leave here?"),
    Prompt("familiar", REAL_LIFE, "Did anything feel familiar? Say only as much as you like."),
    Prompt("plan", PLAN, "If you like, make one small plan: “If …, then I will …”"),
    Prompt("kindness", PLAN, "Plan one kind thing for yourself: “If …, then I will …”"),
    Prompt("wish", KEEP, "What do you wish for next time?"),
    Prompt("printing", KEEP, "Is there anything that should stay out of the recap?"),
)
"""Fit for any game and any evening. The first of a step stands in when the log gives none."""


def shared(played: Played[Any]) -> Played[Any]:
    """The game as the whole table may see it, whoever holds the screen."""
    if not any(entry.private for entry in played.session.entries()):
        return played
    return replay(played.session.seen_by(lambda _: False))


def prompts(played: Played[Any]) -> list[Prompt]:
    """Every prompt for this log, step by step, the most fitting first. None quotes a secret."""
    found: dict[str, Prompt] = {}
    for prompt in (*played.session.game.prompts(shared(played)), *GENERAL):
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
