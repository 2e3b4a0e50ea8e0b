"""Erasing words for good. Each way of doing it tells where they still stand.

None of this is noted among the writes, whose order would tell when it was asked for, and by whom.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace

from journal.core.entries import HOST_OWNER
from journal.core.errors import ForbiddenError
from journal.core.session import Record
from journal.core.text import listed, searchable
from journal.notation.fields import read_fields
from journal.service import photos
from journal.service.access import Actor, Role
from journal.service.writing import SessionEditor, Write
from journal.store import entries, erasure, preferences, sessions
from journal.store.database import Database, Tx
from journal.store.photos import MOST_TWINS, on_entry, twins
from journal.store.words import texts
from journal.store.words.texts import Holder, Place, Text


@dataclass(frozen=True)
class Leftover:
    """A place that still holds erased words. It names its texts, and holds none of their words."""

    place: Place
    keys: frozenset[str]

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
class Erasure:
    """Where the words still stand."""

    leftovers: list[Leftover] = field(default_factory=list)
    """Those of which the one who erased may know."""
    for_the_host: list[Leftover] = field(default_factory=list)
    """Those that they may not know of, or may not erase."""
    same_photos: list[tuple[int, int]] = field(default_factory=list)
    """The session and id of each other entry that has one of the erased pictures."""

    @property
    def about_photos(self) -> str:
        places = (f"entry {entry} of session {session}" for session, entry in self.same_photos)
        more = ", and perhaps elsewhere" * (len(self.same_photos) >= MOST_TWINS)
        return f"The same picture is still on {listed(places)}{more}." if self.same_photos else ""


@dataclass(frozen=True)
class Offer:
    leftover: Leftover
    texts: list[Text]
    """Each wording once, the present one first."""
    may_erase: bool


def find_leftovers(tx: Tx, actor: Actor, erased: Collection[Text]) -> Erasure:
    """A match tells of both texts, so only someone who may read both is told of it."""
    readable = texts.words_of(text for text in erased if _may_read(actor, text))
    found = texts.holding(tx, texts.words_of(erased)) if erased else []
    known = {text for text in found if _may_read(actor, text) and readable.are_in(text.words)}
    beyond = (text for text in found if text not in known or not _may_erase(tx, actor, text.place))
    return Erasure(_by_place(known), _by_place(beyond))


def with_those_named_before(by: Write, entry_id: int, found: list[Leftover]) -> list[Leftover]:
    """For a command that is repeated, by when the entry's words are gone and cannot be looked for.

    Only versions of entries are remembered, since nothing else is sure to keep its words.
    """
    by.actor.require(Role.HOST)
    with by.db.writing() as tx:
        key = f"leftovers of {entry_id} in {sessions.head(tx, by.number).uid}"
        earlier = preferences.recall(tx, key).get("keys", [])
        standing = texts.named(tx, {*earlier, *(each for one in found for each in one.keys)})
        keys = sorted({text.key for text in standing if text.place.holder is Holder.ENTRY})
        if keys != earlier:
            preferences.remember(tx, key, {"keys": keys})
    return _by_place(standing)


def offers(db: Database, actor: Actor, leftovers: Iterable[Leftover]) -> list[Offer]:
    """Those that still have words, with the words."""
    with db.reading() as tx:
        return [
            Offer(leftover, _distinct(held), _may_erase(tx, actor, leftover.place))
            for leftover, held in _still_held(tx, actor, list(leftovers))
        ]


def erase_leftovers(db: Database, actor: Actor, leftovers: Iterable[Leftover]) -> None:
    """Only the texts that matched go. An entry keeps its other fields and versions."""
    with db.writing() as tx:
        held = _still_held(tx, actor, list(leftovers))
        if not all(_may_erase(tx, actor, leftover.place) for leftover, _ in held):
            raise ForbiddenError("Only the secretary can erase what someone else wrote.")
        doomed = [text for _, found in held for text in found]
        erasure.bury_texts(tx, doomed)
    erasure.scrub(db, doomed)


def _still_held(
    tx: Tx, actor: Actor, leftovers: list[Leftover]
) -> list[tuple[Leftover, list[Text]]]:
    """An entry that was edited since may hold the same words in its newer versions."""
    by_place = defaultdict(list)
    uids = {key.partition("/")[0] for leftover in leftovers for key in leftover.keys}
    for text in (*texts.in_entries(tx, uids), *texts.outside_entries(tx)):
        by_place[text.place].append(text)
    held = []
    for leftover in leftovers:
        there = [text for text in by_place[leftover.place] if _may_read(actor, text)]
        named = [text for text in there if text.key in leftover.keys]
        words, seen = texts.words_of(named), max((text.revision for text in named), default=0)
        fields = {text.field for text in named}
        newer = (text for text in there if text.revision > seen and text.field in fields)
        if named:
            held.append((leftover, [text for text in newer if words.are_in(text.words)] + named))
    return held


def _distinct(found: list[Text]) -> list[Text]:
    first_of_each: dict[str, Text] = {}
    for text in found:
        first_of_each.setdefault(text.words, text)
    return list(first_of_each.values())


def _by_place(found: Iterable[Text]) -> list[Leftover]:
    keys = defaultdict(set)
    for text in found:
        keys[text.place].add(text.key)
    return [Leftover(place, frozenset(keys[place])) for place in sorted(keys, key=_order)]


def _order(place: Place) -> tuple[int, int]:
    return -place.session, place.id


def _may_read(actor: Actor, text: Text) -> bool:
    holder, session, _ = text.place
    is_at_its_table = session == actor.session and holder in (Holder.ENTRY, Holder.TITLE)
    return actor.is_host or (is_at_its_table and all(map(actor.may_read, text.owners)))


def _may_erase(tx: Tx, actor: Actor, place: Place) -> bool:
    """Of a place that the actor may read."""
    if actor.role is not Role.PLAYER or place.holder is not Holder.ENTRY:
        return actor.keeps_the_books
    return actor.may_mend(sessions.load(tx, place.session).record(place.id))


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
            outcome = _with_twins(by, tx, find_leftovers(tx, by.actor, words), photo_ids)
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
        outcome = _with_twins(by, tx, find_leftovers(tx, by.actor, words), [photo_id])
    erasure.scrub(by.db, words)
    return outcome


def erase_title(by: Write) -> Erasure:
    by.actor.require(Role.SECRETARY, by.number)
    with by.db.writing() as tx:
        place = Place(Holder.TITLE, sessions.head(tx, by.number).number)
        words = [text for text in texts.in_titles(tx) if text.place == place]
        erasure.bury_texts(tx, words)
        outcome = find_leftovers(tx, by.actor, words)
    erasure.scrub(by.db, words)
    return outcome


def erase_deck_item(db: Database, actor: Actor, item_id: int) -> Erasure:
    """Destroy a deck item with its parts, if it is still there. Sessions keep their words."""
    actor.require(Role.HOST)
    with db.writing() as tx:
        words = [text for text in texts.in_deck(tx) if text.place.id == item_id]
        erasure.bury_only(tx, texts.deck_uids(tx, item_id))
        outcome = find_leftovers(tx, actor, words)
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
