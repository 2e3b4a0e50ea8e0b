"""Merging two people's changes to the same words."""

import re
from typing import NamedTuple

from journal.core.text import cleaned

BOTH_KEPT = "Someone else changed these words at the same time. Both versions are kept."


class Typed(NamedTuple):
    """Words as someone left them in a box, and what the box held when it was opened."""

    text: str
    was: str = ""


class _Change(NamedTuple):
    """The one run of words that covers all of someone's changes, and what stands there now."""

    start: int
    end: int
    words: list[str]


def merge_or_join(typed: Typed, stored: str, between: str = " / ") -> tuple[str, str]:
    """Return the merged words and no message or, if the changes overlap, both and `BOTH_KEPT`."""
    if (text := merge_words(typed.was, stored, typed.text)) is not None:
        return text, ""
    return between.join(filter(None, (stored, typed.text.strip()))), BOTH_KEPT if stored else ""


def merge_words(was: str, theirs: str, mine: str) -> str | None:
    """Apply both people's changes to what there `was`. Return None if the changes overlap."""
    was, theirs, mine = map(cleaned, (was, theirs, mine))
    if theirs in (was, mine):
        return mine
    if mine == was:
        return theirs
    old = _words(was)
    first, second = sorted((_change(old, _words(theirs)), _change(old, _words(mine))))
    if first.end >= second.start:
        return None
    between, rest = old[first.end : second.start], old[second.end :]
    return "".join([*old[: first.start], *first.words, *between, *second.words, *rest])


def _words(text: str) -> list[str]:
    """With the spaces between them, so that joining them gives the text."""
    return re.findall(r"\s+|\S+", text)


def _change(old: list[str], new: list[str]) -> _Change:
    start = _alike(old, new)
    same_end = _alike(old[start:][::-1], new[start:][::-1])
    return _Change(start, len(old) - same_end, new[start : len(new) - same_end])


def _alike(one: list[str], other: list[str]) -> int:
    """For how many words the two begin alike."""
    unlike = (n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(unlike, min(len(one), len(other)))
