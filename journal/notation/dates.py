"""Dates, in the spellings that people use."""

import datetime
import re
from collections.abc import Mapping
from typing import Any

from journal.core.errors import InputError
from journal.core.text import fold, searchable, shorten
from journal.recap.language import ENGLISH, Language

_LONGEST = 100
_LONGEST_FILLER = 3
"""Such as “the”, “th”, “den” and “de”."""
_TIME = re.compile(
    r"(?:(?<=[0-9])t| at | )[0-9]{1,2}(?::[0-9:.]+ ?(?:[ap]m)?| ?[ap]m)"
    r" ?(?:z|utc|gmt)?(?:[+-][0-9:]+)?$"
)


def parse_date(typed: str, language: Language = ENGLISH) -> datetime.date:
    """`2026-11-14`, `14/11/2026`, `Sat 14th Nov 2026`, `November 14, 2026`, but not `3/4/2026`.

    Its words are the language's, or else English. A time of day after it is ignored.
    """
    shown = shorten(typed)
    text = _TIME.sub("", fold(typed[: 2 * _LONGEST]))
    text = re.sub(r"^([0-9]{4})([0-9]{2})([0-9]{2})$", r"\1-\2-\3", text)
    numbers, words = re.findall(r"[0-9]+", text), re.findall(r"[^\W\d_]+", searchable(text))
    months = _months(words, language)
    months = months or _months(words, ENGLISH) or months
    years = [number for number in numbers if len(number) == 4]
    is_too_long = len(typed.strip()) > _LONGEST
    if months is None or months[1:] or len(numbers) + len(months) != 3 or is_too_long:
        raise InputError(f"“{shown}” is not a date. Write it like 2026-11-14.", "date")
    if len(years) != 1:
        raise InputError(f"“{shown}” needs its year in four digits, like 2026-11-14.", "date")

    year, rest = int(years[0]), [int(number) for number in numbers if number != years[0]]
    orders = [months + rest] if months or numbers[0] == years[0] else [rest, rest[::-1]]
    dates = sorted({date for month, day in orders if (date := _date(year, month, day))})
    if len(dates) == 2:
        raise InputError(
            f"“{shown}” could be {dates[0]} or {dates[1]}. Write one of those.", "date"
        )
    if not dates:
        raise InputError(f"“{shown}” is not a day in the calendar.", "date")
    return dates[0]


def _months(words: list[str], language: Language) -> list[int] | None:
    """Return the months that these words name, or None if one is no part of a date."""
    months: list[int] = []
    for word in words:
        if named := _named(word, language.locale.months):
            months += named
        elif len(word) > _LONGEST_FILLER and not _named(word, language.locale.days):
            return None
    return months


def _named(word: str, names: Mapping[str, Any]) -> set[int]:
    """Return the numbers of the months or days whose names this word is or abbreviates."""
    return {
        number
        for context in ("format", "stand-alone")
        for width in ("wide", "abbreviated")
        for number, name in names[context][width].items()
        if len(word) >= 3 and searchable(name).startswith(word)
    }


def _date(year: int, month: int, day: int) -> datetime.date | None:
    try:
        return datetime.date(year, month, day)
    except (ValueError, OverflowError):
        return None
