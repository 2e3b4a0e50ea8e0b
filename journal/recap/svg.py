"""Drawing for screen and paper alike: attributes only, in `currentColor`, 360 units wide."""

from collections.abc import Iterable
from html import escape
from unicodedata import east_asian_width

from journal.recap.story import Figure

WIDTH = 360


def figure(name: str, title: str, description: str, height: float, parts: Iterable[str]) -> Figure:
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="figure-{name}" role="img" '
        f'viewBox="0 0 {WIDTH} {height:g}" fill="currentColor" font-size="11">'
        f"<title>{escape(f'{title}. {description}')}</title>{''.join(parts)}</svg>"
    )
    return Figure(title, description, svg, name)


def shape(tag: str, content: str = "", /, **attributes: str | float) -> str:
    """An element. `stroke_width` is written `stroke-width`, and `class_` is written `class`."""
    written = "".join(
        f" {name.rstrip('_').replace('_', '-')}="
        f'"{value if isinstance(value, str) else round(value, 1)}"'
        for name, value in attributes.items()
    )
    return f"<{tag}{written}>{content}</{tag}>"


def stroke(path: str, width: float = 1, **attributes: str | float) -> str:
    return shape(
        "path", d=path, fill="none", stroke="currentColor", stroke_width=width, **attributes
    )


def label(x: float, y: float, text: str, anchor: str = "start", **attributes: str | float) -> str:
    return shape("text", escape(text), x=x, y=y, text_anchor=anchor, **attributes)


def clipped(text: str, columns: int) -> str:
    """Text cut to about this many letters' width, since a drawing cannot wrap it."""
    return text if breadth(text) <= columns else _start(text, columns - 1).rstrip() + "…"


def breadth(text: str) -> float:
    """How many average letters wide the text is, roughly."""
    return sum(map(_breadth, text))


def _breadth(letter: str) -> float:
    if letter > "\u10ff" and east_asian_width(letter) in "WF":
        return 1.9
    return 1.6 if letter in "mwMW" else 1.2 if letter.isupper() else 1


def _start(text: str, columns: float) -> str:
    for index, letter in enumerate(text):
        if (columns := columns - _breadth(letter)) < 0:
            return text[:index]
    return text
