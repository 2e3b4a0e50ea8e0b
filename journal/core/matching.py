"""Telling whether a text holds some words, whatever their case, accents and punctuation."""

import re
from collections.abc import Iterable, Iterator

from journal.core.text import fold, searchable

RUN = 4
"""How many words in a row two texts must share to match."""
MOST = 0.75

# Emoji, and scripts that are written without spaces: each sign counts as a word.
_SIGNS = "\u2600-\u27bf\u3040-\u30ff\u3400-\u9fff\U0001f000-\U0001faff"
_WORD = re.compile(rf"[{_SIGNS}]|[^\W_{_SIGNS}]+")
_FEW = 24

Run = tuple[str, ...]


class Words:
    """Some texts, to be looked for in others. Each is the whole of one field."""

    def __init__(self, texts: Iterable[str]) -> None:
        wholes = {_split(text) for text in texts if text.strip()}
        self._runs = {run for whole in wholes for run in _runs(whole, min(RUN, len(whole)))}
        self._lengths = {len(run) for run in self._runs}
        self._anchors = {max(run, key=len) for run in self._runs}

    def make_up(self, text: str) -> bool:
        """Whether the text is these words, but for a small change: three in four of its own."""
        words = _split(text)
        covered = {
            place
            for length in self._lengths
            for start, run in enumerate(_runs(words, length))
            if run in self._runs
            for place in range(start, start + length)
        }
        return len(covered) >= MOST * len(words)

    def are_in(self, text: str) -> bool:
        """Whether the text holds one of these whole, or a run of four of its words."""
        if len(self._anchors) <= _FEW:  # a quick way out for nearly every text of a journal
            plain = searchable(text)
            if not any(anchor in plain for anchor in self._anchors):
                return False
        words = _split(text)
        return any(not self._runs.isdisjoint(_runs(words, length)) for length in self._lengths)


def _split(text: str) -> Run:
    """A text of punctuation alone is one word."""
    return tuple(_WORD.findall(searchable(text))) or (fold(text),)


def _runs(words: Run, length: int) -> Iterator[Run]:
    return (words[start : start + length] for start in range(len(words) - length + 1))
