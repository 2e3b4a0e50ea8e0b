"""Adding what another journal's database holds to this one. Only a tombstone takes anything away.

Both are in today's schema. The other is a snapshot, and is changed on the way.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from sqlalchemy import insert
from sqlmodel import SQLModel, col, select

from journal.store import erasure, numbers, preferences
from journal.store.database import Tx
from journal.store.tables import (
    DeckItemRow,
    EntryRow,
    PreferenceRow,
    RevisionRow,
    SessionRow,
    TombstoneRow,
    WriteRow,
)

Row = dict[str, Any]


class Fate(Enum):
    """What became of a session of the other journal."""

    ADDED = auto()
    COPIED = auto()
    """This journal has it in another state, and now has both."""
    SAME = auto()
    EARLIER = auto()
    """This journal has a later state of it."""
    ERASED = auto()


@dataclass(frozen=True)
class Outcome:
    theirs: int
    fate: Fate
    ours: int = 0
    deleted: bool = False


@dataclass(frozen=True)
class Merged:
    sessions: list[Outcome]
    items: int
    """How many were added."""
    edited_deck_items: int
    """How many were left out because this journal has them in other words."""
    erased: int
    """How many things the other journal's tombstones erased in this one."""


def merge(ours: Tx, theirs: Tx, *, earlier: bool) -> Merged:
    """With `earlier`, an earlier state of something that is here is added beside it."""
    # Tombstones go first, so that erased words are never written, and do not count as a difference.
    before = set(theirs.exec(select(SessionRow.number)))
    erased = erasure.adopt(ours, erasure.tombstones(theirs))
    erasure.adopt(theirs, erasure.tombstones(ours))
    erased += erasure.adopt(ours, erasure.tombstones(theirs))  # of copies that only they knew of

    used = numbers.highest(ours)
    numbers.reserve(ours, numbers.highest(theirs))
    outcomes = [
        _merge_session(ours, _Stored.read(theirs, row), used, earlier=earlier)
        for row in theirs.exec(select(SessionRow).order_by(col(SessionRow.number))).all()
    ]
    outcomes += [Outcome(number, Fate.ERASED) for number in before - {o.theirs for o in outcomes}]
    added, edited = _merge_deck_items(ours, theirs, earlier=earlier)
    for key in theirs.exec(select(PreferenceRow.key)).all():
        both = preferences.recall(theirs, key) | preferences.recall(ours, key)
        preferences.remember(ours, key, both)
    return Merged(sorted(outcomes, key=lambda outcome: outcome.theirs), added, edited, erased)


@dataclass(frozen=True)
class _Stored:
    """A session's rows."""

    head: SessionRow
    entries: list[Row]
    revisions: list[Row]
    writes: list[Row]

    @classmethod
    def read(cls, tx: Tx, head: SessionRow) -> "_Stored":
        def rows(table: type[EntryRow | RevisionRow | WriteRow]) -> list[Row]:
            query = select(table).where(table.session == head.number)
            return [dict(row) for row in tx.connection().execute(query).mappings()]

        entries = sorted(rows(EntryRow), key=lambda entry: entry["position"])
        return cls(head, entries, rows(RevisionRow), rows(WriteRow))

    def standing(self) -> tuple[object, ...]:
        """The session as a reader sees it."""
        entries = [(e["uid"], e["kind"], e["payload"], e["voided"]) for e in self.entries]
        return self.head.title, self.head.date, self.head.roster, entries

    def ever_said(self) -> set[tuple[str | None, str, str]]:
        """Every revision of every entry."""
        uids = {entry["id"]: entry["uid"] for entry in self.entries}
        now = {(entry["uid"], entry["kind"], entry["payload"]) for entry in self.entries}
        return now | {(uids.get(r["entry"]), r["kind"], r["payload"]) for r in self.revisions}


