"""What the commands share: the journal, a SOURCE, and talking to standard error."""

import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from journal.core import limits
from journal.core.errors import InputError
from journal.core.replay import replay
from journal.core.session import Session
from journal.core.text import undirected
from journal.games import GAMES
from journal.service.access import COMMAND_LINE

if TYPE_CHECKING:
    from journal.store.database import Database
    from journal.store.lock import Cipher, Keyring

PASSPHRASE = "JOURNAL_PASSPHRASE"
GAME_OPTION = click.option(
    "--game",
    type=click.Choice(list(GAMES), case_sensitive=False),
    help="The game of a file that has no /game line.",
)
ENCODING_OPTION = click.option(
    "--encoding",
    default="",
    metavar="NAME",
    help="The encoding of text that is not Unicode, such as windows-1251.",
)
FILE_NAME = click.Path(readable=False, allow_dash=True)
"""Unlike any other argument, a file's name need not be valid text."""


def journal(*, may_be_locked: bool = False, restoring: bool = False) -> "Database":
    """Open the journal, and unlock it unless it may stay locked and no passphrase is given."""
    from journal.service import sessions
    from journal.store import lock

    ctx = click.get_current_context()
    db = sessions.open_journal(ctx.obj)
    ctx.call_on_close(db.close)
    wants_in = os.environ.get(PASSPHRASE) or not may_be_locked
    if wants_in and db.is_locked and (keyring := lock.keyring_in(db.folder)):
        sessions.unlock_journal(db, cipher_for(keyring, "The journal"))
    if not restoring and (backup := db.backups.offered()):
        tell(f"Warning: {db.path} was gone. To have it back: journal restore {backup.path}")
    return db


def cipher_for(keyring: "Keyring", what: str) -> "Cipher":
    """Return the keys of a locked journal or backup. A command asks for each only once."""
    from journal.store import lock

    lock.require_libraries()
    opened: dict[bytes, Cipher] = click.get_current_context().meta.setdefault(PASSPHRASE, {})
    if keyring.check not in opened:
        if not (secret := os.environ.get(PASSPHRASE)):
            if not any(stream and stream.isatty() for stream in (sys.stdin, sys.stderr)):
                raise InputError(f"{what} is locked. Give its passphrase in {PASSPHRASE}.")
            asked = printable(f"{what} is locked. Passphrase or recovery code")
            secret = click.prompt(asked, hide_input=True, err=True)
        try:
            opened[keyring.check] = keyring.open(secret)
        except InputError as error:
            raise InputError(f"{what} is locked. {error}") from None
    return opened[keyring.check]


def say(*cells: object) -> None:
    """Print one line of results, with tabs between its cells."""
    click.echo("\t".join(printable(str(cell)) for cell in cells))


def tell(message: str) -> None:
    """Print one line for the user, on standard error."""
    click.echo(printable(message), err=True)


def printable(text: str) -> str:
    """Return text without what a terminal obeys: line breaks, escapes and direction marks."""
    plain = re.sub(r"[\u061c\u200e\u200f]", "", undirected(text))
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]", " ", plain)


def standard_input() -> bytes:
    """All of it, or else just enough to show that it is past the limit."""
    if sys.stdin is None:
        return b""
    if sys.stdin.isatty():
        tell("Type or paste the lines. End with Ctrl+D, or on Windows with Ctrl+Z and Enter.")
    return sys.stdin.buffer.read(limits.FILE_BYTES + 1)


def read_source(source: str, game: str | None = None, encoding: str = "") -> Session:
    """A stored session by its number, or a file, which is read and not stored."""
    if not re.fullmatch(r"[0-9]{1,30}", source):
        first, *others = read_files([source], game, encoding)
        if others:
            raise InputError(f"{source} holds several notes. Import them, or name one.")
        return first
    from journal.service import sessions

    return sessions.view(journal(), COMMAND_LINE, int(source), history=True)


def read_files(
    names: Sequence[str], game: str | None, encoding: str, *, split: bool = False
) -> list[Session]:
    """The sessions in these files, after their warnings and hints. `-` is standard input."""
    from journal.service import importing

    choices = importing.Choices(GAMES[game] if game else None, encoding, split)
    files: list[importing.File] = []
    for name in names:
        piped = name == "-" and [importing.File("", standard_input())]
        files += piped or importing.open_files(Path(name))
    review = importing.review(files, choices)
    sessions = review.sessions()
    for warning in review.warnings:
        tell(f"Warning: {warning}")
    for understood in review.files:
        where = f"{understood.name or 'Standard input'}: " if len(review.files) > 1 else ""
        for warning in filter(None, [understood.encoding_warning, *understood.all_warnings]):
            tell(f"Warning: {where}{warning}")
        for reading in understood.readings:
            for step in replay(reading.session).steps:
                line = reading.lines.get(step.record.id)
                place = f"Line {line}" if line else f"Entry {step.record.id}"
                for hint in step.hints:
                    tell(f"Hint: {where}{place}: {hint}")
    return sessions
