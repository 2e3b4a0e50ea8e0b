"""A button or a form is made from an entry, and read back as the same entry."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from journal.core.arguments import arguments
from journal.core.entries import HOST_OWNER
from journal.games import GAMES
from journal.notation.fields import read_fields
from journal.notation.forms import field_name, form_fields, new_entries, tap_value, unpacked
from journal.service import sessions
from tests.logs import MATCH, SHIP, last_entry, session_of
from tests.strategies import entries, plain_words, rosters, seeded

KINDS = [
    pytest.param(game, kind, id=f"{game.slug}-{kind.kind}")
    for game in GAMES.values()
    for kind in game.entries
]


def read(game, roster, posted):
    return [
        read_fields(game.kinds[fields["kind"][-1]], fields, roster, HOST_OWNER)
        for fields in new_entries(unpacked(posted))
    ]


@pytest.mark.parametrize(("game", "kind"), KINDS)
@seeded(8)
@given(data=st.data())
def test_every_kind_comes_back_whole_whatever_the_forms_own_controls_say(game, kind, data):
    roster = data.draw(rosters(game))
    entry = data.draw(entries(kind, roster, plain_words | st.just("a&b=c+%20 ü")))
    usual = entry.private_by_default(HOST_OWNER)
    to_come = {name: owner for name, owner in usual.items() if name not in entry.words()}
    expected = entry.model_copy(update={"private": to_come | entry.private})
    own = [(name, "1") for name in ("kind", "owner", *(a.name for a in arguments(kind)))]
    assert read(game, roster, [*own, *form_fields(entry)]) == [expected]
    assert read(game, roster, [("tap", tap_value(entry, entry)), *own]) == [expected] * 2


def test_a_form_supplies_what_the_button_leaves_open():
    session, solved = session_of(SHIP), last_entry(SHIP, "/solve Ana for Ben")
    posted = [("tap", tap_value(solved, without=["solver"])), (field_name("solver"), "3")]
    assert read(session.game, session.roster, posted) == [last_entry(SHIP, "/solve Cy for Ben")]


def test_a_button_names_copied_words_and_does_not_carry_them():
    fields = dict(form_fields(last_entry(MATCH, "/gift Ana to Ben: patient"), copy="k5"))
    assert fields[field_name("copy")] == "k5"
    assert "patient" not in fields.values()


@pytest.mark.parametrize("path", ["entries", "entries/1"])
def test_a_post_that_yields_no_entry_is_refused(client, stored, path):
    by = stored(SHIP, "One.")
    answer = client.post(f"/s/1/{path}", data={"kind": "narrate", "text": "Two.", "revision": 1})
    assert (answer.status_code, "nothing was saved" in answer.text) == (422, True)
    assert [entry.text for entry in sessions.view(by.db, by.actor, 1).entries()] == ["One."]
