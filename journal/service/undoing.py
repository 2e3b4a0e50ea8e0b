"""Undo and redo. Each is a new write, which reverses the last one that this device made."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from journal.core.errors import ConflictError, ForbiddenError, InputError, NotFoundError
from journal.service import seating, writing
from journal.service.access import Actor, Role
from journal.service.writing import Reversal, Saved, SessionEditor, Write, write
from journal.store import entries, sessions, writes
from journal.store.database import Database


@dataclass(frozen=True)
class Choices:
    undo: writes.Reversible | None
    redo: writes.Reversible | None


def choices(db: Database, actor: Actor, number: int) -> Choices:
    actor.require(Role.PLAYER, number)
    with db.reading() as tx:
        return Choices(
            undo=writes.next_to_reverse(tx, number, actor.device, redo=False),
            redo=writes.next_to_reverse(tx, number, actor.device, redo=True),
        )


@contextmanager
def elsewhere(editor: SessionEditor, uid: str) -> Iterator[SessionEditor]:
    """Change another session within a write, so that one Undo reverses both.

    Nothing of that session is shown, so even a player's personal words can be added to.
    """
    number = sessions.numbers(editor.tx, [uid]).get(uid, 0)
    other = SessionEditor(
        editor.tx, Write(editor.db, replace(editor.actor, reads_all=True), number)
    )
    yield other
    sessions.save_head(editor.tx, other.session)
    editor.reversals += [("in", uid, reversal) for reversal in other.reversals]


class _OvertakenError(Exception):
    """Reversing the write would overwrite, or contradict, what another device has done since."""


def reverse(by: Write, write_id: int, *, redo: bool = False) -> Saved:
    """`write_id` is the write that the button named, so a stale page reverses nothing else."""
    verb = "Redo" if redo else "Undo"

    def named(editor: SessionEditor) -> writes.Reversible:
        target = writes.next_to_reverse(editor.tx, by.number, by.actor.device, redo=redo)
        if target is None or target.id != write_id:
            raise ConflictError(
                f"{verb} did nothing, because more has happened since it was named."
            )
        return target

    def change(editor: SessionEditor) -> None:
        target = named(editor)
        try:
            for reversal in json.loads(target.reversal):
                _reverse(editor, reversal)
            editor.session.check_seats()
        except (ConflictError, ForbiddenError, InputError, NotFoundError):
            raise _OvertakenError from None
        writes.mark(editor.tx, target, undone=not redo, reversal=editor.reversal())
        editor.message, editor.entry_id = f"{verb}ne: {target.label}.", None
        editor.can_be_undone = False

    def give_up(editor: SessionEditor) -> None:
        writes.mark(editor.tx, named(editor), undone=None, reversal="[]")
        editor.message = f"{verb} did nothing, because someone has edited that since."

    try:
        return write(by, change, mends=True)
    except _OvertakenError:
        return write(by, give_up)


def _reverse(editor: SessionEditor, reversal: Reversal) -> None:
    session = editor.session
    match reversal:
        case ["in", uid, there]:
            with elsewhere(editor, uid) as other:
                _reverse(other, there)
        case ["void", entry_id, voided]:
            editor.void(editor.own(entry_id), voided)
        case ["move", entry_id, before]:
            editor.move(editor.own(entry_id), before)
        case ["revert", entry_id, *revisions]:
            record = editor.own(entry_id)
            made, earlier = (entries.as_it_was(editor.tx, session, record, n) for n in revisions)
            _expect(record.entry == made)
            editor.revise(record, earlier)
        case ["remember", key, made, earlier]:
            _expect(session.preferences.get(key, {}) == made)
            editor.remember(key, earlier)
        case ["seat", made, earlier]:
            _expect(list(session.roster.players) == made)
            seating.arrange(editor, earlier)
        case [writes.RENAME, made, earlier]:
            _expect(made.items() <= writing.names_of(session).items())
            writing.rename(session, earlier)


def _expect(is_as_it_was_left: bool) -> None:
    if not is_as_it_was_left:
        raise _OvertakenError
