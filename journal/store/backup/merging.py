"""Adding what another journal's database holds to this one. Only a tombstone takes words away.

Both are in today's schema. The other is a snapshot, and is changed on the way.
"""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Any

from sqlalchemy import delete, insert
from sqlmodel import col, select

from journal.store import erasure, sessions
from journal.store.database import Tx
from journal.store.tables import (
    DeckItemRow,
    EntryRow,
    OfferRow,
    ReceiptRow,
    RevisionRow,
    SessionRow,
    WriteRow,
)

Row = dict[str, Any]
_TABLES = (EntryRow, RevisionRow, WriteRow)


class Fate(Enum):
    """What became of a session of the other journal."""

    ADDED = auto()
    COPIED = auto()
    """This journal has it in another state, and now has both."""
    SAME = auto()
    EARLIER = auto()
    """This journal has a later state of it."""
    ERASED = auto()
    CONTINUED = auto()
    """This journal had an earlier state of it, which has been brought up to date."""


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
    missing_photos: int = 0
    """How many photos have no picture in either."""
    took_lock: bool = False
    """Whether this journal had no passphrase, and now has the backup's."""


@dataclass(frozen=True)
class StoredSession:
    """A session's rows, as a restore compares and copies them."""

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
        """Its writes, by uid. Before schema 0003, those from the command line had none."""
        return Counter(write["uid"] or (write["entry"], write["label"]) for write in self.writes)


def merge(ours: Tx, theirs: Tx, *, earlier: bool) -> Merged:
    """Merge their rows into ours. With `earlier`, earlier states of what is here are added too."""
    # Tombstones go first, so that erased words are never written, and do not count as a difference.
    before = set(theirs.exec(select(SessionRow.number)))
    _copy_offers_and_receipts(ours, theirs)
    erased = erasure.adopt(ours, erasure.tombstones(theirs))
    erasure.adopt(theirs, erasure.tombstones(ours))
    erased += erasure.adopt(ours, erasure.tombstones(theirs))  # of copies that only they knew of

    used = sessions.highest_number(ours)
    sessions.reserve_numbers(ours, sessions.highest_number(theirs))
    heads = theirs.exec(select(SessionRow).order_by(col(SessionRow.number))).all()
    their_uids = {head.uid for head in heads}
    outcomes = [
        _merge_session(ours, StoredSession.read(theirs, head), used, their_uids, earlier=earlier)
        for head in heads
    ]
    outcomes += [Outcome(number, Fate.ERASED) for number in before - {o.theirs for o in outcomes}]
    added, edited = _merge_deck_items(ours, theirs, earlier=earlier)
    return Merged(sorted(outcomes, key=lambda outcome: outcome.theirs), added, edited, erased)


def _merge_session(
    tx: Tx, theirs: StoredSession, used: int, their_uids: set[str], *, earlier: bool
) -> Outcome:
    number, uid = theirs.head.number, theirs.head.uid
    if original := _find(tx, uid):
        copies = [each for each in _copies(tx, theirs) if each.head.uid not in their_uids]
        if outcome := _merge_with_relative(tx, theirs, original, copies, earlier=earlier):
            return outcome
        while ours := _find(tx, uid):
            if theirs.leads_to(ours) and theirs.standing == ours.standing:
                return Outcome(number, Fate.SAME, ours.head.number, ours.head.deleted)
            uid = _uid_of_copy(uid, (entry["uid"] for entry in theirs.entries))
    if erasure.is_erased(tx, uid):
        return Outcome(number, Fate.ERASED)
    given = _add(tx, theirs, uid, number if number > used else None)
    return Outcome(number, Fate.COPIED if original else Fate.ADDED, given, theirs.head.deleted)


def _merge_with_relative(
    tx: Tx,
    theirs: StoredSession,
    original: StoredSession,
    copies: list[StoredSession],
    *,
    earlier: bool,
) -> Outcome | None:
    """Merge a session with ours, or a restored copy of ours. Return None if it must be added."""

    def outcome(fate: Fate, ours: StoredSession) -> Outcome:
        return Outcome(theirs.head.number, fate, ours.head.number, ours.head.deleted)

    relatives = (original, *copies)
    if later := [ours for ours in relatives if theirs.leads_to(ours) and not ours.lags(theirs)]:
        same = [ours for ours in later if ours.standing == theirs.standing]
        if earlier and not same:
            return None
        ours = (same or later)[0]
        ours.head.preferences = _joined_preferences(ours.head, theirs.head)
        return outcome(Fate.SAME if same else Fate.EARLIER, ours)
    # A copy of an earlier state was asked for as it is, and does not go on.
    for ours in (original, *(copy for copy in copies if not copy.leads_to(original))):
        if ours.leads_to(theirs):
            _advance(tx, ours, theirs)
            return outcome(Fate.CONTINUED, ours)
    return None


