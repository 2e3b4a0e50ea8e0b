"""Where an effect lands, and how a bar moves."""

from collections.abc import Iterable, Iterator

from journal.core.board import Change, Hint, Moment, Note, Remark
from journal.core.text import counted
from journal.games.mind_shadows.board import Board, PlayerBoard, ShadowBoard
from journal.games.mind_shadows.entries import NEGATIVE

POSITIVE_EMOTIONS = 4
MOST_POSITIVE = 20
"""Mistyped names add bars to every board, but not without end."""
SUPER_POWER_PAST = 12
NOT_EMOTIONS = ("resistance", "level", "significance")


def land(board: Board, amount: int, bar: str, targets: Iterable[PlayerBoard]) -> Iterator[Note]:
    """An effect in the Shadow's emotion moves its level, once, whoever it was aimed at."""
    shadow = board.shadow
    if shadow and (bar == shadow.card.emotion or bar in shadow.bars):
        yield from move(board, shadow, bar if bar in shadow.bars else "level", amount)
    elif bar not in ("level", "significance"):
        yield from meet(board, bar)
        for player in (target for target in targets if bar in target.bars):
            old = player.bars[bar]
            yield from move(board, player, bar, amount)
            if bar in board.positives:
                yield from _walk_trail(board, player, bar, old)


def move(
    board: Board, holder: PlayerBoard | ShadowBoard, bar: str, amount: int, because: str = ""
) -> Iterator[Note]:
    """Every change is clamped to the bar's range as it is applied."""
    old, ceiling = holder.bars[bar], board.maximum(bar)
    new = max(0, old + amount if ceiling is None else min(ceiling, old + amount))
    if new == old:
        return
    holder.bars[bar] = new
    yield Change(f"{holder.id}.{bar}", holder.name, bar.capitalize(), new - old, new, because)
    if isinstance(holder, PlayerBoard) and bar == "resistance":
        if new == 0:
            yield Remark(f"{holder.name} has a breakdown, and plays no cards until it passes.")
            yield Moment("breakdown", f"{holder.name} has a breakdown", (holder.id,))
        elif old == 0:
            yield Moment("recovery", f"{holder.name} is back", (holder.id,))


def set_to(
    board: Board, holder: PlayerBoard | ShadowBoard, bar: str, value: int, because: str
) -> Iterator[Note]:
    return move(board, holder, bar, value - holder.bars[bar], because)


def meet(board: Board, bar: str) -> Iterator[Note]:
    """An emotion that is not known is taken as one of the positive ones."""
    if _is_known(board, bar):
        return
    if not add_positive(board, bar):
        yield Hint(f"The boards have no room for another emotion, so “{bar}” moves nothing.")
    elif len(board.positives) > POSITIVE_EMOTIONS:
        yield Hint(f"The boards have four positive emotions. “{bar}” is taken as one more.")
    else:
        yield Hint(f"“{bar}” is not a known emotion, so it is taken as a positive one.")


def add_positive(board: Board, emotion: str) -> bool:
    if _is_known(board, emotion) or len(board.positives) == MOST_POSITIVE:
        return False
    board.positives.append(emotion)
    for player in board.players.values():
        player.bars[emotion] = 0
    return True


def _is_known(board: Board, bar: str) -> bool:
    return bar in NEGATIVE or bar in NOT_EMOTIONS or bar in board.positives


def _walk_trail(board: Board, player: PlayerBoard, emotion: str, old: int) -> Iterator[Note]:
    """Each position pays once for each marker in an evening."""
    start, end = max(old, player.trail_reached.get(emotion, 0)), player.bars[emotion]
    if end <= start:
        return
    player.trail_reached[emotion] = end
    for position, reward in sorted(board.trail.items()):
        if start < position <= end:
            reached = f"{emotion.capitalize()} reached {position}"
            yield from move(board, player, "resistance", reward.resistance, reached)
            if reward.cards:
                yield Remark(f"{player.name} draws {counted(reward.cards, 'card')} on the trail.")
    if start <= SUPER_POWER_PAST < end:
        yield Remark(f"{player.name} passes {SUPER_POWER_PAST} on the trail: a new super power.")
        yield Moment("trail", f"{player.name} earns a super power", (player.id,))
