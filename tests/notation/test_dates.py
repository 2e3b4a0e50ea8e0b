import datetime

import pytest

from journal.core.errors import InputError
from journal.notation.dates import parse_date


@pytest.mark.parametrize(
    "typed",
    [
        *("2026-11-14", "2026/11/14", "20261114", "2026–11–14", "２０２６-１１-１４"),
        *("2026-11-14T19:30:00", "2026-11-14 19:30:00.5+01:00", "Nov 14, 2026 at 7:30 PM"),
        *("14/11/2026", "11/14/2026", "14.11.2026", "14. 11. 2026", "14-Nov-2026"),
        *("14 November 2026", "November 14, 2026", "Sat 14th Nov. 2026", "2026 NOV 14"),
        "Saturday the 14th of November, 2026",
    ],
)
def test_the_usual_spellings(typed):
    assert parse_date(typed) == datetime.date(2026, 11, 14)


def test_two_readings_that_agree_are_not_ambiguous():
    assert parse_date("4/4/2026") == datetime.date(2026, 4, 4)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("03/04/2026", "could be 2026-03-04 or 2026-04-03"),
        ("14/11/26", "needs its year in four digits"),
        ("2026-02-30", "not a day in the calendar"),
        ("", "not a date"),
        ("last Tuesday", "not a date"),
        ("November 2026", "not a date"),
        ("2026-11-14" + " " * 200 + "at Ana’s", "not a date"),
        pytest.param("2026-11-" + "1" * 5000, "not a date", id="thousands of digits"),
    ],
)
def test_a_date_is_never_guessed(typed, cause):
    with pytest.raises(InputError, match=cause):
        parse_date(typed)
