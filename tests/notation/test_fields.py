"""Entries from the fields of a form."""

import pytest

from journal.core.entries import HOST_OWNER
from journal.core.errors import InputError
from journal.notation.fields import read_fields
from tests.logs import MATCH, SHIP, last_entry, session_of


def posted(set_up, kind, fields, before=None):
    session = session_of(set_up)
    fields = {name: value if isinstance(value, list) else [value] for name, value in fields.items()}
    before = before and last_entry(set_up, before)
    return read_fields(session.game.kinds[kind], fields, session.roster, HOST_OWNER, before)


@pytest.mark.parametrize(
    ("set_up", "fields", "line"),
    [
        (SHIP, {"giver": "3", "owners": ["", "1", "2"]}, "/clue Cy for Ana, Ben"),
        (SHIP, {"framer": "", "room": "1", "room-name": " Bay "}, "/scene in Bay"),
        (SHIP, {"player": "2", "player-name": "Bay"}, "/dream Ben"),
        (SHIP, {"text": " One\r\nTwo "}, r'/narrate text "One\nTwo"'),
        (SHIP, {"invoker": "1", "narrator": "2", "offer": ["", "on"]}, "/harder Ana to Ben offer"),
        (SHIP, {"invoker": "1", "narrator": "2", "offer": "0"}, "/harder Ana to Ben"),
        (SHIP, {"text": "Hush.", "private-to": "2"}, "/narrate private Ben: Hush."),
        (MATCH, {"author": "2"}, "/reflect Ben"),
        (MATCH, {"author": "2", "text-owner": "shared"}, "/reflect Ben shared"),
        (
            MATCH,
            {"giver": "1", "target": "shadow", "effects": ["−1 Pain", "", "-2 significance"]},
            "/support Ana to shadow -1 pain -2 significance",
        ),
    ],
)
def test_a_form_gives_the_same_entry_as_a_line(set_up, fields, line):
    expected = last_entry(set_up, line)
    assert posted(set_up, expected.kind, fields) == expected


@pytest.mark.parametrize(
    ("before", "fields", "after"),
    [
        (
            "/gift Ana to Ben new private Ben",
            {"text": "Calm"},
            "/gift Ana to Ben new private Ben: Calm",
        ),
        ("/gift Ana to Ben new: Calm", {"new": "", "text": ""}, "/gift Ana to Ben"),
        ("/field 3: Dusk", {"number": "4", "private-to": "shared"}, "/field 4 private: Dusk"),
        ("/field 4: Dusk", {"number": "3"}, "/field 3 private Ana: Dusk"),
        ("/field 4: Dusk", {"private-to": "shared"}, "/field 4 shared: Dusk"),
    ],
)
def test_an_edit_changes_only_what_it_names_and_errs_towards_privacy(before, fields, after):
    expected = last_entry(MATCH, after)
    assert posted(MATCH, expected.kind, fields, before) == expected


@pytest.mark.parametrize(
    ("kind", "fields", "at_fault", "cause"),
    [
        ("gift", {"giver": "1"}, "receiver", "“To whom” is missing."),
        ("field", {"number": "five"}, "number", "not a whole number"),
        ("field", {"number": "5"}, "number", "from 1 to 4"),
        ("field", {"number": "1", "effects": "fear"}, "effects", "starts with a signed number"),
        ("field", {"number": "1", "effects": "+1 fear: boo"}, "effects", "is not an effect"),
        ("shadow", {"emotion": "joy"}, "emotion", "must be one of fear"),
        ("gift", {"giver": "1", "receiver": "9"}, "", "not in this session"),
        ("narrate", {"private-to": "-2"}, "", "not in this session"),
    ],
)
def test_a_faulty_form_names_its_field(kind, fields, at_fault, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        posted(MATCH, kind, fields)
    assert refusal.value.field == at_fault
