"""What one player takes home from the ship: their character's part of the story."""

from collections.abc import Iterator

from journal.core.replay import Played
from journal.games.among_shadows import entries
from journal.games.among_shadows.board import Board
from journal.games.among_shadows.rewordings import revised
from journal.recap.reflection.asking import told
from journal.recap.reflection.steps import TakeHomeItem


def take_home_items(played: Played[Board], player: int) -> Iterator[TakeHomeItem]:
    roster, (steps, _) = played.session.roster, revised(played.steps)
    character = roster.players[player].character or "Your character"
    cards = played.board.crew[player].cards
    for heading, kind in ((character, "role"), (character, "fate"), ("Your Mystery", "mystery")):
        if words := cards.get(kind):
            yield TakeHomeItem(heading, words, f"Your {kind.capitalize()} card")
    for _, clue in told(steps, entries.Clue):
        if player in clue.owners:
            yield TakeHomeItem("Your Mystery", clue.text, f"A clue from {roster.name(clue.giver)}")
    for _, answer in told(steps, entries.Solve):
        if answer.owner == player:
            yield TakeHomeItem(
                "Your Mystery", answer.text, f"Solved by {roster.name(answer.solver)}"
            )
    for entry in (step.entry for step in steps if step.entry.text.strip()):
        if isinstance(entry, entries.Fate | entries.Epilogue) and entry.player == player:
            yield TakeHomeItem("Your story", entry.text, entry.title)
