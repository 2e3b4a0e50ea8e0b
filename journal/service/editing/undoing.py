"""Undo and redo. Each is a new write, which reverses the last one that this device made."""

import json
from dataclasses import dataclass

from journal.core.errors import ConflictError
from journal.service.access import Actor, Role
from journal.service.editing.writing import Reversal, Saved, SessionEditor, Write, write
from journal.store import entries, writes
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


def reverse(by: Write, write_id: int, *, redo: bool = False) -> Saved:
    """`write_id` is the write that the button named, so a stale page reverses nothing else."""
    verb = "Redo" if redo else "Undo"

    def change(editor: SessionEditor) -> None:
        target = writes.next_to_reverse(editor.tx, by.number, by.actor.device, redo=redo)
        if target is None or target.id != write_id:
            raise ConflictError(
                f"{verb} did nothing, because more has happened since it was named."
            )
        if all(_reverse(editor, reversal) for reversal in json.loads(target.reversal)):
            writes.mark(editor.tx, target, undone=not redo, reversal=editor.reversal())
            editor.message = f"{verb}ne: {target.label}."
        else:
            writes.mark(editor.tx, target, undone=None, reversal=target.reversal)
            editor.message = f"{verb} did nothing, because someone has edited that entry since."
        editor.entry_id = None

    return write(by, change)


def _reverse(editor: SessionEditor, reversal: Reversal) -> bool:
    """False if it would overwrite an edit from another device."""
    action, entry_id, *numbers = reversal
    record = editor.own(entry_id)
    if action == "void":
        editor.void(record, *numbers)
    elif action == "move":
        editor.move(record, *numbers)
    else:
        made, earlier = (entries.as_it_was(editor.tx, editor.session, record, n) for n in numbers)
        if record.entry != made:
            return False
        editor.revise(record, earlier)
    return True
