"""Every typed text in the database, each under a key that a tombstone can name.

A key holds no words:

    ENTRY-UID/REVISION/FIELD    one field, or one photo's caption, of one version of an entry
    ITEM-UID                    a deck item, which goes with its words
    ITEM-UID/text               a deck item that has parts, which stay
    SESSION-UID/title           a session's title
    PREFERENCE-KEY/NAME         one of the `words` of a session's stored choices

A new store of words joins erasure with a finder in `_HOLDERS`, and a case in `blanking`.
"""

import json
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any, NamedTuple

from sqlalchemy import case, func
from sqlalchemy import select as select_columns
from sqlmodel import col, select

from journal.core.entries import HOST_OWNER, Entry, Owner
from journal.core.matching import Words
from journal.games import GAMES
from journal.store.database import Tx
from journal.store.payloads import unpack
from journal.store.tables import (
    DeckItemRow,
    EntryRow,
    PreferenceRow,
    RevisionRow,
    SessionRow,
    new_uid,
)
from journal.store.words import lineage

CHOSEN_WORDS = "words"
"""Where a preference keeps typed text: an object of strings, or of lists of them."""

_UID_LENGTH = len(new_uid())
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


@dataclass(frozen=True, slots=True)
class Text:
    key: str
    words: str
    place: Place
    owners: frozenset[Owner] = frozenset()
    """It is private for each of these, so a reader needs the right to all of them."""
    revision: int = 0
    field: str = ""
    is_current: bool = True

    @property
    def uid(self) -> str:
        """Of the entry, deck item or session that holds it."""
        return self.key.partition("/")[0]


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


def named(tx: Tx, keys: Collection[str]) -> list[Text]:
    """The texts with these keys, as far as they still have words."""
    uids = {key.partition("/")[0] for key in keys}
    return [text for text in (*in_entries(tx, uids), *outside_entries(tx)) if text.key in keys]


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
    return (text for find in _HOLDERS for text in find(tx))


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
        key = f"{row.uid}/text" if row.id in wholes else row.uid
        if row.text:
            owners = frozenset({HOST_OWNER} if row.private else ())
            yield Text(key, row.text, Place(Holder.DECK, id=row.parent or row.id), owners)


def deck_uids(tx: Tx, item_id: int) -> list[str]:
    """Of a deck item and its parts, with words or without."""
    is_of_it = (col(DeckItemRow.id) == item_id) | (col(DeckItemRow.parent) == item_id)
    return list(tx.exec(select(DeckItemRow.uid).where(is_of_it)))


def in_titles(tx: Tx) -> Iterator[Text]:
    titled = select(SessionRow.uid, SessionRow.number, SessionRow.title)
    for uid, number, title in tx.exec(titled.where(SessionRow.title != "")).all():
        yield Text(f"{uid}/title", title, Place(Holder.TITLE, number))


def in_choices(tx: Tx) -> Iterator[Text]:
    worded = select(PreferenceRow).where(col(PreferenceRow.value).contains(f'"{CHOSEN_WORDS}"'))
    numbers = dict(tx.exec(select(SessionRow.uid, SessionRow.number)).all())
    for row in tx.connection().execute(worded).all():
        number = numbers.get(row.key[-_UID_LENGTH:], 0)
        for name, chosen in json.loads(row.value).get(CHOSEN_WORDS, {}).items():
            for words in filter(None, _strings(chosen)):
                yield Text(f"{row.key}/{name}", words, Place(Holder.CHOICES, number))


_HOLDERS: tuple[Callable[[Tx], Iterator[Text]], ...] = (in_deck, in_titles, in_choices)


def fields_of(entry: Entry) -> dict[str, tuple[str, Owner | None]]:
    """The words and the owner of each text field, and of each caption under its photo's id."""
    fields = {name: (words, entry.private.get(name)) for name, words in entry.words().items()}
    return fields | {photo.id: (photo.caption, photo.owner) for photo in entry.photos}


def _of_entry(tx: Tx, entry: EntryRow, game: str) -> Iterator[Text]:
    """As in `Session.seen_by`, what is private now is private in the earlier versions too."""
    place, now = Place(Holder.ENTRY, entry.session, entry.id), None
    for row in versions(tx, entry):
        version = unpack(GAMES[game], row.kind, row.payload)
        if now is None:
            now = version
        later: dict[str, Owner | None] = {photo.id: HOST_OWNER for photo in version.photos}
        later |= {photo.id: photo.owner for photo in now.photos} | now.private
        for field, (words, owner) in fields_of(version).items():
            if words:
                owners = frozenset(each for each in (owner, later.get(field)) if each is not None)
                key = f"{entry.uid}/{row.revision}/{field}"
                yield Text(key, words, place, owners, row.revision, field, row is entry)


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
