"""Cutting and quoting the players' words, as plain text."""

import re
from collections.abc import Sequence
from typing import TypeVar

GAP = "[…]"
"""Stands where words are withheld."""
EMPHASIS = r"(?<![\w*\\])({0})([^\s*_](?:[^*_\n]*[^\s*_\\])?)\1(?![\w*])"
"""Stricter than Markdown's own, so that 2*3*4, snake_case and f**k stay as they were typed."""
EMPHASIS_MARKS = {"strong": r"\*\*", "em": r"[*_]"}

_T = TypeVar("_T")
_ENDS_A_SENTENCE = re.compile(r"[.!?…:;。！？؟][\W_]*\Z")
_QUOTED = re.compile(r'["“”„«»]([^"“”„«»]+)["“”«»](\.?)')
_BETWEEN_SENTENCES = re.compile(r"(?<=\w{4}[.!?])\s+")


def ends_a_sentence(text: str) -> bool:
    return bool(_ENDS_A_SENTENCE.search(text[-20:]))


def mark_owed(text: str) -> str:
    """Return the mark that closes an open ¿ or ¡, if there is one."""
    opened = re.search(r"¿[^?]*\Z|¡[^!]*\Z", text)
    return {"¿": "?", "¡": "!"}[opened[0][0]] if opened else ""


def first_sentences(text: str, count: int) -> str:
    return " ".join(_BETWEEN_SENTENCES.split(text)[:count])


def excerpt(text: str, length: int) -> str:
    """Put text on one line, cut between two words if it is longer than `length`."""
    line = " ".join(text.split())
    if len(line) <= length:
        return line
    return (line[:length].rpartition(" ")[0] or line[:length]).rstrip(",;:") + " …"


def unemphasised(text: str) -> str:
    """Put text on one line, without the marks of emphasis."""
    for marks in EMPHASIS_MARKS.values():
        text = re.sub(EMPHASIS.format(marks), r"\2", text)
    return " ".join(text.split())


def unquoted(text: str) -> str:
    """Take off the quotation marks, of any language, that stand around all of a text."""
    found = _QUOTED.fullmatch(text)
    return found[1] + found[2] if found else text


def spread(items: Sequence[_T], most: int) -> list[_T]:
    """Take at most this many items, evenly spaced from the first to the last."""
    if len(items) <= most:
        return list(items)
    return [items[n * (len(items) - 1) // max(1, most - 1)] for n in range(most)]