def _copy_offers_and_receipts(ours: Tx, theirs: Tx) -> None:
    """Copy the offers of erasures that are new here, and the receipts, against late retries."""
    new = {tombstone.uid for tombstone in erasure.tombstones(theirs) - erasure.tombstones(ours)}
    offers = select(OfferRow).filter_by(device="host").where(col(OfferRow.erased).in_(new))
    for table, query in ((OfferRow, offers), (ReceiptRow, select(ReceiptRow))):
        if rows := theirs.connection().execute(query).mappings().all():
            ours.connection().execute(insert(table).prefix_with("OR IGNORE"), [*map(dict, rows)])


def _merge_deck_items(ours: Tx, theirs: Tx, *, earlier: bool) -> tuple[int, int]:
    """Return how many were added, and how many left out. An item and its parts count as one."""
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
    pairs = ((row, _deck_item(tx, uids[row.id])) for row in family)
    return any(ours and (ours.text, ours.details) != (row.text, row.details) for row, ours in pairs)


def _add_deck_items(tx: Tx, family: list[DeckItemRow], uids: dict[int, str]) -> bool:
    """Add those that are missing, each after its parent, and tell whether any was."""
    ids: dict[int | None, int | None] = {None: None}
    added = False
    for row in family:
        uid = uids[row.id]
        if row.parent not in ids or erasure.is_erased(tx, uid):
            continue
        if not (ours := _deck_item(tx, uid)):
            place: Row = {"id": None, "uid": uid, "parent": ids[row.parent]}
            tx.add(ours := DeckItemRow(**row.model_dump() | place))
            tx.flush()
            added = True
        ids[row.id] = ours.id
    return added


def _deck_item(tx: Tx, uid: str) -> DeckItemRow | None:
    return tx.exec(select(DeckItemRow).where(DeckItemRow.uid == uid)).first()


def _uid_of_copy(uid: str, parts: Iterable[str] = ()) -> str:
    """Derive a copy's uid, so that it is made only once, and stays erased once it is erased."""
    return hashlib.sha256(" ".join((uid, *parts)).encode()).hexdigest()[: len(uid)]


def _joined_preferences(first: SessionRow, second: SessionRow) -> str:
    """Return the preferences of both. Where both have one, it is the first's."""
    own = json.loads(first.preferences)
    both = json.loads(second.preferences) | own
    return first.preferences if both == own else json.dumps(both)


def _find(tx: Tx, uid: str) -> StoredSession | None:
    head = tx.exec(select(SessionRow).where(SessionRow.uid == uid)).first()
    return StoredSession.read(tx, head) if head else None


def _copies(tx: Tx, of: StoredSession) -> list[StoredSession]:
    """Find the sessions that restores added beside this one. They share its oldest entry."""
    if not of.entries:
        return []
    oldest = min(of.entries, key=lambda entry: entry["id"])
    query = select(SessionRow).join(EntryRow).where(EntryRow.uid == oldest["uid"])
    heads = tx.exec(query.where(SessionRow.uid != of.head.uid).order_by(col(SessionRow.number)))
    return [StoredSession.read(tx, head) for head in heads.all()]


def _add(tx: Tx, session: StoredSession, uid: str, number: int | None) -> int:
    """Store a session under this number, or else the next one, and return its number."""
    place: Row = {"uid": uid, "number": number}
    head = SessionRow(**session.head.model_dump() | place)
    tx.add(head)
    tx.flush()
    _insert(tx, head.number, session.entries, session.revisions, session.writes)
    return head.number


def _advance(tx: Tx, ours: StoredSession, later: StoredSession) -> None:
    """Bring a session to a later state. It keeps its number and its phones."""
    head = ours.head
    head.title, head.date, head.roster = later.head.title, later.head.date, later.head.roster
    head.preferences = _joined_preferences(later.head, head)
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
