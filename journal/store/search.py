"""Scanning the entries of every session for words."""

from collections.abc import Collection, Generator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from sqlalchemy import ColumnElement, func, select
from sqlmodel import col

from journal.core.entries import Entry
from journal.core.session import Session
from journal.core.topics import PERSON, THREAD
from journal.games import GAMES
from journal.store import sessions
from journal.store.database import Tx
from journal.store.payloads import unpack
from journal.store.tables import EntryRow, SessionRow


@dataclass(frozen=True, slots=True)
class Found:
    session: Session
    """Without its entries."""
    id: int
    entry: Entry
    writer: int | None


def scan(
    tx: Tx,
    words: Sequence[str],
    kind: str,
    game: str,
    *,
    private: bool,
    exempt: Mapping[str, Collection[int]],
    heads: Mapping[int, Session],
) -> Generator[Found]:
    """Yield the entries that count and may hold all the words, the newest first.

    The words are `searchable`, and without apostrophes. `exempt` gives, for each word, the
    sessions whose entries need not hold it. `heads` has every session by its number.
    """
    number = col(EntryRow.session)
    refers = func.instr(col(EntryRow.payload), '"refers_to":') > 0

    def holds(word: str) -> ColumnElement[bool]:
        """A thread's question and a person's name are stored only in the entry that opens them."""
        text = col(EntryRow.searchable)
        whole = text + "\n" + col(EntryRow.searchable_private) if private else text
        has_it = func.instr(func.replace(whole, "'", ""), word) > 0
        naming = select(number).where(col(EntryRow.kind).in_((PERSON, THREAD)), has_it)
        is_named = number.in_(naming.correlate(None)) & refers
        return has_it | number.in_(exempt[word]) | is_named

    query = (
        select(number, col(EntryRow.id), col(EntryRow.kind), col(EntryRow.payload))
        .add_columns(col(EntryRow.writer))
        .join(SessionRow)
        .where(~col(SessionRow.deleted), ~col(EntryRow.voided), *map(holds, words))
        .where(*([col(EntryRow.kind) == kind] if kind else []))
        .where(col(SessionRow.game).in_([game] if game else GAMES))
        .order_by(number.desc(), col(EntryRow.position))
    )
    load = cache(lambda number: sessions.load(tx, number))
    with tx.connection().execute(query) as rows:
        for row in rows:
            entry = unpack(heads[row.session].game, row.kind, row.payload)
            if entry.refers_to:
                entry = load(row.session).record(row.id).entry
            yield Found(heads[row.session], row.id, entry, row.writer)
