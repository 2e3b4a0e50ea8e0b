"""The one way into a stored session: a transaction, a key against doubling, and an undo."""

import datetime
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any, Concatenate, ParamSpec

from journal.core import limits, topics
from journal.core.accounts import Retelling
from journal.core.deck import is_near_copy
from journal.core.entries import HOST_OWNER, Entry, Owner, Reflection, Scene, secret_owner_after
from journal.core.errors import ForbiddenError
from journal.core.game import game_of
from journal.core.replay import Played, Standing, replay
from journal.core.session import Record, Session
from journal.core.text import shorten
from journal.recap import retellings
from journal.recap.reflection.choosing import requoted
from journal.service.access import Actor, Role
from journal.store import deck_items, entries, sessions, writes
from journal.store.database import Database, Tx
from journal.store.words import withdrawing
from journal.store.writes import Receipt

LATE = "late_plans"
"""The preference that has, for a plan's id, the last session that was over when it was written."""
P = ParamSpec("P")
Service = Callable[Concatenate["Write", P], "Saved"]
Names = dict[str, str]
Reversal = tuple[Any, ...]
"""How to reverse part of a write: a verb and its arguments. It is stored, so no verb changes."""


def names_of(session: Session) -> Names:
    """Keys such as `title`, `player 2`, `character 2` and `room 3` are stored with the undo."""
    roster = session.roster
    names = {"title": session.title, "date": session.date.isoformat() if session.date else ""}
    names["language"] = session.language
    for player in (roster.players | roster.removed).values():
        names |= {f"player {player.id}": player.name, f"character {player.id}": player.character}
    return names | {f"room {room}": name for room, name in roster.rooms.items()}


def rename(session: Session, names: Mapping[str, str]) -> None:
    """Take these names all at once, so that two can change places."""
    wanted, roster = {**names_of(session), **names}, session.roster
    session.title = wanted["title"]
    session.date = datetime.date.fromisoformat(wanted["date"]) if wanted["date"] else None
    if wanted["language"] != session.language:
        session.language = wanted["language"]
    seats, rooms = list(roster.players), list(roster.rooms)
    roster.players, roster.rooms = {}, {}
    for seat in seats:
        roster.seat(wanted[f"player {seat}"], wanted[f"character {seat}"], player=seat)
    for room in rooms:
        roster.name_room(wanted[f"room {room}"], room=room)


def label_of_name(key: str) -> str:
    """What Undo calls a change of this name."""
    what = key.split()[0]
    return f"The {what}" if what == key else f"A {what}’s name"


@dataclass(frozen=True)
class Write:
    """Who writes to which session. A second write with the same key changes nothing."""

    db: Database
    actor: Actor
    number: int = 0
    """0 for a write that is to no session."""
    key: str = ""


@dataclass
class Saved:
    """A write that is on disk."""

    session: Session
    """As the actor now sees it."""
    entry_id: int | None = None
    message: str = ""
    before: Standing | None = None
    """After a mend, how things stood before it."""
    to_undo: writes.Reversible | None = None
    """This write, if it can be undone. There is then nothing to redo."""

    @cached_property
    def played(self) -> Played[Any]:
        return replay(self.session)

    @cached_property
    def _now(self) -> Standing:
        return Standing.of(self.played)

    @property
    def moved(self) -> dict[str, int]:
        """The old values of the numbers that a mend changed."""
        return self.before.moved_in(self._now) if self.before else {}

    @property
    def turned(self) -> tuple[list[str], list[str]]:
        """The turning points that a mend undid, and those that it made; the latest first."""
        if self.before is None:
            return [], []
        return self.before.missing_in(self._now), self._now.missing_in(self.before)


