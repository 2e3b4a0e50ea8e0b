"""Erasing words for good, and offering to erase them where they still stand.

An erasure is not noted among the writes, whose order would tell when it was asked for, and by whom.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from journal.core import topics
from journal.core.entries import HOST_OWNER
from journal.core.errors import ForbiddenError
from journal.core.session import Record
from journal.core.text import listed, searchable
from journal.notation.fields import read_fields
from journal.service import photos
from journal.service.access import HOST, Actor, Role
from journal.service.writing import SessionEditor, Write
from journal.store import entries, erasure, sessions
from journal.store.database import Database, Tx
from journal.store.folder.layout import SET_ASIDE
from journal.store.photos import MOST_TWINS, on_entry, twins
from journal.store.words import texts, withdrawing
from journal.store.words.texts import Holder, Key, Place, Text, Tombstone


@dataclass(frozen=True)
class Leftover:
    """A place that still holds erased words. It names its texts, and holds none of their words."""

    place: Place
    keys: frozenset[Key]

    @property
    def name(self) -> str:
        """What a form calls it."""
        return "-".join(map(str, self.place))

    def __str__(self) -> str:
        holder, session, number = self.place
        return {
            Holder.ENTRY: f"session {session}, entry {number}",
            Holder.TITLE: f"session {session}, its title",
            Holder.CHOICES: f"session {session}, a name chosen for its recap",
            Holder.DECK: f"the deck or the shelf, item {number}",
        }[holder]


@dataclass(frozen=True)
class Offer:
    """A leftover with its words, to be shown."""

    leftover: Leftover
    texts: list[Text]
    """Each wording once, the present one first."""
    may_erase: bool


@dataclass(frozen=True)
class Erasure:
    """Where erased words still stand."""

    leftovers: list[Leftover] = field(default_factory=list)
    """Those of which the one who erased may know."""
    for_the_host: list[Leftover] = field(default_factory=list)
    """Those that they may not know of, or may not erase."""
    same_photos: list[tuple[int, int]] = field(default_factory=list)
    """The session and id of each other entry that has one of the erased pictures."""
    damaged_files: list[Path] = field(default_factory=list)
    """Journals that were set aside. They cannot be scrubbed, and may hold what no backup does."""

    def remarks(self) -> Iterator[str]:
        """Yield a sentence for each remaining copy that the journal cannot offer to erase."""
        places = (f"entry {entry} of session {session}" for session, entry in self.same_photos)
        more = ", and perhaps elsewhere" * (len(self.same_photos) >= MOST_TWINS)
        if self.same_photos:
            yield f"The same picture is still on {listed(places)}{more}."
        for path in self.damaged_files:
            yield f"The damaged journal {path} may still hold the words. Delete it to be sure."


@dataclass(frozen=True)
class Found:
    """What erasing a target takes."""

    tombstones: list[Tombstone] = field(default_factory=list)
    """The target's own comes first."""
    words: list[Text] = field(default_factory=list)
    """The texts to look for elsewhere."""
    photo_ids: Collection[str] = ()


class Target(Protocol):
    """Something that can be erased."""

    def find(self, tx: Tx, by: Write) -> Found:
        """Return what is to go, or refuse an actor who may not erase it."""


@dataclass(frozen=True)
class EntryWords:
    """An entry's words and photos, with the one-tap copies that still hold the words."""

    id: int
    instead: str = ""
    """Words to put in their place."""
    voided: bool = False
    """Whether to take back what it did to the boards too."""
    seen: int | None = None
    """The revision on the screen. If it is erased already, this is a second tap, or stale."""

    def find(self, tx: Tx, by: Write) -> Found:
        by.actor.require(Role.PLAYER, by.number)
        editor = SessionEditor(tx, by)
        session, record = editor.session, editor.own(self.id)
        if self.instead.strip() and not may_reword(by.actor, record):
            raise ForbiddenError("These words are someone else’s private ones. Nothing was erased.")
        uid = record.uid
        if self.seen is not None and erasure.is_erased(tx, uid, after=self.seen):
            return Found()
        words = list(texts.in_entries(tx, [uid]))
        copies = (text.tombstone for text in texts.copies_of(tx, words))
        whole = Tombstone(uid, until=entries.latest_revision(tx, uid) + 1)
        if opener := topics.opener_of(record.entry, topics.by_id(session)):
            # The name that it showed is stored there, so that is offered.
            held = texts.in_entries(tx, [opener.uid])
            words = [*words, *(text for text in held if text.field == opener.entry.name_field)]
        return Found([whole, *copies], words, on_entry(tx, by.number, self.id))

    def mend(self, tx: Tx, number: int) -> None:
        """Reword or void the erased entry, as a later state than the one that the backups have."""
        session = sessions.load(tx, number)
        record = session.record(self.id)
        if self.instead.strip():
            blank, words = record.entry, {"text": [self.instead]}
            reworded = read_fields(type(blank), words, session.roster, HOST_OWNER, blank)
            entries.revise(tx, session, record, reworded)
        if self.voided:
            entries.set_voided(tx, session, record, True)
        if self.instead.strip() or self.voided:
            sessions.save_head(tx, session)


