"""Changing the past: edit, void and restore."""

from journal.core.accounts import Account
from journal.core.entries import Entry, Owner, Reflection, text_fields
from journal.core.errors import ErasedError, ForbiddenError, InputError
from journal.core.merging import Typed, merge_or_join
from journal.core.session import Record
from journal.notation.fields import Fields, last, read_fields, write_fields
from journal.notation.forms import changed
from journal.service import recording, renaming, seating
from journal.service.writing import SessionEditor, one_write


def edit_within(
    editor: SessionEditor, entry_id: int, revision: int, fields: Fields, shown: Fields | None = None
) -> None:
    """Change the given fields of an entry.

    Changes that were made since the fields were `shown` are kept, and words are merged.
    `revision` is the one that was seen: an edit from before an erasure is dropped.
    """
    record = editor.own(entry_id)
    editor.actor.require_open(record)
    if revision < record.erased:
        raise ErasedError("This entry’s words were erased, so the change was dropped.")
    old = record.entry
    fields = _merged_fields(editor, old, fields, shown or {})
    entry = read_fields(
        type(old), fields, editor.session.roster, editor.secret_owner(entry_id), old
    )
    if copy := recording.find_copy(editor, last(fields, "copy")):
        entry = copy.into(entry)
        editor.note_source(record, copy.source)
    entry = _with_unseen_words(editor, record, editor.signed(entry), fields)
    entry = renaming.follow_edit(editor, record, entry, fields)
    if entry.text != old.text:
        entry = _looked_at(entry)
    editor.revise(record, _with_photos_as_private(old, entry))
    seating.follow_scene(editor, record, old)
    editor.label = f"{'Words for' if entry.wordless() == old.wordless() else 'Edit of'} {_it(old)}"


edit = one_write(mends=True)(edit_within)


def merged(editor: SessionEditor, typed: Typed, stored: str, between: str = " / ") -> str:
    """Merge typed words with the stored ones. If the changes overlap, keep both and say so."""
    text, message = merge_or_join(typed, stored, between)
    editor.message = message or editor.message
    return text


def _merged_fields(editor: SessionEditor, entry: Entry, fields: Fields, shown: Fields) -> Fields:
    edits, stored = dict(changed(fields, shown)), write_fields(entry)
    for name in edits.keys() & shown.keys():
        if name not in stored:
            raise InputError("This entry has become another kind, which has no place for that.")
        if name in entry.private and last(stored, name):
            _require_reader(editor, entry.private[name])
        if name in text_fields(type(entry)):
            typed = Typed(last(edits, name), last(shown, name))
            between = "\n\n" if name == "text" else " / "
            edits[name] = [merged(editor, typed, last(stored, name), between)]
    return edits


def _require_reader(editor: SessionEditor, owner: Owner) -> None:
    """Refuse before merging, whose outcome would confirm a guess at private words."""
    if not editor.actor.may_read(owner):
        raise ForbiddenError("These words are someone else’s private ones.")


@one_write(mends=True)
def void(editor: SessionEditor, entry_id: int, *, voided: bool = True) -> None:
    """Void an entry, or restore it. A voided one is kept, and counts for nothing."""
    record = editor.own(entry_id)
    editor.void(record, voided)
    seating.follow_scene(editor, record, record.entry, restored=not voided)
    editor.label = f"{'Deleting' if voided else 'Bringing back'} {_it(record.entry)}"


@one_write()
def look_again(editor: SessionEditor, entry_id: int) -> None:
    """Let a held retelling or summary back into the recaps, now that someone has read it."""
    record = editor.own(entry_id)
    editor.revise(record, _looked_at(record.entry))
    editor.label = f"Looking again at {_it(record.entry)}"


def _looked_at(entry: Entry) -> Entry:
    return entry.model_copy(update={"held": False}) if isinstance(entry, Account) else entry


def _with_photos_as_private(old: Entry, entry: Entry) -> Entry:
    """Make the photos private with the words, since they can show them."""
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
