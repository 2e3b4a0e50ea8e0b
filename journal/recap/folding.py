"""Entries without words, told together in a sentence or two."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from journal.recap.phrases import joined, series
from journal.recap.story import Line, plain

_TIMES = {2: " twice", 3: " three times", 4: " four times"}


@dataclass(frozen=True, slots=True)
class Fact:
    """What is known of an entry, as a sentence in two halves and without its full stop.

    Facts that follow each other and have the same subject share a sentence.
    """

    subject: str
    rest: str | Line
    several: str = ""
    """The subject of a sentence that tells more than one, if it is another: "Clues turn up"."""
    verb: str = ""
    """Goes before the rest, and is said once for all the facts in a row that have it."""

    def __str__(self) -> str:
        return plain((self.subject,), (self.verb,), _rest(self, 1))


def sentences(facts: Iterable[Fact]) -> Line:
    runs = groupby(facts, lambda fact: fact.subject)
    return joined(*(_sentence(list(run)) for _, run in runs))


def _sentence(facts: list[Fact]) -> Line:
    subject = facts[0].several if facts[1:] and facts[0].several else facts[0].subject
    *most, last = _clauses(facts)
    links = [", "] * (len(most) - 1) + [", and "]
    earlier = (run for clause, link in zip(most, links, strict=False) for run in (*clause, link))
    return (f"{subject} ", *earlier, *last, ".")


def _clauses(facts: list[Fact]) -> Iterator[Line]:
    """A fact that comes again is told once, with how often it came."""
    for verb, run in groupby(Counter(facts).items(), lambda pair: pair[0].verb):
        rests = [_rest(fact, count) for fact, count in run]
        yield from [(f"{verb} ", *series(rests))] if verb else rests


def _rest(fact: Fact, count: int) -> Line:
    rest = (fact.rest,) if isinstance(fact.rest, str) else fact.rest
    return (*rest, _TIMES.get(count, f" {count} times")) if count > 1 else rest