def _merge_session(tx: Tx, theirs: _Stored, used: int, *, earlier: bool) -> Outcome:
    number, uid = theirs.head.number, theirs.head.uid
    while row := tx.exec(select(SessionRow).where(SessionRow.uid == uid)).first():
        ours = _Stored.read(tx, row)
        if theirs.ever_said() <= ours.ever_said():
            if theirs.standing() == ours.standing():
                return Outcome(number, Fate.SAME, row.number, row.deleted)
            if theirs.head.version < row.version and not earlier:
                return Outcome(number, Fate.EARLIER, row.number, row.deleted)
        uid = _uid_of_copy(uid, (entry["uid"] for entry in theirs.entries))
    if tx.get(TombstoneRow, uid):
        return Outcome(number, Fate.ERASED)
    given = _add_session(tx, theirs, uid, number if number > used else None)
    fate = Fate.ADDED if uid == theirs.head.uid else Fate.COPIED
    return Outcome(number, fate, given, theirs.head.deleted)


def _add_session(tx: Tx, stored: _Stored, uid: str, number: int | None) -> int:
    """Its writes' keys come along, against late retries. Undo was for other devices, and ends."""
    head = SessionRow(**_changed(stored.head, uid=uid, number=number))
    tx.add(head)
    tx.flush()
    tables: dict[type[SQLModel], list[Row]] = {
        EntryRow: stored.entries,
        RevisionRow: stored.revisions,
        WriteRow: [write | {"id": None, "undone": None} for write in stored.writes],
    }
    for table, rows in tables.items():
        if rows:
            tx.connection().execute(insert(table), [row | {"session": head.number} for row in rows])
    return head.number


def _merge_deck_items(ours: Tx, theirs: Tx, *, earlier: bool) -> tuple[int, int]:
    """How many were added, and how many left out. A deck item and its parts count as one."""
    parts = defaultdict(list)
    for row in theirs.exec(select(DeckItemRow).order_by(col(DeckItemRow.id))):
        parts[row.parent].append(row)

    def with_parts(row: DeckItemRow) -> list[DeckItemRow]:
        return [row, *(each for part in parts[row.id] for each in with_parts(part))]

    added = edited = 0
    for family in map(with_parts, parts[None]):
        uids = {row.id: row.uid for row in family}
        while (is_edited := _is_edited(ours, family, uids)) and earlier:
            uids = {each: _uid_of_copy(uid) for each, uid in uids.items()}
        if is_edited:
            edited += 1
        else:
            added += _add_deck_items(ours, family, uids)
    return added, edited


def _is_edited(tx: Tx, family: list[DeckItemRow], uids: dict[int, str]) -> bool:
    pairs = ((row, _keepsake(tx, uids[row.id])) for row in family)
    return any(ours and (ours.text, ours.details) != (row.text, row.details) for row, ours in pairs)


def _add_deck_items(tx: Tx, family: list[DeckItemRow], uids: dict[int, str]) -> bool:
    """Add those that are missing, each after its parent. Whether any was."""
    ids: dict[int | None, int | None] = {None: None}
    added = False
    for row in family:
        uid = uids[row.id]
        if row.parent not in ids or tx.get(TombstoneRow, uid) is not None:
            continue
        if not (ours := _keepsake(tx, uid)):
            tx.add(ours := DeckItemRow(**_changed(row, id=None, uid=uid, parent=ids[row.parent])))
            tx.flush()
            added = True
        ids[row.id] = ours.id
    return added


def _keepsake(tx: Tx, uid: str) -> DeckItemRow | None:
    return tx.exec(select(DeckItemRow).where(DeckItemRow.uid == uid)).first()


def _changed(row: SQLModel, **changes: object) -> Row:
    return row.model_dump() | changes


def _uid_of_copy(uid: str, parts: Iterable[str] = ()) -> str:
    """The same at every restore, so that a copy is made once, and stays erased once it is."""
    return hashlib.sha256(" ".join((uid, *parts)).encode()).hexdigest()[: len(uid)]
