"""The evening aboard in short: who went in, what was asked and answered, and how it ended."""

from collections.abc import Iterator

from journal.core.replay import Played, PlayedEntry
from journal.core.text import fold
from journal.games.among_shadows import entries
from journal.games.among_shadows.board import Board
from journal.games.among_shadows.recap import answers, dossiers
from journal.games.among_shadows.recap.drafted import Drafted
from journal.games.among_shadows.rewordings import revised
from journal.recap.folding import sentences
from journal.recap.phrases import joined, series, words
from journal.recap.story import Line, plain

_LONGEST_ROLE = 24
_LONGEST_QUESTION = 120


def roles(played: Played[Board]) -> dict[int, Line]:
    drafted = Drafted(played.board, played.steps)
    return {player: drafted.words(player, "role", "title") for player in played.board.crew}


def drafts(played: Played[Board]) -> Iterator[list[Line]]:
    """Each is shorter than the last: an answer loses its later sentences, and then is not told."""
    board, (steps, _) = played.board, revised(played.steps)
    if not board.crew or not (board.scenes or board.finished):
        return
    drafted = Drafted(board, steps)
    who, fates = _who(board, drafted), (dossiers.who_lives(board),)
    for most in (3, 2, 1):
        yield [who, *_mysteries(board, drafted, steps, most), joined(fates, _endings(board, steps))]
    yield [who, *_mysteries(board, drafted, steps, 1), fates]
    for with_answers in range(len(board.crew) - 1, -1, -1):
        yield [who, *_mysteries(board, drafted, steps, 1, with_answers), fates]
    yield [who, fates]
    yield [(f"A crew of {len(board.crew)} boards the Alecto, a research ship gone silent.",)]


def _who(board: Board, drafted: Drafted) -> Line:
    """With their roles, if each takes only a word or two."""
    held = [drafted.words(player, "role", "phrase") for player in board.crew]
    if any(len(member.cards.get("role", "")) > _LONGEST_ROLE for member in board.crew.values()):
        held = [()] * len(held)
    crew = [
        (name,) if fold(plain(role)) in fold(name) else (name, " (", *role, ")")
        for name, role in zip(map(board.roster.character, board.crew), held, strict=True)
    ]
    verb = "board" if crew[1:] else "boards"
    return (*series(crew), f" {verb} the Alecto, a research ship gone silent.")


def _mysteries(
    board: Board, drafted: Drafted, steps: list[PlayedEntry], most: int, told: int | None = None
) -> Iterator[Line]:
    """The first `told` answers, in at most `most` sentences each, and what became of the rest."""
    solutions = {
        step.entry.owner: step
        for step in steps
        if isinstance(step.entry, entries.Solve) and step.moments and words(step)
    }
    answered = list(solutions)[:told]
    for owner in answered:
        asked = drafted.question(owner, _LONGEST_QUESTION)
        whose = (f"{board.roster.character(owner)}’s Mystery:",)
        yield joined(asked or whose, words(solutions[owner], sentences=most))
    others = [member for member in board.crew.values() if member.id not in answered]
    for is_solved in (True, False):
        asked_about = (m.id for m in others if m.mystery.solved is is_solved)
        if questions := joined(*(drafted.question(p, _LONGEST_QUESTION) for p in asked_about)):
            found = "Also solved:" if answered else "Solved:"
            unknown = "Never answered:" if board.finished else "Still open:"
            yield joined((found if is_solved else unknown,), questions)


def _endings(board: Board, steps: list[PlayedEntry]) -> Line:
    last = {s.entry.player: s.entry.answer for s in steps if isinstance(s.entry, entries.Ending)}
    return sentences(
        answers.ending(board.roster.character(player), answer)
        for player, answer in last.items()
        if answer
    )
