"""The keys of the forms that have changed the journal, so that none does so again."""

from typing import NamedTuple

from sqlalchemy import bindparam, insert
from sqlmodel import select

from journal.store.database import Tx
from journal.store.tables import ReceiptRow

_FIND = select(ReceiptRow.entry, ReceiptRow.location).where(ReceiptRow.key == bindparam("key"))
_ADD = insert(ReceiptRow).prefix_with("OR IGNORE")
_REPLACE = insert(ReceiptRow).prefix_with("OR REPLACE")


class Receipt(NamedTuple):
    entry: int | None = None
    """After a write to a session, the id of the entry that it was about, or 0."""
    location: str | None = None
    """Where the form led. Empty lets a repeat reach its view. None: the answer was never given."""


def find(tx: Tx, key: str) -> Receipt | None:
    row = tx.connection().execute(_FIND, {"key": key}).first()
    return Receipt(*row) if row else None


def add(tx: Tx, key: str) -> None:
    """Note that a form has changed something, unless it has a receipt already."""
    tx.connection().execute(_ADD, {"key": key})


def save(tx: Tx, key: str, receipt: Receipt) -> None:
    tx.connection().execute(_REPLACE, {"key": key, **receipt._asdict()})
