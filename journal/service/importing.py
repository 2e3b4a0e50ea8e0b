"""Sessions from files: logs, JSON and zip files, and notes in Markdown, Partylog or Word."""

import io
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any, TypeVar

from journal.core import limits, session_photos
from journal.core.entries import Entry
from journal.core.errors import InputError, JournalError
from journal.core.game import Game
from journal.core.session import Session
from journal.core.text import counted
from journal.export.session_json import read_json
from journal.importers import formats, pictures
from journal.notation import reader, splitting
from journal.notation.decoding import checked_encoding, read_text
from journal.notation.reader import Reading
from journal.recap.phrases import excerpt

if TYPE_CHECKING:
    from journal.importers.blocks import Note

TRIED_FIRST = 10_000_000
"""A longer text gets a trial, so that refusing its last line does not take a reading's memory."""
_T = TypeVar("_T")
_LINE_BY_LINE = (".txt", ".org")
_MOST_LINES, _LONGEST_LINE, _MOST_ROWS = 8, 200, 5


@dataclass(frozen=True)
class Choices:
    """How to read a file. What is left open is worked out from the file."""

    game: Game[Any] | None = None
    """Reads text line by line, as a log of this game unless it names another."""
    encoding: str = ""
    split: bool = False
    """Makes a session of each session heading."""


@dataclass(frozen=True)
class File:
    name: str
    """Empty for text that was pasted or piped."""
    content: bytes = field(repr=False)
    find_picture: pictures.FindPicture = lambda _: None

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()


@dataclass
class Understood:
    """What was made of one file."""

    format: str
    """In words: "Markdown"."""
    readings: list[Reading]
    headings: int = 1
    """How many sessions splitting it gives."""
    encoding: str = ""
    """The one that its text was read in. Empty for a file that is not text."""
    warnings: list[str] = field(default_factory=list)
    """About the whole file. Each reading has its own too."""

    @property
    def all_warnings(self) -> list[str]:
        own = (warning for reading in self.readings for warning in reading.warnings)
        return list(dict.fromkeys([*self.warnings, *own]))


def open_file(path: Path) -> File:
    """A file on this machine. Its pictures may lie in its folder or below."""
    try:
        with path.open("rb") as file:
            limit = limits.ZIP_BYTES if formats.is_zip(file.peek(4)) else limits.FILE_BYTES
            return File(path.name, file.read(limit + 1), pictures.InFolder(path.parent))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


def with_pictures(files: Sequence[File]) -> list[File]:
    """The files that are no pictures, each of which can use those that are."""
    along = {file.name: file.content for file in files if pictures.is_picture(file.name)}
    find = pictures.among(along)

    def finder(file: File) -> pictures.FindPicture:
        return lambda address: file.find_picture(address) or find(address)

    notes = [File(f.name, f.content, finder(f)) for f in files if f.name not in along]
    return notes or list(files)


def understand(file: File, choices: Choices) -> Understood:
    """Nothing is stored. An error begins with the file's name."""
    with _naming(file):
        if choices.encoding:
            checked_encoding(choices.encoding)
        if formats.is_zip(file.content) and (session := _session_in_zip(file)):
            return Understood("A session with its photos", [Reading(session)])
        if formats.is_word(file.content, file.suffix):
            return _word(file, choices)
        formats.refuse_unreadable(file.content, file.suffix)
        decoded = read_text(file.content, choices.encoding)
        if not decoded.text or decoded.text.isspace():
            raise InputError("The file is empty.")
        understood = _text(decoded.text, file, choices)
    understood.encoding = decoded.encoding
    understood.warnings[:0] = filter(None, [decoded.warning])
    return understood


def read_file(path: Path, game: Game[Any] | None = None, encoding: str = "") -> Reading:
    """The one session in a file on this machine."""
    return _single(understand(open_file(path), Choices(game, encoding)))


def read(data: bytes, name: str, game: Game[Any] | None = None, encoding: str = "") -> Reading:
    """The one session in a file's bytes."""
    return _single(understand(File(name, data), Choices(game, encoding)))


def _single(understood: Understood) -> Reading:
    [reading] = understood.readings
    return Reading(reading.session, understood.all_warnings, reading.lines)


@contextmanager
def _naming(file: File) -> Iterator[None]:
    try:
        yield
    except JournalError as error:
        raise type(error)(f"{file.name}: {error}" if file.name else str(error)) from None


def _session_in_zip(file: File) -> Session | None:
    from journal.export.session_zip import is_session_zip, read_zip

    content = io.BytesIO(file.content)
    return read_zip(content) if is_session_zip(content) or file.suffix == ".zip" else None


def _word(file: File, choices: Choices) -> Understood:
    from journal.importers.word import as_lines, is_log, read_word

    note = read_word(file.content)
    if choices.game or is_log(note):
        return _log(as_lines(note), file, choices)
    return _notes(note, "Word", file, choices)


