"""The pictures say what the log says, and can be shown under a strict content policy."""

import re
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from journal.games.among_shadows.recap.figures import ship_map
from journal.games.among_shadows.recap.map_layout import lay_out
from tests.logs import MATCH, SHIP, WORKED, play, worked_log


def drawn(name, *lines):
    played = play(*lines)
    return played.session.game.figures[name](played)


@pytest.mark.parametrize("game", WORKED)
def test_a_figure_is_plain_svg_with_a_text_alternative(game):
    played = play(worked_log(game))
    for draw in played.session.game.figures.values():
        figure = draw(played)
        root = ElementTree.fromstring(figure.svg)
        assert root.get("role") == "img"
        assert figure.description in root[0].text
        assert not re.search(r"style|script|href|#[0-9a-f]{3}", figure.svg)


def test_the_map_shows_closed_rooms_and_where_the_scene_is():
    figure = drawn(
        "map", SHIP, '/room "<Hold>" from Primary Airlock passages 3', "/scene in <Hold>",
        "/death Ana close Primary Airlock",
    )  # fmt: skip
    assert figure.description == (
        "Primary Airlock: closed, joined to <Hold>. "
        "<Hold>: 2 unexplored, here, joined to Primary Airlock."
    )
    classes = [part.get("class") for part in ElementTree.fromstring(figure.svg)]
    assert classes[-2:] == ["room closed", "room here"]


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(st.lists(st.tuples(st.integers(0, 14), st.integers(0, 14)), max_size=25))
def test_every_room_has_a_place_of_its_own(passages):
    board = play(SHIP, *(f"/passage R{one} to R{other}" for one, other in passages)).board
    cells = lay_out(board.rooms)
    assert len(set(cells.values())) == len(board.rooms)
    assert ship_map(board).svg.count("<rect") == len(board.rooms)


def test_the_timeline_marks_clues_answers_fates_and_deaths():
    assert drawn("mysteries", worked_log("among-shadows")).description == (
        "Professor Ilse Varga: Clue (Scene 1); Answer (Scene 4); Fate (Scene 5); "
        "Death (Epilogues). Captain Teo Marsh: Clue (Scene 2); Clue and Fate (Scene 3); "
        "Answer (Scene 5). Juno Okafor: Clue and Death (Scene 4)."
    )


def test_the_chart_follows_the_counts():
    description = drawn("resistance", worked_log("mind-shadows")).description
    assert "Ana’s Resistance: 10, 11, 13, 14, 15, 14." in description
    assert "Level: 13, 13, 10, 8, 3, 0." in description


def test_there_is_no_figure_of_nothing():
    assert drawn("mysteries", SHIP, "/scene") is None
    assert drawn("resistance", MATCH) is None


def test_a_failed_escape_is_no_death_in_the_last_scene():
    figure = drawn("mysteries", SHIP, "/scene", "/death Ben", "/escape Ana answer no")
    assert "Death (Epilogues)" in figure.description
    assert figure.description.count("Death (Scene 1)") == 1
    assert ">end</text>" in figure.svg


def test_a_long_name_is_on_the_map_whole():
    name = "Cryogenic Storage and Specimen Quarantine Bay"
    labels = re.findall(r">([^<]+)</text>", drawn("map", SHIP, f"/scene in {name}").svg)
    assert name in " ".join(labels)
