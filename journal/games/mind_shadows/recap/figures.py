"""The picture of a match: each player's Resistance, and the Shadow's bars, over the turns."""

from collections.abc import Callable, Iterator
from itertools import cycle

from journal.core.replay import Played
from journal.core.roster import Roster
from journal.games.mind_shadows.board import Board, Match
from journal.recap import svg
from journal.recap.language import Language, language_of
from journal.recap.story import Figure

_LEFT, _RIGHT = 22, 262
_PLOT, _PANEL = 72, 108
_LINE = 12
_DASHES = ("none", "6 3", "1.5 3", "8 3 1.5 3")

Series = list[tuple[str, list[int]]]


def resistance(played: Played[Board]) -> Figure | None:
    """The chart of the last match."""
    return match_chart(played.session.roster, played.board.match, language_of(played.session))


def match_chart(roster: Roster, match: Match, _: Language) -> Figure | None:
    """Lines differ by their dashes and are named at their ends, so that colour is not needed."""
    standings = match.standings
    if len(standings) < 2:
        return None
    players = [
        (player.name, [s.resistance[player.id] for s in standings if player.id in s.resistance])
        for player in roster.players.values()
        if player.id in standings[-1].resistance
    ]
    shadow = [
        (_("Level"), [standing.level for standing in standings]),
        (_("Significance"), [standing.significance for standing in standings]),
    ]
    step = (_RIGHT - _LEFT) / (len(standings) - 1)
    parts = [
        svg.shape("g", "".join(_panel(_("Resistance"), players, 0, step)), class_="players"),
        svg.shape("g", "".join(_panel(_("The Shadow"), shadow, _PANEL, step)), class_="shadow"),
    ]
    for n in range(0, len(standings), 1 + len(standings) // 14):
        name = str(standings[n].turn or _("start"))
        parts.append(svg.label(_LEFT + n * step, 2 * _PANEL + 4, name, "middle", font_size=10))
    description = " ".join(
        f"{name}: {', '.join(map(str, values))}."
        for name, values in [*((_("{name}’s Resistance", name=n), v) for n, v in players), *shadow]
    )
    title = _("Resistance and the Shadow, at the start and after each turn")
    return svg.figure("resistance", title, description, 2 * _PANEL + 10, parts)


def _panel(title: str, series: Series, top: int, step: float) -> Iterator[str]:
    highest = max([10, *(value for _, values in series for value in values)])
    highest += -highest % 10
    floor = top + 24 + _PLOT

    def height(value: float) -> float:
        return floor - _PLOT * value / highest

    yield svg.label(0, top + 13, title, font_weight=600)
    for value in (0, highest // 2, highest):
        yield svg.stroke(f"M{_LEFT} {height(value):.1f}H{_RIGHT}", 0.5, stroke_opacity=".35")
        yield svg.label(_LEFT - 6, height(value) + 3.5, str(value), "end", font_size=10)
    free = floor + 3.0
    lowest_first = sorted(zip(series, cycle(_DASHES)), key=lambda line: line[0][1][-1])
    for n, ((name, values), dashes) in enumerate(lowest_first):
        start = round((_RIGHT - _LEFT) / step) + 1 - len(values)  # later, for a late joiner
        spots = enumerate(values, start)
        points = " ".join(f"{_LEFT + i * step:.1f} {height(v):.1f}" for i, v in spots)
        yield svg.stroke(f"M{points}", 1.6, stroke_dasharray=dashes, stroke_linejoin="round")
        room_above = top + 20 + _LINE * (len(series) - 1 - n)
        y = min(free, max(height(values[-1]), room_above))
        free = y - _LINE
        yield svg.stroke(f"M{_RIGHT + 5} {y:.1f}h15", 1.6, stroke_dasharray=dashes)
        yield svg.label(_RIGHT + 24, y + 3.5, svg.clipped(name, 13))


FIGURES: dict[str, Callable[[Played[Board]], Figure | None]] = {"resistance": resistance}
