"""Scanning the entries of every session for words."""

from collections.abc import Collection, Generator, Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import func, select
from sqlmodel import col

from journal.core.entries import Entry
from journal.core.session import Session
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
    exempt: Mapping[str, Collection[int]] | None = None,
    heads: Mapping[int, Session] | None = None,
) -> Generator[Found]:
    """The entries that count and hold all the words, the newest first.

    The words are `searchable`, and without apostrophes.

    `exempt` gives, for a word, the sessions whose entries need not hold it. `heads` are the
    sessions that are already loaded.
    """
    text = col(EntryRow.searchable) + ("\n" + col(EntryRow.searchable_private) if private else "")
    bare = func.replace(text, "'", "")
    number, exempt = col(EntryRow.session), exempt or {}
    query = (
        select(number, col(EntryRow.id), col(EntryRow.kind), col(EntryRow.payload))
        .add_columns(col(EntryRow.writer))
        .join(SessionRow)
        .where(~col(SessionRow.deleted), ~col(EntryRow.voided))
        .where(*((func.instr(bare, word) > 0) | number.in_(exempt.get(word, ())) for word in words))
        .where(*([col(EntryRow.kind) == kind] if kind else []))
        .where(col(SessionRow.game).in_([game] if game else GAMES))
        .order_by(number.desc(), col(EntryRow.position))
    )
    loaded = dict(heads or {})
    with tx.connection().execute(query) as rows:
        for row in rows:
            if not (session := loaded.get(row.session)):
                session = loaded[row.session] = sessions.head(tx, row.session)
            yield Found(session, row.id, unpack(session.game, row.kind, row.payload), row.writer)
