"""Storing and loading whole sessions."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from sqlalchemy import bindparam, func, insert, select, update
from sqlmodel import col

from journal.core import topics
from journal.core.entries import Entry
from journal.core.errors import NotFoundError
from journal.core.session import Record, Session
from journal.core.text import shorten
from journal.games import GAMES, stored_game
from journal.store.database import Tx
from journal.store.payloads import (
    pack,
    pack_for_search,
    pack_roster,
    unpack,
    unpack_preferences,
    unpack_roster,
)
from journal.store.tables import DeckItemRow, EntryRow, RevisionRow, SessionRow, new_uid
from journal.store.words import lineage

HIGHEST_NUMBER = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'session'"
SEASON = "season"
"""The preference whose `id` is the same for all the evenings of one story."""
_LARGEST_NUMBER = 2**62
_LONGEST_GAME_NAME = 60

# These run on every request, so they are built once and bypass the ORM.
_SESSION = select(SessionRow).where(col(SessionRow.number) == bindparam("number"))
_RECORDS = (
    select(
        *(col(EntryRow.id), col(EntryRow.kind), col(EntryRow.payload), col(EntryRow.revision)),
        *(col(EntryRow.voided), col(EntryRow.erased), col(EntryRow.writer)),
        *(col(EntryRow.uid), col(EntryRow.source)),
    )
    .where(col(EntryRow.session) == bindparam("number"))
    .order_by(col(EntryRow.position))
)
_KNOWN = select(SessionRow).where(~col(SessionRow.deleted), col(SessionRow.game).in_(GAMES))
_UPDATE = update(SessionRow).where(col(SessionRow.number) == bindparam("which"))


@dataclass(frozen=True)
class Listed:
    """A session without its entries, and how many it has."""

    session: Session
    entries: int


def create(tx: Tx, session: Session) -> int:
    """Store a session under a new number, with its voided entries and revisions."""
    session = topics.linked(session)
    topics.rewrite(session, topics.stripped)
    row = SessionRow(
        game=session.game.slug,
        title=session.title,
        date=session.date,
        roster=pack_roster(session.roster),
        is_sample=session.is_sample,
        preferences=json.dumps(session.preferences),
    )
    tx.add(row)
    tx.flush()
    uids, entries = {record.id: new_uid() for record in session.records}, []
    for position, record in enumerate(session.records):
        record.uid = uids[record.id]
        record.sources |= {uids[each] for each in record.copied_from if each in uids}
        entries.append({"session": row.number, "position": position, **columns(record)})
    revisions = [
        {"session": row.number, "entry": record.id, "revision": revision, **pack(old)}
        for record in session.records
        for revision, old in enumerate(record.history, 1)
    ]
    for table, rows in ((EntryRow, entries), (RevisionRow, revisions)):
        if rows:
            tx.connection().execute(insert(table), rows)
    return row.number


def columns(record: Record) -> dict[str, object]:
    """The columns of a record that is stored for the first time."""
    return {
        "id": record.id,
        "uid": record.uid,
        "source": " ".join(sorted(record.sources)) or None,
        "revision": record.revision,
        "voided": record.voided,
        "erased": 0,
        "writer": record.writer,
        **pack_for_search(record.entry),
    }


def head(tx: Tx, number: int, *, deleted_too: bool = False) -> Session:
    """A session without its entries."""
    found = abs(number) < _LARGEST_NUMBER and tx.connection().execute(_SESSION, {"number": number})
    if not found or not (row := found.first()):
        raise NotFoundError(f"There is no session {number}.")
    if row.deleted and not deleted_too:
        raise NotFoundError(f"Session {number} is deleted. The app can bring it back.")
    return _session(row)


def load(tx: Tx, number: int, *, history: bool = False, deleted_too: bool = False) -> Session:
    session = head(tx, number, deleted_too=deleted_too)
    if not session.game.is_known:
        raise NotFoundError(
            f"Session {number} is of a game that this version does not know, "
            f"“{shorten(session.game.slug)}”. It is kept as it is."
        )
    rows = tx.connection().execute(_RECORDS, {"number": number}).all()
    for entry_id, kind, payload, revision, voided, erased, writer, uid, source in rows:
        entry = unpack(session.game, kind, payload)
        session.records.append(record := Record(entry_id, entry, revision, voided, erased, writer))
        record.uid, record.sources = uid, frozenset(source.split() if source else ())
    if history:
        earlier, sources = _revisions(tx, session), lineage.within(tx, session)
        for record in session.records:
            record.history = tuple(earlier[record.id])
            record.copied_from = sources.get(record.id, ())
    topics.rewrite(session, topics.filled)
    return session


def save_head(tx: Tx, session: Session) -> None:
    """Store the title, date, roster and preferences, and count one more write."""
    session.version += 1
    values = {
        "title": session.title,
        "date": session.date,
        "roster": pack_roster(session.roster),
        "preferences": json.dumps(session.preferences),
        "version": session.version,
    }
    _set(tx, session.number, **values)


def save_preferences(tx: Tx, session: Session) -> None:
    """Store the preferences without counting a write, so that no other screen redraws."""
    _set(tx, session.number, preferences=json.dumps(session.preferences))


def set_deleted(tx: Tx, number: int, *, deleted: bool) -> None:
    _set(tx, number, deleted=deleted)


def is_deleted(tx: Tx, number: int) -> bool | None:
    """Tell whether a session is deleted. None if the journal does not have it."""
    return tx.connection().scalar(select(col(SessionRow.deleted)).filter_by(number=number))


def highest_number(tx: Tx) -> int:
    """Return the highest number that a session here has ever had."""
    return int(tx.connection().exec_driver_sql(HIGHEST_NUMBER).scalar_one())


def reserve_numbers(tx: Tx, up_to: int) -> None:
    """Count every number up to this one as used."""
    if up_to > highest_number(tx):
        run = tx.connection().exec_driver_sql
        run("DELETE FROM sqlite_sequence WHERE name = 'session'")
        run("INSERT INTO sqlite_sequence VALUES ('session', ?)", (up_to,))


def listing(tx: Tx, *, deleted: bool = False) -> list[Listed]:
    """The sessions, or else the deleted ones, the newest first."""
    entries = select(func.count()).where(
        col(EntryRow.session) == SessionRow.number, ~col(EntryRow.voided)
    )
    query = select(SessionRow, entries.scalar_subquery().label("entries"))
    query = query.where(col(SessionRow.deleted) == deleted)
    rows = tx.connection().execute(query.order_by(col(SessionRow.number).desc()))
    return [Listed(_session(row), row.entries) for row in rows]


def game_names(tx: Tx, listed: Iterable[Session]) -> dict[int, str]:
    """By session, what the table calls its game, if it has given it a name of its own."""
    named = {session.number: session for session in listed if session.game.naming_kind}
    query = select(col(EntryRow.session), col(EntryRow.kind), col(EntryRow.payload))
    query = query.where(col(EntryRow.session).in_(named), ~col(EntryRow.voided))
    query = query.where(col(EntryRow.kind).in_({s.game.naming_kind for s in named.values()}))
    names = {}
    for number, kind, payload in tx.connection().execute(query.order_by(col(EntryRow.position))):
        entry = unpack(named[number].game, kind, payload)
        if entry.text.strip() and not entry.private:
            names[number] = shorten(entry.text, _LONGEST_GAME_NAME)
    return names


def heads(tx: Tx, before: int = _LARGEST_NUMBER) -> Iterator[Session]:
    """The sessions of known games below a number, without their entries, the newest first."""
    number = col(SessionRow.number)
    query = _KNOWN.where(number < before).order_by(number.desc())
    return map(_session, tx.connection().execute(query).all())


def season_id(session: Session) -> str:
    return str(session.preferences.get(SEASON, {}).get("id", ""))


def season(tx: Tx, session: Session) -> list[Session]:
    """Return the heads of a session's season: by date, or by number if any has none."""
    if not (wanted := season_id(session)):
        return [session]
    found = [each for each in mentioning(tx, wanted) if season_id(each) == wanted]
    is_dated = all(each.date for each in found)
    return sorted(found, key=lambda each: (str(each.date) * is_dated, each.number))


