"""The manual's examples run."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from journal.core.replay import replay
from journal.export.session_json import read_json
from journal.notation.reader import read_log
from tests.logs import GAMES, SHIP, WORKED, hints, holds, state

DOCS = Path(__file__).parents[2] / "docs"
PAGES = ("notation", *WORKED, "json", "limits")


def page(name):
    return (DOCS / f"{name}.md").read_text(encoding="utf-8")


def examples(name, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page(name), re.DOTALL | re.MULTILINE)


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


def test_the_example_of_the_command_line_runs(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copyfile(GAMES / "among-shadows.txt", "evening.txt")
    example = page("command-line").partition("## An example")[2].replace("$number", "1")
    results = [run(*shlex.split(line)) for line in re.findall(r"journal ([^)\n]+)", example)]
    assert [result.exit_code for result in results] == [0] * 4
    assert "The lights go out." in results[-1].stdout
