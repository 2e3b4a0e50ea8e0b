"""Changing a session's set-up during play, and undoing that."""

from dataclasses import replace

import pytest

from journal.core.errors import ConflictError
from journal.export.session_json import read_json, write_json
from journal.notation.printer import write_log
from journal.service import erasing, mending, recording, sessions, set_up, undoing
from journal.service.access import COMMAND_LINE, HOST
from journal.service.seating import Changes
from journal.service.writing import write
from tests.browsers import seat
from tests.logs import SHIP
from tests.service.test_writing import load, reverse

EVENING = (
    *(SHIP, "/card Cy role: Cook", "/scene in Galley", "/clue Ben for Ana, Cy: A tooth."),
    *("/room Galey from Galley", "/scene in Galey present Ana, Cy", "/scene", "/scene"),
)


def change_set_up(by, wanted):
    return set_up.save(by, wanted) if isinstance(wanted, dict) else set_up.save(by, {}, wanted)


def framers(saved):
    return [saved.session.roster.name(scene.framer) for scene in saved.played.board.scenes]


@pytest.mark.parametrize(
    ("wanted", "label"),
    [
        ({"title": "The Quiet Deck"}, "The title"),
        ({"date": "2026-03-04"}, "The date"),
        ({"player 1": "Anna"}, "A player’s name"),
        ({"character 1": "Rosa"}, "A character’s name"),
        ({"room 2": "Mess"}, "A room’s name"),
        (Changes(merged=(3, "galley")), "Merging two rooms"),
        (Changes(merged=(1, "Galley")), "Merging two rooms"),
        (Changes(newcomer="Di"), "Joining late"),
        (Changes(seats=[3, 1, 2]), "The seats"),
        (Changes(removed=3), "Deleting a player"),
    ],
)
def test_undo_takes_back_that_change_and_no_other_and_redo_makes_it_again(stored, wanted, label):
    by = stored(*EVENING)
    recording.add_line(by, "The last words.")
    before = write_log(load(by))
    after = write_log(change_set_up(by, wanted).session)
    assert after != before
    for _ in range(2):
        assert reverse(by).message == f"Undone: {label}."
        assert write_log(load(by)) == before
        assert write_log(read_json(write_json(load(by)))) == before
        assert write_log(reverse(by, redo=True).session) == after


def test_a_set_up_line_is_undone_too(stored):
    by = stored(SHIP)
    for line in ("/title: Oops", "/player Di"):
        recording.add_line(by, line)
    reverse(by)
    assert (len(load(by).roster.players), load(by).title) == (3, "Oops")
    assert reverse(by).session.title == ""


def test_neither_a_newcomer_nor_new_seats_change_who_framed(stored):
    by = stored(*EVENING)
    assert framers(recording.add_line(by, "/player Di")) == ["Ana", "Ben", "Cy", "Ana"]
    saved = change_set_up(by, Changes(seats=[1, 4, 2, 3]))
    assert saved.session.record(2).revision == 1
    assert saved.played.board.next_framer.name == "Di"
    assert framers(change_set_up(by, Changes(seats=[3, 2, 1, 4]))) == ["Ana", "Ben", "Cy", "Ana"]


def test_a_removed_player_takes_only_their_own_entries_along(stored):
    by = stored(*EVENING)
    log = write_log(change_set_up(by, Changes(removed=3)).session)
    assert "Cy" not in log
    assert "/clue Ben for Ana: A tooth." in log
    with pytest.raises(ConflictError, match="Cy, who was removed"):
        mending.void(by, 1, voided=False)
    assert list(change_set_up(by, Changes(newcomer="Di")).session.roster.players) == [1, 2, 4]


def test_a_player_with_a_phone_is_not_removed(stored, db):
    by = stored(SHIP)
    seat(db, 2, number=by.number)
    with pytest.raises(ConflictError, match="A phone has joined as Ben"):
        change_set_up(by, Changes(removed=2))


def test_merged_rooms_and_those_of_undone_scenes_are_no_longer_offered(stored):
    by = stored(*EVENING)
    recording.add_line(by, "/scene in Hold")
    reverse(by)
    saved = change_set_up(by, Changes(merged=(3, "Galley")))
    assert list(saved.session.rooms_in_play().values()) == ["Primary Airlock", "Galley"]
    assert [scene.room for scene in saved.played.board.scenes[:2]] == [2, 2]
    assert not [hint for step in saved.played.steps for hint in step.hints]


def test_undo_does_nothing_at_all_once_another_device_has_built_on_it(stored):
    by = stored(*EVENING)
    change_set_up(by, Changes(newcomer="Di"))
    log = write_log(recording.add_line(replace(by, actor=COMMAND_LINE), "/fate Di").session)
    assert "did nothing" in reverse(by).message
    assert (write_log(load(by)), undoing.choices(by.db, HOST, by.number).undo) == (log, None)


def test_an_erasure_leaves_no_earlier_title_behind(stored, data):
    by = stored(SHIP, "Marzipan")
    for title in ("Marzipan", "Tuesday"):
        change_set_up(by, {"title": title})
    erasing.erase(by, 1)
    assert not [f for f in data.rglob("*") if f.is_file() and b"Marzipan" in f.read_bytes()]


def test_a_remembered_choice_is_undone(stored, db):
    def choose(editor):
        editor.remember("colour", {"is": "blue"})
        editor.label = "A choice"

    write(by := stored(SHIP), choose)
    assert sessions.head(db, by.actor, 1).preferences == {"colour": {"is": "blue"}}
    reverse(by)
    assert sessions.head(db, by.actor, 1).preferences == {"colour": {}}
