"""Renaming and merging threads and people, and making their names private."""

from journal.core import topics
from journal.core.entries import Entry
from journal.core.errors import ForbiddenError
from journal.core.session import Record
from journal.notation.fields import Fields
from journal.service.writing import SessionEditor


def follow_edit(editor: SessionEditor, record: Record, entry: Entry, fields: Fields) -> Entry:
    """Pass an edit of a name on to its thread or person, and return the entry to store.

    The name of another one moves a step there. A speech with a new name has a new speaker.
    """
    old, name, owner = record.entry, topics.name_in(entry), topics.owner_of_name(entry)
    is_renamed, is_marked = name != topics.name_in(old), owner != topics.owner_of_name(old)
    if not (entry.topic and (is_renamed or is_marked)):
        return entry
    opener = topics.opener_of(old, topics.by_id(editor.session))
    if entry.kind == entry.topic and opener is None:
        return _reopened(editor, record, entry)
    if is_renamed:
        moved = editor.linked(entry.model_copy(update={"refers_to": None}))
        is_elsewhere = moved.refers_to and topics.key_of(entry) != topics.key_of(old)
        if is_elsewhere or not name or entry.kind != entry.topic:
            return moved
    if opener and entry.kind == entry.topic:
        hides = is_marked and owner is not None and f"{entry.name_field}-owner" in fields
        if is_renamed and not editor.actor.may_mend(opener):
            raise ForbiddenError("Only the secretary can rename what someone else opened.")
        if (is_renamed or hides) and editor.actor.may_mend(opener):
            owner = owner if hides else topics.owner_of_name(opener.entry)
            renamed = topics.named(opener.entry, name, owner)
            editor.revise(opener, _reopened(editor, opener, renamed))
    return entry


def rename(editor: SessionEditor, topic: topics.Topic, name: str) -> None:
    """Give a thread or a person this name. Given another one's, the two become one."""
    editor.label = f"Renaming a {topic.sort}"
    for record in (topic.first, *topic.records):
        if not record.entry.refers_to and topics.name_in(record.entry) != name:
            fields = record.entry.model_dump() | {record.entry.name_field: name}
            editor.revise(record, _reopened(editor, record, record.entry.checked(fields)))


def _reopened(editor: SessionEditor, opener: Record, entry: Entry) -> Entry:
    """Return an opening entry's new version, which refers to another that has the same name.

    Speeches from before someone was introduced are first made to refer to them, and so follow.
    """
    key, reference = topics.key_of(opener.entry), {"refers_to": opener.id}
    if key and entry.kind == entry.topic and topics.owner_of_name(opener.entry) is None:
        for other in editor.session.records:
            is_loose = other is not opener and not (other.voided or other.entry.refers_to)
            if is_loose and topics.key_of(other.entry) == key and editor.actor.may_mend(other):
                editor.revise(other, other.entry.model_copy(update=reference))
    return entry if topics.key_of(entry) == key else editor.linked(entry)
