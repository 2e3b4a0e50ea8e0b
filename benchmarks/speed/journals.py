"""Journals of a given size, made of the sample games."""

from collections.abc import Iterable
from contextlib import closing
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

from journal import samples
from journal.core.replay import replay
from journal.core.session import Session
from journal.notation.reader import read_log
from journal.service import sessions
from journal.service.access import HOST

SHIP, MIND = (read_log(log).session for log in samples.logs())
EVENING = 150


def under_way(sample: Session, entries: int) -> Session:
    """The sample without its end, over and over. A game in play has the most to draw."""
    start = sample.records[: len(sample.records) * 3 // 4]
    repeated = islice(cycle(start), entries)
    session = replace(sample, records=[replace(r, id=n) for n, r in enumerate(repeated, 1)])
    assert not replay(session).board.finished
    return session


def evenings(entries: int) -> list[Session]:
    """This many entries, in sessions of the usual size."""
    both = cycle([under_way(SHIP, EVENING), under_way(MIND, EVENING)])
    return list(islice(both, -(-entries // EVENING)))


def store(folder: Path, stored: Iterable[Session]) -> Path:
    with closing(sessions.open_journal(folder)) as db:
        for session in stored:
            sessions.store(db, HOST, session)
    return folder
