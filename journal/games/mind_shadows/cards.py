"""What the rules ask of a card from a player's hand. A card that falls short gets a hint."""

from collections.abc import Iterator

from journal.core.board import Hint
from journal.core.text import counted
from journal.games.mind_shadows import entries
from journal.games.mind_shadows.bars import NOT_EMOTIONS
from journal.games.mind_shadows.board import Board

SUPPORT_POINTS = 3
SUPER_POINTS = 5
SUPER_POINTS_ON_ALL = 4
_NOT_POSITIVE = (*entries.NEGATIVE, *NOT_EMOTIONS)


def check(board: Board, card: entries.PlayerCard) -> Iterator[Hint]:
    yield from _check_turn(board, card)
    if isinstance(card, entries.Support):
        yield from _check_support(board, card)
    else:
        yield from _check_super(board, card)
    if card.target == "shadow" and board.shadow:
        bars = (board.shadow.card.emotion or "level", *board.shadow.bars)
        if any(effect.bar not in bars for effect in card.effects):
            yield Hint(f"Only {bars[0].capitalize()} moves this Shadow’s level.")


def _check_turn(board: Board, card: entries.PlayerCard) -> Iterator[Hint]:
    turn, giver = board.match.turn, board.players[card.giver]
    if giver.expected:
        yield Hint(f"{giver.name} has not joined yet.")
    elif not board.allowance(giver):
        yield Hint(f"{giver.name} has a breakdown, and plays no cards.")
    elif not board.cards_left(giver):
        yield Hint(f"{giver.name} has already played {counted(turn.played[giver.id], 'card')}.")
    elif not turn.played and giver.id == turn.target and board.next_giver is not giver:
        yield Hint("A player who was not targeted goes first.")


def _check_support(board: Board, card: entries.Support) -> Iterator[Hint]:
    if card.target in (card.giver, "all"):
        yield Hint("A support card is for one other player, or against the Shadow.")
    points, lowers_a_positive, raises_a_negative = 0, False, False
    for effect in card.effects:
        points += abs(effect.amount)
        lowers_a_positive |= effect.amount < 0 and effect.bar not in _NOT_POSITIVE
        raises_a_negative |= effect.amount > 0 and effect.bar in entries.NEGATIVE
    if points != SUPPORT_POINTS:
        yield Hint(f"A support card moves {SUPPORT_POINTS} points.")
    if lowers_a_positive:
        yield Hint("A support card never lowers a positive emotion.")
    if len(card.effects) > 1 and raises_a_negative:
        yield Hint("Points that are split lower negative emotions or raise positive ones.")
    if card.new and len(card.effects) == 1:
        written = (card.giver, card.effects[0].bar)
        if written in board.match.turn.written:
            yield Hint("A player writes at most one card for each emotion in a turn.")
        board.match.turn.written.add(written)


def _check_super(board: Board, card: entries.PlayerCard) -> Iterator[Hint]:
    points = SUPER_POINTS_ON_ALL if card.target == "all" else SUPER_POINTS
    if [abs(effect.amount) for effect in card.effects] != [points]:
        yield Hint(
            f"A super power moves one emotion: by {SUPER_POINTS} on one target, "
            f"or by {SUPER_POINTS_ON_ALL} on everyone."
        )
    giver = board.players[card.giver]
    if card.text in giver.spent and card.text not in giver.powers:
        yield Hint("A card is used once.")
