"""Typing in place: an entry's words, the evening's title, and the evening in short."""

from dataclasses import dataclass

from journal.core.accounts import Summary
from journal.core.entries import text_fields
from journal.core.errors import ErasedError, ForbiddenError, InputError
from journal.core.replay import replay
from journal.core.text import cleaned
from journal.notation.fields import PRIVATE_TO
from journal.notation.grammar import SHARED
from journal.notation.lines import checked_title
from journal.recap.retellings import written_summary
from journal.recap.story import Source
from journal.service.access import Role
from journal.service.editing import mending
from journal.service.editing.writing import Saved, SessionEditor, Write, write
from journal.service.writing_up.merging import merged
from journal.store import entries

BOTH_KEPT = "Someone else changed these words at the same time. Both versions are kept."


@dataclass(frozen=True)
class Typed:
    """Words as they were left in a box, and what the box held when it was opened."""

    text: str
    was: str | None = None
    """None if the entry's `revision` tells."""
    revision: int = 1


def retype(by: Write, source: Source, typed: Typed) -> Saved:
    """An ordinary edit of one text field, which no change made meanwhile can get in the way of."""
    return write(by, lambda editor: retype_within(editor, source, typed))


def retype_within(editor: SessionEditor, source: Source, typed: Typed) -> None:
    record = editor.own(source.entry)
    if typed.revision < record.erased:
        raise ErasedError("This entry’s words were erased, so the change was dropped.")
    if source.field not in text_fields(type(record.entry)):
        raise InputError("This entry has become another kind, which has no place for these words.")
    owner = record.entry.private.get(source.field)
    if owner is not None and not editor.actor.may_read(owner):
        raise ForbiddenError("These words are someone else’s private ones.")
    was = typed.was
    if was is None:
        then = entries.as_it_was(editor.tx, editor.session, record, typed.revision)
        was = then.words().get(source.field, "")
    now = getattr(record.entry, source.field)
    text = _with_both(editor, was, now, typed.text, "\n\n" if source.field == "text" else " / ")
    mending.edit_within(editor, record.id, record.revision, {source.field: [text]})


def retitle(by: Write, typed: Typed) -> Saved:
    def change(editor: SessionEditor) -> None:
        session = editor.session
        title = _with_both(editor, typed.was or "", session.title, typed.text, " / ")
        session.title = checked_title(title)

    return write(by, change, Role.SECRETARY)


def summarise(by: Write, typed: Typed) -> Saved:
    """Write the evening in short. If someone has just done that too, the two stand together."""

    def change(editor: SessionEditor) -> None:
        if written := written_summary(replay(editor.session)):
            record = written.record
            seen = Typed(typed.text, typed.was or "", record.revision)
            retype_within(editor, Source(record.id), seen)
        elif words := cleaned(typed.text):
            editor.add(Summary.checked({"text": words}))

    return write(by, change, Role.SECRETARY)


def share(by: Write, entry_id: int) -> Saved:
    """Let the table and the recap have an entry's private words."""

    def change(editor: SessionEditor) -> None:
        record = editor.own(entry_id)
        mending.edit_within(editor, entry_id, record.revision, {PRIVATE_TO: [SHARED]})
        editor.label = f"Sharing “{record.entry.title}”"

    return write(by, change, Role.HOST)


def _with_both(editor: SessionEditor, was: str, theirs: str, mine: str, between: str) -> str:
    was, theirs, mine = map(cleaned, (was, theirs, mine))
    if (text := merged(was, theirs, mine)) is not None:
        return text
    editor.message = BOTH_KEPT
    return between.join(filter(None, (theirs, mine)))
