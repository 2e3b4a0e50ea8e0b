"""A line for each of the crew across the scenes, marked with clues, answer, Fate and death."""

from collections import defaultdict
from collections.abc import Iterator

from journal.core.replay import Played
from journal.games.among_shadows import entries
from journal.games.among_shadows.board import Board
from journal.recap import svg
from journal.recap.language import N_, Language, language_of
from journal.recap.story import Figure

_LEFT, _RIGHT = 4, svg.WIDTH - 4
_TOP, _ROW = 22, 36
_HALF_A_LABEL = 6
_MARKS = {"clue": N_("Clue"), "solved": N_("Answer"), "fate": N_("Fate"), "death": N_("Death")}

Marks = dict[int, list[str]]
"""By the number of the scene. The epilogues count as one more, after the last."""


def mysteries(played: Played[Board]) -> Figure | None:
    _, board, marks = language_of(played.session), played.board, _marks(played)
    if not board.scenes or not marks:
        return None
    scenes, bottom = len(board.scenes), _TOP + _ROW * len(board.crew)
    has_end = any(scenes + 1 in own for own in marks.values())
    width = (_RIGHT - _LEFT) / (scenes + has_end)
    parts = list(_scale(scenes, width, bottom))
    if has_end:
        x = min(_RIGHT - width / 2, _RIGHT - _HALF_A_LABEL)
        parts.append(svg.label(x, 12, _("end"), "middle", font_size=10))
    sentences = []
    for row, member in enumerate(board.crew):
        who, y = board.roster.character(member), _TOP + _ROW * row
        parts.append(svg.label(_LEFT + 2, y + 10, svg.clipped(who, 52)))
        parts += _life(marks[member], width, y + 21)
        if marks[member]:
            sentences.append(f"{who}: {_described(_, marks[member], scenes)}.")
    for n, (kind, name) in enumerate(_MARKS.items()):
        parts += [
            _mark(kind, 60 + 68 * n, bottom + 14),
            svg.label(70 + 68 * n, bottom + 18, _(name)),
        ]
    title = _("Mysteries, Fates and deaths, scene by scene")
    return svg.figure("mysteries", title, " ".join(sentences), bottom + 24, parts)


def _marks(played: Played[Board]) -> dict[int, Marks]:
    marks: dict[int, Marks] = defaultdict(lambda: defaultdict(list))
    for step in played.steps:
        scene = max(1, step.place.number)
        if isinstance(step.entry, entries.Clue):
            for owner in step.entry.owners:
                marks[owner][scene].append("clue")
        for moment in step.moments:
            if moment.kind == "no-escape":
                marks[moment.players[-1]][len(played.board.scenes) + 1].append("death")
            elif moment.kind in _MARKS:
                marks[moment.players[-1]][scene].append(moment.kind)
    return marks


def _scale(scenes: int, width: float, bottom: int) -> Iterator[str]:
    """The scenes' numbers, with a band behind every other one."""
    every = 1 + (scenes - 1) // 18
    for n in range(0, scenes, every):
        x, span = _LEFT + n * width, min(every, scenes - n) * width
        yield svg.label(x + span / 2, 12, str(n + 1), "middle", font_size=10)
        if n // every % 2 == 0:
            yield svg.shape("rect", x=x, y=0, width=span, height=bottom, fill_opacity=".06")


def _life(marks: Marks, width: float, y: int) -> Iterator[str]:
    """The line stops at a death."""
    end: float = _RIGHT
    for scene, kinds in marks.items():
        kinds = list(dict.fromkeys(kinds))
        for n, kind in enumerate(kinds):
            x = _LEFT + width * (scene - 0.5) + 9 * (n - (len(kinds) - 1) / 2)
            x = min(max(x, _LEFT + 2), _RIGHT - 2)
            end = min(end, x) if kind == "death" else end
            yield _mark(kind, x, y)
    yield svg.stroke(f"M{_LEFT} {y}H{end:.1f}", 0.7)


def _mark(kind: str, x: float, y: float) -> str:
    at = f"M{x:.1f} {y}"
    match kind:
        case "clue":
            return svg.shape("circle", cx=x, cy=y, r=2.6, class_=kind)
        case "solved":
            ring = svg.shape("circle", cx=x, cy=y, r=5.2, fill="none", stroke="currentColor")
            return svg.shape("g", ring + svg.shape("circle", cx=x, cy=y, r=3.2), class_=kind)
        case "fate":
            return svg.shape("path", d=f"{at}m0 -6l4.5 6l-4.5 6l-4.5 -6z", class_=kind)
        case _:
            return svg.stroke(f"{at}m-4 -4l8 8m0 -8l-8 8", 2, class_=kind)


def _described(_: Language, marks: Marks, last_scene: int) -> str:
    return "; ".join(
        f"{_.listed(_(_MARKS[kind]) for kind in dict.fromkeys(kinds))} ({where})"
        for number, kinds in marks.items()
        for where in [
            _("Scene {number}", number=number) if number <= last_scene else _("Epilogues")
        ]
    )