def mentioning(tx: Tx, text: str) -> Iterator[Session]:
    """Yield the heads whose preferences hold this text, without reading the others."""
    query = _KNOWN.where(func.instr(col(SessionRow.preferences), text) > 0)
    return map(_session, tx.connection().execute(query).all())


def seating(tx: Tx, name: str, *, dated: bool) -> Iterator[Session]:
    """Yield the heads, with a date or without, that seat this player: the latest first."""
    number, date = col(SessionRow.number), col(SessionRow.date)
    # LIKE disregards the case of ASCII letters alone, so it only narrows the search.
    like = col(SessionRow.roster).like(f"%{re.sub('[^a-z0-9]+', '%', name.lower())}%")
    query = _KNOWN.with_only_columns(number).where(like, date.is_not(None) == dated)
    query = query.where(~col(SessionRow.is_sample)).order_by(date.desc(), number.desc())
    for found in (head(tx, each) for each in tx.connection().scalars(query).all()):
        if found.roster.named(name):
            yield found


def taking_from(tx: Tx, uid: str, origin: str | None) -> list[tuple[int, int]]:
    """List the session and id of the entry `origin`, and of those that took words from `uid`."""
    is_it = (col(EntryRow.uid) == origin) | (func.instr(col(EntryRow.source), uid) > 0)
    query = select(col(EntryRow.session), col(EntryRow.id)).join(SessionRow)
    query = query.where(is_it, ~col(EntryRow.voided), ~col(SessionRow.deleted))
    rows = tx.connection().execute(query.order_by(col(SessionRow.date), col(SessionRow.number)))
    return [(row.session, row.id) for row in rows]


