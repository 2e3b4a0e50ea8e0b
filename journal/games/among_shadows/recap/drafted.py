"""The words of the cards that the crew hold, each with the entry that it came from."""

from journal.core.replay import PlayedEntry
from journal.games.among_shadows import entries
from journal.games.among_shadows.board import Board
from journal.recap.phrases import words
from journal.recap.story import Form, Line


class Drafted:
    def __init__(self, board: Board, steps: list[PlayedEntry]) -> None:
        self._held: dict[tuple[int, str], list[PlayedEntry]] = {}
        for step in steps:
            if isinstance(card := step.entry, entries.Card):
                standing = board.crew[card.player].drafted[card.type]
                if any(card is each for each in standing):
                    self._held.setdefault((card.player, card.type), []).append(step)

    def stands(self, step: PlayedEntry) -> bool:
        """Whether no later card took this one's place."""
        return any(step is each for held in self._held.values() for each in held)

    def words(
        self, player: int, kind: str, form: Form, *, cited: bool = False, most: int | None = None
    ) -> Line:
        held = self._held.get((player, kind), ())
        lines = (words(step, form=form, cited=cited, most=most) for step in held)
        return tuple(run for line in lines if line for run in ("; ", *line))[1:]

    def question(self, player: int, most: int | None = None) -> Line:
        """Their Mystery, to be referred to."""
        return self.words(player, "mystery", "question", cited=True, most=most)

    def fate(self, player: int, most: int | None = None) -> Line:
        return self.words(player, "fate", "sentence", cited=True, most=most)
