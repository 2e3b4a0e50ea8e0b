"""Where each room lies on the drawn map. The log says only which rooms are joined."""

from collections import deque
from collections.abc import Iterator, Mapping
from itertools import count

from journal.games.among_shadows.board import Room

COLUMNS = 3
Cell = tuple[int, int]
"""A column and a row."""


def lay_out(rooms: Mapping[int, Room]) -> dict[int, Cell]:
    """Each room goes as near as it can to the one it is reached from, working down the page."""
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
                cells[room] = next(cell for cell in _around(origin) if cell not in taken)
                taken.add(cells[room])
                waiting += ((other, cells[room]) for other in rooms[room].neighbours)
        if rooms[start].neighbours:
            loose_from = 1 + max(row for _, row in taken)
    return cells


def _around(origin: Cell) -> Iterator[Cell]:
    """The cell itself, those that share a side with it, and then every lower one."""
    column, row = origin
    sides = [(other, row) for other in (column - 1, column + 1) if 0 <= other < COLUMNS]
    below = (column, row + 1)
    yield from (origin, *sides, below) if column != 1 else (origin, below, *sides)
    nearest = sorted(range(COLUMNS), key=lambda other: abs(other - column))
    yield from ((other, lower) for lower in count(row + 1) for other in nearest)
