"""Text and notes that are read line by line: logs, plain lines, and notes of a chosen game."""

import re
from collections.abc import Iterator
from typing import Any

from journal.core import limits
from journal.core.game import Game
from journal.core.photos import Photo
from journal.core.session import Session
from journal.core.text import shorten
from journal.importers.blocks import Note, private
from journal.importers.comments import PLACE, take_comments
from journal.importers.headers import SESSION_HEADING, split_front_matter
from journal.importers.markup import unmarked
from journal.notation.lexer import quote, split_kind
from journal.notation.reader import Reading, numbered_lines, read_log

_HEADING_LINE = re.compile(rf"(?:#+|\*+|=+) ?({SESSION_HEADING.pattern}[^=]*)=*", re.IGNORECASE)
_FOR_ALL = ("game", "title", "language", "player", "replace")


def split_text(text: str, *, is_markdown: bool) -> tuple[Note, str]:
    """Return the front matter as a note, and the rest with each comment as a private line."""
    text, comments, warnings = take_comments(text, is_markdown=is_markdown)
    note = Note(warnings=warnings)
    rest = split_front_matter(text, note)
    front = text[: len(text) - len(rest)]
    note.blocks += (private(comments[int(number)]) for number in PLACE.findall(front))

    def with_comments_below(line: re.Match[str]) -> str:
        hidden = "\n".join(comments[int(number)] for number in PLACE.findall(line[0]))
        shown = filter(str.strip, [PLACE.sub("", line[0])])
        return "\n".join([*shown, *map(_private_line, hidden.split("\n"))])

    return note, "\n" * front.count("\n") + re.sub(r"(?m)^.*\x01.*", with_comments_below, rest)


def has_line(kind: str, text: str) -> bool:
    return bool(re.search(rf"(?im)^[^\S\n]*+/{kind}\b", text))


def read_lines(
    notes: Session, text: str, game: Game[Any] | None, *, org: bool, split: bool
) -> tuple[list[Reading], int]:
    """Read a session of notes, and then the text, as one log. Also count its session headings."""
    written = [*_lines(notes)]
    own = "\n".join([*(line for line, _ in written), text])
    written[:0] = (
        (f"/{kind} {rest}", ()) for kind, rest in _set_up(notes) if not has_line(kind, own)
    )
    # These stand where the front matter stood, so that a warning names the file's own line.
    log = "".join(f"{line}\n" for line, _ in written) + re.sub(
        rf"\A\n{{,{len(written)}}}", "", text
    )
    headings = max(1, len(_session_starts(log)))
    is_split = split and headings > 1
    readings = _read_sessions(log, game, org=org) if is_split else [read_log(log, game, org=org)]
    photos = {number: photos for number, (_, photos) in enumerate(written, 1) if photos}
    for reading in readings:
        for record in reading.session.records:
            if shown := photos.get(reading.lines[record.id]):
                record.entry = record.entry.with_photos(shown)
        reading.session.pictures = {p.id: notes.pictures[p.id] for p in reading.session.photos()}
    return readings, headings


def _set_up(notes: Session) -> Iterator[tuple[str, str]]:
    if notes.title:
        yield "title", f": {notes.title}"
    if "language" in notes.preferences:
        yield "language", notes.language
    if notes.date:
        yield "date", str(notes.date)
    for player in notes.roster.players.values():
        yield "player", f"{quote(player.name)}: {player.character}"


def _lines(notes: Session) -> Iterator[tuple[str, tuple[Photo, ...]]]:
    """Yield each line with its photos. Not every game has a full record, so asides are private."""
    for entry in notes.entries():
        words = "\n".join(reversed(entry.words().values()))
        if entry.private or entry.kind in ("aside", "playing"):
            yield _private_line(words), ()
        elif entry.kind in ("scene", "part"):
            yield f"# {' '.join(words.split())}" if words else "/scene", ()
        else:
            for line in words.split("\n"):
                yield unmarked(line) if line.lstrip("*").startswith("/") else line, ()
        if entry.photos:
            yield "/narrate", entry.photos


def _private_line(words: str) -> str:
    return f"/narrate private text {quote(words.strip())}" if words.strip() else ""


def _session_starts(text: str) -> dict[int, str]:
    """The session headings, by the numbers of their lines."""
    found = ((number, _HEADING_LINE.fullmatch(line)) for number, line in numbered_lines(text))
    return {number: heading[1].strip() for number, heading in found if heading}


def _read_sessions(text: str, game: Game[Any] | None, *, org: bool) -> list[Reading]:
    """Read each session, with the set-up above the first heading that is `_FOR_ALL`."""
    starts, lines = _session_starts(text), dict(numbered_lines(text))
    limits.check(len(starts), limits.SESSIONS_IN_FILE, "sessions in a file")
    numbers = [*starts]
    above = (line for number, line in lines.items() if number < numbers[0] and line[0] == "/")
    shared = [line for line in above if split_kind(line)[0] in _FOR_ALL]
    readings = []
    for start, end in zip(numbers, [*numbers[1:], max(lines) + 1], strict=True):
        first, set_up = (1, []) if start == numbers[0] else (start + 1, shared)
        own = ("" if n == start else lines.get(n, "") for n in range(first, end))
        reading = read_log("\n".join([*set_up, *own]), game, org=org, first=first - len(set_up))
        title = ", ".join(filter(None, (reading.session.title, starts[start])))
        reading.session.title = shorten(title, limits.TITLE)
        readings.append(reading)
    return readings
