"""What the games share when they word a prompt."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

from journal.core.board import Moment
from journal.core.entries import Entry
from journal.core.replay import PlayedEntry
from journal.recap.phrases import excerpt
from journal.recap.reflection.steps import Prompt

LONGEST_QUOTE = 110
LEAST_WORDS = 3
_LEANING = ("and", "but", "or", "so", "w", "with", "because", "&", "+")
"""Words that open a fragment which continues something else."""
_UNSPACED = re.compile(r"[\u0e00-\u0eff\u2e80-\ua4cf]{1,2}")
"""About one word of a script that puts no spaces between its words."""
_SENTENCE_ENDS = tuple(".!?…。！？؟")
_QUOTED = re.compile(r'["“]([^"“”]+)["”]')

_Kind = TypeVar("_Kind", bound=Entry)


class Questions:
    """All that a game can ask, by step and then by the kind of moment.

    A name such as `death/several` is another form of the kind `death`. A sheet has one of a kind.
    """

    def __init__(self, by_step: Mapping[int, Mapping[str, str]]) -> None:
        self.forms = {name: form for forms in by_step.values() for name, form in forms.items()}
        self._steps = {name: step for step, forms in by_step.items() for name in forms}

    def ask(
        self,
        name: str,
        /,
        *numbers: int,
        about: PlayedEntry | None = None,
        to: int | None = None,
        **blanks: object,
    ) -> Prompt:
        """The form with its blanks filled. `numbers` tell it from others of its kind."""
        key = "-".join([name.partition("/")[0], *map(str, numbers)])
        text = self.forms[name].format_map(blanks)
        return Prompt(key, self._steps[name], text, about.record.id if about else None, to)


def cite(text: str) -> str:
    """Someone's words, cut short and in quotation marks. A sentence can follow them."""
    words = excerpt(text, LONGEST_QUOTE)
    if quoted := _QUOTED.fullmatch(words):
        words = quoted[1]
    return f"“{words}”" if words.endswith(_SENTENCE_ENDS) else f"“{words}”."


def stands_alone(text: str) -> bool:
    """Whether words make sense away from their place: a few of them, or a sentence of two."""
    words = _UNSPACED.sub(r" \g<0> ", text[: 2 * LONGEST_QUOTE]).split()
    if len(words) < LEAST_WORDS - 1 or words[0] in _LEANING:
        return False
    is_sentence = words[0][0].isupper() or words[-1].endswith(_SENTENCE_ENDS)
    return is_sentence or len(words) >= LEAST_WORDS


def may_ask_about(step: PlayedEntry) -> bool:
    """Nobody is led back to an entry whose words were erased or kept private."""
    return bool(step.entry.text) or not (step.record.erased or "text" in step.record.withheld)


def told(steps: Iterable[PlayedEntry], kind: type[_Kind]) -> Iterator[tuple[PlayedEntry, _Kind]]:
    """The entries of a kind that have words."""
    for step in steps:
        if isinstance(step.entry, kind) and step.entry.text.strip():
            yield step, step.entry


def quotable(
    steps: Iterable[PlayedEntry], kind: type[_Kind]
) -> Iterator[tuple[PlayedEntry, _Kind]]:
    """The entries of a kind whose words a prompt can quote."""
    return ((step, entry) for step, entry in told(steps, kind) if stands_alone(entry.text))


def moments(steps: Iterable[PlayedEntry], kind: str) -> Iterator[tuple[PlayedEntry, Moment]]:
    for step in filter(may_ask_about, steps):
        yield from ((step, moment) for moment in step.moments if moment.kind == kind)
