"""Sessions from files, and to files."""

import itertools
import os
import re
from pathlib import Path, PurePath
from typing import Any

from journal.core import limits
from journal.core.errors import InputError, JournalError, UnavailableError
from journal.core.game import Game
from journal.core.session import Session
from journal.export.session_json import read_json, write_json
from journal.notation.decoding import decode
from journal.notation.printer import write_log
from journal.notation.reader import Reading, read_log
from journal.store.folder import disk, layout

WHOLE = {"json": write_json, "log": write_log}
"""The formats that hold the session itself. The others are recaps."""
SUFFIXES = {"pdf": ".pdf", "html": ".html", "markdown": ".md", "json": ".json", "log": ".txt"}
TRIED_FIRST = 10_000_000
"""A longer text gets a trial, so that refusing its last line does not take a reading's memory."""


def read_file(path: Path, game: Game[Any] | None = None) -> Reading:
    try:
        with path.open("rb") as file:
            return read(file.read(limits.FILE_BYTES + 1), path.name, game)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


def read(data: bytes, name: str, game: Game[Any] | None = None) -> Reading:
    """A log, plain notes or a JSON file. `game` serves a file that names none."""
    suffix = PurePath(name).suffix.lower()
    try:
        text = decode(data)
        del data  # up to 25 MiB, which the reading has no more use for
        if not text or text.isspace():
            raise InputError("The file is empty.")
        if len(text) > TRIED_FIRST:
            _read_text(text, suffix, game, trial=True)
        return _read_text(text, suffix, game, trial=False)
    except JournalError as error:
        raise type(error)(f"{name}: {error}") from None


def _read_text(text: str, suffix: str, game: Game[Any] | None, *, trial: bool) -> Reading:
    if suffix == ".json" or re.match(r'\s*\{\s*"\w+"\s*:', text):
        return Reading(read_json(text, trial=trial))
    return read_log(text, game, org=suffix == ".org", trial=trial)


def file_name(session: Session, file_format: str, what: str = "") -> str:
    """Never from the title or any other words, which may name a Shadow or a person."""
    parts = (session.game.slug, session.date or session.number, what)
    return "-".join(str(part) for part in parts if part) + SUFFIXES[file_format]


def save(path: Path, content: bytes) -> None:
    """Write a file whole or not at all, readable by its owner alone."""
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(content)  # a pipe or a device cannot be replaced
            return
        disk.write_whole(Path(os.path.realpath(path)), content)
    except OSError as error:
        raise UnavailableError(f"Cannot write {path}: {error.strerror}.") from None


def save_outside(data: Path, path: Path, content: bytes) -> None:
    """Write where the user asked, unless that is over the journal in this data folder."""
    if layout.is_own(path, data):
        raise InputError(f"{path} belongs to the journal itself. Choose another place.")
    save(path, content)


def save_beside(folder: Path, name: str, content: bytes) -> Path:
    """Write under this name or, if a file has it, under the next free `name-2`."""
    wanted = folder / name
    others = (wanted.with_stem(f"{wanted.stem}-{n}") for n in itertools.count(2))
    path = next(each for each in itertools.chain([wanted], others) if not os.path.lexists(each))
    save(path, content)
    return path
