"""Changing the past: edit, void, restore and move."""

import re
from typing import NamedTuple

from journal.core.accounts import Account
from journal.core.entries import Entry, Reflection
from journal.core.errors import ConflictError, ErasedError, ForbiddenError
from journal.core.session import Record
from journal.notation.fields import Fields, last, read_fields
from journal.service import recording, seating
from journal.service.access import Role
from journal.service.writing import Saved, SessionEditor, Write, write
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
    if copy := recording.find_copy(editor, last(fields, "copy")):
        entry = copy.into(entry)
        copy.name_as_source(editor, record)
    entry = _with_unseen_words(editor, record, editor.signed(entry), fields)
    fills_a_gap = not old.text and fields.keys() <= {"text", "text-owner", "copy"}
    if entry != old and not fills_a_gap and _has_changed(editor, record, revision):
        raise ConflictError("This entry was changed somewhere else in the meantime.")
    if entry.text != old.text:
        entry = _looked_at(entry)
    editor.revise(record, _with_photos_as_private(old, entry))
    seating.follow_scene(editor, record, old)
    editor.label = f"{'Words for' if entry.wordless() == old.wordless() else 'Edit of'} {_it(old)}"


def void(by: Write, entry_id: int, *, voided: bool = True) -> Saved:
    """A voided entry is kept, and counts for nothing until it is restored."""

    def change(editor: SessionEditor) -> None:
        record = editor.own(entry_id)
        editor.void(record, voided)
        seating.follow_scene(editor, record, record.entry, restored=not voided)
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


class _Change(NamedTuple):
    """The one run of words that covers all of someone's changes, and what stands there now."""

    start: int
    end: int
    words: list[str]


def merge_words(was: str, theirs: str, mine: str) -> str | None:
    """The words with both people's changes to what there `was`; None if the changes overlap."""
    if theirs in (was, mine):
        return mine
    if mine == was:
        return theirs
    old = _words(was)
    first, second = sorted((_change(old, _words(theirs)), _change(old, _words(mine))))
    if first.end >= second.start:
        return None
    between, rest = old[first.end : second.start], old[second.end :]
    return "".join([*old[: first.start], *first.words, *between, *second.words, *rest])


def _words(text: str) -> list[str]:
    """With the spaces between them, so that joining them gives the text."""
    return re.findall(r"\s+|\S+", text)


def _change(old: list[str], new: list[str]) -> _Change:
    start = _alike(old, new)
    same_end = _alike(old[start:][::-1], new[start:][::-1])
    return _Change(start, len(old) - same_end, new[start : len(new) - same_end])


def _alike(one: list[str], other: list[str]) -> int:
    """For how many words the two begin alike."""
    unlike = (n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(unlike, min(len(one), len(other)))
