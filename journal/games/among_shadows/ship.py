"""The map: joining rooms, and closing them."""

from collections.abc import Generator, Iterator

from journal.core.board import Hint, Note, Remark
from journal.core.roster import respelt
from journal.core.text import counted
from journal.games.among_shadows.board import Board, Crew, Room

MOST_PASSAGES = 4


def count_passages(room: Room, passages: int) -> Iterator[Note]:
    room.passages = passages
    if not 1 <= passages <= MOST_PASSAGES:
        yield Hint(f"A room has 1 to {MOST_PASSAGES} passages.")
    yield from _check_passages(room)


def join(one: Room, other: Room) -> Iterator[Note]:
    """Joining two rooms uses one passage of each."""
    if one is other:
        yield Hint(f"{one.name} cannot lead to itself.")
    elif other.id not in one.neighbours:
        one.neighbours.append(other.id)
        other.neighbours.append(one.id)
        yield from _check_passages(one)
        yield from _check_passages(other)


def check_spelling(board: Board, room: Room) -> Iterator[Note]:
    names = {each.id: each.name for each in board.rooms.values()}
    if first := respelt(names).get(room.id):
        yield Hint(f"Is {room.name} the same room as {names[first]}? Set-up can merge them.")


def owe_closing(board: Board, member: Crew, named: int | None) -> Iterator[Note]:
    """The owner closes a room. One that has not been named yet is owed."""
    owes = bool(board.open_rooms) and not member.left
    if owes:
        board.closings_owed.append(member)
    if named and (yield from _shut(board.room(named))):
        _settle(board, member if owes else None)


def close(board: Board, room: Room) -> Iterator[Note]:
    if (yield from _shut(room)):
        if not board.closings_owed:
            yield Hint("No closing was owed.")
        _settle(board, next(iter(board.closings_owed), None))


def _shut(room: Room) -> Generator[Note, None, bool]:
    if room.closed:
        yield Hint(f"{room.name} is already closed.")
        return False
    room.closed = True
    yield Remark(f"{room.name} closes.")
    return True


def _settle(board: Board, debtor: Crew | None) -> None:
    if not board.open_rooms:
        board.closings_owed.clear()
    elif debtor:
        board.closings_owed.remove(debtor)


def _check_passages(room: Room) -> Iterator[Note]:
    leads_to = counted(len(room.neighbours), "room")
    if room.passages is not None and len(room.neighbours) > room.passages:
        has = counted(room.passages, "passage")
        yield Hint(f"{room.name} has {has}, and now leads to {leads_to}.")
    elif room.passages is None and len(room.neighbours) > MOST_PASSAGES:
        yield Hint(f"A room has 1 to {MOST_PASSAGES} passages. {room.name} leads to {leads_to}.")