class SessionEditor:
    """Changes a session within a write, and notes how to reverse each change.

    The title, date, roster and preferences are changed on `session` itself.
    """

    def __init__(self, tx: Tx, by: Write) -> None:
        self.tx, self.db, self.actor = tx, by.db, by.actor
        self.session = session = sessions.load(tx, by.number)
        session.pictures = by.db.pictures
        self.reversals: list[Reversal] = []
        self.label = ""
        """What undo will call this write. It holds no words and no names."""
        self.entry_id: int | None = None
        self.message = ""
        self.can_be_undone = True
        self._names, self._seats = names_of(session), list(session.roster.players)

    def own(self, entry_id: int) -> Record:
        """A record that the actor may change."""
        record = self.session.record(entry_id)
        if not self.actor.may_mend(record):
            raise ForbiddenError("Only the secretary can change an entry that someone else wrote.")
        self.entry_id = entry_id
        return record

    def secret_owner(self, at: int | None = None) -> Owner:
        """Who owns the game's own secrets just before an entry, or at the end."""
        records = self.session.records
        earlier = records[: records.index(self.session.record(at))] if at else records
        return secret_owner_after(record.entry for record in earlier if not record.voided)

    def add(self, entry: Entry, before: int | None = None, writer: int | None = None) -> Record:
        limits.check(len(self.session.records) + 1, limits.ENTRIES, "entries in a session")
        if before and not isinstance(entry, Retelling):
            self.actor.require(Role.SECRETARY, self.session.number)
        if isinstance(entry, Retelling) and (entry.scene or entry.turn):
            entry, after = retellings.placed(self.session, entry, before)
            before = self._follower(after)
        writer = writer or self.actor.player
        record = entries.append(self.tx, self.session, self.linked(self.signed(entry)), writer)
        if before:
            self._put(record, before)
        self.reversals.append(("void", record.id, True))
        self.keep_in_sight(record)
        self.entry_id, self.label = record.id, entry.title
        self._hint_at_near_copy(record)
        self._note_late_plan(record)
        return record

    def linked(self, entry: Entry) -> Entry:
        """Make an entry refer to the thread or person that it names, if the actor knows of one."""
        if not topics.key_of(entry):
            return entry
        return topics.Linker(self.actor.view_of(self.session).records).link(entry)

    def keep_in_sight(self, record: Record) -> None:
        """Have a line that came into a retold scene told there, until the scene is retold anew."""
        if not any(isinstance(entry, Retelling) for entry in self.session.entries()):
            return
        played = replay(self.session)
        place, printed = played.step(record.id).place, retellings.printed(played)
        if record.entry.is_play and record.entry.asks and not isinstance(record.entry, Scene):
            self.update(record, after_retelling=place in printed)
        elif place in printed and printed[place].record is record:
            for step in (step for step in played.steps if step.place == place):
                self.update(step.record, after_retelling=False)

    def note_source(self, record: Record, uid: str) -> None:
        """Note that a record took words from this entry or deck item, for erasure to follow."""
        entries.add_source(self.tx, self.session, record, uid)

    def update(self, record: Record, **fields: object) -> None:
        """Revise some fields of an entry, with values that need no checking."""
        self.revise(record, record.entry.model_copy(update=fields))

    def signed(self, entry: Entry) -> Entry:
        """What a phone marks as private is its own, and not the host's."""
        if not self.actor.may_write(entry):
            raise ForbiddenError("This device adds its own player's entries. Ask the secretary.")
        own = self.actor.owner
        private = {name: own if o == HOST_OWNER else o for name, o in entry.private.items()}
        return entry.model_copy(update={"private": private})

    def revise(self, record: Record, entry: Entry) -> None:
        if entry != record.entry:
            self.actor.require_open(record)
            self.reversals.append(("revert", record.id, record.revision + 1, record.revision))
            for photo in {*entry.photos} - {*record.entry.photos}:
                deck_items.follow_photo(self.tx, photo)
            before = record.entry
            entries.revise(self.tx, self.session, record, entry)
            withdrawing.follow_up(self.tx, self.session, record, before)
            for answer, quoting in requoted(self.session, record, before):
                entries.revise(self.tx, self.session, answer, quoting)  # Undo comes this way too
            self._hint_at_near_copy(record)
            if not getattr(before, "remind", False):
                self._note_late_plan(record)

    def void(self, record: Record, voided: bool) -> None:
        if record.voided != voided:
            self.reversals.append(("void", record.id, record.voided))
            entries.set_voided(self.tx, self.session, record, voided)

    def move(self, record: Record, before: int | None) -> None:
        follower = self._follower(record)
        if before not in (record.id, follower):
            self.reversals.append(("move", record.id, follower))
            self._put(record, before)

    def remember(self, key: str, value: dict[str, Any]) -> None:
        """Set a preference that holds no words. Set `label` too, for Undo to take it back."""
        if value != (earlier := self.session.preferences.get(key, {})):
            self.reversals.append(("remember", key, value, earlier))
            self.session.preferences[key] = value

    def reversal(self) -> str:
        return json.dumps([*self.reversals[::-1], *self._of_set_up().values()])

    def undo_label(self) -> str:
        """Empty if nothing has changed."""
        of_set_up = self._of_set_up()
        return (self.label or next(iter(of_set_up), "")) if self.reversals or of_set_up else ""

    def _of_set_up(self) -> dict[str, Reversal]:
        """How to reverse what has changed outside the entries, by what Undo would call it."""
        found: dict[str, Reversal] = {}
        if (seats := list(self.session.roster.players)) != self._seats:
            label = "A new player" if len(seats) > len(self._seats) else "The seats"
            found[label] = ("seat", seats, self._seats)
        now = names_of(self.session)
        if earlier := {key: name for key, name in self._names.items() if now[key] != name}:
            made = {key: now[key] for key in earlier}
            found[label_of_name(next(iter(earlier)))] = (writes.RENAME, made, earlier)
        return found

    def _follower(self, record: Record) -> int | None:
        """The id of the next entry. A scene's retellings go with it, and do not count."""
        records, is_scene = self.session.records, isinstance(record.entry, Scene)
        later = records[records.index(record) + 1 :]
        return next(
            (r.id for r in later if not (is_scene and isinstance(r.entry, Retelling))), None
        )

    def _put(self, record: Record, before: int | None) -> None:
        """Move a record. If it opens a scene, every retelling stays with the scene that it told."""
        session = self.session
        retold = retellings.scenes_retold(session) if isinstance(record.entry, Scene) else {}
        entries.move(self.tx, session, record, session.record(before) if before else None)
        for retelling, scene in retold.items():
            follower = self._follower(scene)
            target = session.record(follower) if follower else None
            entries.move(self.tx, session, session.record(retelling), target)

    def _note_late_plan(self, record: Record) -> None:
        """A plan that is added to an old evening must pass over the evenings played since."""
        plan, session = record.entry, self.session
        if not (isinstance(plan, Reflection) and plan.remind and plan.author):
            return
        name, over = session.roster.name(plan.author), []
        for dated in (True, False):
            later = filter(session.is_before, sessions.seating(self.tx, name, dated=dated))
            over += [h.number for h in later if sessions.load(self.tx, h.number).was_played]
        if over:
            late = {str(record.id): max(session.number, *over)}
            session.preferences[LATE] = session.preferences.get(LATE, {}) | late

    def _hint_at_near_copy(self, record: Record) -> None:
        """Say that the deck has such a card. Only the host is told which: it is from elsewhere."""
        kind, text = game_of(self.session).deck.written_as(record.entry), record.entry.text
        if self.message or not (kind and text):
            return
        for kept in deck_items.listing(self.tx, self.session.game):
            card = kept.item
            is_like = card.kind == kind and not kept.retired and is_near_copy(card.text, text)
            if is_like and kept.source != record.uid:
                is_shown = self.actor.is_host and not card.private
                which = f": “{shorten(card.text, 80)}”" if is_shown else "."
                self.message = f"Saved. The deck already has a card much like this one{which}"
                return


