"""Adding entries: from lines, from a form, as a copy of earlier words, or to match the table."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from journal.core.entries import HOST_OWNER, Entry, Owner, secret_owner_after
from journal.core.errors import InputError
from journal.core.game import game_of
from journal.core.replay import Played, replay
from journal.core.session import Record, Session
from journal.core.text import shorten
from journal.notation.fields import Fields, last, read_fields
from journal.notation.lexer import split_kind
from journal.notation.lines import CUT, Line, read_line
from journal.notation.parser import parse_number
from journal.notation.reader import at_line, numbered_lines
from journal.service import seating, sessions
from journal.service.access import Role
from journal.service.writing import Saved, SessionEditor, Write, one_write, write
from journal.store.sessions import load as load_session
from journal.store.tables import DeckItemRow
from journal.store.words import lineage


def is_cut(line: str) -> bool:
    """Cut is not an entry. It must not even count as a write."""
    return split_kind(line.strip())[0] == CUT


def add_line(by: Write, line: str) -> Saved:
    """The `message` of the result is a warning, or what a line did that is not an entry."""
    if is_cut(line):
        session = sessions.view(by.db, by.actor, by.number)
        return Saved(session, message=read_line(line, session, 0).effect)

    def change(editor: SessionEditor) -> None:
        if not line.strip():
            raise InputError("The line is empty.", "line")
        seated = set(editor.session.roster.players)
        read = read_line(line, editor.session, editor.secret_owner())
        editor.message = read.warning or read.effect
        if read.entry:
            editor.add(read.entry)
        else:
            by.actor.require(Role.SECRETARY, by.number)
            for newcomer in editor.session.roster.players.keys() - seated:
                seating.welcome(editor, newcomer)

    return write(by, change)


def preview_line(session: Session, line: str) -> tuple[Line, Played[Any]]:
    """What a line would be, and the game with it as the last step. Nothing is stored."""
    read = read_line(line, session, secret_owner_after(session.entries()))
    records = [Record(0, read.entry)] if read.entry else []
    return read, replay(replace(session, records=session.records + records))


def add(by: Write, forms: Sequence[Fields], before: int | None = None) -> Saved:
    """One entry for each form, which names its `kind`. They are saved, and undone, together."""

    def change(editor: SessionEditor) -> None:
        if not forms:
            raise InputError("The form names no entry, so nothing was saved.")
        for fields in forms:
            kind = kind_named(editor.session, last(fields, "kind"))
            entry = read_fields(kind, fields, editor.session.roster, editor.secret_owner(before))
            follower = None if before else _follower(editor.session, entry, last(fields, "after"))
            record = add_copy(editor, entry, last(fields, "copy"), before)
            if follower:
                editor.move(record, follower)

    return write(by, change, mends=before is not None)


@one_write(Role.SECRETARY)
def match_the_table(editor: SessionEditor, values: Mapping[str, int]) -> None:
    """Add a correction for each gauge, named by its id, that shows another value.

    An earlier match is corrected first, because the numbers of the next follow from it.
    """
    for key in [key for key in replay(editor.session).all_gauges() if key in values]:
        gauge = replay(editor.session).all_gauges()[key]
        if gauge.value != values[key]:
            editor.add(gauge.setter(values[key]), gauge.before)


def kind_named(session: Session, name: str) -> type[Entry]:
    if name not in session.game.kinds:
        raise InputError(f"“{shorten(name)}” is no kind of entry in {session.game.title}.", "kind")
    return session.game.kinds[name]


def _follower(session: Session, entry: Entry, after: str) -> int | None:
    """Return the id of the entry before which a new one belongs, or None for the end.

    A card that turns up late joins the pile that was read, and begins no match of its own.
    """
    if after:
        later = session.records[session.records.index(session.record(parse_number(after))) + 1 :]
        return later[0].id if later else None
    rules = game_of(session).paper
    if rules is None or not isinstance(entry, rules.card):
        return None
    pile = rules.pile(replay(session), None)
    return None if pile.has_numbers else pile.before


class AddedLine(NamedTuple):
    number: int
    entry_id: int | None
    message: str
    """A warning, or what a line did that is not an entry."""


def add_lines(by: Write, text: str) -> tuple[Saved, list[AddedLine]]:
    """All the lines that are not blank, or none of them. They are undone together."""
    added: list[AddedLine] = []

    def change(editor: SessionEditor) -> None:
        secret_owner = editor.secret_owner()
        for number, line in numbered_lines(text):
            with at_line(number):
                read = read_line(line, editor.session, secret_owner)
                entry_id = editor.add(read.entry).id if read.entry else None
            added.append(AddedLine(number, entry_id, read.warning or read.effect))
            if read.entry:
                secret_owner = read.entry.next_secret_owner(secret_owner)
        if not added:
            raise InputError("There is no line to add.", "line")

    return write(by, change, Role.SECRETARY), added


@dataclass(frozen=True)
class Copy:
    text: str
    owner: Owner | None
    source: str

    def into(self, entry: Entry) -> Entry:
        """A copy of private words is private too, and a player's stay that player's."""
        private = entry.private
        if self.owner is not None and (self.owner != HOST_OWNER or "text" not in private):
            private = private | {"text": self.owner}
        return entry.model_copy(update={"text": self.text, "private": private})


def add_copy(
    editor: SessionEditor, entry: Entry, reference: str, before: int | None = None
) -> Record:
    """Add an entry, with the words that `reference` names if there are any.

    A form names the words and does not carry them. So a stale page cannot bring erased words back,
    and the copy can name its source, for an erasure to follow.
    """
    copy = find_copy(editor, reference)
    record = editor.add(copy.into(entry) if copy else entry, before)
    if copy:
        editor.note_source(record, copy.source)
    return record


def correct_copies(editor: SessionEditor, source: Record, was: str) -> None:
    """Words were corrected. Their copies in this session follow, unless they have been reworded."""
    sources = lineage.within(editor.tx, editor.session)
    for record in editor.session.records:
        if source.id in sources.get(record.id, ()) and record.entry.text == was:
            editor.update(record, text=source.entry.text)


def find_copy(editor: SessionEditor, reference: str) -> Copy | None:
    """`3.14` names the words of entry 14 in session 3, and `k5` those of deck item 5.

    None if there are no words, or none left.
    """
    if not reference:
        return None
    if re.fullmatch(r"k[0-9]{1,9}", reference):
        editor.actor.require(Role.HOST)
        kept = editor.tx.get(DeckItemRow, int(reference[1:]))
        return Copy(kept.text, HOST_OWNER if kept.private else None, kept.uid) if kept else None
    if not (named := re.fullmatch(r"([0-9]{1,9})\.([0-9]{1,9})", reference)):
        raise InputError("The form names words to copy that are not in the journal.")
    number, entry_id = map(int, named.groups())
    editor.actor.require(Role.PLAYER, number)
    here = number == editor.session.number
    session = editor.session if here else load_session(editor.tx, number)
    record = editor.actor.view_of(session).record(entry_id)
    owner = record.entry.private.get("text")
    copy = Copy(record.entry.text, owner if here or owner is None else HOST_OWNER, record.uid)
    return copy if copy.text else None
