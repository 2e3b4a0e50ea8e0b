"""What the journal writes it reads back, whatever the words and names."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from journal.core.entries import HOST_OWNER
from journal.core.replay import replay
from journal.export.session_json import read_json, write_json
from journal.games import GAMES
from journal.notation.decoding import read_text
from journal.notation.fields import read_fields, write_fields
from journal.notation.lines import read_line
from journal.notation.printer import write_line, write_log
from journal.notation.reader import read_log
from tests.logs import WORKED, session_of, spelled_out, worked_log
from tests.strategies import AWKWARD_NAMES, entries, plain_words, rosters, seeded, sessions

pytestmark = pytest.mark.slow

KINDS = [
    pytest.param(game, kind, id=f"{slug}/{kind.kind}")
    for slug, game in GAMES.items()
    for kind in game.entries
]


def assert_the_log_reads_back(session):
    reading = read_log(read_text(write_log(session).encode()).text)
    assert reading.warnings == []
    again = reading.session
    assert (again.game, again.title, again.date) == (session.game, session.title, session.date)
    assert again.roster.players == session.roster.players
    assert spelled_out(again) == spelled_out(session)
    assert replay(again).state() == replay(session).state()


@pytest.mark.parametrize("game", WORKED)
def test_the_worked_games_round_trip(game):
    session = session_of(worked_log(game))
    assert_the_log_reads_back(session)
    assert read_json(write_json(session)) == session


@seeded(100)
@given(sessions())
def test_any_session_round_trips_as_a_log(session):
    assert_the_log_reads_back(session)


@seeded(40)
@given(sessions(mended=True, most=6))
def test_any_session_round_trips_as_json_with_its_past(session):
    assert read_json(read_text(write_json(session).encode()).text) == session


@pytest.mark.parametrize(("game", "kind"), KINDS)
@seeded(12)
@given(data=st.data())
def test_every_kind_round_trips_as_a_line_and_as_a_form(game, kind, data):
    session = session_of(f"/game {game.slug}")
    roster = session.roster = data.draw(rosters(game))
    secret_owner = data.draw(st.sampled_from([HOST_OWNER, *roster.players]))
    entry = data.draw(entries(kind, roster))
    assert read_line(write_line(entry, roster, secret_owner), session, secret_owner).entry == entry

    entry = data.draw(entries(kind, roster, plain_words))
    assert read_fields(kind, write_fields(entry), roster, secret_owner) == entry


@pytest.mark.parametrize("name", AWKWARD_NAMES)
@pytest.mark.parametrize("game", WORKED)
def test_a_worked_game_round_trips_after_an_awkward_renaming(game, name):
    session = session_of(worked_log(game), "/reflect Ben: Mine.", "/narrate private Ben: His.")
    session.roster.seat("Ana Maria Luisa", player=1)
    session.roster.seat(name, name, player=2)
    if session.game.first_room:
        session.roster.name_room("The Lock", room=1)
        session.roster.name_room(name, room=2)
    assert_the_log_reads_back(session)
