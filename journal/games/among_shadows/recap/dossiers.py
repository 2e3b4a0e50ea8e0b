"""What is on file: a card for each of the crew, a case file for each Mystery, who lives."""

from collections.abc import Iterator

from journal.core.replay import PlayedEntry
from journal.core.text import counted, listed
from journal.games.among_shadows import entries
from journal.games.among_shadows.board import Board, Crew
from journal.games.among_shadows.recap.drafted import Drafted
from journal.recap.manuscript import anchor
from journal.recap.phrases import joined, words
from journal.recap.story import Card, Form, Row

_FORMS: dict[str, Form] = {
    "role": "title",
    "fate": "sentence",
    "mystery": "question",
    "authority": "title",
}


def crew_card(board: Board, steps: list[PlayedEntry], member: Crew) -> Card:
    who, drafted = board.roster.character, Drafted(board, steps)
    rows = [
        Row(kind.capitalize(), held)
        for kind, form in _FORMS.items()
        if (held := drafted.words(member.id, kind, form))
    ]
    for step in steps:
        bond = step.entry
        if isinstance(bond, entries.Bond) and bond.player == member.id and not bond.omitted:
            question = words(step, "question", "question", cited=True)
            told = joined(question, words(step), words(step, "followup"))
            rows.append(Row("Bond", joined((f"With {who(bond.other)}.",), told)))
    player = f"played by {member.name}" if who(member.id) != member.name else ""
    return Card("crew", (who(member.id),), player, rows, member.id)


def roll_call(board: Board, players: list[int]) -> str:
    """One sentence for those of the crew of whom only the names are known."""
    names = (
        f"{player.character} (played by {player.name})" if player.character else player.name
        for player in map(board.roster.players.__getitem__, players)
    )
    lead = "Going in" if len(players) == len(board.crew) else "Going in as well"
    return f"{lead}: {listed(names)}."


def case_files(board: Board, steps: list[PlayedEntry]) -> Iterator[Card]:
    """One for each Mystery of which a clue or the answer has words."""
    drafted = Drafted(board, steps)
    for member in board.crew.values():
        if rows := list(_evidence(steps, member)):
            whose = f"{board.roster.character(member.id)}’s Mystery"
            question = drafted.words(member.id, "mystery", "question")
            unsolved = "never solved" if board.finished else "not solved yet"
            status = "solved" if member.mystery.solved else unsolved
            subtitle = f"{whose} · {status}" if question else status
            yield Card("case", question or (whose,), subtitle, rows, member.id)


def _evidence(steps: list[PlayedEntry], member: Crew) -> Iterator[Row]:
    for step in filter(words, steps):
        entry, scene = step.entry, f"Scene {step.place.number}" if step.place.number else ""
        if isinstance(entry, entries.Clue) and member.id in entry.owners:
            yield Row("Clue", words(step), anchor(step), told_in=scene)
        elif isinstance(entry, entries.Solve) and entry.owner == member.id:
            yield Row("Answer", words(step), anchor(step), told_in=scene)


def who_lives(board: Board) -> str:
    """Who died aboard, who got out, who did not, and who is still there."""
    crew = [member for member in board.crew.values() if not member.expected]
    told = {
        (False, False): ("dies aboard", "die aboard"),
        (True, True): ("gets out alive", "get out alive"),
        (False, True): ("does not get out", "do not get out"),
        (True, False): ("is still aboard", "are still aboard"),
    }
    sentences = []
    for state, (one, several) in told.items():
        names = [board.roster.character(c.id) for c in crew if (c.alive, c.asked_escape) == state]
        if names:
            sentences.append(f"{listed(names)} {several if names[1:] else one}.")
    return " ".join(sentences)


def standing(board: Board) -> Iterator[str]:
    """Who lives, and the threads that are still open."""
    if not board.scenes and not board.finished:
        yield "No scene has been framed yet."
        return
    scenes = counted(len(board.scenes), "scene")
    length = f"The story ends after {scenes}." if board.finished else f"So far, {scenes}."
    yield f"{length} {who_lives(board)}".strip()
    if threads := " ".join(_open_threads(board)):
        yield threads


def _open_threads(board: Board) -> Iterator[str]:
    who, crew = board.roster.character, board.crew.values()
    if waiting := [who(c.id) for c in crew if c.alive and not c.fate_fulfilled]:
        verb = "never caught up with" if board.finished else "has yet to catch up with"
        yield f"Fate {verb} {listed(waiting)}."
    asked = (c for c in crew if c.mystery.clues or "mystery" in c.drafted)
    if unsolved := [f"{who(c.id)}’s" for c in asked if not c.mystery.solved]:
        verb = "Mysteries remain" if unsolved[1:] else "Mystery remains"
        yield f"{listed(unsolved)} {verb} open."