def _text(text: str, file: File, choices: Choices) -> Understood:
    if file.suffix == ".json" or re.match(r'\s*\{\s*"\w+"\s*:', text):
        session = _after_a_trial(text, lambda trial: read_json(text, trial=trial))
        return Understood("A session file", [Reading(session, session_photos.lost(session))])
    raw = formats.raw_text_warning(text, file.suffix)
    if raw or choices.game or file.suffix in _LINE_BY_LINE or reader.has_entry_line(text):
        understood = _log(text, file, choices)
        understood.warnings += filter(None, [raw or formats.markup_warning(text)])
        return understood
    return _markdown(text, file, choices)


def _markdown(text: str, file: File, choices: Choices) -> Understood:
    from journal.importers.markdown import TooMuchMarkdownError, as_lines, read_markdown

    try:
        note = read_markdown(text)
    except TooMuchMarkdownError as error:
        cause = str(error)
    else:
        return _notes(note, "Markdown", file, choices)
    understood = _log(as_lines(text), file, choices)
    understood.warnings.append(
        f"{cause}, so it is taken as plain lines, with its markup as it stands and its comments "
        "private. To have it read as Markdown, divide it into smaller files."
    )
    return understood


def _log(text: str, file: File, choices: Choices) -> Understood:
    org = file.suffix == ".org"
    whole = _after_a_trial(
        text, lambda trial: reader.read_log(text, choices.game, org=org, trial=trial)
    )
    headings = max(1, len(splitting.session_starts(text)))
    is_split = choices.split and headings > 1
    readings = splitting.read_sessions(text, choices.game, org=org) if is_split else [whole]
    return Understood("A log, line by line", readings, headings)


def _notes(note: "Note", saved_as: str, file: File, choices: Choices) -> Understood:
    from journal.importers import sessions

    is_partylog = sessions.read_notation(note)
    title = PurePath(file.name).stem
    readings = sessions.make_sessions(note, title, file.find_picture, split=choices.split)
    named = f"Partylog or Lonelog, in {saved_as}" if is_partylog else f"Notes in {saved_as}"
    return Understood(named, readings, sessions.count_sessions(note), warnings=note.warnings)


def _after_a_trial(text: str, read_it: Callable[[bool], _T]) -> _T:
    if len(text) > TRIED_FIRST:
        read_it(True)
    return read_it(False)


@dataclass(frozen=True)
class Outline:
    """One session, without its private words."""

    title: str
    about: list[str]
    """Its game, date and players, as far as they are known."""
    counts: list[tuple[str, int]]
    """How many entries it has of each kind, and how many photos and private entries."""
    lines: list[tuple[str, str]]
    """The first entries with words: the headline of each, and those."""


@dataclass(frozen=True)
class FileReview:
    name: str
    understood: Understood | None = None
    outlines: list[Outline] = field(default_factory=list)
    refusal: JournalError | None = None


@dataclass(frozen=True)
class Review:
    files: list[FileReview]

    @property
    def is_ready(self) -> bool:
        """Files are imported all or none."""
        return not any(file.refusal for file in self.files)

    @property
    def sessions(self) -> str:
        return counted(sum(len(file.outlines) for file in self.files), "session")

    @property
    def can_split(self) -> bool:
        return any(file.understood and file.understood.headings > 1 for file in self.files)


def review(files: Sequence[File], choices: Choices) -> Review:
    """A file that is refused does not hide the others, and another choice may mend it."""
    return Review([_review(file, choices) for file in files])


def _review(file: File, choices: Choices) -> FileReview:
    name = file.name or "Pasted text"
    try:
        understood = understand(file, choices)
    except JournalError as refusal:
        return FileReview(name, refusal=refusal)
    return FileReview(name, understood, [_outline(each.session) for each in understood.readings])


def _outline(whole: Session) -> Outline:
    session = whole.seen_by(lambda _: False)
    entries, roster = [*session.entries()], session.roster
    counts = Counter(entry.title for entry in entries)
    counts += Counter({"Photos": len(whole.photos())})
    counts += Counter({"With private words": sum(bool(entry.private) for entry in entries)})
    players = [
        f"{player.name} ({player.character})" if player.character else player.name
        for player in roster.players.values()
    ]
    about = (session.game.title, str(session.date or "No date"), ", ".join(players) or "No players")
    told = [entry for entry in entries if entry.words()][:_MOST_LINES]
    lines = [(entry.headline(roster), _beginning(entry)) for entry in told]
    return Outline(session.title or "Untitled", [*about], [*counts.items()], lines)


def _beginning(entry: Entry) -> str:
    if not entry.has_rows:
        return excerpt(" · ".join(reversed(entry.words().values())), _LONGEST_LINE)
    rows = [excerpt(row, _LONGEST_LINE) for row in entry.text.splitlines()]
    return "\n".join(rows[:_MOST_ROWS] + ["…"] * bool(rows[_MOST_ROWS:]))