@dataclass(frozen=True)
class OnePhoto:
    """A photo with its caption, in the deck too. Its entry keeps its words."""

    id: str

    def find(self, tx: Tx, by: Write) -> Found:
        by.actor.require(Role.PLAYER, by.number)
        record, _ = photos.own(SessionEditor(tx, by), self.id)
        captions = [text for text in texts.in_entries(tx, [record.uid]) if text.field == self.id]
        return Found([Tombstone(self.id)], captions, [self.id])


class Title:
    """A session's title."""

    def find(self, tx: Tx, by: Write) -> Found:
        by.actor.require(Role.SECRETARY, by.number)
        place = Place(Holder.TITLE, sessions.head(tx, by.number).number)
        words = [text for text in texts.outside_entries(tx) if text.place == place]
        return Found([text.tombstone for text in words], words)


@dataclass(frozen=True)
class DeckItem:
    """A deck item with its parts, if it is still there. Sessions keep their words."""

    id: int

    def find(self, tx: Tx, by: Write) -> Found:
        by.actor.require(Role.HOST)
        words = [text for text in texts.in_deck(tx) if text.place.id == self.id]
        return Found([Tombstone(uid) for uid in texts.deck_uids(tx, self.id)], words)


@dataclass(frozen=True)
class Leftovers:
    """The texts that were offered. An entry keeps its other fields and versions."""

    offered: Collection[Leftover]

    def find(self, tx: Tx, by: Write) -> Found:
        held = _still_held(tx, by.actor, self.offered)
        if not all(_may_erase(tx, by.actor, leftover.place) for leftover in held):
            raise ForbiddenError("Only the secretary can erase what someone else wrote.")
        words = [text for found in held.values() for text in found]
        return Found([text.tombstone for text in words], words)


def erase(by: Write, target: Target | int) -> Erasure:
    """Destroy a target, or the words of the entry with this id, and offer what is left of them."""
    target, outcome = EntryWords(target) if isinstance(target, int) else target, Erasure()
    with by.db.writing() as tx:
        found = target.find(tx, by)
        erasure.apply_tombstones(tx, found.tombstones)
        erasure.remove_offers(tx, {text.key for text in found.words})
        if found.tombstones and not isinstance(target, Leftovers):
            outcome = _offer_leftovers(tx, by, found)
        if found.tombstones and isinstance(target, EntryWords):
            target.mend(tx, by.number)
    erasure.scrub(by.db, found.words)
    return outcome


def waiting_offers(db: Database, actor: Actor) -> list[Offer]:
    """Return what this device has been offered and has not answered, with the words."""
    with db.reading() as tx:
        keys = erasure.offers(tx, _device(actor))
        held = _still_held(tx, actor, _by_place(texts.with_keys(tx, keys)))
        waiting = [
            Offer(leftover, _distinct(found), _may_erase(tx, actor, leftover.place))
            for leftover, found in held.items()
        ]
    if gone := keys - {text.key for found in held.values() for text in found}:
        with db.writing() as tx:
            erasure.remove_offers(tx, gone, _device(actor))
    return waiting


def has_offers(db: Database, actor: Actor) -> bool:
    with db.reading() as tx:
        return bool(erasure.offers(tx, _device(actor)))


def leave(db: Database, actor: Actor, leftovers: Iterable[Leftover]) -> None:
    """Answer offers by letting the words stand."""
    with db.writing() as tx:
        erasure.remove_offers(tx, (key for each in leftovers for key in each.keys), _device(actor))


def entries_left_by(by: Write, entry_id: int) -> list[Leftover]:
    """Return the entries that are still offered since an entry's words were erased.

    Anything else that was offered may have been given other words since, so it is not among them.
    """
    by.actor.require(Role.HOST)
    with by.db.reading() as tx:
        erased = sessions.load(tx, by.number).record(entry_id).uid
        offered = texts.with_keys(tx, erasure.offers(tx, HOST.device, erased))
    return _by_place(text for text in offered if text.place.holder is Holder.ENTRY)


def may_reword(actor: Actor, record: Record) -> bool:
    """Tell whether the actor may put other words in: not under an owner they may not read."""
    owner = record.entry.private.get("text")
    return owner is None or (actor.may_read(owner) and actor.may_open(record))


