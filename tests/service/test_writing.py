"""Adding and mending entries, and undoing that."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import event

from journal.core import limits
from journal.core.errors import ConflictError, InputError, LimitError, NotFoundError
from journal.service import (
    mending,
    recording,
    remembered,
    seating,
    sessions,
    set_up,
    undoing,
    writing_up,
)
from journal.service.access import COMMAND_LINE, HOST
from tests.logs import MATCH, SHIP
from tests.strategies import seeded


def load(by):
    return sessions.view(by.db, by.actor, by.number, history=True)


def texts(by):
    return [entry.text for entry in load(by).entries()]


def reverse(by, *, redo=False):
    choices = undoing.choices(by.db, by.actor, by.number)
    return undoing.reverse(by, (choices.redo if redo else choices.undo).id, redo=redo)


def test_a_write_with_a_known_key_changes_nothing(stored):
    by = replace(stored(SHIP), key="once")
    assert [recording.add_line(by, "Hello.").entry_id for _ in range(3)] == [1, 1, 1]
    assert (texts(by), load(by).version) == (["Hello."], 1)


def test_the_entries_of_one_form_are_saved_together_or_not_at_all(stored):
    by = stored(SHIP)
    room = {"kind": ["room"], "room-name": ["Galley"], "origin": ["1"]}
    with pytest.raises(InputError, match="not in this session"):
        recording.add(by, [room, {"kind": ["scene"], "framer": ["9"]}])
    assert (load(by).records, list(load(by).roster.rooms)) == ([], [1])

    recording.add(by, [room, {"kind": ["scene"], "room-name": ["galley"]}])
    assert [entry.room for entry in load(by).entries()] == [2, 2]
    reverse(by)
    assert texts(by) == []


def test_an_id_stays_with_its_entry_wherever_that_goes(stored):
    by = stored(SHIP, "one", "two", "three")
    recording.add(by, [{"kind": ["narrate"], "text": ["first"]}], before=1)
    writing_up.move_after(by, 3, 1)
    writing_up.move_after(by, 1, 2)
    assert [(r.id, r.entry.text) for r in load(by).records] == [
        (4, "first"), (3, "three"), (2, "two"), (1, "one"),
    ]  # fmt: skip


def test_a_mend_says_which_numbers_it_changed(stored):
    by = stored(SHIP, "/clue Ben for Ana", "/clue Cy for Ana")
    assert mending.void(by, 1).moved == {"2.tokens": 2, "3.tokens": 1}
    assert mending.edit(by, 2, 1, {"text": ["Only words."]}).moved == {}


def test_undo_is_each_devices_own(stored):
    browser = stored(SHIP)
    recording.add_line(browser, "from the browser")
    recording.add_line(replace(browser, actor=COMMAND_LINE), "from a script")
    reverse(browser)
    assert texts(browser) == ["from a script"]


def test_undo_does_only_what_its_button_named(stored):
    by = stored(SHIP)
    recording.add_line(by, "/creature")
    named = undoing.choices(by.db, HOST, 1).undo
    assert named.label == "Trace of the Creature"
    recording.add_line(by, "later")
    with pytest.raises(ConflictError):
        undoing.reverse(by, named.id)


def test_undo_never_overwrites_another_devices_edit(stored):
    by = stored(SHIP, "first")
    mending.edit(by, 1, 1, {"text": ["mine"]})
    mending.edit(replace(by, actor=COMMAND_LINE), 1, 2, {"text": ["theirs"]})
    assert "someone has edited" in reverse(by).message
    assert (texts(by), undoing.choices(by.db, HOST, 1).undo) == (["theirs"], None)


def test_a_new_write_ends_what_could_be_redone(stored):
    by = stored(SHIP)
    recording.add_line(by, "one")
    reverse(by)
    recording.add_line(by, "two")
    assert undoing.choices(by.db, HOST, 1).redo is None


ENTRY = st.integers(1, 4)


@pytest.mark.slow
def test_any_mends_can_be_undone_and_redone_one_by_one(stored):
    @seeded(25)
    @given(st.lists(st.tuples(st.sampled_from("aevm"), ENTRY, ENTRY), max_size=8))
    def check(mends):
        by = stored(SHIP, "a", "b", "c", "d")
        states = [texts(by)]
        for count, (action, one, other) in enumerate(mends):
            undo, record = undoing.choices(by.db, HOST, by.number).undo, load(by).record(one)
            if action == "a":
                recording.add(by, [{"kind": ["narrate"], "text": [f"new {count}"]}], before=one)
            elif action == "e":
                mending.edit(by, one, record.revision, {"text": [f"edit {count}"]})
            elif action == "v":
                mending.void(by, one, voided=not record.voided)
            else:
                writing_up.move_after(by, one, other)
            if undoing.choices(by.db, HOST, by.number).undo != undo:
                states.append(texts(by))
        for expected in states[-2::-1]:
            reverse(by)
            assert texts(by) == expected
        for expected in states[1:]:
            reverse(by, redo=True)
            assert texts(by) == expected

    check()


def test_a_full_session_refuses_one_more(stored, monkeypatch):
    by = stored(SHIP, "one", "two")
    monkeypatch.setattr(limits, "ENTRIES", 2)
    with pytest.raises(LimitError):
        recording.add_line(by, "three")


def test_renaming_changes_no_entry(stored):
    by = stored(SHIP, "/scene Ben in Galley")
    names = {"player 2": "Bo", "character 2": "The cook", "room 2": "Mess"}
    played = set_up.save(by, names, seating.Changes(newcomer="Di")).played
    assert played.steps[0].entry.headline(played.session.roster) == "Bo frames a scene in Mess"
    assert list(played.state()["players"]) == ["Ana", "Bo", "Cy", "Di"]
    with pytest.raises(InputError, match="already a player"):
        set_up.save(by, {"player 1": "bo"})
    with pytest.raises(NotFoundError):
        set_up.save(by, {}, seating.Changes(removed=9))


def test_a_save_runs_the_same_few_statements_however_long_the_session(stored, db):
    short, long = stored(SHIP, "one"), stored(SHIP, *["more"] * 300)
    statements = []
    event.listen(db.engine, "before_cursor_execute", lambda *call: statements.append(call[2]))
    recording.add_line(short, "a line")
    for_the_short_one = list(statements)
    recording.add_line(long, "a line")
    assert statements == for_the_short_one * 2
    assert len(for_the_short_one) <= 8


def test_what_is_remembered(stored, db):
    stored(MATCH, "/rule max-level 20", "/support Ana to Ben -3 fear: A printed card")
    by = stored(
        MATCH,
        *("/rule max-level 22", "/trail 4 resistance 1", "/rule max-level 24"),
        "/support Ana to Ben -3 fear: a printed CARD",
        "/support Ana to Ben -3 fear new: Written, and not kept",
        "/support Ana to Ben -3 fear private: Private",
    )
    sessions.store_samples(db, HOST)
    memory = remembered.recall(db, HOST, load(by).game)
    assert memory.groups == [("Ana", "Ben")]
    assert [card.text for card in memory.cards["−3 Fear"]] == ["a printed CARD"]
    assert [entry.headline(None) for entry in memory.settings["Ana", "Ben"]] == [
        "Highest level of the Shadow: 24",
        "The trail gives 1 Resistance at 4",
    ]
