"""What follows when words that others could read are made private."""

from journal.core.entries import HOST_OWNER, Entry
from journal.core.session import Record, Session
from journal.store import deck_items, entries, erasure, preferences, sessions
from journal.store.database import Database, Tx
from journal.store.words import accounts, texts
from journal.store.words.texts import Holder, Text

_COUNT = "made private"


def stamp(db: Database, *, erasures_only: bool = False) -> str:
    """Changes whenever words are erased or made private. What was drawn before is then unsafe."""
    with db.reading() as tx:
        made_private = 0 if erasures_only else preferences.recall(tx, _COUNT).get("times", 0)
        return f"{erasure.count(tx)}.{made_private}"


def follow_up(tx: Tx, session: Session, record: Record, before: Entry) -> None:
    """After an edit: one-tap copies of what it made private turn private, and accounts are held.

    Sharing the words again, or Undo, reverses none of this. That is the safe side.
    """
    now = record.entry.private | {photo.id: photo.owner for photo in record.entry.photos}
    earlier = texts.fields_of(before)
    hidden = {name for name in earlier if now.get(name) not in (None, earlier[name][1])}
    if not hidden:
        return
    uid = entries.uid(tx, session, record)
    withdrawn = [text for text in texts.in_entries(tx, [uid]) if text.field in hidden]
    for name in hidden:
        originals = [text for text in withdrawn if text.field == name]
        for copy in texts.copies_of(tx, originals, in_part=True):
            if copy.is_current and not copy.owners:
                _make_private(tx, session, copy, now[name] or HOST_OWNER)
    accounts.hold_over(tx, session, record.id)
    preferences.remember(tx, _COUNT, {"times": preferences.recall(tx, _COUNT).get("times", 0) + 1})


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
        accounts.hold_over(tx, session, entry_id)
    if session is not here:
        sessions.save_head(tx, session)
