"""What a table that comes back to a game is reminded of. Each game's template adds its board."""

from dataclasses import dataclass
from typing import Any

from journal.core.replay import Played
from journal.service.access import Actor
from journal.web.lines import Line, lines

MOST_LINES = 6


@dataclass(frozen=True)
class Previously:
    place: str
    lines: list[Line]
    """How the last scene or turn that has any words opened, and how it ended."""
    is_asked_for: bool
    is_open_ended: bool


def previously(played: Played[Any], reader: Actor, *, is_asked_for: bool) -> Previously | None:
    is_open_ended = played.has_begun and not played.board.finished
    if not (is_asked_for or is_open_ended):
        return None
    steps = [s for s in played.steps if s.place.number and s.entry.is_play and s.entry.asks]
    place = next((s.place for s in reversed(steps) if s.entry.text), played.board.place)
    steps = [step for step in steps if step.place == place]
    told = [line for line in lines(played, steps, reader) if line.tells and not line.is_replaced]
    shown = [line for line in told if line.words] or told
    return Previously(
        place.title, shown[:1] + shown[1:][1 - MOST_LINES :], is_asked_for, is_open_ended
    )
