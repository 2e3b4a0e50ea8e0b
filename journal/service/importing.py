"""Sessions from files."""

import re
from pathlib import Path, PurePath
from typing import Any

from journal.core import limits
from journal.core.errors import InputError, JournalError
from journal.core.game import Game
from journal.export.session_json import read_json
from journal.notation.decoding import read_text
from journal.notation.reader import Reading, read_log

TRIED_FIRST = 10_000_000
"""A longer text gets a trial, so that refusing its last line does not take a reading's memory."""


def read_file(path: Path, game: Game[Any] | None = None, encoding: str = "") -> Reading:
    try:
        with path.open("rb") as file:
            return read(file.read(limits.FILE_BYTES + 1), path.name, game, encoding)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


def read(data: bytes, name: str, game: Game[Any] | None = None, encoding: str = "") -> Reading:
    """A log, plain notes or a JSON file. `game` serves a file that names none."""
    suffix = PurePath(name).suffix.lower()
    try:
        text, guessed = read_text(data, encoding)
        del data  # up to 25 MiB, which the reading has no more use for
        if not text or text.isspace():
            raise InputError("The file is empty.")
        if len(text) > TRIED_FIRST:
            _read_text(text, suffix, game, trial=True)
        reading = _read_text(text, suffix, game, trial=False)
    except JournalError as error:
        raise type(error)(f"{name}: {error}") from None
    reading.warnings[:0] = filter(None, [guessed])
    return reading


def _read_text(text: str, suffix: str, game: Game[Any] | None, *, trial: bool) -> Reading:
    if suffix == ".json" or re.match(r'\s*\{\s*"\w+"\s*:', text):
        return Reading(read_json(text, trial=trial))
    return read_log(text, game, org=suffix == ".org", trial=trial)
