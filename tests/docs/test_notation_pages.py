"""The manual names every kind, setting and limit, and its examples run."""

import re
from pathlib import Path

import pytest

from journal.core.arguments import arguments
from journal.core.replay import replay
from journal.export.session_json import read_json
from journal.games import GAMES
from journal.notation.grammar import grammar
from journal.notation.lines import CUT, SET_UP
from journal.notation.reader import read_log
from tests.logs import SHIP, WORKED, hints, holds, state, worked_log

DOCS = Path(__file__).parents[2] / "docs"
PAGES = ("notation", *WORKED, "json", "limits")
KINDS = [
    pytest.param(game, kind, id=f"{slug}/{kind.kind}")
    for slug, game in GAMES.items()
    for kind in game.entries
]


def page(name):
    return (DOCS / f"{name}.md").read_text(encoding="utf-8")


def examples(name, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page(name), re.DOTALL | re.MULTILINE)


def section(name, heading):
    return page(name).partition(f"\n## {heading}\n")[2].partition("\n## ")[0]


def rows(text, cell):
    return "\n".join(line for line in text.splitlines() if re.search(rf"\| (\S+, )*{cell}", line))


@pytest.mark.parametrize(("game", "kind"), KINDS)
def test_every_kind_has_its_line_with_all_its_keywords(game, kind):
    text = section("notation", "In every session") + section("notation", game.title)
    line = rows(text, rf"`/{kind.kind}\b")
    assert line
    assert {*grammar(kind).keyed, *grammar(kind).alone} - {"text"} <= {*re.findall(r"\w+", line)}


@pytest.mark.parametrize(("game", "kind"), KINDS)
def test_every_kind_has_its_json_fields(game, kind):
    row = rows(section("json", "The session file"), f"`{kind.kind}`")
    assert row
    assert [a.name for a in arguments(kind) if f"`{a.name}`" not in row] in ([], ["text"])


@pytest.mark.parametrize("name", [*SET_UP, CUT])
def test_every_set_up_line_is_listed(name):
    assert f"| `/{name}" in section("notation", "Set-up lines")


@pytest.mark.parametrize("game", WORKED)
def test_every_setting_is_listed_with_its_values_and_default(game):
    for setting in GAMES[game].settings:
        _, _, values, default, *_ = rows(section(game, "Settings"), f"`{setting.name}`").split("|")
        assert default.strip() == f"`{setting.default}`"
        assert all(f"`{choice}`" in values for choice in setting.choices)


@pytest.mark.parametrize("game", WORKED)
def test_every_key_of_the_state_is_listed(game):
    board = state(worked_log(game))
    keys = [*board, *board["players"]["Ana"]]
    assert [key for key in keys if f"`{key}`" not in section("json", "The board")] == []


@pytest.mark.parametrize("log", [log for name in PAGES for log in examples(name, "log")])
def test_a_log_example_is_understood_and_breaks_no_rule(log):
    assert hints(log) == []


def test_the_games_examples_end_as_their_pages_say():
    ship, table = (state(examples(game, "log")[0]) for game in WORKED)
    assert holds(ship, {"players": {"Ana": {"tokens": 2}, "Ben": {"tokens": 2}}})
    assert holds(ship, {"answer_line": [1, 0, 0, 0, 0], "rooms": {"Cargo Bay": "closed"}})
    assert holds(table["players"]["Ana"], {"resistance": 11, "emotions": {"guilt": 5, "hope": 3}})
    assert table["shadow"]["level"] == 10


def test_the_example_warning_is_a_real_one():
    (warning,) = read_log(SHIP + "\n" * 4 + "/clew").warnings
    assert examples("notation", "text") == [f"{warning}\n"]


def test_the_json_example_is_read():
    (text,) = examples("json", "json")
    assert holds(replay(read_json(text)).state(), {"players": {"Ana": {"mystery": "clued"}}})
