"""Adding many log lines to a session in one write."""

from typing import NamedTuple

from journal.core.errors import InputError
from journal.notation.lines import read_line
from journal.notation.reader import at_line, numbered_lines
from journal.service.access import Role
from journal.service.editing.writing import Saved, SessionEditor, Write, write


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
