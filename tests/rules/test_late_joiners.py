"""Someone comes aboard after the game has begun."""

from tests.logs import SHIP, hints, play, state

FOUR = SHIP + "/player Di\n"


def framers(*lines):
    return [scene.framer for scene in play(*lines).board.scenes]


def test_earlier_scenes_keep_their_framers_and_later_ones_go_round_everyone():
    assert framers(FOUR, *["/scene"] * 4, "/join Di", *["/scene"] * 3) == [1, 2, 3, 1, 2, 3, 4]


def test_an_endgame_that_has_begun_stays():
    done = [f"/fate {name}\n/solve Ana for {name}" for name in ("Ana", "Ben", "Cy")]
    assert state(FOUR, *done, "/join Di")["endgame"] == "characters"
    assert state(FOUR, "/join Di", *done)["endgame"] is None


def test_someone_who_left_can_come_back():
    lines = (SHIP, "/scene", "/scene", "/leave Ana", "/scene", "/scene", "/join Ana", "/scene")
    assert framers(*lines, "/scene") == [1, 2, 3, 2, 3, 1]
    assert hints(SHIP, "/join Ana", "/join Ana") == ["Ana is already at the table."]
