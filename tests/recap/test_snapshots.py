"""Whole recaps, as they were last read and found good.

After a change that is meant, run this file with UPDATE_SNAPSHOTS=1 and read the difference.
"""

import os
from pathlib import Path

import pytest

from journal import samples
from tests.cli.process import call
from tests.logs import GAMES, WORKED, worked_log
from tests.recap.reading import made

SNAPSHOTS = Path(__file__).parent / "snapshots"
LOGS = {name: worked_log(name) for name in (*WORKED, "hurried-ship", "hurried-mind")}
LOGS |= {f"sample-{name}": log for name, log in zip(WORKED, samples.logs(), strict=True)}


@pytest.mark.parametrize("name", LOGS)
def test_a_recap_reads_as_it_did(name):
    """Without the prompts, which have tests of their own."""
    recap, snapshot = made(LOGS[name], without={"prompts"}).content, SNAPSHOTS / f"{name}.md"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        snapshot.write_bytes(recap)
    assert recap.decode() == snapshot.read_text(encoding="utf-8")


@pytest.mark.slow
@pytest.mark.parametrize(("name", "kind"), [("hurried-ship", "html"), ("mind-shadows", "markdown")])
def test_every_process_tells_a_log_alike(name, kind):
    """The order of a set of strings changes with the seed."""
    words = ("export", GAMES / f"{name}.txt", "--format", kind, "-o", "-", "--replace", "Ana=Kim")
    recaps = {
        call(*words, env=os.environ | {"PYTHONHASHSEED": seed}, encoding="utf-8").stdout
        for seed in "123"
    }
    assert recaps == {made(LOGS[name], kind, names=(("Ana", "Kim"),)).content.decode()}
