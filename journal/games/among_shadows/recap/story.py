"""The story of a game aboard the ship: the job, a chapter for each scene, and what was learned."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from journal.core.entries import Join
from journal.core.replay import Played, PlayedEntry
from journal.core.text import listed, signed
from journal.games.among_shadows import entries
from journal.games.among_shadows.board import Board
from journal.games.among_shadows.recap import dossiers, figures, short_recap
from journal.games.among_shadows.recap.passages import Teller
from journal.games.among_shadows.rewordings import revised
from journal.recap import cast
from journal.recap.folding import Fact
from journal.recap.manuscript import Manuscript
from journal.recap.phrases import joined, typed, words
from journal.recap.story import Card, Chapter, Depth, Line, Passage, Words

PREMISE = (
    "The year is 2515. Above Kepler 438b hangs the Alecto, a research ship with twenty people "
    "aboard, and the Akitsushima Corporation can no longer raise it. Every hail brings back "
    "one recording, played again from the top. The corporation has hired a small freelance ship, "
    "the Snake Doctor, to dock, go in, and find out why.",
    "Each who goes in brings a Mystery to be solved, and a Fate that is meant to come true. As "
    "that happens the ship’s rooms close, and in a closed room a mistake usually kills. "
    "Something else is aboard: the Creature, which is known only by its traces.",
)
FEWEST_ON_FILE = 3
"""Unless one Mystery has this many clues and answers, the case files only repeat the story."""


def tell(played: Played[Board], depth: Depth) -> list[Chapter]:
    board, (steps, ousted) = played.board, revised(played.steps)
    book = Manuscript(board.roster, depth, played)
    if depth == "keepsake":
        short_recap.write(book, board, steps)
    else:
        _opening(book, board, steps)
        _Body(book, Teller(board, steps), ousted).write(steps)
        _close(book, played, steps)
    return book.chapters


def _opening(book: Manuscript, board: Board, steps: list[PlayedEntry]) -> None:
    book.begin("The job", part="opening")
    book.add(Passage("premise", [(paragraph,) for paragraph in PREMISE]))
    book.begin("The crew", part="opening", holds="cast")
    cards = {member.id: dossiers.crew_card(board, steps, member) for member in board.crew.values()}
    book.add(*(card for card in cards.values() if card.rows))
    if unknown := [player for player, card in cards.items() if not card.rows]:
        book.remark("others", dossiers.roll_call(board, unknown))
    book.add(*cast.passages(cast.unplayed(board.roster, steps)))


def _close(book: Manuscript, played: Played[Board], steps: list[PlayedEntry]) -> None:
    board, files = played.board, list(dossiers.case_files(played.board, steps))
    has_files = _say_more(files, book.chapters)
    book.begin("How it ended" if board.finished else "The story so far", part="close")
    book.chapter.repeats_summary = board.finished
    book.add(*(Passage("prose", [(sentence,)]) for sentence in dossiers.standing(board)))
    book.begin("The ship", part="close", holds="figures")
    book.add(figures.recap_map(board))
    if has_files:
        book.begin("The case files", part="close", holds="files")
        book.add(figures.mysteries(played), *files)


def _say_more(files: list[Card], chapters: list[Chapter]) -> bool:
    """Whether the case files gather many clues, or have one that a retelling stands in for."""
    passages = (b for chapter in chapters for b in chapter.blocks if isinstance(b, Passage))
    told = {passage.entries[0] for passage in passages if passage.entries}
    runs = (run for file in files for row in file.rows for run in row.line)
    on_file = {run.source.entry for run in runs if isinstance(run, Words) and run.source}
    return not on_file <= told or any(len(file.rows) >= FEWEST_ON_FILE for file in files)


class _Body:
    """The scenes and the epilogues, entry by entry."""

    def __init__(self, book: Manuscript, teller: Teller, ousted: dict[int, str]) -> None:
        self.book = book
        self.board = teller.board
        self.ousted = ousted
        self.teller = teller
        self.has_tokens = self.board.keeps_tokens

    def write(self, steps: list[PlayedEntry]) -> None:
        book = self.book
        for place, group in groupby(steps, lambda step: step.place):
            scene = list(group)
            if place.number:
                self._begin_scene(scene)
            else:
                book.begin("Before the first scene")
                book.retell(place)
            in_epilogue = False
            for step in scene[1:] if place.number else scene:
                if isinstance(step.entry, entries.Epilogue) and not in_epilogue:
                    book.begin("Epilogues")
                    in_epilogue = True
                self._tell(step)

    def _tell(self, step: PlayedEntry) -> None:
        entry = step.entry
        if isinstance(entry, entries.Card) and not self.teller.drafted.stands(step):
            self._record(f"{entry.headline(self.book.roster)}, at first:", words(step))
        elif not isinstance(entry, entries.Card | entries.Bond):
            match self.teller.telling(entry, step):
                case Fact() as fact:
                    self.book.fold(step, fact, self._mechanics(step))
                case passage:
                    self.book.tell(step, passage, self._mechanics(step))
            self._record("First told as:", typed(self.ousted.get(step.record.id, "")))

    def _begin_scene(self, steps: list[PlayedEntry]) -> None:
        book, roster, step = self.book, self.board.roster, steps[0]
        scene = self.board.scenes[step.place.number - 1]
        book.begin_scene(step, roster.rooms[scene.room] if scene.room else "")
        setting = []
        if isinstance(step.entry, entries.Scene) and step.entry.present:
            setting.append((f"With {listed(map(roster.character, step.entry.present))}.",))
        asked = words(step, "prompt", cited=True)
        if line := joined(*setting, ("The prompt: ", *asked) if asked else ()):
            book.chapter.blocks.insert(0, Passage("present", [line]))
        if book.depth != "story":
            book.chapter.margin = [f"Framed by {roster.name(scene.framer)}"] if scene.framer else []
        if book.depth == "margin" and self.has_tokens:
            book.chapter.margin += _tokens(steps)
        book.tell(step, Passage("lede", [words(step)]), step.remarks * (book.depth == "full"))

    def _record(self, lead: str, told: Line) -> None:
        if self.book.depth == "full" and told:
            self.book.add(Passage("record", [joined((lead,), told)]))

    def _mechanics(self, step: PlayedEntry) -> list[str]:
        """Reminders for the secretary are in the full record alone."""
        entry, roster = step.entry, self.board.roster
        notes = []
        if isinstance(entry, entries.Phrase | entries.Challenge | entries.Leave | Join):
            notes.append(entry.headline(roster))
        elif isinstance(entry, entries.Clue):
            notes.append(f"Clue given by {roster.name(entry.giver)}")
        elif isinstance(entry, entries.Solve):
            notes.append(f"Solved by {roster.name(entry.solver)}")
        if self.book.depth == "full":
            return [*notes, *map(str, step.changes if self.has_tokens else ()), *step.remarks]
        closings = (f"{roster.rooms[room]} closes." for room in entry.rooms())
        return notes + [closing for closing in closings if closing in step.remarks]


def _tokens(steps: list[PlayedEntry]) -> Iterator[str]:
    """What each player gained or lost in a scene, on one line. The epilogues are no part of it."""
    totals: Counter[str] = Counter()
    in_scene = (step for step in steps if not isinstance(step.entry, entries.Epilogue))
    for change in (change for step in in_scene for change in step.changes):
        if not change.gauge.startswith("slot."):
            totals[change.who] += change.amount
    if moved := [f"{who} {signed(amount)}" for who, amount in totals.items() if amount]:
        yield f"Tokens: {', '.join(moved)}"
