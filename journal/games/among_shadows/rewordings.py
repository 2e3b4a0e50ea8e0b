"""Which words stand, once the table has asked for some to be told another way."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from journal.core.entries import Entry, Reflection
from journal.core.replay import PlayedEntry
from journal.games.among_shadows import entries

NOT_TOLD = (entries.Card, entries.Bond, Reflection)
"""These have places of their own in a recap, outside the scenes."""


def tellers(step: PlayedEntry) -> tuple[int, ...]:
    """Whose words an entry's are, as far as the journal knows."""
    entry = step.entry
    if isinstance(entry, entries.Phrase):
        return (entry.narrator,)
    if isinstance(entry, entries.Challenge):
        return entry.actor, entry.invoker
    teller = getattr(entry, entry.doer) if entry.doer else step.record.writer
    return (teller,) if teller else ()


def told_in_scene(steps: Sequence[PlayedEntry]) -> Iterator[PlayedEntry]:
    """What was told in the last scene of these steps, the latest first."""
    for step in reversed(steps):
        entry = step.entry
        is_told = entry.asks and entry.is_play and not isinstance(entry, NOT_TOLD)
        adds_words = _has_words(step) and not _replaces(entry)
        if is_told and (adds_words or not isinstance(entry, entries.Phrase)):
            yield step
        if isinstance(entry, entries.Scene):
            return


def last_told_by(narrator: int, steps: Sequence[PlayedEntry]) -> PlayedEntry | None:
    """The entry whose words a narrator would replace: their own latest in the scene.

    Words that name no teller, and a dream, which anyone may tell, are taken for the narrator's
    only if nothing was told after them.
    """
    for later, step in enumerate(told_in_scene(steps)):
        known = tellers(step)
        is_anyones = not known or isinstance(step.entry, entries.Dream)
        if narrator in known or (is_anyones and not later):
            return step
    return None


def replacements(steps: Sequence[PlayedEntry]) -> dict[int, int]:
    """The id of each revision that replaces words, with the id of the entry that had them."""
    return {
        step.record.id: old.record.id
        for index, step in enumerate(steps)
        if isinstance(entry := step.entry, entries.Revision)
        and _replaces(entry)
        and _has_words(step)
        and (old := last_told_by(entry.narrator, steps[:index]))
    }


def revised(steps: list[PlayedEntry]) -> tuple[list[PlayedEntry], dict[int, str]]:
    """The steps with each replacement in place, and by each revision's id the words it ousted."""
    standing = {step.record.id: step for step in steps}
    ousted = {}
    for new, old in replacements(steps).items():
        ousted[new] = standing[old].entry.text
        standing[old] = _with_words(standing[old], standing[new].entry.text)
        standing[new] = _with_words(standing[new], "")
    return list(standing.values()), ousted


def _replaces(entry: Entry) -> bool:
    return isinstance(entry, entries.Revision) and entry.replaces and not entry.refused


def _has_words(step: PlayedEntry) -> bool:
    return bool(step.entry.text or "text" in step.record.withheld)


def _with_words(step: PlayedEntry, text: str) -> PlayedEntry:
    entry = step.entry.model_copy(update={"text": text})
    return replace(step, record=replace(step.record, entry=entry))