def write(
    by: Write,
    change: Callable[[SessionEditor], None],
    role: Role = Role.PLAYER,
    *,
    mends: bool = False,
) -> Saved:
    """Make a change whole or not at all. `mends` asks which numbers it changed."""
    by.actor.require(role, by.number)
    with by.db.writing() as tx:
        editor = SessionEditor(tx, by)
        session = editor.session
        if by.key and (receipt := writes.find_receipt(tx, by.key)) and receipt.entry is not None:
            return Saved(by.actor.view_of(session), receipt.entry or None)
        before = Standing.of(replay(session)) if mends else None
        change(editor)
        session.check_seats()
        sessions.save_head(tx, session)
        label = editor.undo_label() if editor.can_be_undone else ""
        to_undo = writes.note(
            tx, by.number, by.actor.device, editor.entry_id, label, editor.reversal()
        )
        if by.key:
            writes.save_receipt(tx, by.key, Receipt(editor.entry_id or 0, location=""))
    seen = by.actor.view_of(session)
    return Saved(seen, editor.entry_id, editor.message, before, to_undo)


def one_write(
    role: Role = Role.PLAYER, *, mends: bool = False
) -> Callable[[Callable[Concatenate[SessionEditor, P], None]], Service[P]]:
    """Make a change into a service that `write`s it. Callers pass a `Write` for the editor."""

    def decorate(change: Callable[Concatenate[SessionEditor, P], None]) -> Service[P]:
        @wraps(change)
        def service(by: Write, /, *args: P.args, **kwargs: P.kwargs) -> Saved:
            return write(by, lambda editor: change(editor, *args, **kwargs), role, mends=mends)

        return service

    return decorate
