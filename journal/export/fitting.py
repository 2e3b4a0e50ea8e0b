"""Choosing the size of type at which a short document fills its pages."""

from collections.abc import Callable
from typing import Any

FULL = 0.75
"""A last page is full if the element whose id is `end` stands this far down it."""

_UNTIL_IT_FITS = (1, 0.92, 0.84, 0.76, 0.68, 0.6)
_BETWEEN_STEPS = (0.02, 0.04, 0.06)
_NEARLY_SPARED = 0.5
_TO_SAVE_A_PAGE = (0.94, 0.88, 0.84)
_LARGER = (1.08, 1.16, 1.24, 1.32, 1.4)
_A_STUB = 0.3
_MOST_TO_RESET = 8
"""Setting a longer book again would keep its reader waiting."""


def without_a_stub(lay_out: Callable[[float], Any]) -> Any:
    """Lay a document out, in smaller type if that saves a last page that is nearly empty."""
    document = lay_out(1)
    pages = len(document.pages)
    if 1 < pages <= _MOST_TO_RESET and _reach(document) < _A_STUB:
        smaller = map(lay_out, _TO_SAVE_A_PAGE[:2])
        return next((each for each in smaller if len(each.pages) < pages), document)
    return document


def fitted(lay_out: Callable[[float], Any], most_pages: int) -> Any:
    """A WeasyPrint document of at most so many pages. `lay_out` makes one at a scale of type.

    Of several pages the last is full: the type shrinks a little to save it, or else grows.
    """
    for scale in _UNTIL_IT_FITS:
        if len((document := lay_out(scale)).pages) <= most_pages:
            break
    pages = len(document.pages)
    if pages == 1 or _reach(document) >= FULL:
        return document
    if scale == 1 and _reach(document) < _NEARLY_SPARED:
        for smaller in map(lay_out, _TO_SAVE_A_PAGE):
            if len(smaller.pages) < pages:
                return smaller
    growth = _LARGER if scale == 1 else [scale + more for more in _BETWEEN_STEPS]
    for larger in map(lay_out, growth):
        if len(larger.pages) > pages:
            break
        if _reach(document := larger) >= FULL:
            break
    return document


def _reach(document: Any) -> float:
    """How far down its last page a document ends, from 0 to 1."""
    page = document.pages[-1]
    return float(page.anchors["end"][1] / page.height) if "end" in page.anchors else 1.0
