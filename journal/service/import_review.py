"""What would be imported from some files, for a look before anything is stored."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from journal.core.entries import Entry
from journal.core.errors import JournalError
from journal.core.session import Session
from journal.core.text import counted
from journal.recap.phrases import excerpt
from journal.service.importing import Choices, File, Understood, understand

_MOST_LINES, _LONGEST_LINE, _MOST_ROWS = 8, 200, 5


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
