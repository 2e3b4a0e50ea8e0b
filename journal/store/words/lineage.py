"""Which entries and deck items took words from which others, with one tap.

A row's `source` lists, with spaces between, the uid of everything that it ever took words from.
That says where to look. Whether it still holds them is decided by the words.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from sqlalchemy import update
from sqlmodel import col, select

from journal.core.session import Session
from journal.store.database import Tx
from journal.store.tables import DeckItemRow, EntryRow

Links = Mapping[str, set[str]]

_TABLES: tuple[type[EntryRow | DeckItemRow], ...] = (EntryRow, DeckItemRow)


def links(tx: Tx) -> Links:
    """The sources of each entry and deck item that has any, by uid."""
    found = defaultdict(set)
    for table in _TABLES:
        for uid, source in tx.exec(select(table.uid, table.source).where(col(table.source) != "")):
            found[uid].update((source or "").split())
    return dict(found)


def with_copies(tx: Tx, uids: Iterable[str]) -> set[str]:
    """These entries and deck items, and every one that took words from them, at any remove."""
    copies = defaultdict(set)
    for uid, sources in links(tx).items():
        for source in sources:
            copies[source].add(uid)
    return reached(uids, copies)


def within(tx: Tx, session: Session) -> dict[int, tuple[int, ...]]:
    """By id, the entries of its own session that each took words from, also by way of the deck."""
    deck = tx.exec(select(DeckItemRow.uid, DeckItemRow.source))
    kept = {uid: set((source or "").split()) for uid, source in deck}
    ids = {record.uid: record.id for record in session.records}
    return {
        record.id: tuple(sorted(ids[uid] for uid in reached(record.sources, kept) if uid in ids))
        for record in session.records
        if record.sources
    }


def reached(start: Iterable[str], steps: Links) -> set[str]:
    """These uids, and all that the steps lead to from them."""
    found: set[str] = set()
    fresh = set(start)
    while fresh:
        found |= fresh
        fresh = {further for uid in fresh for further in steps.get(uid, ())} - found
    return found


@contextmanager
def unbroken(tx: Tx) -> Iterator[None]:
    """A copy of something that is deleted in the block inherits its sources."""
    before = links(tx)
    yield
    after = links(tx)
    gone = {uid: sources for uid, sources in before.items() if uid not in after}
    for uid, sources in after.items():
        if not sources.isdisjoint(gone):
            source = " ".join(sorted(reached(sources, gone)))
            for table in _TABLES:
                tx.exec(update(table).where(col(table.uid) == uid).values(source=source))
