"""The story of an evening of Mind Shadows: the players, each match turn by turn, the new cards."""

from itertools import groupby

from journal.core.entries import Reflection
from journal.core.recap.manuscript import Manuscript
from journal.core.recap.phrases import excerpt, typed
from journal.core.recap.story import Chapter, Depth, Heading, Passage
from journal.core.replay import Played, PlayedEntry
from journal.games.mind_shadows import entries
from journal.games.mind_shadows.board import Board, Match
from journal.games.mind_shadows.recap import dossiers, figures, margin, short_recap
from journal.games.mind_shadows.recap.passages import Teller
from journal.games.mind_shadows.recap.subjects import stand_in

PREMISE = (
    "In Mind Shadows a few people who trust each other give a trouble a name and a voice, and "
    "face it together. That trouble is the Shadow. It speaks and acts; the players answer with "
    "cards that say how they would support one another, and with super powers: real strengths "
    "that the others see in them."
)
LONGEST_TITLE = 80


def tell(played: Played[Board], depth: Depth) -> list[Chapter]:
    board, roster = played.board, played.session.roster
    book = Manuscript(roster, depth)
    if depth == "keepsake":
        short_recap.write(book, played)
        return book.chapters

    steps = [step for step in played.steps if not isinstance(step.entry, Reflection)]
    gifts = [s.entry for s in steps if isinstance(s.entry, entries.Gift) and _is_first_gift(s)]
    book.begin("Around the table", part="opening")
    book.remark("premise", PREMISE)
    players = (dossiers.player_card(board, roster, gifts, player) for player in board.players)
    book.add(*(card for card in players if card.rows or card.subtitle))

    body = _Body(book, board)
    told = (step for step in steps if not _is_first_gift(step))
    for part, group in groupby(told, lambda step: step.place.part):
        if part:
            body.write_match(board.matches[part - 1], list(group))
        else:
            book.begin("Before the first turn")
            body.write_steps(list(group))
    if not any(step.place.part for step in steps):
        book.begin("The story so far", part="close")
        book.remark("prose", "No Shadow has been put on the table yet.")

    if cards := dossiers.written_cards(roster, steps):
        book.begin("The cards that were written", part="close")
        book.remark("aside", "Tick those that are worth keeping, or trying in real life.")
        book.add(cards)
    return book.chapters


def _is_first_gift(step: PlayedEntry) -> bool:
    """The strengths that were given before any turn are shown with the players."""
    return isinstance(step.entry, entries.Gift) and step.place.part <= 1 and not step.place.number


class _Body:
    """The matches, entry by entry."""

    def __init__(self, book: Manuscript, board: Board) -> None:
        self.book = book
        self.board = board
        self.teller = Teller(book.roster)
        self.has_numbers = book.depth != "story" and board.settings["bars"] == "on"

    def write_match(self, match: Match, steps: list[PlayedEntry]) -> None:
        book, shadow = self.book, match.shadow
        name = shadow.card.text.strip() if shadow else ""
        title, which = excerpt(name, LONGEST_TITLE), stand_in(match.number, len(self.board.matches))
        book.begin(*((title, which) if title and title != which else (which, "")))
        if title != name:
            book.add(Passage("lede", [typed(name)]))
        if shadow:
            book.add(dossiers.shadow_card(book.roster, shadow, with_effects=self.has_numbers))
        standings = {standing.turn: standing for standing in match.standings}
        for turn, group in groupby(steps, lambda step: step.place.number):
            before = len(book.chapter.blocks)
            self.write_steps(list(group))
            if self.has_numbers and turn in standings:
                book.remark("tally", margin.tally(book.roster, standings[turn]))
            if turn and len(book.chapter.blocks) > before:
                book.chapter.blocks.insert(before, Heading(f"Turn {turn}"))
        book.remark("outcome", dossiers.outcome(match))
        if self.board.settings["bars"] == "on":
            book.add(figures.match_chart(book.roster, match))

    def write_steps(self, steps: list[PlayedEntry]) -> None:
        for step in steps:
            self.book.tell(step, self.teller.passage(step.entry, step), self._mechanics(step))
            if self.book.depth == "full" and self._is_superseded(step):
                self.book.add(Passage("record", [("At first it read: ", *typed(step.entry.text))]))
            if aftermath := self.teller.aftermath(step):
                self.book.add(Passage("turning", [aftermath]))

    def _is_superseded(self, step: PlayedEntry) -> bool:
        """Whether these are a field's words that the Shadow's card no longer shows."""
        field, shadow = step.entry, self.board.matches[step.place.part - 1].shadow
        if not (isinstance(field, entries.ShadowField) and shadow and self.teller.has_shadow):
            return False
        return field.text not in ("", shadow.fields[field.number].text)

    def _mechanics(self, step: PlayedEntry) -> list[str]:
        if not self.has_numbers:
            return []
        if self.book.depth == "full":
            return [*map(str, step.changes), *step.remarks]
        if isinstance(step.entry, entries.Count | entries.Shadow | entries.Set | entries.Rule):
            return []  # The tally at the end of the turn shows where these left the boards.
        return margin.moved(step, len(self.board.players))
