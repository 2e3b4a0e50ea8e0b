"""Words that are played again with one tap.

A form names the words and does not carry them. So a stale page cannot bring erased words back,
and the copy can name its source, for an erasure to follow.
"""

import re
from dataclasses import dataclass

from journal.core.entries import HOST_OWNER, Entry, Owner
from journal.core.errors import InputError
from journal.core.session import Record
from journal.service.access import Role
from journal.service.editing.writing import SessionEditor
from journal.store import entries, sessions
from journal.store.tables import DeckItemRow
from journal.store.words import lineage


@dataclass(frozen=True)
class Copy:
    text: str
    owner: Owner | None
    source: str

    def into(self, entry: Entry) -> Entry:
        """A copy of private words is private too, and a player's stay that player's."""
        private = entry.private
        if self.owner is not None and (self.owner != HOST_OWNER or "text" not in private):
            private = private | {"text": self.owner}
        return entry.model_copy(update={"text": self.text, "private": private})

    def name_as_source(self, editor: SessionEditor, record: Record) -> None:
        entries.name_source(editor.tx, editor.session, record, self.source)


def add(editor: SessionEditor, entry: Entry, reference: str, before: int | None = None) -> Record:
    """Add an entry, with the words that `reference` names if there are any."""
    copy = find(editor, reference)
    record = editor.add(copy.into(entry) if copy else entry, before)
    if copy:
        copy.name_as_source(editor, record)
    return record


def correct(editor: SessionEditor, source: Record, was: str) -> None:
    """Words were corrected. Their copies in this session follow, unless they have been reworded."""
    sources = lineage.within(editor.tx, editor.session.number)
    for record in editor.session.records:
        if source.id in sources.get(record.id, ()) and record.entry.text == was:
            editor.revise(record, record.entry.model_copy(update={"text": source.entry.text}))


def find(editor: SessionEditor, reference: str) -> Copy | None:
    """`3.14` names the words of entry 14 in session 3, and `k5` those of deck item 5.

    None if there are no words, or none left.
    """
    if not reference:
        return None
    if re.fullmatch(r"k[0-9]{1,9}", reference):
        editor.actor.require(Role.HOST)
        kept = editor.tx.get(DeckItemRow, int(reference[1:]))
        return Copy(kept.text, HOST_OWNER if kept.private else None, kept.uid) if kept else None
    if not (named := re.fullmatch(r"([0-9]{1,9})\.([0-9]{1,9})", reference)):
        raise InputError("The form names words to copy that are not in the journal.")
    number, entry_id = map(int, named.groups())
    editor.actor.require(Role.PLAYER, number)
    here = number == editor.session.number
    session = editor.session if here else sessions.load(editor.tx, number)
    record = editor.actor.view_of(session).record(entry_id)
    owner = record.entry.private.get("text")
    copy = Copy(
        record.entry.text,
        owner if here or owner is None else HOST_OWNER,
        entries.uid(editor.tx, session, record),
    )
    return copy if copy.text else None
