"""A match that is read off the paper pile has cards and an outcome, and claims no number."""

import pytest

from journal.core.board import Change
from journal.notation.printer import write_log
from tests.logs import hints, play, session_of, spelled_out, state

TABLE = "/game mind-shadows\n/player Ana\n/player Ben"
BOOKS = "/shadow emotion fear voice Ana: Dusk\n/support Ana to Ben -3 anger: Tea.\n/count"
CARD = "/pile support by Ana for Ben -3 anger new: We walk."


def test_a_card_starts_a_match_and_needs_nothing_but_its_sort():
    board = state(TABLE, "/pile event", CARD, "/outcome won")
    assert (board["pile"], board["match"], board["outcome"]) == (2, 1, "won")
    assert (board["turn"], board["shadow"], board["players"]["Ben"]["resistance"]) == (None,) * 3
    assert set(board["players"]["Ben"]["emotions"].values()) == {None}
    assert hints(TABLE, "/shadow: Dusk", "/pile event", CARD, "/outcome won") == []


def test_half_way_the_cards_go_on_counting_and_every_number_is_withdrawn():
    late = ("/super Ben to shadow -99 fear", "/attack Ana field 1", "/set Ana resistance 0")
    played = play(TABLE, BOOKS, CARD, *late)
    assert [step.card for step in played.steps if step.card] == [1, 2, 3]
    assert not any(step.changes or step.hints or step.remarks for step in played.steps)
    assert (played.board.gauges(), played.board.match.standings) == ([], [])
    assert played.state()["shadow"] == {"emotion": "fear", "level": None, "significance": None}
    assert played.state()["outcome"] is None


@pytest.mark.parametrize("said", ["won", "lost"])
def test_the_tables_word_goes_before_the_bars(said):
    for bars in ("", "/set shadow level 0"):
        assert state(TABLE, BOOKS, f"/outcome {said}", bars)["outcome"] == said


def test_stopped_is_the_same_as_stop():
    for after in ("", "/support Ben to Ana -3 pain"):
        assert state(TABLE, BOOKS, "/outcome stopped", after) == state(TABLE, BOOKS, "/stop", after)


def test_a_card_after_the_outcome_starts_the_next_match_and_leaves_the_last_its_numbers():
    played = play(TABLE, BOOKS, "/outcome won", CARD)
    assert (played.state()["match"], played.steps[-1].card) == (2, 1)
    assert any(isinstance(note, Change) for note in played.steps[1].notes)


def test_a_shadow_that_is_remembered_late_belongs_to_the_open_pile():
    board = state(TABLE, CARD, "/shadow: Dusk", CARD)
    assert (board["match"], board["pile"]) == (1, 2)


@pytest.mark.parametrize("before", [CARD + "\n/outcome lost", f"{BOOKS}\n{CARD}"])
def test_a_later_match_with_books_starts_as_a_first_one(before):
    later, first = (state(TABLE, log, "/shadow emotion anger") for log in (before, ""))
    assert later == first | {"match": 2}


def test_the_lines_are_printed_as_they_are_read():
    session = session_of(TABLE, CARD, "/pile super for all", "/pile devastation", "/outcome lost")
    assert spelled_out(session_of(write_log(session))) == spelled_out(session)


def test_a_card_shows_its_effect_so_that_a_slip_can_be_seen():
    played = play(TABLE, CARD)
    assert played.steps[-1].entry.headline(played.session.roster).endswith("for Ben: −3 Anger")


def test_a_misspelt_emotion_gets_a_hint_and_a_positive_one_none():
    assert hints(TABLE, "/pile support +2 calm +1 hope -1 level") == []
    for slip in ("/pile support -3 faer", "/pile event +2 faer"):
        assert hints(TABLE, slip) == ["“faer” is not a known emotion. Did you mean fear?"]
