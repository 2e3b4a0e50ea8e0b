"""Where each room lies on the drawn map. The log says only which rooms are joined."""

from collections import deque
from collections.abc import Iterator, Mapping
from itertools import count

from journal.games.among_shadows.board import Room

COLUMNS = 3
Cell = tuple[int, int]
"""A column and a row."""


def lay_out(rooms: Mapping[int, Room]) -> dict[int, Cell]:
    """Of a plan that grows downwards and one that winds, that with the shorter passages."""

    def untidiness(cells: dict[int, Cell]) -> tuple[int, int]:
        ends = ((cells[r.id], cells[other]) for r in rooms.values() for other in r.neighbours)
        passages = sum(abs(x - to_x) + abs(y - to_y) for (x, y), (to_x, to_y) in ends)
        return passages, max(row for _, row in cells.values())

    return min((_plan(rooms, winds=winds) for winds in (False, True)), key=untidiness)


def _plan(rooms: Mapping[int, Room], *, winds: bool) -> dict[int, Cell]:
    """Each room goes as near as it can to the one that it is reached from."""
    cells: dict[int, Cell] = {}
    taken: set[Cell] = set()
    loose_from = 0
    for start in rooms:
        if start in cells:
            continue
        waiting = deque([(start, (1, loose_from))])
        while waiting:
            room, origin = waiting.popleft()
            if room not in cells:
                cells[room] = next(cell for cell in _around(origin, winds) if cell not in taken)
                taken.add(cells[room])
                waiting += ((other, cells[room]) for other in rooms[room].neighbours)
        if rooms[start].neighbours:
            loose_from = 1 + max(row for _, row in taken)
    return cells


def _around(origin: Cell, winds: bool) -> Iterator[Cell]:
    """The cell itself, those that share a side with it, and then every lower one."""
    column, row = origin
    sides = [(other, row) for other in (column - 1, column + 1) if 0 <= other < COLUMNS]
    below = (column, row + 1)
    goes_down = column == 1 and not (winds and row)
    yield from (origin, below, *sides) if goes_down else (origin, *sides, below)
    nearest = sorted(range(COLUMNS), key=lambda other: abs(other - column))
    yield from ((other, lower) for lower in count(row + 1) for other in nearest)
