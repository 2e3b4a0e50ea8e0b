"""Erasing words for good. Each way of doing it tells where they still stand.

None of this is noted among the writes, whose order would tell when it was asked for, and by whom.
"""

from collections.abc import Collection, Iterable
from dataclasses import replace

from journal.core.entries import HOST_OWNER
from journal.core.errors import ForbiddenError
from journal.core.session import Record
from journal.core.text import searchable
from journal.notation.fields import read_fields
from journal.service import photos
from journal.service.access import Actor, Role
from journal.service.editing.writing import SessionEditor, Write
from journal.service.privacy import leftovers
from journal.service.privacy.leftovers import Erasure
from journal.store import entries, erasure, sessions
from journal.store.database import Database, Tx
from journal.store.photos import on_entry, twins
from journal.store.words import texts
from journal.store.words.texts import Holder, Place


def erase(
    by: Write, entry_id: int, *, instead: str = "", voided: bool = False, seen: int | None = None
) -> Erasure:
    """Destroy an entry's words, and put others in their place if any are given.

    What it did to the boards stays unless it is voided too. `seen` is the revision that was on the
    screen. If that one is erased already, nothing is done: it was a second tap, or a stale page.
    """
    by.actor.require(Role.PLAYER, by.number)
    with by.db.writing() as tx:
        session = sessions.load(tx, by.number)
        record = SessionEditor(tx, by.actor, session).own(entry_id)
        if instead.strip() and not may_reword(by.actor, record):
            raise ForbiddenError("These words are someone else’s private ones. Nothing was erased.")
        uid = entries.uid(tx, session, record)
        words, outcome = list(texts.in_entries(tx, [uid])), Erasure()
        if seen is None or seen >= erasure.buried_at(tx, uid):
            photo_ids = on_entry(tx, by.number, entry_id)
            erasure.bury(tx, uid)
            outcome = _with_twins(by, tx, leftovers.find(tx, by.actor, words), photo_ids)
            _mend(tx, by.number, entry_id, instead, voided=voided)
    erasure.scrub(by.db, words)
    return outcome


def erase_photo(by: Write, photo_id: str) -> Erasure:
    """Destroy one photo with its caption, in the deck too. Its entry keeps its words."""
    by.actor.require(Role.PLAYER, by.number)
    with by.db.writing() as tx:
        editor = SessionEditor(tx, by.actor, sessions.load(tx, by.number))
        record, _ = photos.own(editor, photo_id)
        uid = entries.uid(tx, editor.session, record)
        words = [text for text in texts.in_entries(tx, [uid]) if photo_id in text.key]
        erasure.bury_photo(tx, photo_id)
        outcome = _with_twins(by, tx, leftovers.find(tx, by.actor, words), [photo_id])
    erasure.scrub(by.db, words)
    return outcome


def erase_title(by: Write) -> Erasure:
    by.actor.require(Role.SECRETARY, by.number)
    with by.db.writing() as tx:
        place = Place(Holder.TITLE, sessions.head(tx, by.number).number)
        words = [text for text in texts.in_titles(tx) if text.place == place]
        erasure.bury_texts(tx, words)
        outcome = leftovers.find(tx, by.actor, words)
    erasure.scrub(by.db, words)
    return outcome


def erase_deck_item(db: Database, actor: Actor, item_id: int) -> Erasure:
    """Destroy a deck item with its parts, if it is still there. Sessions keep their words."""
    actor.require(Role.HOST)
    with db.writing() as tx:
        words = [text for text in texts.in_deck(tx) if text.place.id == item_id]
        erasure.bury_only(tx, texts.deck_uids(tx, item_id))
        outcome = leftovers.find(tx, actor, words)
    erasure.scrub(db, words)
    return outcome


def may_reword(actor: Actor, record: Record) -> bool:
    """Nobody puts words under the name of an owner whose words they may not read."""
    owner = record.entry.private.get("text")
    return owner is None or actor.may_read(owner)


def erasable(actor: Actor, record: Record, query: str = "") -> bool:
    """Whether a record, as the actor sees it, has something to erase and every word of `query`."""
    versions = (record.entry, *record.history)
    said = [words for version in versions for words, _ in texts.fields_of(version).values()]
    plain = searchable(" ".join(said))
    is_found = all(word in plain for word in searchable(query).split())
    has_photos = any(version.photos for version in versions)
    return bool(said or has_photos or record.withheld) and is_found and actor.may_mend(record)


def erased(db: Database, actor: Actor, uids: Iterable[str]) -> dict[str, dict[int, int] | None]:
    """What was erased in these sessions, for a browser to purge its drafts and its outbox by."""
    with db.reading() as tx:
        if actor.session is not None:
            uids = {sessions.head(tx, actor.session, deleted_too=True).uid} & set(uids)
        return {uid: erasure.erased_entries(tx, uid) for uid in uids}


def _with_twins(by: Write, tx: Tx, outcome: Erasure, photo_ids: Collection[str]) -> Erasure:
    """Only the host is told, who may see every photo."""
    return replace(outcome, same_photos=twins(by.db, tx, photo_ids) if by.actor.is_host else [])


def _mend(tx: Tx, number: int, entry_id: int, instead: str, *, voided: bool) -> None:
    session = sessions.load(tx, number)
    record = session.record(entry_id)
    if instead.strip():
        blank, words = record.entry, {"text": [instead]}
        reworded = read_fields(type(blank), words, session.roster, HOST_OWNER, blank)
        entries.revise(tx, session, record, reworded)
    if voided:
        entries.set_voided(tx, session, record, True)
    if instead.strip() or voided:  # a later state than the one that the backups will have
        sessions.save_head(tx, session)
