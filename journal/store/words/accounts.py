"""Holding retellings and summaries out of recaps, when words under them are taken back."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from sqlmodel import col, select

from journal.core.accounts import Account, Retelling, Summary
from journal.core.entries import Entry
from journal.core.session import Record, Session
from journal.recap import retellings
from journal.store import entries, sessions
from journal.store.database import Tx
from journal.store.tables import EntryRow
from journal.store.words import texts
from journal.store.words.texts import Holder, Place


def hold_over(tx: Tx, session: Session, entry_id: int) -> None:
    """Hold those over an entry of a loaded session, each by a new revision."""
    for record in _over(session, [entry_id]):
        if (held := _held(record.entry)) != record.entry:
            entries.revise(tx, session, record, held)


def hold_over_erased(tx: Tx, places: Iterable[Place]) -> None:
    """In every version, so that a backup that takes on the erasure comes out the same."""
    erased = defaultdict(list)
    for place in places:
        if place.holder is Holder.ENTRY:
            erased[place.session].append(place.id)
    told = select(EntryRow.session).where(col(EntryRow.kind).in_((Retelling.kind, Summary.kind)))
    for number in erased.keys() & set(tx.exec(told)):
        for record in _over(sessions.load(tx, number, deleted_too=True), erased[number]):
            row = tx.get_one(EntryRow, (number, record.id))
            texts.rewrite(tx, row, lambda version, _: _held(version))


def _over(session: Session, entry_ids: Iterable[int]) -> list[Record]:
    """A voided one too, which could be restored."""
    counted = replace(session, records=[_counting(record) for record in session.records])
    ids = {found.id for each in entry_ids for found in retellings.covering(counted, each)}
    return [record for record in session.records if record.id in ids]


def _counting(record: Record) -> Record:
    return replace(record, voided=False) if isinstance(record.entry, Account) else record


def _held(entry: Entry) -> Entry:
    has_words = isinstance(entry, Account) and entry.text
    return entry.model_copy(update={"held": True}) if has_words else entry
