"""Which words stand, once the table has asked for some to be told another way."""

from dataclasses import replace

from journal.core.entries import Reflection
from journal.core.replay import PlayedEntry
from journal.games.among_shadows import entries

NOT_TOLD = (entries.Card, entries.Bond, Reflection)
"""These have places of their own in a recap, outside the scenes."""


def revised(steps: list[PlayedEntry]) -> tuple[list[PlayedEntry], dict[int, str]]:
    """The steps with each replacement in place, and by each revision's id the words it ousted."""
    standing = list(steps)
    ousted = {}
    last_told = None
    for index, step in enumerate(steps):
        entry = step.entry
        has_words = bool(entry.text or "text" in step.record.withheld)
        is_told = entry.asks and entry.is_play and not isinstance(entry, NOT_TOLD)
        replaces = isinstance(entry, entries.Revision) and entry.replaces and not entry.refused
        if replaces and has_words and last_told is not None:
            ousted[step.record.id] = standing[last_told].entry.text
            standing[last_told] = _with_words(standing[last_told], entry.text)
            standing[index] = _with_words(step, "")
        elif is_told and (has_words or not isinstance(entry, entries.Phrase)):
            last_told = index
    return standing, ousted


def _with_words(step: PlayedEntry, text: str) -> PlayedEntry:
    entry = step.entry.model_copy(update={"text": text})
    return replace(step, record=replace(step.record, entry=entry))
