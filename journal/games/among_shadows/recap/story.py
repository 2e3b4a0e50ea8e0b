"""The story of a game aboard the ship: the job, a chapter for each scene, and what was learned."""

from collections.abc import Iterator

from journal.core.recap.manuscript import Manuscript
from journal.core.recap.phrases import Phrasebook, joined, typed
from journal.core.recap.story import Chapter, Depth, Passage
from journal.core.replay import Played, PlayedEntry
from journal.core.text import listed, signed
from journal.games.among_shadows import entries
from journal.games.among_shadows.board import Board
from journal.games.among_shadows.recap import dossiers, figures, short_recap
from journal.games.among_shadows.recap.passages import Teller
from journal.games.among_shadows.rewordings import NOT_TOLD, revised

PREMISE = (
    "The year is 2515. Above Kepler 438b hangs the Alecto, a research ship with twenty people "
    "aboard, and the Akitsushima Corporation can no longer raise her. Every hail brings back "
    "one recording, played again from the top.",
    "The corporation has put a huge fee in front of a small freelance ship, the Snake Doctor. "
    "All her crew have to do is dock, go in, and find out why.",
)
FORMS = {
    "present": ("With {who}.", "Present: {who}."),
    "bare scene": ("Nothing of this scene is set down.", "This scene passes without a record."),
}


def tell(played: Played[Board], depth: Depth) -> list[Chapter]:
    board, (steps, ousted) = played.board, revised(played.steps)
    book = Manuscript(board.roster, depth)
    if depth == "keepsake":
        short_recap.write(book, board, steps)
        return book.chapters

    book.begin("The job", part="opening")
    book.add(Passage("premise", [(paragraph,) for paragraph in PREMISE]))
    cards = {member.id: dossiers.crew_card(board, steps, member) for member in board.crew.values()}
    unknown = [player for player, card in cards.items() if not card.rows]
    if len(unknown) < len(cards):
        book.begin("The crew of the Snake Doctor", part="opening")
        book.add(*(card for card in cards.values() if card.rows))
    if unknown:
        book.remark("prose", dossiers.roll_call(board, unknown))
    _Body(book, Teller(board, steps), ousted).write(steps)

    book.begin("How it ended" if board.finished else "The story so far", part="close")
    book.add(*(Passage("prose", [(sentence,)]) for sentence in dossiers.standing(board)))
    book.add(figures.recap_map(board))
    book.begin("The case files", part="close")
    book.add(figures.mysteries(played), *dossiers.case_files(board, steps))
    return book.chapters


class _Body:
    """The scenes and the epilogues, entry by entry."""

    def __init__(self, book: Manuscript, teller: Teller, ousted: dict[int, str]) -> None:
        self.book = book
        self.board = teller.board
        self.ousted = ousted
        self.teller = teller
        self.say = Phrasebook(FORMS).say
        self.scene: Chapter | None = None

    def write(self, steps: list[PlayedEntry]) -> None:
        book = self.book
        book.begin("Before the first scene")
        for step in steps:
            entry = step.entry
            if isinstance(entry, entries.Scene):
                self._begin_scene(step, entry)
            elif isinstance(entry, entries.Card) and self._is_superseded(entry):
                self._record(f"{entry.headline(book.roster)}, at first: ", entry.text)
            elif not isinstance(entry, NOT_TOLD):
                if isinstance(entry, entries.Epilogue) and book.chapter.title != "Epilogues":
                    self._end_scene()
                    book.begin("Epilogues")
                book.tell(step, self.teller.passage(entry), self._mechanics(step))
                self._record("First told as: ", self.ousted.get(step.record.id, ""))
        self._end_scene()

    def _begin_scene(self, step: PlayedEntry, entry: entries.Scene) -> None:
        self._end_scene()
        roster, scene = self.board.roster, self.board.scenes[step.place.number - 1]
        number = f"Scene {scene.number}"
        self.book.begin(*((roster.rooms[scene.room], number) if scene.room else (number, "")))
        self.scene = self.book.chapter
        if entry.present:
            present = listed(map(roster.character, entry.present))
            self.book.add(Passage("present", [self.say("present", who=present)]))
        if prompt := typed(entry.prompt, cited=True):
            self.book.add(Passage("present", [("The prompt: ", *prompt)]))
        framed = [f"Framed by {roster.name(scene.framer)}"] if scene.framer else []
        self.book.tell(step, Passage("lede", [typed(entry.text)]), framed + step.remarks)

    def _end_scene(self) -> None:
        if self.scene and not self.scene.blocks:
            self.book.add(Passage("aside", [self.say("bare scene")]))
        self.scene = None

    def _is_superseded(self, card: entries.Card) -> bool:
        return card.text not in self.board.crew[card.player].cards[card.type]

    def _record(self, lead: str, words: str) -> None:
        if self.book.depth == "full" and words.strip():
            self.book.add(Passage("record", [joined((lead.rstrip(),), typed(words))]))

    def _mechanics(self, step: PlayedEntry) -> list[str]:
        entry, roster, is_full = step.entry, self.board.roster, self.book.depth == "full"
        notes = []
        if isinstance(entry, entries.Phrase | entries.Challenge | entries.Leave):
            notes.append(entry.headline(roster))
        elif isinstance(entry, entries.Clue):
            notes.append(f"Given by {roster.name(entry.giver)}")
        elif isinstance(entry, entries.Solve):
            notes.append(f"Solved by {roster.name(entry.solver)}")
        if self.board.settings["tokens"] == "on":
            notes += map(str, step.changes) if is_full else _tokens(step)
        return notes + step.remarks


def _tokens(step: PlayedEntry) -> Iterator[str]:
    """What each player gained or lost in all, on one line."""
    totals: dict[str, int] = {}
    for change in step.changes:
        if not change.gauge.startswith("slot."):
            totals[change.who] = totals.get(change.who, 0) + change.amount
    if moved := [f"{who} {signed(amount)}" for who, amount in totals.items() if amount]:
        yield f"Tokens: {', '.join(moved)}"
