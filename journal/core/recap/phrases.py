"""The journal's own few words between the players'."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from string import Formatter
from typing import TypeVar

from journal.core.recap.story import Line, Words

_T = TypeVar("_T")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_QUOTATION_MARKS = tuple('"“”„«»「')
_ENDS_A_SENTENCE = re.compile(r"[.!?…:;。！？؟][\W_]*\Z")


class Phrasebook:
    """Several forms for each thing to be said, taken in turn, so that none follows itself."""

    def __init__(self, forms: Mapping[str, Sequence[str]]) -> None:
        self._forms = forms
        self._used: Counter[str] = Counter()

    def say(self, key: str, **values: str | Line) -> Line:
        forms = self._forms[key]
        form = forms[self._used[key] % len(forms)]
        self._used[key] += 1
        line: list[str | Words] = []
        for literal, name, _, _ in Formatter().parse(form):
            value = values[name] if name else ()
            line += [literal, *((value,) if isinstance(value, str) else value)]
        return tuple(filter(None, line))


def typed(text: str, *, cited: bool = False) -> Line:
    """A player's words as a line, which is empty if there are none."""
    return (Words(text.strip(), cited),) if text.strip() else ()


def quoted(text: str) -> Line:
    """In quotation marks, unless the player typed their own."""
    text = text.strip()
    return typed(f"“{text}”" if text and not text.startswith(_QUOTATION_MARKS) else text)


def stopped(text: str) -> Line:
    """With a full stop if it has none, so that another sentence can follow."""
    line = typed(text)
    return (*line, ".") if line and not _ENDS_A_SENTENCE.search(text[-20:]) else line


def joined(*lines: Line) -> Line:
    """One after the other, with a space between those that are not empty."""
    return tuple(run for line in lines if line for run in (" ", *line))[1:]


def excerpt(text: str, length: int) -> str:
    """The text on one line, cut between two words if it is longer than `length`."""
    line = " ".join(text.split())
    if len(line) <= length:
        return line
    return (line[:length].rpartition(" ")[0] or line[:length]).rstrip(",;:") + " …"


def ordinal(number: int) -> str:
    if number <= len(_ORDINALS):
        return _ORDINALS[number - 1]
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10)
    return f"{number}{ending or 'th'}"


def spread(items: Sequence[_T], most: int) -> list[_T]:
    """At most this many of the items, evenly spaced from the first to the last."""
    if len(items) <= most:
        return list(items)
    return [items[n * (len(items) - 1) // max(1, most - 1)] for n in range(most)]
