"""The writes that were made: their receipts, so that none is made twice, and how to undo them."""

from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import bindparam, insert, select, update
from sqlmodel import col

from journal.store.database import Tx
from journal.store.tables import ReceiptRow, WriteRow, new_uid

RENAME = "rename"
"""The one verb whose reversal holds text: a title, a date or a name as it was before."""

_IN_SESSION = col(WriteRow.session) == bindparam("number")
_BY_DEVICE = col(WriteRow.device) == bindparam("who")
_UNDONE, _ID = col(WriteRow.undone), col(WriteRow.id)
_STACK = select(_ID, col(WriteRow.label), col(WriteRow.reversal)).where(_IN_SESSION, _BY_DEVICE)

_TO_UNDO = _STACK.where(_UNDONE.is_(False)).order_by(_ID.desc()).limit(1)
_TO_REDO = _STACK.where(_UNDONE.is_(True)).order_by(_ID).limit(1)
_FORGET = update(WriteRow).values(undone=None, reversal="[]")
_FORGET_REDO = _FORGET.where(_IN_SESSION, _BY_DEVICE, _UNDONE.is_(True))
_INSERT = insert(WriteRow)
_FIND_RECEIPT = select(ReceiptRow).where(col(ReceiptRow.key) == bindparam("key"))
_ADD_RECEIPT = insert(ReceiptRow).prefix_with("OR IGNORE")
_REPLACE_RECEIPT = insert(ReceiptRow).prefix_with("OR REPLACE")


@dataclass(frozen=True)
class Reversible:
    id: int
    label: str
    reversal: str


def note(
    tx: Tx, number: int, device: str, entry: int | None, label: str, reversal: str
) -> Reversible | None:
    """Store a write. One with a label can be undone, and ends the redoing of earlier ones."""
    if label:
        tx.connection().execute(_FORGET_REDO, {"number": number, "who": device})
    write = {"session": number, "device": device, "uid": new_uid(), "entry": entry}
    undo = {
        "label": label,
        "reversal": reversal if label else "[]",
        "undone": False if label else None,
    }
    write_id = tx.connection().execute(_INSERT, write | undo).lastrowid
    return Reversible(write_id, label, reversal) if label else None


def next_to_reverse(tx: Tx, number: int, device: str, *, redo: bool) -> Reversible | None:
    query = _TO_REDO if redo else _TO_UNDO
    row = tx.connection().execute(query, {"number": number, "who": device}).first()
    return Reversible(*row) if row else None


def mark(tx: Tx, write: Reversible, *, undone: bool | None, reversal: str) -> None:
    change = (
        update(WriteRow)
        .where(col(WriteRow.id) == write.id)
        .values(undone=undone, reversal=reversal)
    )
    tx.connection().execute(change)


def forget_earlier_names(tx: Tx) -> None:
    """Every erasure ends the undoing of renamings, since an old title could hold the words."""
    renamings = _FORGET.where(col(WriteRow.reversal).contains(f'["{RENAME}"'))
    tx.connection().execute(renamings)


class Receipt(NamedTuple):
    entry: int | None = None
    """After a write to a session, the id of the entry that it was about, or 0."""
    location: str | None = None
    """Where the form led. Empty lets a repeat reach its view. None: the answer was never given."""


def find_receipt(tx: Tx, key: str) -> Receipt | None:
    row = tx.connection().execute(_FIND_RECEIPT, {"key": key}).first()
    return Receipt(row.entry, row.location) if row else None


def add_receipt(tx: Tx, key: str) -> None:
    """Note that a form has changed something, unless it has a receipt already."""
    tx.connection().execute(_ADD_RECEIPT, {"key": key})


def save_receipt(tx: Tx, key: str, receipt: Receipt) -> None:
    tx.connection().execute(_REPLACE_RECEIPT, {"key": key, **receipt._asdict()})
