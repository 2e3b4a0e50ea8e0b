"""Sessions from files: logs, session files, and notes that other programs saved."""

import io
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath
from typing import Any

from journal.core import limits, topics
from journal.core.entries import Entry
from journal.core.errors import InputError, JournalError
from journal.core.game import Game
from journal.core.session import Session
from journal.core.text import shorten, tidy
from journal.export.session_json import read_json
from journal.export.session_zip import is_session_zip, read_zip
from journal.games import PLAIN_NOTES
from journal.importers import formats, headers, logs, partylog, pictures, sessions
from journal.importers.blocks import Note, Paragraph
from journal.importers.markup import unmarked
from journal.notation.decoding import checked_encoding, read_text
from journal.notation.reader import Reading, has_entry_line
from journal.recap.phrases import excerpt
from journal.store.sessions import SEASON
from journal.store.tables import new_uid

_MARKDOWN = (".md", ".markdown")
_NOTES = (*_MARKDOWN, ".txt", ".docx", ".rtf", ".html", ".htm")
"""The files that are read in a folder or a zip file."""
_MOST_LINES, _LONGEST_LINE, _MOST_ROWS = 8, 200, 8


@dataclass(frozen=True)
class Choices:
    """How to read the files. What is left open is worked out from each."""

    game: Game[Any] | None = None
    """Reads text line by line, as a log of this game unless it names another."""
    encoding: str = ""
    split: bool = False
    """Makes a session of each session heading."""
    switched: frozenset[int] = frozenset()
    """The files, counted from 0, to read as plain lines and not as Markdown, or the reverse."""


@dataclass(frozen=True)
class File:
    name: str
    """Empty for text that was pasted or piped."""
    content: bytes | str = field(repr=False)
    find_picture: pictures.FindPicture = lambda _: None

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()


@dataclass
class Understood:
    """What was made of one file."""

    format: str = ""
    """In words: "Notes in Markdown"."""
    readings: list[Reading] = field(default_factory=list)
    headings: int = 1
    """How many sessions splitting it gives."""
    warnings: list[str] = field(default_factory=list)
    """About the whole file. Each reading has its own too."""
    name: str = ""
    encoding: str = ""
    """Empty if no bytes were decoded."""
    encoding_warning: str = ""
    """For the command line, which does not show the text."""
    other_way: str = ""
    """"Markdown" or "plain lines", if it can be switched to that."""
    refusal: JournalError | None = None

    @property
    def all_warnings(self) -> list[str]:
        own = (warning for reading in self.readings for warning in reading.warnings)
        return list(dict.fromkeys([*self.warnings, *own]))

    @property
    def outlines(self) -> "list[Outline]":
        return [_outline(reading.session) for reading in self.readings]


@dataclass(frozen=True)
class Review:
    files: list[Understood]
    warnings: list[str]
    """About the files that came along and were not used."""

    def sessions(self) -> list[Session]:
        """Return all the sessions, or raise the first refusal: files come in all or none.

        Those of a file that was split are the evenings of one story.
        """
        for file in self.files:
            if file.refusal:
                raise file.refusal
            season = {SEASON: {"id": new_uid()}} if file.readings[1:] else {}
            for reading in file.readings:
                reading.session.preferences |= season
        return [topics.linked(reading.session) for file in self.files for reading in file.readings]


def open_files(path: Path) -> list[File]:
    """Read a file on this machine, or all the notes in a folder and below it."""
    if path.is_dir():
        below = (each for each in sorted(path.rglob("*")) if each.suffix.lower() in _NOTES)
        notes = [each for each in below if _is_visible(each.relative_to(path)) and each.is_file()]
        limits.check(len(notes), limits.SESSIONS_IN_FILE, "notes in a folder")
        if not notes:
            raise InputError(f"There are no notes in {path}.")
        return [file for note in notes for file in open_files(note)]
    try:
        with path.open("rb") as file:
            limit = limits.ZIP_BYTES if formats.is_zip(file.peek(4)) else limits.FILE_BYTES
            return [File(path.name, file.read(limit + 1), pictures.InFolder(path.parent))]
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


