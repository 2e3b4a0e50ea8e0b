"""What the games share when they word a prompt."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from journal.core.entries import Entry
from journal.core.phrases import excerpt
from journal.core.replay import Moment, Step

LONGEST_QUOTE = 110

_Kind = TypeVar("_Kind", bound=Entry)


def cite(text: str) -> str:
    """Someone's words, cut short and in quotation marks. A sentence can follow them."""
    words = excerpt(text, LONGEST_QUOTE)
    if words[:1] in '"“' and words[-1:] in '"”':
        words = words[1:-1]
    return f"“{words}”" if words.endswith(tuple(".!?…。！？؟\"”’'")) else f"“{words}”."


def may_ask_about(step: Step) -> bool:
    """Nobody is led back to an entry whose words were erased or kept private."""
    return bool(step.entry.text) or not (step.record.erased or "text" in step.record.withheld)


def told(steps: Iterable[Step], kind: type[_Kind]) -> Iterator[tuple[Step, _Kind]]:
    """The entries of a kind that have words to quote."""
    for step in steps:
        if isinstance(step.entry, kind) and step.entry.text.strip():
            yield step, step.entry


def moments(steps: Iterable[Step], kind: str) -> Iterator[tuple[Step, Moment]]:
    for step in filter(may_ask_about, steps):
        yield from ((step, moment) for moment in step.moments if moment.kind == kind)
