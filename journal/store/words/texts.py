"""Every typed text in the database: finding it, and blanking it.

A new store of words joins erasure with a finder in `outside_entries`, and a case in `blank`.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any, NamedTuple

from sqlalchemy import case, delete, func, update
from sqlalchemy import select as select_columns
from sqlmodel import col, select

from journal.core.entries import HOST_OWNER, Entry, Owner
from journal.core.matching import Words
from journal.core.session import Session, is_personal
from journal.games import GAMES
from journal.store.database import Tx
from journal.store.payloads import pack, pack_for_search, unpack, unpack_preferences
from journal.store.tables import DeckItemRow, EntryRow, RevisionRow, SessionRow
from journal.store.words import lineage

_AT_ONCE = 500  # SQLite takes only so many values in one query.
_OF_ENTRY = (col(RevisionRow.session) == EntryRow.session) & (col(RevisionRow.entry) == EntryRow.id)


class Holder(StrEnum):
    ENTRY = auto()
    DECK = auto()
    TITLE = auto()
    CHOICES = auto()


class Place(NamedTuple):
    holder: Holder
    session: int = 0
    """Its number. A deck item is in none."""
    id: int = 0
    """Of the entry, or of the whole deck item."""


class Key(NamedTuple):
    """Names a text, and holds none of its words."""

    uid: str
    """Of the entry, deck item or session that holds it."""
    field: str
    """An entry's field or a photo's id, `title`, a preference's `NAME/WORD`, or a deck item's
    `text`. It is empty for a deck item without parts, which goes with its words."""
    since: int
    """The revision of an entry, each of which has texts of its own. Otherwise 0."""


class Tombstone(NamedTuple):
    """Names what was erased: one field, in a range of versions. It holds not even a hash of it.

    Without a field it names a whole session, deck item or photo, or all of an entry's words.
    """

    uid: str
    field: str = ""
    since: int = 0
    until: int = 1


@dataclass(frozen=True, slots=True)
class Text:
    key: Key
    words: str
    place: Place
    revision: int = 1
    """Of its entry, or the version of its session. A deck item has only one."""
    owners: frozenset[Owner] = frozenset()
    """It is private for each of these, so a reader needs the right to all of them."""
    is_current: bool = True
    author: int | None = None
    """The player whose personal reflection holds it."""

    @property
    def uid(self) -> str:
        return self.key.uid

    @property
    def field(self) -> str:
        return self.key.field

    @property
    def tombstone(self) -> Tombstone:
        return Tombstone(*self.key, until=self.revision)


def words_of(found: Iterable[Text]) -> Words:
    return Words(text.words for text in found)


def holding(tx: Tx, words: Words) -> list[Text]:
    """Every text that holds some of these words, in any version of any entry or elsewhere."""
    suspects = [*in_entries(tx, _entries_that_may_hold(tx, words)), *outside_entries(tx)]
    return [text for text in suspects if words.are_in(text.words)]


def copies_of(tx: Tx, originals: Collection[Text], *, in_part: bool = False) -> list[Text]:
    """The texts that came from these with one tap, and still hold the words and little else.

    With `in_part`, those that have since gained other words too.
    """
    sources = {text.uid for text in originals}
    copies, words = lineage.with_copies(tx, sources) - sources, words_of(originals)
    suspects = [*in_entries(tx, copies), *(text for text in in_deck(tx) if text.uid in copies)]
    holds = words.are_in if in_part else words.make_up
    return [text for text in suspects if holds(text.words)]


def taken_from(tx: Tx, session: Session) -> tuple[set[str], list[Text], list[Text]]:
    """Return the uids of what a session gave the deck, all its words, and their one-tap copies.

    The names chosen for its recap are not among the words. Other evenings use the same ones, and
    would print the real names without them.
    """
    own = set(tx.exec(select(EntryRow.uid).where(EntryRow.session == session.number)))
    kept = set(tx.exec(select(DeckItemRow.uid).where(DeckItemRow.origin == session.uid)))
    # A restore can leave two sessions with the same entries. What they gave stays with the other.
    shared = set(tx.exec(select(EntryRow.uid).where(EntryRow.session != session.number)))
    held = held_by(tx, {session.uid, *kept, *(own - shared)})
    originals = [text for text in held if text.place.holder is not Holder.CHOICES]
    return kept, originals, [text for text in copies_of(tx, originals) if text.uid not in own]


def held_by(tx: Tx, uids: Collection[str]) -> list[Text]:
    """Return the texts of these entries, deck items and sessions' titles and preferences."""
    others = (text for text in outside_entries(tx) if text.uid in uids)
    return [*in_entries(tx, uids), *others] if uids else []


