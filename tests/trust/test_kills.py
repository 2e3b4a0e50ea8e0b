"""A short run of `python -m scripts.kills`, and the proof that its check can fail."""

import os
import sys

import pytest

from journal.store import lock
from scripts.kills.run import run
from scripts.kills.victim import BrokenPromiseError

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Uses SIGKILL.")

MEMORY = lock.MEMORY
"""What the commands take for a passphrase. Other tests make do with less."""
FORGETS_ITS_KEYS = """
from journal.cli import main
from journal.store import writes
writes.find_receipt = lambda *_: writes.Receipt(None, "")
main()
"""


def test_a_kill_loses_nothing_doubles_nothing_and_leaves_nothing_half_done(tmp_path, monkeypatch):
    monkeypatch.setattr(lock, "MEMORY", MEMORY)
    tally = run(rounds=1, seed=1, folder=tmp_path)
    for work in ("saves", "imports", "erasures", "photos", "a migration", "locking", "unlocking"):
        assert tally[f"kills during {work}"] == 1
    assert tally["acknowledged imports"]
    assert tally["acknowledged erasures"]
    assert tally["acknowledged photos"]


def test_a_broken_journal_is_found_out(tmp_path):
    broken = (sys.executable, "-c", FORGETS_ITS_KEYS)
    with pytest.raises(BrokenPromiseError, match="doubled"):
        run(rounds=1, seed=1, folder=tmp_path, journal=broken)
