"""What follows when words are taken back, by making them private or erasing them.

Retellings and summaries over them are held out of recaps, and one-tap copies turn private.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from sqlmodel import col, select

from journal.core.accounts import Account, Retelling, Summary
from journal.core.entries import HOST_OWNER, Entry
from journal.core.session import Record, Session
from journal.recap import retellings
from journal.store import deck_items, entries, preferences, sessions
from journal.store.database import Tx
from journal.store.tables import EntryRow
from journal.store.words import lineage, texts
from journal.store.words.texts import Holder, Place, Text

_COUNT = "made private"


def times_made_private(tx: Tx) -> int:
    return int(preferences.recall(tx, _COUNT).get("times", 0))


def follow_up(tx: Tx, session: Session, record: Record, before: Entry) -> None:
    """After an edit: one-tap copies of what it made private turn private, and accounts are held.

    Sharing the words again, or Undo, reverses none of this. That is the safe side.
    """
    now = record.entry.private | {photo.id: photo.owner for photo in record.entry.photos}
    earlier = texts.fields_of(before)
    hidden = {name for name in earlier if now.get(name) not in (None, earlier[name][1])}
    if not hidden:
        return
    withdrawn = [text for text in texts.in_entries(tx, [record.uid]) if text.field in hidden]
    for name in hidden:
        originals = [text for text in withdrawn if text.field == name]
        copies = texts.copies_of(tx, originals, in_part=True)
        for copy in {*copies, *_in_other_evenings(tx, record, originals)}:
            if copy.is_current and not copy.owners:
                _make_private(tx, session, copy, now[name] or HOST_OWNER)
    _hold_over(tx, session, record.id)
    preferences.remember(tx, _COUNT, {"times": times_made_private(tx) + 1})


def _in_other_evenings(tx: Tx, record: Record, originals: list[Text]) -> Iterator[Text]:
    """Yield what is the same in a story's other evenings, the earlier ones too.

    A thread or a person is the same however its name was corrected.
    """
    entry, words = record.entry, texts.words_of(originals)
    if not (originals and (entry.carried or entry.topic)):
        return
    line = lineage.with_copies(tx, lineage.reached([record.uid], lineage.links(tx)))
    for text in texts.in_entries(tx, line - {record.uid}):
        is_name = entry.topic and text.field == originals[0].field == entry.name_field
        if is_name or words.are_in(text.words):
            yield text


def _make_private(tx: Tx, here: Session, copy: Text, owner: int) -> None:
    """A player is known only in their own session. Elsewhere the words are the host's."""
    holder, number, entry_id = copy.place
    if holder is Holder.DECK:
        deck_items.make_private(tx, copy.uid)
        return
    session = here if number == here.number else sessions.load(tx, number, deleted_too=True)
    record = session.record(entry_id)
    private = record.entry.private | {copy.field: owner if session is here else HOST_OWNER}
    if copy.field in record.entry.words():
        entries.revise(tx, session, record, record.entry.model_copy(update={"private": private}))
        _hold_over(tx, session, entry_id)
    if session is not here:
        sessions.save_head(tx, session)


def _hold_over(tx: Tx, session: Session, entry_id: int) -> None:
    """Hold the accounts over an entry of a loaded session, each by a new revision."""
    for record in _over(session, [entry_id]):
        if (held := _held(record.entry)) != record.entry:
            entries.revise(tx, session, record, held)


def hold_over_erased(tx: Tx, places: Iterable[Place]) -> None:
    """Hold the accounts over these places in every version, so that a backup comes out alike."""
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
    """Return the accounts that cover these entries, including voided ones."""
    counted = replace(session, records=[_counting(record) for record in session.records])
    ids = {found.id for each in entry_ids for found in retellings.covering(counted, each)}
    return [record for record in session.records if record.id in ids]


def _counting(record: Record) -> Record:
    return replace(record, voided=False) if isinstance(record.entry, Account) else record


def _held(entry: Entry) -> Entry:
    has_words = isinstance(entry, Account) and entry.text
    return entry.model_copy(update={"held": True}) if has_words else entry
