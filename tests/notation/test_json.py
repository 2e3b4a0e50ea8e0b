"""The JSON session file. Anything wrong with it refuses the whole file, in one line."""

import json

import pytest

from journal.core.errors import InputError
from journal.export.session_json import read_json, write_json
from tests.logs import SHIP, session_of

WRITTEN = write_json(session_of(SHIP, "/fate Ben close Bay private Ben: Gone."))
FATE = {"kind": "fate", "text": "Gone.", "private": {"text": 2}, "player": 2, "close": 2}


def changed(**values):
    return json.dumps(json.loads(WRITTEN) | values)


def with_entry(**values):
    return changed(entries=[{"id": 7, "entry": FATE | values}])


def test_the_file_leaves_out_what_is_at_its_default():
    assert json.loads(WRITTEN) == {
        "format": "shadow-journal",
        "version": 1,
        "game": "among-shadows",
        "players": [{"id": 1, "name": "Ana"}, {"id": 2, "name": "Ben"}, {"id": 3, "name": "Cy"}],
        "rooms": [{"id": 1, "name": "Primary Airlock"}, {"id": 2, "name": "Bay"}],
        "entries": [{"id": 1, "entry": FATE}],
    }


@pytest.mark.parametrize("indent", [None, 0, "\t"])
def test_another_program_may_lay_it_out_and_order_it_differently(indent):
    again = json.dumps(json.loads(WRITTEN), indent=indent, sort_keys=True)
    assert read_json(f"\n {again}\r\n") == read_json(WRITTEN)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "damaged"),
        (WRITTEN[:-30], "damaged.*line"),
        (WRITTEN + WRITTEN, "damaged: Extra data"),
        ("[]", "not a session from Shadow Journal"),
        ('{"game": "among-shadows"}', "not a session from Shadow Journal"),
        (changed(**{f"key{n}": 0 for n in range(500)}), "not a session from Shadow Journal"),
        (changed(version=2), "from a newer Shadow Journal"),
        (changed(version=0), "damaged at version"),
        (changed(game="chess"), "There is no game “chess”."),
        (changed(date="soon"), "damaged at date"),
        (changed(notes="Words that would be lost."), "damaged at notes"),
        (changed(players=[{"id": 1, "name": n} for n in "AB"]), "an id is used twice"),
        (WRITTEN.replace('"Gone."', '"Gone.", "text": ""'), "a key is used twice"),
        (with_entry(kind="count"), "Entry 7 .* is no kind of entry"),
        (with_entry(kind=[]), "An entry needs a kind."),
        (with_entry(player=9), "Entry 7 .* a player who is not in this session"),
        (with_entry(close=9), "Entry 7 .* a room that is not in this session"),
        (with_entry(private={"player": 1}), "Only an entry's words can be private."),
        (with_entry(text="\ud800"), "half of a character"),
    ],
    ids=lambda value: value[:30],
)
def test_a_faulty_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_json(text)
