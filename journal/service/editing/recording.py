"""Adding entries: from a line, from a form, or to match the table."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from journal.core.entries import Entry, secret_owner_after
from journal.core.errors import InputError
from journal.core.game import game_of
from journal.core.replay import Played, replay
from journal.core.session import Record, Session
from journal.core.text import shorten
from journal.notation.fields import Fields, last, read_fields
from journal.notation.lexer import split_kind
from journal.notation.lines import CUT, Line, read_line
from journal.service import sessions
from journal.service.access import Role
from journal.service.editing import copies, seating
from journal.service.editing.writing import Saved, SessionEditor, Write, write


def is_cut(line: str) -> bool:
    """Cut is not an entry. It must not even count as a write."""
    return split_kind(line.strip())[0] == CUT


def add_line(by: Write, line: str, before: int | None = None) -> Saved:
    """The `message` of the result is a warning, or what a line did that is not an entry."""
    if is_cut(line):
        session = sessions.view(by.db, by.actor, by.number)
        return Saved(session, message=read_line(line, session, 0).effect)

    def change(editor: SessionEditor) -> None:
        if not line.strip():
            raise InputError("The line is empty.", "line")
        seated = set(editor.session.roster.players)
        read = read_line(line, editor.session, editor.secret_owner(before))
        editor.message = read.warning or read.effect
        if read.entry:
            editor.add(read.entry, before)
        else:
            by.actor.require(Role.SECRETARY, by.number)
            for newcomer in editor.session.roster.players.keys() - seated:
                seating.welcome(editor, newcomer)

    return write(by, change, mends=before is not None)


def preview_line(session: Session, line: str) -> tuple[Line, Played[Any]]:
    """What a line would be, and the game with it as the last step. Nothing is stored."""
    read = read_line(line, session, secret_owner_after(session.entries()))
    records = [Record(0, read.entry)] if read.entry else []
    return read, replay(replace(session, records=session.records + records))


def add(by: Write, forms: Sequence[Fields], before: int | None = None) -> Saved:
    """One entry for each form, which names its `kind`. They are saved, and undone, together."""

    def change(editor: SessionEditor) -> None:
        for fields in forms:
            kind = kind_named(editor.session, last(fields, "kind"))
            entry = read_fields(kind, fields, editor.session.roster, editor.secret_owner(before))
            outcome = None if before else _outcome_to_precede(editor.session, entry)
            record = copies.add(editor, entry, last(fields, "copy"), before)
            if outcome:
                editor.move(record, outcome)

    return write(by, change, mends=before is not None)


def match_the_table(by: Write, values: Mapping[str, int]) -> Saved:
    """Add a correction for each gauge, named by its key, that shows another value."""

    def change(editor: SessionEditor) -> None:
        for gauge in replay(editor.session).board.gauges():
            if values.get(gauge.key, gauge.value) != gauge.value:
                editor.add(gauge.setter(values[gauge.key]))

    return write(by, change, Role.SECRETARY)


def kind_named(session: Session, name: str) -> type[Entry]:
    if name not in session.game.kinds:
        raise InputError(f"“{shorten(name)}” is no kind of entry in {session.game.title}.", "kind")
    return session.game.kinds[name]


def _outcome_to_precede(session: Session, entry: Entry) -> int | None:
    """A card that turns up late joins the pile that was read, and begins no match of its own."""
    rules = game_of(session).paper
    if rules is None or not isinstance(entry, rules.card):
        return None
    pile = rules.pile(replay(session), None)
    return None if pile.has_numbers else pile.before
