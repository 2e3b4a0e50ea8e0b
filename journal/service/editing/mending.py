"""Changing the past: edit, void, restore and move."""

from journal.core.accounts import Account
from journal.core.entries import Entry, Reflection
from journal.core.errors import ConflictError, ErasedError, ForbiddenError
from journal.core.session import Record
from journal.notation.fields import Fields, last, read_fields
from journal.service.access import Role
from journal.service.editing import copies
from journal.service.editing.writing import Saved, SessionEditor, Write, write
from journal.store import entries


def edit(by: Write, entry_id: int, revision: int, fields: Fields) -> Saved:
    """Change the given fields of an entry, which the editor saw at `revision`."""
    return write(by, lambda editor: edit_within(editor, entry_id, revision, fields), mends=True)


def edit_within(editor: SessionEditor, entry_id: int, revision: int, fields: Fields) -> None:
    """The same, as part of a write that is under way."""
    record = editor.own(entry_id)
    if revision < record.erased:
        raise ErasedError("This entry’s words were erased, so the change was dropped.")
    old = record.entry
    entry = read_fields(
        type(old), fields, editor.session.roster, editor.secret_owner(entry_id), old
    )
    if copy := copies.find(editor, last(fields, "copy")):
        entry = copy.into(entry)
        copy.name_as_source(editor, record)
    entry = _with_unseen_words(editor, record, editor.signed(entry), fields)
    fills_a_gap = not old.text and fields.keys() <= {"text", "text-owner", "copy"}
    if entry != old and not fills_a_gap and _has_changed(editor, record, revision):
        raise ConflictError("This entry was changed somewhere else in the meantime.")
    if entry.text != old.text:
        entry = _looked_at(entry)
    editor.revise(record, _with_photos_as_private(old, entry))
    editor.label = f"{'Words for' if entry.wordless() == old.wordless() else 'Edit of'} {_it(old)}"


def void(by: Write, entry_id: int, *, voided: bool = True) -> Saved:
    """A voided entry is kept, and counts for nothing until it is restored."""

    def change(editor: SessionEditor) -> None:
        record = editor.own(entry_id)
        editor.void(record, voided)
        editor.label = f"{'Voiding' if voided else 'Restoring'} {_it(record.entry)}"

    return write(by, change, mends=True)


def move(by: Write, entry_id: int, before: int | None) -> Saved:
    """Put an entry before another, or at the end."""

    def change(editor: SessionEditor) -> None:
        record = editor.own(entry_id)
        editor.move(record, before)
        editor.label = f"Moving {_it(record.entry)}"

    return write(by, change, Role.SECRETARY, mends=True)


def look_again(by: Write, entry_id: int) -> Saved:
    """Someone has read a held retelling or summary, and it may go back into the recaps."""

    def change(editor: SessionEditor) -> None:
        record = editor.own(entry_id)
        editor.revise(record, _looked_at(record.entry))
        editor.label = f"Looking again at {_it(record.entry)}"

    return write(by, change)


def _looked_at(entry: Entry) -> Entry:
    return entry.model_copy(update={"held": False}) if isinstance(entry, Account) else entry


def _has_changed(editor: SessionEditor, record: Record, since: int) -> bool:
    """A change to its photos alone is in the way of no edit."""
    if since == record.revision:
        return False
    if not 0 < since < record.revision:
        return True
    seen = entries.as_it_was(editor.tx, editor.session, record, since)
    return (
        seen.photos == record.entry.photos or seen.with_photos(record.entry.photos) != record.entry
    )


def _with_photos_as_private(old: Entry, entry: Entry) -> Entry:
    """A photo can show the words that have just been made private, so it turns private too."""
    if "text" in old.private or "text" not in entry.private:
        return entry
    mark = {"owner": entry.private["text"]}
    return entry.with_photos(p if p.is_private else p.model_copy(update=mark) for p in entry.photos)


def _it(entry: Entry) -> str:
    return f"“{entry.title}”"


def _with_unseen_words(
    editor: SessionEditor, record: Record, entry: Entry, fields: Fields
) -> Entry:
    """Private words keep their owner, and stay as they are, for an editor who cannot read them.

    Such an editor can take down words that were never given, but not replace erased ones.
    """
    old = record.entry
    unseen = {
        name: owner for name, owner in old.private.items() if not editor.actor.may_read(owner)
    }
    kept = {name: getattr(old, name) for name in unseen if getattr(old, name) or record.erased}
    is_reassigned = isinstance(old, Reflection) and [*old.players()] != [*entry.players()]
    if any(last(fields, name).strip() for name in kept) or (kept and is_reassigned):
        raise ForbiddenError("These words are someone else’s private ones.")
    return entry.model_copy(update={**kept, "private": entry.private | unseen})
