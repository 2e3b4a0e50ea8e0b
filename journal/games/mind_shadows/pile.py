"""A match that is entered from the paper pile. It has cards and an outcome, and no numbers."""

from collections.abc import Iterator

from journal.core.board import Note, Piled, Place
from journal.core.entries import Entry
from journal.games.mind_shadows import entries
from journal.games.mind_shadows.board import Board


def read_card(board: Board, card: entries.PileCard) -> Iterator[Note]:
    """It starts a match if none is open. Nobody knows any more where the bars stand."""
    if board.finished:
        board.next_match()
    match = board.match
    match.has_numbers = False
    match.standings.clear()
    title = f"Match {match.number}, the pile" if match.number > 1 else "The pile"
    board.place = Place(title, 0, match.number)
    yield from play_without_numbers(board, card)


def play_without_numbers(board: Board, entry: Entry) -> Iterator[Note]:
    """A card goes on the pile, and nothing else follows from a move."""
    if is_card(entry):
        board.match.pile.append(entry)
        yield Piled(len(board.match.pile))


def is_card(entry: Entry) -> bool:
    if isinstance(entry, entries.Event):
        return entry.is_card
    if isinstance(entry, entries.Attack):
        return entry.card is not None
    return isinstance(entry, entries.PlayerCard | entries.PileCard)


def matches_without_numbers(board: Board) -> set[int]:
    return {match.number for match in board.matches if not match.has_numbers}
