"""The evening in short: the table's own words, or else a draft that is made afresh from the log."""

from collections.abc import Iterable
from typing import Any

from journal.core.game import game_of
from journal.core.replay import Played
from journal.recap.phrases import words
from journal.recap.retellings import written_summary
from journal.recap.story import Line, Passage, plain

MOST_WORDS = 120


def summary(played: Played[Any]) -> Passage | None:
    """None if nothing is written, and there is nothing to draft from."""
    if step := written_summary(played):
        return Passage("summary", [words(step)], entries=(step.record.id,))
    lines = fitted(game_of(played.session).summarise(played))
    return Passage("summary", lines) if lines else None


def fitted(drafts: Iterable[list[Line]]) -> list[Line]:
    """The first of the drafts that has at most MOST_WORDS words, without its empty lines."""
    short = (draft for draft in drafts if len(plain(*draft).split()) <= MOST_WORDS)
    return [line for line in next(short, []) if line]