def review(files: Sequence[File], choices: Choices) -> Review:
    """Read the files, and store nothing. One that is refused does not hide the others."""
    notes, along = list[File](), dict[str, bytes]()
    for file in files:
        for name, content in (inside := _unpacked(file)).items():
            if PurePath(name).suffix.lower() in _NOTES:
                notes.append(File(name, content))
            else:
                along[name] = content
        if pictures.is_picture(file.name) and isinstance(file.content, bytes):
            along[file.name] = file.content
        elif not inside:
            notes.append(file)
    limits.check(len(notes), limits.SESSIONS_IN_FILE, "files at once")
    attachments = pictures.Attachments(along)

    def understood(number: int, file: File) -> Understood:
        def find(address: str) -> bytes | None:
            attached = attachments.find(file.name, address)
            return file.find_picture(address) or attached

        try:
            read = _read(replace(file, find_picture=find), choices, number in choices.switched)
        except JournalError as error:
            error.args = (f"{file.name}: {error}" if file.name else str(error),)
            read = Understood(refusal=error)
        return replace(read, name=file.name)

    read = [understood(number, file) for number, file in enumerate(notes or files)]
    unused = sorted(attachments.unused) if notes else []
    return Review(read, [f"“{name}” came along, and was not used." for name in unused])


def _is_visible(path: PurePath) -> bool:
    return not any(part.startswith((".", "__MACOSX")) for part in path.parts)


def _unpacked(file: File) -> dict[str, bytes]:
    """Return what is in a zip file of notes. Notion wraps a large one in another."""
    if file.suffix != ".zip" or isinstance(file.content, str):
        return {}
    if is_session_zip(io.BytesIO(file.content)):
        return {}
    inside = formats.unzip(file.content, limits.ZIP_BYTES, "zip file")
    if len(inside) == 1 and (name := next(iter(inside))).endswith(".zip"):
        inside = formats.unzip(inside[name], limits.ZIP_BYTES, "zip file")
    inside = {name: inside[name] for name in sorted(inside) if _is_visible(PurePath(name))}
    return inside if any(PurePath(name).suffix.lower() in _NOTES for name in inside) else {}


def _read(file: File, choices: Choices, is_switched: bool) -> Understood:
    if choices.encoding:
        checked_encoding(choices.encoding)
    try:
        if isinstance(data := file.content, str):
            return _text(data, file, choices, is_switched)
        if formats.is_zip(data) and (file.suffix == ".zip" or is_session_zip(io.BytesIO(data))):
            return Understood("A session with its photos", [Reading(read_zip(io.BytesIO(data)))])
        if formats.is_word(data, file.suffix):
            from journal.importers.word import read_word

            return _notes(read_word(data), "Word", file, choices)
        if pictures.is_picture(file.name):
            raise InputError(
                "This is a photo. Bring it with the note that shows it, or add it to a session: "
                "with the camera on the play screen, or with `journal attach`."
            )
        try:
            decoded = read_text(data, choices.encoding)
        except InputError:
            formats.refuse_unreadable(file.suffix)
            raise
        if decoded.warning and formats.is_json(decoded.text, file.suffix):
            # Among its keys and brackets are too few words for the guess to be trusted.
            raise InputError(
                "This JSON file is not Unicode. Save it as UTF-8, or choose its encoding in the "
                "app, or name it, as in --encoding windows-1252.",
                "encoding",
            )
        read = _text(decoded.text, file, choices, is_switched)
    except RecursionError:
        raise limits.exceeded(limits.NOTE_DEPTH, "levels of nesting in a note") from None
    return replace(read, encoding=decoded.encoding, encoding_warning=decoded.warning)


