"""Where an effect lands, and how a bar moves."""

from collections.abc import Generator, Iterable, Iterator

from journal.core.arguments import bar_name
from journal.core.board import Change, Hint, Moment, Note, Remark
from journal.core.messages import N_
from journal.core.text import nearest
from journal.games.mind_shadows.board import Board, PlayerBoard, ShadowBoard
from journal.games.mind_shadows.entries import NEGATIVE

POSITIVE_EMOTIONS = 4
MOST_POSITIVE = 20
"""Mistyped names add bars to every board, but not without end."""
SUPER_POWER_PAST = 12
NOT_EMOTIONS = ("resistance", "level", "significance")


def land(
    board: Board, amount: int, bar: str, targets: Iterable[PlayerBoard], *, harms: bool = False
) -> Iterator[Note]:
    """An effect in the Shadow's emotion moves its level, once, whoever it was aimed at.

    One that `harms` comes from the Shadow or a negative event, and never adds a positive bar.
    """
    if not is_known(board, bar):
        bar = yield from _meant(board, bar, is_negative=harms or amount < 0)
        if harms and not is_known(board, bar):
            yield Hint("“{bar}” is not a negative emotion, so it moves nothing.", bar=bar)
            return
        yield from meet(board, bar)
    shadow = board.shadow
    if shadow and (bar == shadow.card.emotion or bar in shadow.bars):
        yield from move(board, shadow, bar if bar in shadow.bars else "level", amount)
    elif bar not in ("level", "significance"):
        for player in [target for target in targets if bar in target.bars]:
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
    holder.cut_off.pop(bar, None)
    if new == old:
        return
    holder.bars[bar] = new
    yield Change(f"{holder.id}.{bar}", holder.name, bar_name(bar), new - old, new, because)
    if isinstance(holder, PlayerBoard) and bar == "resistance":
        if new == 0:
            yield Remark(
                "{name} has a breakdown, and plays no cards until it passes.", name=holder.name
            )
            yield Moment("breakdown", N_("{name} has a breakdown", name=holder.name), (holder.id,))
        elif old == 0:
            yield Remark("{name} is back from the breakdown, and can play cards.", name=holder.name)
            yield Moment("recovery", N_("{name} is back", name=holder.name), (holder.id,))


def set_to(
    board: Board, holder: PlayerBoard | ShadowBoard, bar: str, value: int, because: str
) -> Iterator[Note]:
    return move(board, holder, bar, value - holder.bars[bar], because)


def begin_at(
    board: Board, holder: PlayerBoard | ShadowBoard, bar: str, value: int, because: str
) -> Iterator[Note]:
    """Set a bar, and note what its maximum cut off. That comes back if the maximum was a slip."""
    yield from set_to(board, holder, bar, value, because)
    holder.cut_off[bar] = max(0, value - holder.bars[bar])


def meet(board: Board, bar: str) -> Iterator[Note]:
    """An emotion that is not known is taken as one of the positive ones."""
    if is_known(board, bar):
        return
    if not add_positive(board, bar):
        yield Hint(
            "The boards have no room for another emotion, so “{bar}” moves nothing.", bar=bar
        )
    elif len(board.positives) > POSITIVE_EMOTIONS:
        yield Hint("The boards have four positive emotions. “{bar}” is taken as one more.", bar=bar)
    else:
        yield Hint("“{bar}” is not a known emotion, so it is taken as a positive one.", bar=bar)


def add_positive(board: Board, emotion: str) -> bool:
    if is_known(board, emotion) or len(board.positives) == MOST_POSITIVE:
        return False
    board.positives.append(emotion)
    for player in board.players.values():
        player.bars[emotion] = 0
    return True


def name_positives(board: Board, before: list[str], now: list[str]) -> None:
    """A name that takes another's place keeps its markers. One that is dropped unused goes."""
    fresh = [name for name in now if not is_known(board, name)]
    for old in (name for name in before if name in board.positives[1:] and name not in now):
        in_its_place = now[before.index(old)] if len(now) == len(before) else None
        if (new := nearest(old, fresh) or in_its_place) and new in fresh:
            fresh.remove(new)
            _rename_positive(board, old, new)
        elif not any(player.bars[old] for player in board.players.values()):
            board.positives.remove(old)
            for player in board.players.values():
                del player.bars[old]
    for name in fresh:
        add_positive(board, name)


def _rename_positive(board: Board, old: str, new: str) -> None:
    board.positives[board.positives.index(old)] = board.renamed[old] = new
    for player in board.players.values():
        player.bars = {new if bar == old else bar: value for bar, value in player.bars.items()}
        player.trail_reached[new] = player.trail_reached.pop(old, 0)


def _meant(board: Board, bar: str, *, is_negative: bool) -> Generator[Note, None, str]:
    """A slip for a known emotion is read as that, where it cannot be a new positive one."""
    if board.renamed.get(bar) in board.positives:
        return board.renamed[bar]
    are_all_named = len(board.positives) >= POSITIVE_EMOTIONS
    if meant := nearest(bar, NEGATIVE if is_negative else board.positives if are_all_named else ()):
        yield Hint("“{bar}” is read as {emotion}.", bar=bar, emotion=bar_name(meant))
    return meant or bar


def is_known(board: Board, bar: str) -> bool:
    return bar in NEGATIVE or bar in NOT_EMOTIONS or bar in board.positives


def _walk_trail(board: Board, player: PlayerBoard, emotion: str, old: int) -> Iterator[Note]:
    """Each position pays once for each marker in an evening."""
    start, end = max(old, player.trail_reached.get(emotion, 0)), player.bars[emotion]
    if end <= start:
        return
    player.trail_reached[emotion] = end
    for position, reward in sorted(board.trail.items()):
        if start < position <= end:
            reached = N_("{bar} reached {number}", bar=bar_name(emotion), number=position)
            yield from move(board, player, "resistance", reward.resistance, reached)
            if reward.cards:
                yield Remark(
                    "{name} draws {count} card on the trail.",
                    "{name} draws {count} cards on the trail.",
                    name=player.name,
                    count=reward.cards,
                )
    if start <= SUPER_POWER_PAST < end:
        yield Remark(
            "{name} passes {number} on the trail: a new super power.",
            name=player.name,
            number=SUPER_POWER_PAST,
        )
        yield Moment("trail", N_("{name} earns a super power", name=player.name), (player.id,))
