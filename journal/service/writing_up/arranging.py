"""The lines of a story: adding one, moving it, leaving it out, and making it another kind."""

from itertools import pairwise

from journal.core.entries import Entry, Narration, Scene, text_fields
from journal.core.errors import InputError
from journal.core.replay import replay
from journal.core.roster import Roster
from journal.core.session import Record, Session
from journal.core.text import cleaned, fold
from journal.notation.fields import Fields, read_fields
from journal.service.access import Role
from journal.service.editing.writing import Saved, SessionEditor, Write, write


def add_line(by: Write, text: str, after: int | None) -> Saved:
    """Narration after an entry, or at the end."""

    def change(editor: SessionEditor) -> None:
        if words := cleaned(text):
            before = follower(editor.session, after) if after else None
            editor.add(Narration.checked({"text": words}), before)

    return write(by, change, Role.SECRETARY)


def move_after(by: Write, entry_id: int, after: int) -> Saved:
    def change(editor: SessionEditor) -> None:
        _move(editor, editor.own(entry_id), follower(editor.session, after))

    return write(by, change, Role.SECRETARY, mends=True)


def move_by_one(by: Write, entry_id: int, *, up: bool) -> Saved:
    """Past the next line of the story, or into the next scene or turn. Bookkeeping is no line."""

    def change(editor: SessionEditor) -> None:
        record, records = editor.own(entry_id), editor.session.records
        index, lines = records.index(record), _lines(editor.session)
        onwards = reversed(records[:index]) if up else records[index + 1 :]
        if passed := next((other.id for other in onwards if other.id in lines), None):
            _move(editor, record, passed if up else follower(editor.session, passed))
        else:
            editor.message = f"That is the {'first' if up else 'last'} line already."

    return write(by, change, Role.SECRETARY, mends=True)


def leave_out(by: Write, entry_id: int, *, omitted: bool = True) -> Saved:
    """Take a line out of the story, or put it back. What it did to the boards stays."""

    def change(editor: SessionEditor) -> None:
        record = editor.own(entry_id)
        editor.revise(record, record.entry.model_copy(update={"omitted": omitted}))
        editor.label = f"{'Leaving out' if omitted else 'Putting back'} “{record.entry.title}”"

    return write(by, change)


def other_kinds(session: Session, entry: Entry) -> list[type[Entry]]:
    """What a line can become. One with words besides its own stays as it is, lest they be lost."""
    is_line = entry.is_play and entry.asks and not isinstance(entry, Scene)
    if not is_line or entry.words().keys() - {"text"}:
        return []
    kinds = session.game.entries
    return [kind for kind in kinds if kind.is_play and kind.asks and kind is not type(entry)]


def change_kind(by: Write, entry_id: int, kind: str, fields: Fields) -> Saved:
    """`fields` are those of the new kind. The words, their privacy and the photos stay."""

    def change(editor: SessionEditor) -> None:
        record, session = editor.own(entry_id), editor.session
        old = record.entry
        if old.kind == kind:
            return
        if not (wanted := next((k for k in other_kinds(session, old) if k.kind == kind), None)):
            raise InputError(f"“{old.title}” cannot become that.", "kind")
        given = {**fields, "text": [old.text]}
        new = read_fields(wanted, given, session.roster, editor.secret_owner(entry_id))
        new = _without_speakers_name(new, session.roster)
        private = {name: o for name, o in old.private.items() if name in text_fields(wanted)}
        kept = {"private": new.private | private, "omitted": old.omitted, "photos": old.photos}
        editor.revise(record, editor.signed(new.model_copy(update=kept)))
        editor.label = f"Making “{old.title}” “{wanted.title}”"

    return write(by, change, Role.SECRETARY, mends=True)


def follower(session: Session, entry_id: int) -> int | None:
    """The next entry of the game itself. What is written about an entry stays beside it."""
    later = session.records[session.records.index(session.record(entry_id)) + 1 :]
    return next((record.id for record in later if record.entry.is_play), None)


def _without_speakers_name(entry: Entry, roster: Roster) -> Entry:
    """A note such as "pell: go" names its speaker, which a speech does by itself."""
    label, _, said = entry.text.partition(":")
    if not (entry.names_person and label.strip() and said.strip()):
        return entry
    speaker: str = getattr(entry, entry.names_person)
    players = (name for p in entry.players() for name in (roster.name(p), roster.character(p)))
    names = {word for name in ([speaker] if speaker else players) for word in fold(name).split()}
    is_name = names.issuperset(fold(label).split())
    return entry.model_copy(update={"text": said.strip()}) if is_name else entry


def _move(editor: SessionEditor, record: Record, before: int | None) -> None:
    editor.move(record, before)
    editor.label = f"Moving “{record.entry.title}”"


def _lines(session: Session) -> set[int]:
    """The entries that can have words, and those that open a scene or a turn."""
    steps = [step for step in replay(session).steps if step.entry.is_play]
    opening = {step.record.id for before, step in pairwise(steps) if step.place != before.place}
    return opening | {step.record.id for step in steps if step.entry.asks}
