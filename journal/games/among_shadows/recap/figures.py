"""The pictures of a game aboard the ship: the map, and the Mysteries across the scenes."""

import textwrap
from collections.abc import Callable

from journal.core.replay import Played
from journal.games.among_shadows.board import Board, Room
from journal.games.among_shadows.recap.map_layout import Cell, lay_out
from journal.games.among_shadows.recap.timeline import mysteries
from journal.recap import svg
from journal.recap.language import ENGLISH, Language, language_of
from journal.recap.story import Figure

__all__ = ["FIGURES", "mysteries", "ship_map"]

_WIDE, _HIGH = 106, 48
_ACROSS, _DOWN = 125, 66
_EDGE = 2
_LETTERS, _SMALL_LETTERS = 16, 21


def ship_map(board: Board, _: Language = ENGLISH) -> Figure:
    """A closed room is dashed and says so. The current scene's room has a heavy outline."""
    cells = lay_out(board.rooms)
    here = None if board.finished else board.current_room
    passages = "".join(
        _passage(cells[room.id], cells[other])
        for room in board.rooms.values()
        for other in room.neighbours
        if room.id < other
    )
    parts = [svg.stroke(passages, 2, class_="passages")] if passages else []
    parts += (_room(_, room, cells[room.id], room is here) for room in board.rooms.values())
    height = _DOWN * max(row for _column, row in cells.values()) + _HIGH + 2 * _EDGE
    description = " ".join(
        _described(_, board, room, room is here) for room in board.rooms.values()
    )
    return svg.figure("map", _("The Alecto, as far as it was explored"), description, height, parts)


def _corner(cell: Cell) -> tuple[int, int]:
    return _EDGE + cell[0] * _ACROSS, _EDGE + cell[1] * _DOWN


def _passage(one: Cell, other: Cell) -> str:
    """Straight between cells that share a side; otherwise along the gaps, never through a room."""
    upper, lower = sorted((one, other), key=lambda cell: cell[::-1])
    (x, y), (to_x, to_y) = _corner(upper), _corner(lower)
    half_gap, middle = (_DOWN - _HIGH) // 2, _WIDE // 2
    if lower == (upper[0] + 1, upper[1]):
        return f"M{x + _WIDE} {y + _HIGH // 2}H{to_x}"
    if lower == (upper[0], upper[1] + 1):
        return f"M{x + middle} {y + _HIGH}V{to_y}"
    if y == to_y:
        return f"M{x + middle + 30} {y}v{3 - half_gap}H{to_x + middle - 30}V{y}"
    side = 1 if to_x > x or (to_x == x and upper[0] == 0) else -1
    leave = f"M{x + middle + 34 * side} {y + _HIGH}"
    if lower[1] == upper[1] + 1 and abs(lower[0] - upper[0]) == 1:
        return f"{leave}L{to_x + middle - 34 * side} {to_y}"
    enter = to_x + middle + (34 if to_x == x else -34) * side
    gap = x + middle + side * _ACROSS // 2
    return f"{leave}v{half_gap}H{gap}V{to_y - half_gap}H{enter}V{to_y}"


def _room(_: Language, room: Room, cell: Cell, is_here: bool) -> str:
    x, y = _corner(cell)
    outline = svg.shape(
        "rect",
        x=x,
        y=y,
        width=_WIDE,
        height=_HIGH,
        rx=3,
        fill_opacity=".1" if room.closed else "0",
        stroke="currentColor",
        stroke_width=3 if is_here else 1,
        stroke_dasharray="4 3" if room.closed else "none",
    )
    (lines, size), state = _wrapped(room.name), " · ".join(_state(_, room, is_here)[:2])
    step, middle = size + 1, x + _WIDE / 2
    top = y + _HIGH / 2 + 4 - step / 2 * (len(lines) - 1) - (6 if state else 0)
    labels = [
        svg.label(middle, top + step * n, line, "middle", font_size=size)
        for n, line in enumerate(lines)
    ]
    if state:
        labels.append(svg.label(middle, top + step * len(lines), state, "middle", font_size=10))
    classes = "room" + " closed" * room.closed + " here" * is_here
    return svg.shape("g", outline + "".join(labels), class_=classes)


def _state(_: Language, room: Room, is_here: bool) -> list[str]:
    ways = _("{count} unexplored", count=room.unexplored) if room.unexplored else ""
    return [word for word in (_("closed") * room.closed, ways, _("here") * is_here) if word]


def _described(_: Language, board: Board, room: Room, is_here: bool) -> str:
    others = _.listed(board.rooms[other].name for other in room.neighbours)
    facts = [*_state(_, room, is_here), *([_("joined to {rooms}", rooms=others)] if others else [])]
    return f"{room.name}: {', '.join(facts)}." if facts else f"{room.name}."


def _wrapped(name: str) -> tuple[list[str], int]:
    """Return a name's lines and their font size: two lines at most, or else three small ones."""
    per_letter = len(name) / svg.breadth(name)
    if len(lines := textwrap.wrap(name, round(_LETTERS * per_letter))) <= 2:
        return lines, 12
    return textwrap.wrap(name, round(_SMALL_LETTERS * per_letter), max_lines=3, placeholder="…"), 9


FIGURES: dict[str, Callable[[Played[Board]], Figure | None]] = {
    "map": lambda played: ship_map(played.board, language_of(played.session)),
    "mysteries": mysteries,
}
