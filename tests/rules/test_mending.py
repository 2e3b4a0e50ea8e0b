"""A mend compares like with like, and leaves nothing behind."""

import pytest

from journal.core.replay import replay
from journal.notation.printer import write_log
from journal.notation.reader import read_log
from journal.service import mending, recording, set_up, undoing
from journal.service.seating import Changes
from tests.logs import MATCH, SHIP, TABLE, last_entry, session_of, state

WON = (MATCH, "/set shadow level 3", "/support Ana to shadow -3 pain")
NEW_ROOM = ("/scene in Hold", "/room Galey from Hold passages 2", "/scene in Galey")


def outcomes(saved):
    return [match.outcome for match in saved.played.board.matches]


def test_setting_up_a_second_shadow_changes_no_number(stored):
    by = stored(*WON)
    for field in ({"match 2 name": "The Letter"}, {"match 2 emotion": "fear"}):
        saved = set_up.save(by, field)
        assert (saved.moved, saved.turned) == ({}, ([], []))
    assert outcomes(saved) == ["won", None]


def test_keeping_the_old_numbers_brings_back_the_win_of_an_earlier_match(stored):
    lines = (*WON, "/shadow emotion fear", "/attack Ana destruction guilt")
    by = stored(*lines)
    saved = mending.edit(by, 2, 1, {"value": ["5"]})
    assert outcomes(saved) == [None, None]
    assert saved.turned == (["Match 1: The match is won"], [])
    kept = recording.match_the_table(by, saved.moved)
    assert (outcomes(kept), kept.played.state()) == (["won", None], state(*lines))


def test_a_notice_about_one_match_corrects_that_match_when_the_next_has_begun(stored):
    by = stored(*WON)
    moved = mending.edit(by, 2, 1, {"value": ["5"]}).moved
    recording.add_line(by, "/shadow emotion fear")
    assert outcomes(recording.match_the_table(by, moved)) == ["won", None]


def test_taking_a_recovery_away_does_not_deny_the_breakdown(stored):
    by = stored(MATCH, *(f"/set Ana resistance {value}" for value in (0, 1, 0)))
    assert mending.void(by, 3).turned == (["Ana is back"], [])


def test_a_corrected_setting_mends_the_match_that_it_spoilt(stored):
    by = stored(MATCH, "/rule max-level 2", "/attack Ben destruction pain")
    set_up.save(by, {"max-level": "20", "positive-emotions": "hoep, calm"})
    board = set_up.save(by, {"positive-emotions": "hope, calm"}).played.board
    assert (board.shadow.bars["level"], board.positives) == (16, ["joy", "hope", "calm"])


def rooms(saved):
    board = saved.played.board.rooms
    return {room.name: [board[other].name for other in room.neighbours] for room in board.values()}


def test_a_respelt_scene_takes_its_new_room_along(stored):
    by = stored(SHIP, *NEW_ROOM, "/room Lab from Galey")
    saved = mending.edit(by, 3, 1, {"room-name": ["Galley"]})
    assert "Galey" not in rooms(saved)
    assert rooms(saved)["Galley"] == ["Hold", "Lab"]
    assert "Galley" not in rooms(undoing.reverse(by, saved.to_undo.id))


@pytest.mark.parametrize("room", ["Hold", "Primary Airlock", ""])
def test_a_scene_that_is_moved_out_of_its_new_room_leaves_no_room_and_no_passage(stored, room):
    saved = mending.edit(stored(SHIP, *NEW_ROOM), 3, 1, {"room-name": [room], "room": [""]})
    assert rooms(saved) == {"Primary Airlock": [], "Hold": []}


def test_a_new_room_is_voided_and_restored_with_its_only_scene(stored):
    by = stored(SHIP, *NEW_ROOM)
    assert "Galey" not in rooms(mending.void(by, 3))
    assert rooms(mending.void(by, 3, voided=False))["Galey"] == ["Hold"]
    recording.add_line(by, "/scene in Galey")
    assert rooms(mending.void(by, 3))["Galey"] == ["Hold"]


def test_a_log_reads_back_with_the_same_numbers_after_a_player_is_removed(stored):
    worst = ("/field 4 +5 sorrow: It says what you think.", "/attack Ben field 4")
    by = stored(TABLE, "/player Cy", "/shadow emotion fear voice Cy: The Letter", *worst)
    saved = set_up.save(by, {}, Changes(removed=3))
    read = session_of(write_log(saved.session))
    assert replay(read).state() == saved.played.state()
    assert read.records[1].entry.private == {"text": 0}


@pytest.mark.parametrize(
    "line",
    [
        '/support Ana to Ben -3 guilt feelng "SECRET": We walk.',
        '/support Ana to Ben -3 guilt felt "SECRET": I sit with you.',
        "/support Ana to Ben +3 hope feelng SECRET",
        "/support Ana to Ben +3 calm SECRET and no colon",
        "/attack Ana destruction fear SECRET",
        "/event negative fear SECRET",
    ],
)
def test_stray_words_are_not_taken_for_the_name_of_a_bar(line):
    reading = read_log("\n".join((MATCH, "/rule positive-emotions calm", line)))
    assert (reading.session.records[-1].entry.kind, len(reading.warnings)) == ("narrate", 1)


@pytest.mark.parametrize("bar", ["inner peace", "self care", "joy of life", '"fear no more"'])
def test_a_bars_name_can_have_several_words(bar):
    named = "/rule positive-emotions joy of life, hope"
    card = last_entry(MATCH, named, f"/support Ana to Ben +3 {bar}")
    assert card.effects[0].bar == bar.strip('"')
