"""The texts that a device is asked about after an erasure. An offer holds none of their words."""

from collections.abc import Iterable

from sqlalchemy import delete, insert
from sqlmodel import select

from journal.store.database import Tx
from journal.store.tables import OfferRow
from journal.store.words.texts import Key


def add(tx: Tx, device: str, keys: Iterable[Key], erased: str) -> None:
    for key in keys:
        row = {"device": device, "erased": erased, **key._asdict()}
        tx.connection().execute(insert(OfferRow).prefix_with("OR IGNORE"), row)


def waiting(tx: Tx, device: str, erased: str = "") -> set[Key]:
    """Return what is offered to a device: all of it, or what one erasure left."""
    query = select(OfferRow.uid, OfferRow.field, OfferRow.since).filter_by(device=device)
    return {Key(*row) for row in tx.exec(query.filter_by(erased=erased) if erased else query)}


def remove(tx: Tx, keys: Iterable[Key], device: str = "") -> None:
    """Withdraw offers from one device, or from all."""
    whose = {"device": device} if device else {}
    for key in keys:
        tx.exec(delete(OfferRow).filter_by(**key._asdict(), **whose))