def with_keys(tx: Tx, keys: Collection[Key]) -> list[Text]:
    return [text for text in held_by(tx, {key.uid for key in keys}) if text.key in keys]


def named_by(tx: Tx, tombstones: Iterable[Tombstone]) -> list[Text]:
    """Return the texts that the tombstones of single fields name."""
    until = {Key(t.uid, t.field, t.since): t.until for t in sorted(tombstones) if t.field}
    return [text for text in with_keys(tx, until) if text.revision <= until[text.key]]


def in_entries(tx: Tx, uids: Iterable[str]) -> Iterator[Text]:
    """Of every version of these entries. Those of an unknown game cannot be read."""
    wanted = sorted(uids)
    for start in range(0, len(wanted), _AT_ONCE):
        query = select(EntryRow, SessionRow.game).join(SessionRow)
        query = query.where(col(EntryRow.uid).in_(wanted[start : start + _AT_ONCE]))
        query = query.where(col(SessionRow.game).in_(GAMES))
        for row, game in tx.exec(query.execution_options(populate_existing=True)).all():
            yield from _of_entry(tx, row, game)


def outside_entries(tx: Tx) -> Iterator[Text]:
    """The texts that have no earlier versions."""
    yield from in_deck(tx)
    yield from _in_sessions(tx)


def versions(tx: Tx, entry: EntryRow) -> list[EntryRow | RevisionRow]:
    """The entry as it stands, and then as it was."""
    if entry.revision == 1:
        return [entry]
    earlier = select(RevisionRow).filter_by(session=entry.session, entry=entry.id)
    return [entry, *tx.exec(earlier.order_by(col(RevisionRow.revision).desc()))]


def in_deck(tx: Tx) -> Iterator[Text]:
    rows = tx.connection().execute(select(DeckItemRow)).all()
    wholes = {row.parent for row in rows}
    for row in rows:
        key = Key(row.uid, "text" if row.id in wholes else "", 0)
        if row.text:
            owners = frozenset({HOST_OWNER} if row.private else ())
            yield Text(key, row.text, Place(Holder.DECK, id=row.parent or row.id), 1, owners)


def deck_uids(tx: Tx, item_id: int) -> list[str]:
    """Of a deck item and its parts, with words or without."""
    is_of_it = (col(DeckItemRow.id) == item_id) | (col(DeckItemRow.parent) == item_id)
    return list(tx.exec(select(DeckItemRow.uid).where(is_of_it)))


def fields_of(entry: Entry) -> dict[str, tuple[str, Owner | None]]:
    """The words and the owner of each text field, and of each caption under its photo's id."""
    fields = {name: (words, entry.private.get(name)) for name, words in entry.words().items()}
    return fields | {photo.id: (photo.caption, photo.owner) for photo in entry.photos}


def blank(tx: Tx, doomed: Iterable[Text]) -> set[Place]:
    """Remove these texts and nothing else, and return where they were."""
    by_place = defaultdict(list)
    for text in doomed:
        by_place[text.place].append(text)
    for place, group in by_place.items():
        if place.holder is Holder.ENTRY:
            _blank_fields(tx, tx.get_one(EntryRow, (place.session, place.id)), group)
        else:
            for text in group:
                _blank_elsewhere(tx, text)
    tx.flush()
    return set(by_place)


