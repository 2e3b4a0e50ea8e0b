"""Each player's colour and shape, the same on every screen and in print."""

from dataclasses import dataclass

SIZE = 12
"""A shape fills a square of this many units."""

# On paper or a light screen, and on a dark screen. Each stands out at least 4.5 to 1.
_COLOURS = (
    ("#b3401a", "#ff9b73"),
    ("#1a62b0", "#82b8ff"),
    ("#1d7040", "#72d39a"),
    ("#8a3fa8", "#d9a2f2"),
    ("#7d5f00", "#e8c555"),
    ("#b02a67", "#ff94c2"),
    ("#006c75", "#5fd3dc"),
    ("#565b66", "#b9bfcc"),
)
_SHAPES = (
    ("circle", "M1 6a5 5 0 1 0 10 0A5 5 0 1 0 1 6z"),
    ("square", "M1.5 1.5h9v9h-9z"),
    ("triangle", "M6 .8 11.6 11H.4z"),
    ("diamond", "M6 0l6 6-6 6-6-6z"),
    ("star", "M6 0l1.8 4 4.2.5-3.2 2.9.9 4.4L6 9.6l-3.7 2.2.9-4.4L0 4.5 4.2 4z"),
    ("cross", "M4 .5h4V4h3.5v4H8v3.5H4V8H.5V4H4z"),
    ("wedge", "M6 11.2.4 1h11.2z"),
    ("hourglass", "M1 1h10L7 6l4 5H1l4-5z"),
)


@dataclass(frozen=True, slots=True)
class Mark:
    """The shape tells players apart where the colour cannot."""

    shape: str
    path: str
    """The shape as the data of an SVG path."""
    colour: str
    colour_on_dark: str

    @property
    def svg(self) -> str:
        """It is filled for a light ground. On a dark one, style it `fill: currentColor`."""
        return (
            f'<svg class="mark" viewBox="0 0 {SIZE} {SIZE}" width="{SIZE}" height="{SIZE}" '
            f'fill="{self.colour}" color="{self.colour_on_dark}" aria-hidden="true">'
            f'<path d="{self.path}"/></svg>'
        )


def mark_of(player: int) -> Mark:
    """It goes by the player's id, so neither a new name nor a new seat changes it."""
    lap, index = divmod(player - 1, len(_SHAPES))
    return Mark(*_SHAPES[index], *_COLOURS[(index + lap) % len(_COLOURS)])
