"""What is on file: a card for each of the crew, a case file for each Mystery, who lives."""

from collections.abc import Iterator

from journal.core.recap.manuscript import anchor
from journal.core.recap.phrases import joined, stopped, typed
from journal.core.recap.story import Card, Row
from journal.core.replay import PlayedEntry
from journal.core.text import counted, listed
from journal.games.among_shadows import entries
from journal.games.among_shadows.board import Board, Crew


def crew_card(board: Board, steps: list[PlayedEntry], member: Crew) -> Card:
    who = board.roster.character
    rows = [
        Row(kind.capitalize(), words)
        for kind in ("role", "fate", "mystery", "authority")
        if (words := typed(member.cards.get(kind, "")))
    ]
    for bond in (step.entry for step in steps):
        if isinstance(bond, entries.Bond) and bond.player == member.id:
            question = typed(bond.question, cited=True)
            told = joined(question, stopped(bond.text), typed(bond.followup))
            rows.append(Row("Bond", joined((f"With {who(bond.other)}.",), told)))
    player = f"played by {member.name}" if who(member.id) != member.name else ""
    return Card("crew", (who(member.id),), player, rows)


def roll_call(board: Board, players: list[int]) -> str:
    """One sentence for those of the crew of whom only the names are known."""
    names = (
        f"{player.character} (played by {player.name})" if player.character else player.name
        for player in map(board.roster.players.__getitem__, players)
    )
    lead = "Going in" if len(players) == len(board.crew) else "Going in as well"
    return f"{lead}: {listed(names)}."


def case_files(board: Board, steps: list[PlayedEntry]) -> Iterator[Card]:
    """One for each Mystery of which anything is known."""
    for member in board.crew.values():
        whose = f"{board.roster.character(member.id)}’s Mystery"
        question, rows = typed(member.cards.get("mystery", "")), list(_evidence(steps, member))
        if question or rows:
            status = "solved" if member.mystery.solved else "open"
            if not member.mystery.solved:
                rows.append(
                    Row("Answer", ("Never found." if board.finished else "Not found yet.",))
                )
            subtitle = f"{whose} · {status}" if question else status
            yield Card("case", question or (whose,), subtitle, rows)


def _evidence(steps: list[PlayedEntry], member: Crew) -> Iterator[Row]:
    clues = 0
    for step in steps:
        entry = step.entry
        where = f"scene {step.place.number}" if step.place.number else "the opening"
        words = typed(entry.text) or (f"Found in {where}.",)
        if isinstance(entry, entries.Clue) and member.id in entry.owners:
            clues += 1
            yield Row(f"Clue {clues}", words, anchor(step))
        elif isinstance(entry, entries.Solve) and entry.owner == member.id:
            yield Row("Answer", words, anchor(step))


def standing(board: Board) -> Iterator[str]:
    """Who lives, and the threads that are still open."""
    who = board.roster.character
    if not board.scenes and not board.finished:
        yield "No scene has been framed yet. The airlock is waiting."
        return
    crew = board.crew.values()
    out = [who(c.id) for c in crew if c.alive and c.asked_escape]
    aboard = [who(c.id) for c in crew if c.alive and not c.asked_escape]
    dead = [who(c.id) for c in crew if not c.alive]
    scenes = counted(len(board.scenes), "scene")
    sentences = [f"The story ends after {scenes}." if board.finished else f"So far, {scenes}."]
    if out:
        sentences.append(f"{listed(out)} got out alive.")
    if aboard:
        sentences.append(f"{listed(aboard)} {'is' if len(aboard) == 1 else 'are'} still aboard.")
    if dead:
        sentences.append(f"{listed(dead)} did not make it.")
    yield " ".join(sentences)
    threads = []
    if waiting := [who(c.id) for c in crew if c.alive and not c.fate_fulfilled]:
        verb = "never caught up with" if board.finished else "has yet to catch up with"
        threads.append(f"Fate {verb} {listed(waiting)}.")
    if unsolved := [f"{who(c.id)}’s" for c in crew if not c.mystery.solved]:
        verb = "Mystery remains" if len(unsolved) == 1 else "Mysteries remain"
        threads.append(f"{listed(unsolved)} {verb} open.")
    if threads:
        yield " ".join(threads)
