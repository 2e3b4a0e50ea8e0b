"""How tokens move: between players, and along the answer line."""

from collections.abc import Iterator

from journal.core.board import Change, Hint, Moment, Note, Remark
from journal.core.text import counted
from journal.games.among_shadows.board import Board, Crew

COSTLY = 2
"""A pick that costs this many tokens is a turning point."""


def move(board: Board, member: Crew, amount: int, because: str) -> Iterator[Note]:
    """A player who falls to 0 tokens is owed a dream."""
    held = member.tokens
    yield from _add(member, amount, because)
    if held and not member.tokens:
        yield from _owe_dream(board, member)


def pick(board: Board, member: Crew, slot: int, free: int | None = None) -> Iterator[Note]:
    """Put a token on each slot that is passed, take what lies on the one picked, and slide up."""
    line, before, held = board.answer_line, list(board.answer_line), member.tokens
    passed = [number for number in range(1, slot) if number != free]
    for number in passed:
        line[number - 1] += 1
    yield from _add(member, -len(passed), f"to reach slot {slot}")
    touched_zero = held and not member.tokens
    yield from _add(member, line.pop(slot - 1), f"lying on slot {slot}")
    line.append(0)
    yield from line_changes(before, line)

    if len(passed) >= COSTLY:
        yield Moment("costly-pick", f"{member.name} pays dearly for an answer", (member.id,))
    if touched_zero and not member.tokens:
        yield from _owe_dream(board, member)
    elif touched_zero and _may_dream(board, member):
        yield Remark(f"{member.name} touched 0 tokens, and may have a glimpse of a dream.")


def line_changes(before: list[int], after: list[int]) -> Iterator[Change]:
    for number, (old, new) in enumerate(zip(before, after, strict=True), 1):
        if new != old:
            yield Change(f"slot.{number}", f"Slot {number}", _tokens(new - old), new - old, new)


def _add(member: Crew, amount: int, because: str) -> Iterator[Note]:
    if -amount > member.tokens:
        held = counted(member.tokens, "token")
        yield Hint(f"{member.name} has {held} and cannot pay {-amount}, so stops at 0.")
        amount = -member.tokens
    if amount:
        member.tokens += amount
        yield Change(member.gauge, member.name, _tokens(amount), amount, member.tokens, because)


def _tokens(amount: int) -> str:
    return "token" if abs(amount) == 1 else "tokens"


def _may_dream(board: Board, member: Crew) -> bool:
    return member.alive and not member.left and board.endgame is None


def _owe_dream(board: Board, member: Crew) -> Iterator[Note]:
    if _may_dream(board, member):
        member.dreams_owed += 1
        yield Remark(f"{member.name} is out of tokens, and is owed a dream.")
