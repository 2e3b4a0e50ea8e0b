"""Dates, in the spellings that people use."""

import datetime
import re

from journal.core.errors import InputError
from journal.core.text import fold, shorten

# Not the calendar module's: its names follow the machine's language.
MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_FILLERS = ("st", "nd", "rd", "th", "of", "the")
_LONGEST = 100
_TIME = re.compile(
    r"(?:(?<=[0-9])t| at | )[0-9]{1,2}(?::[0-9:.]+ ?(?:[ap]m)?| ?[ap]m)"
    r" ?(?:z|utc|gmt)?(?:[+-][0-9:]+)?$"
)


def parse_date(typed: str) -> datetime.date:
    """`2026-11-14`, `14/11/2026`, `Sat 14th Nov 2026`, `November 14, 2026`, but not `3/4/2026`.

    A time of day after it is ignored.
    """
    shown = shorten(typed)
    text = _TIME.sub("", fold(typed[: 2 * _LONGEST]))
    text = re.sub(r"^([0-9]{4})([0-9]{2})([0-9]{2})$", r"\1-\2-\3", text)
    parts = [part for part in re.findall(r"[0-9]+|[^\W\d_]+", text) if not _is_filler(part)]
    numbers = [part for part in parts if part.isascii() and part.isdigit()]
    months = [n for n, name in enumerate(MONTHS, 1) for part in parts if _abbreviates(part, name)]
    years = [number for number in numbers if len(number) == 4]
    has_three_parts = len(parts) == len(numbers) + len(months) == 3
    if not has_three_parts or len(months) > 1 or len(typed.strip()) > _LONGEST:
        raise InputError(f"“{shown}” is not a date. Write it like 2026-11-14.", "date")
    if len(years) != 1:
        raise InputError(f"“{shown}” needs its year in four digits, like 2026-11-14.", "date")

    year, rest = int(years[0]), [int(number) for number in numbers if number != years[0]]
    orders = [months + rest] if months or parts[0] == years[0] else [rest, rest[::-1]]
    dates = sorted({date for month, day in orders if (date := _date(year, month, day))})
    if len(dates) == 2:
        raise InputError(
            f"“{shown}” could be {dates[0]} or {dates[1]}. Write one of those.", "date"
        )
    if not dates:
        raise InputError(f"“{shown}” is not a day in the calendar.", "date")
    return dates[0]


def _abbreviates(part: str, name: str) -> bool:
    return len(part) >= 3 and name.startswith(part)


def _is_filler(part: str) -> bool:
    return part in _FILLERS or any(_abbreviates(part, day) for day in _WEEKDAYS)


def _date(year: int, month: int, day: int) -> datetime.date | None:
    try:
        return datetime.date(year, month, day)
    except (ValueError, OverflowError):
        return None
