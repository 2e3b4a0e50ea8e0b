"""What one player takes home from Mind Shadows: the others' words to them."""

from collections.abc import Iterator

from journal.core.replay import Played
from journal.games.mind_shadows import entries
from journal.games.mind_shadows.board import Board
from journal.recap.phrases import spread
from journal.recap.reflection.asking import told
from journal.recap.reflection.steps import TakeHomeItem

MOST_CARDS = 8


def take_home_items(played: Played[Board], player: int) -> Iterator[TakeHomeItem]:
    name, steps = played.session.roster.name, played.steps
    for _, gift in told(steps, entries.Gift):
        if gift.receiver == player:
            yield TakeHomeItem("Your strengths", gift.text, f"From {name(gift.giver)}")
    cards = list(entries.support_cards(step.entry for step in steps))
    for card in spread([card for card in cards if card.target == player], MOST_CARDS):
        giver = f"From {name(card.giver)}" if card.giver else ""
        yield TakeHomeItem("Played for you", card.text, giver)
    for card in cards:
        if card.new and card.giver == player:
            yield TakeHomeItem("Your own cards", card.text)
