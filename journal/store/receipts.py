"""The keys of the forms that have changed the journal, so that none does so again."""

from sqlalchemy import insert

from journal.store.database import Tx
from journal.store.tables import ReceiptRow


def exists(tx: Tx, key: str) -> bool:
    return tx.get(ReceiptRow, key) is not None


def note(tx: Tx, key: str) -> None:
    tx.connection().execute(insert(ReceiptRow).prefix_with("OR IGNORE"), {"key": key})