def rewrite(tx: Tx, entry: EntryRow, change: Callable[[Entry, int], Entry]) -> None:
    """Change each version of an entry where it lies, given its revision. No old one is kept."""
    game = GAMES[tx.get_one(SessionRow, entry.session).game]
    for row in versions(tx, entry):
        changed = change(unpack(game, row.kind, row.payload), row.revision)
        row.sqlmodel_update(pack_for_search(changed) if row is entry else pack(changed))


def _blank_fields(tx: Tx, entry: EntryRow, doomed: Collection[Text]) -> None:
    def blanked(version: Entry, revision: int) -> Entry:
        fields = {text.field for text in doomed if text.revision == revision}
        photos = (
            p.model_copy(update={"caption": ""}) if p.id in fields else p for p in version.photos
        )
        return version.without(fields & version.words().keys()).with_photos(photos)

    rewrite(tx, entry, blanked)
    if any(text.is_current for text in doomed):  # so that no stale form brings them back
        entry.erased = entry.revision = entry.revision + 1


def _blank_elsewhere(tx: Tx, text: Text) -> None:
    if text.place.holder is Holder.TITLE:
        tx.get_one(SessionRow, text.place.session).title = ""
    elif text.place.holder is Holder.CHOICES:
        session, (name, word) = tx.get_one(SessionRow, text.place.session), text.field.split("/", 1)
        preferences = unpack_preferences(session.preferences)
        preferences[name]["words"].pop(word, None)
        session.preferences = json.dumps(preferences)
    elif text.field:
        tx.exec(update(DeckItemRow).filter_by(uid=text.uid).values(text=""))
    else:
        tx.exec(delete(DeckItemRow).filter_by(uid=text.uid))


def _in_sessions(tx: Tx) -> Iterator[Text]:
    for row in tx.connection().execute(select(SessionRow)).all():
        found = [("title", row.title, Holder.TITLE)]
        for name, value in unpack_preferences(row.preferences).items():
            for word, chosen in value.get("words", {}).items():
                found += ((f"{name}/{word}", words, Holder.CHOICES) for words in _strings(chosen))
        for field, words, holder in found:
            if words:
                yield Text(Key(row.uid, field, 0), words, Place(holder, row.number), row.version)


def _of_entry(tx: Tx, entry: EntryRow, game: str) -> Iterator[Text]:
    """As in `Session.seen_by`, what is private now is private in the earlier versions too."""
    place, now = Place(Holder.ENTRY, entry.session, entry.id), None
    for row in versions(tx, entry):
        version = unpack(GAMES[game], row.kind, row.payload)
        if now is None:
            now = version
        is_kept = is_personal(now, entry.writer) or is_personal(version, entry.writer)
        author = entry.writer if is_kept else None
        later: dict[str, Owner | None] = {photo.id: HOST_OWNER for photo in version.photos}
        later |= {photo.id: photo.owner for photo in now.photos} | now.private
        for field, (words, owner) in fields_of(version).items():
            if words:
                owners = frozenset(each for each in (owner, later.get(field)) if each is not None)
                key = Key(entry.uid, field, row.revision)
                yield Text(key, words, place, row.revision, owners, row is entry, author)


def _entries_that_may_hold(tx: Tx, words: Words) -> set[str]:
    """A quick pass over the whole journal, which builds no entries."""
    uid, payload = col(EntryRow.uid), col(EntryRow.payload)
    plain = col(EntryRow.searchable) + "\n" + col(EntryRow.searchable_private)
    captioned = case((func.instr(payload, '"caption"') > 0, payload), else_="")
    now = tx.connection().execute(select_columns(uid, plain, captioned))
    found = {uid for uid, text, json_text in now if words.are_in(text + _text_of(json_text))}
    earlier = select_columns(uid, col(RevisionRow.payload)).join(RevisionRow, _OF_ENTRY)
    rows = tx.connection().execute(earlier)
    return found | {uid for uid, json_text in rows if words.are_in(_text_of(json_text))}


def _text_of(payload: str) -> str:
    return "".join(f"\n{text}" for text in _strings(json.loads(payload))) if payload else ""


def _strings(value: Any) -> Iterator[str]:
    """All that a piece of JSON holds, at any depth."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _strings(part)
