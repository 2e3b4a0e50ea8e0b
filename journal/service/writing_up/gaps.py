"""What a story still lacks: words for its entries, and more of them in its thin scenes."""

import re
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from journal.core.board import Place
from journal.core.entries import Narration
from journal.core.replay import Played, PlayedEntry
from journal.recap import retellings
from journal.service.access import Actor

FEW_WORDS = 25
"""A scene or a turn with fewer is thin, even if each of its entries has some."""
_LIKE_NOTATION = re.compile(r"/[^\W\d_]+(?:[ :]|$)")


@dataclass(frozen=True)
class Thin:
    place: Place
    words: int
    wordless: int


def wordless(played: Played[Any], actor: Actor) -> list[PlayedEntry]:
    """The entries whose words this actor is asked for.

    A card that is entered twice, say to correct its effect, has its words already.
    """
    steps = [step for step in played.steps if step.entry.is_play and not step.entry.omitted]
    described = {
        (step.place.part, what)
        for step in played.steps
        if (what := step.entry.describes()) and (step.entry.text or step.record.withheld)
    }
    owing = (step for step in steps if actor.owes_words(step.record))
    return [step for step in owing if (step.place.part, step.entry.describes()) not in described]


def misread(played: Played[Any], actor: Actor) -> list[PlayedEntry]:
    """Mistyped lines of the notation, which were kept as narration and would print as such."""
    return [
        step
        for step in played.steps
        if isinstance(step.entry, Narration) and _LIKE_NOTATION.match(step.entry.text)
        if not (step.entry.omitted or step.entry.private) and actor.may_mend(step.record)
    ]


def thin(played: Played[Any], actor: Actor) -> list[Thin]:
    """The places that nobody has retold, and that lack words or have few."""
    words: dict[Place, int] = defaultdict(int)
    for step in played.steps:
        if step.entry.is_play and not step.entry.omitted:
            words[step.place] += len(step.entry.text.split())
    lacking: dict[Place, int] = defaultdict(int)
    for step in wordless(played, actor):
        lacking[step.place] += 1
    retold = retellings.printed(played)
    return [
        Thin(place, count, lacking[place])
        for place, count in words.items()
        if place not in retold and (lacking[place] or (place.number and count < FEW_WORDS))
    ]