def _text(text: str, file: File, choices: Choices, is_switched: bool) -> Understood:
    if not text or text.isspace():
        raise InputError("The file is empty.")
    if formats.is_json(text, file.suffix):
        session = read_json(text)
        return Understood("A session file", [Reading(session, session.lost_photos())])
    if text.startswith("{\\rtf"):
        from journal.importers.rich_text import read_rich_text

        text, warnings = read_rich_text(text)
        read = _lines(formats.with_plain_line_ends(text), file, choices, is_markdown=False)
        return replace(read, format="Rich Text, line by line", warnings=warnings)
    limits.check(text.count("\n"), limits.LINES, "lines in a file")
    text = formats.with_plain_line_ends(text)
    if formats.is_web_page(text, file.suffix):
        from journal.importers.web_page import read_web_page

        return _notes(read_web_page(text), "a web page", file, choices)
    is_marked_up = bool(headers.find_front_matter(text)) or formats.has_heading_or_fence(text)
    is_markdown = file.suffix in _MARKDOWN or (is_marked_up and file.suffix != ".org")
    if choices.game or has_entry_line(text):
        return _lines(text, file, choices, is_markdown=is_markdown)
    if is_markdown == is_switched:
        read = _lines(text, file, choices, is_markdown=is_markdown)
        return replace(read, format="Plain lines", other_way="Markdown")
    return _markdown(text, file, choices)


def _markdown(text: str, file: File, choices: Choices) -> Understood:
    from journal.importers.markdown import TooMuchMarkdownError, read_markdown

    try:
        note = read_markdown(text)
    except TooMuchMarkdownError as error:
        read = _lines(text, file, choices, is_markdown=True)
        read.warnings.append(
            f"{error}, so it is taken as plain lines. Divide it into smaller files."
        )
        return read
    return replace(_as_notes(note, "Markdown", file, choices), other_way="plain lines")


def _lines(text: str, file: File, choices: Choices, *, is_markdown: bool) -> Understood:
    note, text = logs.split_text(text, is_markdown=is_markdown)
    return _as_log(note, text, file, choices)


def _notes(note: Note, saved_as: str, file: File, choices: Choices) -> Understood:
    """Read a document as notes, unless a game is chosen or a log was typed in it."""
    typed = "\n".join(unmarked(block.text) for block in note.blocks if isinstance(block, Paragraph))
    if choices.game in (None, PLAIN_NOTES) and not has_entry_line(typed):
        return _as_notes(note, saved_as, file, choices)
    note.blocks = [*headers.with_headers(note.blocks)]
    return _as_log(note, "", file, choices, names_game=logs.has_line("game", typed))


def _as_notes(note: Note, saved_as: str, file: File, choices: Choices) -> Understood:
    if partylog.is_partylog(note.blocks):
        named, blocks = "Partylog or Lonelog", partylog.read_partylog(note.blocks)
    else:
        named, blocks = "Notes", headers.with_headers(note.blocks)
    note.blocks = [*blocks]
    title = PurePath(file.name).stem
    readings = sessions.make_sessions(note, title, file.find_picture, split=choices.split)
    headings = sessions.count_sessions(note)
    return Understood(f"{named} in {saved_as}", readings, headings, note.warnings)


def _as_log(
    note: Note, text: str, file: File, choices: Choices, *, names_game: bool = False
) -> Understood:
    """Read a note and a text as one log. It is named after its file unless it names its game."""
    [notes] = sessions.make_sessions(note, "", file.find_picture, split=False)
    org = file.suffix == ".org"
    readings, headings = logs.read_lines(
        notes.session, text, choices.game, org=org, split=choices.split
    )
    if not (readings[0].session.title or names_game or logs.has_line("game", text)):
        readings[0].session.title = shorten(tidy(PurePath(file.name).stem), limits.TITLE)
    return Understood("A log, line by line", readings, headings, note.warnings + notes.warnings)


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
    words = " · ".join(reversed(entry.words().values()))
    rows = [excerpt(row, _LONGEST_LINE) for row in words.splitlines()]
    return "\n".join(rows[:_MOST_ROWS] + ["…"] * bool(rows[_MOST_ROWS:]))