def numbers(tx: Tx, uids: Collection[str]) -> dict[str, int]:
    """The number of each of these sessions that the journal has, deleted or not."""
    uid, number = col(SessionRow.uid), col(SessionRow.number)
    query = select(uid, number).where(uid.in_(list(uids))).order_by(number)
    return {row.uid: row.number for row in tx.connection().execute(query)}


def uids(tx: Tx) -> set[str]:
    """Return the uid of every session and deck item."""
    query = select(col(SessionRow.uid)).union(select(col(DeckItemRow.uid)))
    return set(tx.connection().scalars(query))


def latest(tx: Tx, game: str, most: int) -> list[int]:
    """Return the numbers of a game's newest sessions, leaving out samples."""
    number = col(SessionRow.number)
    query = select(number).where(col(SessionRow.game) == game, ~col(SessionRow.deleted))
    query = query.where(~col(SessionRow.is_sample))
    return list(tx.connection().scalars(query.order_by(number.desc()).limit(most)))


def _set(tx: Tx, number: int, **values: object) -> None:
    tx.connection().execute(_UPDATE, {"which": number, **values})


def _session(row: Any) -> Session:
    return Session(
        stored_game(row.game),
        row.title,
        row.date,
        unpack_roster(row.roster),
        number=row.number,
        uid=row.uid,
        version=row.version,
        preferences=unpack_preferences(row.preferences),
        is_sample=row.is_sample,
    )


def _revisions(tx: Tx, session: Session) -> dict[int, list[Entry]]:
    query = select(RevisionRow).where(col(RevisionRow.session) == session.number)
    earlier = defaultdict(list)
    for row in tx.connection().execute(query.order_by(col(RevisionRow.revision))):
        earlier[row.entry].append(unpack(session.game, row.kind, row.payload))
    return earlier
