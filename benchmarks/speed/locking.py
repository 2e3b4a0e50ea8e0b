"""A locked journal beside a plain one."""

import os
from collections.abc import Iterator
from contextlib import closing
from itertools import cycle
from pathlib import Path
from shutil import copytree
from unittest import mock

from benchmarks.speed import journals, servers
from benchmarks.speed.journals import EVENING, SHIP
from benchmarks.speed.timing import Row, in_turn
from journal.service import locking, sessions
from journal.service.access import HOST

COPIES, SAVES, SEARCHES, ENTRIES = 10, 200, 30, 15_000
PASSPHRASE = "a few unrelated words"


def locked_and_plain(folder: Path) -> Iterator[Row]:
    under_way = [journals.under_way(SHIP, EVENING - SAVES // COPIES // 2)] * COPIES
    plain = journals.store(folder / "plain", under_way + journals.evenings(ENTRIES))
    with closing(sessions.open_journal(locked := copytree(plain, folder / "locked"))) as db:
        locking.set_passphrase(db, HOST, PASSPHRASE)
    with (
        mock.patch.dict(os.environ, JOURNAL_PASSPHRASE=PASSPHRASE),
        servers.ours(locked) as locked_app,
        servers.ours(plain) as plain_app,
    ):
        ours, theirs = (cycle(range(1, COPIES + 1)) for _ in range(2))
        locked_ms, plain_ms = in_turn(
            SAVES, lambda: locked_app.save(next(ours)), lambda: plain_app.save(next(theirs))
        )
        yield Row("Save in a locked journal, against a plain one", locked_ms, plain_ms, 1.5)
        locked_ms, plain_ms = in_turn(
            SEARCHES,
            lambda: locked_app.ask("POST", "/search", text="quagga"),
            lambda: plain_app.ask("POST", "/search", text="quagga"),
        )
        yield Row("Search in a locked journal, against a plain one", locked_ms, plain_ms, None)
