"""What one player takes home from the ship: their character's part of the story."""

from collections.abc import Iterator

from journal.core.reflection.asking import told
from journal.core.reflection.take_home import Memento
from journal.core.replay import Played
from journal.games.among_shadows import entries
from journal.games.among_shadows.board import Board
from journal.games.among_shadows.rewordings import revised


def mementos(played: Played[Board], player: int) -> Iterator[Memento]:
    roster, (steps, _) = played.session.roster, revised(played.steps)
    character = roster.players[player].character or "Your character"
    cards = played.board.crew[player].cards
    for heading, kind in ((character, "role"), (character, "fate"), ("Your Mystery", "mystery")):
        if words := cards.get(kind):
            yield Memento(heading, words, f"Your {kind.capitalize()} card")
    for _, clue in told(steps, entries.Clue):
        if player in clue.owners:
            yield Memento("Your Mystery", clue.text, f"A clue from {roster.name(clue.giver)}")
    for _, answer in told(steps, entries.Solve):
        if answer.owner == player:
            yield Memento("Your Mystery", answer.text, f"Solved by {roster.name(answer.solver)}")
    for entry in (step.entry for step in steps if step.entry.text.strip()):
        if isinstance(entry, entries.Fate | entries.Epilogue) and entry.player == player:
            yield Memento("Your story", entry.text, entry.title)
