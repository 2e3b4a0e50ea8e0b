"""The journal's own few words between the players'."""

import re
from collections.abc import Sequence
from typing import TypeVar

from journal.core.replay import PlayedEntry
from journal.recap.story import Form, Line, Source, Words

_T = TypeVar("_T")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_QUOTATION_MARKS = tuple('"“”„«»「')
_BETWEEN_SENTENCES = re.compile(r"(?<=\w{4}[.!?])\s+")
_LONGEST_FRAGMENT = 4
_ENDS_A_SENTENCE = re.compile(r"[.!?…:;。！？؟][\W_]*\Z")


def words(
    step: PlayedEntry,
    field: str = "text",
    form: Form = "sentence",
    *,
    cited: bool = False,
    most: int | None = None,
    sentences: int | None = None,
) -> Line:
    """An entry's words as a line, which is empty if there are none.

    A speech is in quotation marks. Words of more than `most` letters, or more than so many
    `sentences`, are cut short.
    """
    text = getattr(step.entry, field).strip()
    text = " ".join(_BETWEEN_SENTENCES.split(text)[:sentences]) if sentences else text
    text = excerpt(text, most) if most else text
    text = _in_quotation_marks(text) if form == "speech" else text
    return (Words(text, cited, Source(step.record.id, field), form),) if text else ()


def speech(who: str | Line, step: PlayedEntry) -> Line:
    """`Pell: “Go.”`, and without a speaker only the words."""
    said, speaker = words(step, form="speech"), (who,) if isinstance(who, str) else who
    return (*speaker, ": ", *said) if who and said else said


def continued(lead: str, step: PlayedEntry, most: int | None = None) -> Line:
    """The journal's sentence, and then an entry's words. A fragment becomes the sentence's end."""
    if is_fragment(step.entry.text):
        return (f"{lead} — ", *words(step, form="clause"))
    return joined((f"{lead}.",), words(step, most=most))


def is_fragment(text: str) -> bool:
    """Whether these are a few words that cannot stand as a sentence: "coolant"."""
    return 0 < len(text.split()) <= _LONGEST_FRAGMENT and not _ENDS_A_SENTENCE.search(text)


def typed(text: str, *, cited: bool = False) -> Line:
    """A player's words that are not those of one entry. The line is empty if there are none."""
    return (Words(text.strip(), cited),) if text.strip() else ()


def stopped(text: str) -> Line:
    """With a full stop if it has none, so that another sentence can follow."""
    line = (Words(text.strip(), form="title"),) if text.strip() else ()
    return (*line, ".") if line and not _ENDS_A_SENTENCE.search(text[-20:]) else line


def series(lines: Sequence[Line]) -> Line:
    """`a, b and c`."""
    links = [*[", "] * (len(lines) - 2), " and "][: len(lines) - 1]
    pairs = zip(["", *links], lines, strict=False)
    return tuple(run for link, line in pairs for run in (link, *line) if run)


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


def _in_quotation_marks(text: str) -> str:
    return f"“{text}”" if text and not text.startswith(_QUOTATION_MARKS) else text
