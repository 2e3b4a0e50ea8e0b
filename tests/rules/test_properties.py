"""What holds for any order of well-formed entries."""

import json

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from journal.core.replay import replay
from journal.core.session import Session
from journal.games import GAMES
from tests.logs import WORKED, session_of, worked_log
from tests.strategies import plain_names, plain_words, seeded, sessions

SHIP, TABLE = (GAMES[slug] for slug in WORKED)


def long_sessions(game):
    return sessions(game, plain_words, plain_names, most=30)


def boards(session):
    """The board after each entry."""
    board = session.game.set_up(session.roster)
    for entry in session.entries():
        list(session.game.play(board, entry))
        yield board


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
@seeded(20)
@given(data=st.data())
def test_replay_never_raises_and_every_step_can_be_shown(game, data):
    session = data.draw(sessions(game, most=24))
    played = replay(session)
    assert json.loads(json.dumps(played.state()))["game"] == game.slug
    for step in played.steps:
        assert step.entry.headline(session.roster)
        assert all(map(str, step.changes))


@pytest.mark.parametrize("slug", WORKED)
@seeded(25)
@given(data=st.data())
def test_a_worked_game_replays_in_any_order_and_its_changes_add_up(slug, data):
    session = session_of(worked_log(slug))
    records = data.draw(st.permutations(session.records))
    played = replay(Session(session.game, roster=session.roster, records=records))
    last = {change.gauge: change.value for step in played.steps for change in step.changes}
    for gauge in played.board.gauges():
        assert last.get(gauge.key, gauge.value) == gauge.value


@seeded(25)
@given(long_sessions(SHIP))
def test_tokens_are_never_negative_and_the_endgame_stays(session):
    endgame = None
    for board in boards(session):
        assert min(gauge.value for gauge in board.gauges()) >= 0
        assert len(board.answer_line) == 5
        assert endgame in (None, board.endgame)
        endgame = board.endgame


@seeded(25)
@given(long_sessions(TABLE))
def test_bars_stay_in_range(session):
    for board in boards(session):
        for holder in filter(None, [*board.players.values(), board.shadow]):
            for bar, value in holder.bars.items():
                assert 0 <= value <= (board.maximum(bar) or value)
        if board.shadow:
            assert all(board.shadow.card.emotion not in p.bars for p in board.players.values())


@pytest.mark.parametrize("game", [SHIP, TABLE], ids=WORKED)
@seeded(8)
@given(data=st.data())
def test_every_number_can_be_matched_to_the_table(game, data):
    session = data.draw(sessions(game, plain_words, plain_names))
    board = replay(session).board
    assume(board.gauges())  # A match that was read off its pile has no numbers.
    for gauge in board.gauges():
        list(game.play(board, gauge.setter(1)))
    assert {gauge.value for gauge in board.gauges()} == {1}
