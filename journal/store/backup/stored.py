"""A session's rows, as a restore compares and copies them."""

import json
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sqlalchemy import delete, insert
from sqlmodel import col, select

from journal.store.database import Tx
from journal.store.tables import EntryRow, RevisionRow, SessionRow, WriteRow

Row = dict[str, Any]
_TABLES = (EntryRow, RevisionRow, WriteRow)


@dataclass(frozen=True)
class StoredSession:
    head: SessionRow
    entries: list[Row]
    revisions: list[Row]
    writes: list[Row]

    @classmethod
    def read(cls, tx: Tx, head: SessionRow) -> "StoredSession":
        def rows(table: type[EntryRow | RevisionRow | WriteRow]) -> list[Row]:
            query = select(table).where(table.session == head.number)
            return [dict(row) for row in tx.connection().execute(query).mappings()]

        entries = sorted(rows(EntryRow), key=lambda entry: entry["position"])
        return cls(head, entries, rows(RevisionRow), rows(WriteRow))

    @property
    def standing(self) -> tuple[object, ...]:
        """The session as a reader sees it."""
        return self._standing_of(self.entries)

    def leads_to(self, other: "StoredSession") -> bool:
        """Whether the other is this state or a later one, so that nothing is lost with this one.

        Entries keep their revisions. Names, order and what is void have no history but the writes,
        which need not be asked while the other has only added entries.
        """
        if not self._ever_said <= other._ever_said:
            return False
        uids = {entry["uid"] for entry in self.entries}
        in_both = [entry for entry in other.entries if entry["uid"] in uids]
        if self._writes_made <= other._writes_made:
            return True
        return self.standing == other._standing_of(in_both)

    def lags(self, other: "StoredSession") -> bool:
        """Whether the other has this one's writes and more, be it only a choice for the recap."""
        return self._writes_made < other._writes_made and self.leads_to(other)

    def _standing_of(self, entries: list[Row]) -> tuple[object, ...]:
        shown = [(e["uid"], _said(e), e["voided"], _is_held(e)) for e in entries]
        return self.head.title, self.head.date, self.head.roster, shown

    @cached_property
    def _ever_said(self) -> set[object]:
        """Every revision of every entry."""
        uids = {entry["id"]: entry["uid"] for entry in self.entries}
        now = {(entry["uid"], _said(entry)) for entry in self.entries}
        return now | {(uids.get(r["entry"]), _said(r)) for r in self.revisions}

    @cached_property
    def _writes_made(self) -> Counter[object]:
        """Before schema 0003, those from the command line had no uid."""
        return Counter(write["uid"] or (write["entry"], write["label"]) for write in self.writes)


def joined_preferences(first: SessionRow, second: SessionRow) -> str:
    """Return the preferences of both. Where both have one, it is the first's."""
    own = json.loads(first.preferences)
    both = json.loads(second.preferences) | own
    return first.preferences if both == own else json.dumps(both)


def find(tx: Tx, uid: str) -> StoredSession | None:
    head = tx.exec(select(SessionRow).where(SessionRow.uid == uid)).first()
    return StoredSession.read(tx, head) if head else None


def copies(tx: Tx, of: StoredSession) -> list[StoredSession]:
    """The sessions that earlier restores added beside this one. They share its oldest entry."""
    if not of.entries:
        return []
    oldest = min(of.entries, key=lambda entry: entry["id"])
    query = select(SessionRow).join(EntryRow).where(EntryRow.uid == oldest["uid"])
    heads = tx.exec(query.where(SessionRow.uid != of.head.uid).order_by(col(SessionRow.number)))
    return [StoredSession.read(tx, head) for head in heads.all()]


def add(tx: Tx, session: StoredSession, uid: str, number: int | None) -> int:
    """Store it under this number, or else the next one, and tell which."""
    place: Row = {"uid": uid, "number": number}
    head = SessionRow(**session.head.model_dump() | place)
    tx.add(head)
    tx.flush()
    _insert(tx, head.number, session.entries, session.revisions, session.writes)
    return head.number


def advance(tx: Tx, ours: StoredSession, later: StoredSession) -> None:
    """Bring a session to a later state. It keeps its number and its phones."""
    head = ours.head
    head.title, head.date, head.roster = later.head.title, later.head.date, later.head.roster
    head.preferences = joined_preferences(later.head, head)
    head.version = max(head.version + 1, later.head.version)
    for table in _TABLES:
        tx.exec(delete(table).where(col(table.session) == head.number))
    uids = {write["uid"] for write in later.writes} | {None}
    only_here = [write for write in ours.writes if write["uid"] not in uids]
    _insert(tx, head.number, later.entries, later.revisions, later.writes + only_here)


def _said(row: Row) -> tuple[str, str]:
    """Return a version of an entry without `held`, which depends on the order of erasures."""
    return row["kind"], json.dumps(json.loads(row["payload"]) | {"held": None}, sort_keys=True)


def _is_held(row: Row) -> bool:
    payload = json.loads(row["payload"])
    return bool(payload.get("held") and payload.get("text"))


def _insert(
    tx: Tx, number: int, entries: list[Row], revisions: list[Row], writes: list[Row]
) -> None:
    """Store a session's rows. Undo was for other devices, and ends."""
    ended = [write | {"id": None, "undone": None, "reversal": "[]"} for write in writes]
    for table, rows in zip(_TABLES, (entries, revisions, ended), strict=True):
        if rows:
            tx.connection().execute(insert(table), [row | {"session": number} for row in rows])
