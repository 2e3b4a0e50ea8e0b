"""The two worked games, with every checkpoint in their comments."""

import json
import re

import pytest

from tests.logs import GAMES, WORKED, hints, holds, state, worked_log


def checkpoints(game):
    """The log up to each comment, with that comment."""
    lines = worked_log(game).splitlines()
    return [
        pytest.param(lines[:number], line, id=f"line {number + 1}")
        for number, line in enumerate(lines)
        if line.startswith("//")
    ]


@pytest.mark.parametrize("game", WORKED)
def test_a_worked_game_ends_in_its_expected_state_with_no_hint(game):
    expected = json.loads((GAMES / f"{game}.state.json").read_text(encoding="utf-8"))
    assert holds(state(worked_log(game)), expected)
    assert hints(worked_log(game)) == []


@pytest.mark.parametrize(("lines", "comment"), checkpoints("among-shadows"))
def test_a_checkpoint_aboard_the_ship(lines, comment):
    board = state(*lines)
    names = "/".join(board["players"])
    tokens = "/".join(str(player["tokens"]) for player in board["players"].values())
    assert comment == f"// tokens {names} {tokens}; answer line {board['answer_line']}"


@pytest.mark.parametrize(("lines", "comment"), checkpoints("mind-shadows"))
def test_a_checkpoint_in_mind_shadows(lines, comment):
    board = state(*lines)
    *players, shadow = comment.removeprefix("// ").split("; ")
    assert shadow == "Shadow {level}/{significance}".format(**board["shadow"])
    assert len(players) == len(board["players"])
    for player in players:
        bars = {bar.lower(): int(value) for bar, value in re.findall(r"(\w+) (\d+)", player)}
        expected = {"resistance": bars.pop("resistance"), "emotions": bars}
        assert board["players"][player.split()[0]] == expected