def erasable(actor: Actor, record: Record, query: str = "") -> bool:
    """Tell whether a record, as the actor sees it, has something to erase and all of `query`."""
    versions = (record.entry, *record.history)
    said = [words for version in versions for words, _ in texts.fields_of(version).values()]
    plain = searchable(" ".join(said))
    is_found = all(word in plain for word in searchable(query).split())
    has_photos = any(version.photos for version in versions)
    return bool(said or has_photos or record.withheld) and is_found and actor.may_mend(record)


def erased(db: Database, actor: Actor, uids: Iterable[str]) -> dict[str, dict[int, int] | None]:
    """Return what was erased in these sessions, so that a browser can drop what waits for it."""
    with db.reading() as tx:
        if actor.session is not None:
            uids = {sessions.head(tx, actor.session, deleted_too=True).uid} & set(uids)
        return {uid: erasure.erased_entries(tx, uid) for uid in uids}


def stamp(db: Database, *, erasures_only: bool = False) -> str:
    """Return a value that changes whenever words are erased or made private."""
    with db.reading() as tx:
        made_private = 0 if erasures_only else withdrawing.times_made_private(tx)
        return f"{erasure.count(tx)}.{made_private}"


def _offer_leftovers(tx: Tx, by: Write, erased: Found) -> Erasure:
    """Find where the words still stand, and store the offers.

    A match tells of both texts, so only someone who may read both is told of it. One in a
    player's personal reflection waits for that player's phone.
    """
    actor = by.actor
    readable = texts.words_of(text for text in erased.words if _may_read(actor, text))
    found = texts.holding(tx, texts.words_of(erased.words)) if erased.words else []
    known = {text for text in found if _may_read(actor, text) and readable.are_in(text.words)}
    beyond = [text for text in found if text not in known or not _may_erase(tx, actor, text.place)]
    offered = defaultdict(list, {_device(actor): [text.key for text in known]})
    for text in (text for text in found if text.author or text in beyond):
        seat = _seat(text.place.session, text.author) if text.author else HOST.device
        offered[seat].append(text.key)
    for device, keys in offered.items():
        erasure.add_offers(tx, device, set(keys), erased.tombstones[0].uid)
    same_photos = twins(by.db, tx, erased.photo_ids) if actor.is_host else []
    damaged = sorted(by.db.folder.glob(SET_ASIDE.format("*"))) if actor.is_host else []
    return Erasure(_by_place(known), _by_place(beyond), same_photos, damaged)


def _still_held(
    tx: Tx, actor: Actor, leftovers: Collection[Leftover]
) -> dict[Leftover, list[Text]]:
    """Return the texts of each leftover that has any, with an entry's later edits of them."""
    by_place = defaultdict(list)
    for text in texts.held_by(tx, {key.uid for each in leftovers for key in each.keys}):
        if _may_read(actor, text):
            by_place[text.place].append(text)
    held = {}
    for leftover in leftovers:
        there = by_place[leftover.place]
        if named := [text for text in there if text.key in leftover.keys]:
            words, seen = texts.words_of(named), max(text.revision for text in named)
            fields = {text.field for text in named}
            newer = (text for text in there if text.revision > seen and text.field in fields)
            held[leftover] = [text for text in newer if words.are_in(text.words)] + named
    return held


def _distinct(found: list[Text]) -> list[Text]:
    first_of_each: dict[str, Text] = {}
    for text in found:
        first_of_each.setdefault(text.words, text)
    return list(first_of_each.values())


def _by_place(found: Iterable[Text]) -> list[Leftover]:
    """Group texts into leftovers, those of the newest session first."""
    keys = defaultdict(set)
    for text in sorted(found, key=lambda text: (-text.place.session, text.place.id)):
        keys[text.place].add(text.key)
    return [Leftover(place, frozenset(held)) for place, held in keys.items()]


def _device(actor: Actor) -> str:
    """What the command line leaves is offered in the host's browser too."""
    if actor.session and actor.player:
        return _seat(actor.session, actor.player)
    return HOST.device if actor.is_host else actor.device


def _seat(session: int, player: int) -> str:
    """Name all the phones that are let in as this player, now or later."""
    return f"player {player} of session {session}"


def _may_read(actor: Actor, text: Text) -> bool:
    holder, session, _ = text.place
    is_at_its_table = session == actor.session and holder in (Holder.ENTRY, Holder.TITLE)
    if actor.is_host:
        return actor.reads_all or not text.author
    return is_at_its_table and all(map(actor.may_read, text.owners))


def _may_erase(tx: Tx, actor: Actor, place: Place) -> bool:
    """Tell whether the actor may erase a place that they may read."""
    if actor.role is Role.PLAYER and place.holder is Holder.ENTRY:
        return actor.may_mend(sessions.load(tx, place.session).record(place.id))
    return actor.role >= Role.SECRETARY
