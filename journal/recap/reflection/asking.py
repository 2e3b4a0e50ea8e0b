"""What the games share when they word a prompt."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from journal.core.board import Moment
from journal.core.entries import Entry
from journal.core.replay import Played, PlayedEntry
from journal.recap.language import Language, language_of
from journal.recap.phrases import excerpt, mark_owed, unemphasised, unquoted
from journal.recap.reflection.steps import Prompt

LONGEST_QUOTE = 110
LEAST_WORDS = 3
_LEANING = ("and", "but", "or", "so", "w", "with", "because", "&", "+")
"""Words that open a fragment which continues something else."""
_UNSPACED = re.compile(r"[\u0e00-\u0eff\u2e80-\ua4cf]{1,2}")
"""About one word of a script that puts no spaces between its words."""
_SENTENCE_ENDS = tuple(".!?…。！？؟")

_Kind = TypeVar("_Kind", bound=Entry)


Questions = Mapping[int, Mapping[str, str]]
"""All that a game can ask, by step and then by the kind of moment.

A name such as `death/several` is another form of the kind `death`. A sheet has one of a kind.
"""


class Asker:
    """Words a game's questions about one session, in that session's language."""

    def __init__(self, questions: Questions, played: Played[Any]) -> None:
        self.language = language_of(played.session)
        self._name = played.session.roster.name
        self._forms = {
            name: (s, form) for s, forms in questions.items() for name, form in forms.items()
        }

    def __call__(
        self,
        name: str,
        /,
        *numbers: int,
        about: PlayedEntry | None = None,
        to: int | None = None,
        names: Sequence[int] = (),
        giver: int | None = None,
        words: str = "",
        **places: object,
    ) -> Prompt:
        """Fill a form. `numbers` tell it from others of its kind, and `words` are quoted.

        The places `name` and `names` hold the player `to` whom it is put, or else these `names`.
        """
        _, (step, form) = self.language, self._forms[name]
        places["name"] = places["names"] = _.listed(map(self._name, [to] if to else names))
        quote = shortened(words)
        text = _(form, giver=self._name(giver) if giver else "", words=cite(_, quote), **places)
        key = "-".join([name.partition("/")[0], *map(str, numbers)])
        return Prompt(key, step, text, about.record.id if about else None, to, quote=quote)


def shortened(text: str) -> str:
    """Cut words short for a prompt, and take off their emphasis and quotation marks."""
    words = unquoted(excerpt(unemphasised(text), LONGEST_QUOTE))
    return words + mark_owed(words)


def cite(_: Language, quote: str) -> str:
    """Put words in quotation marks, so that a sentence can follow them."""
    return _.quoted(quote) + ("" if quote.endswith(_SENTENCE_ENDS) else ".")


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
