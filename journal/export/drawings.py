"""Readying a page's drawings for WeasyPrint.

There a drawing inherits nothing from the page, and its text is set letter by letter from the left.
"""

import re
import unicodedata
from functools import cache
from html import escape, unescape

from journal.export.prose import is_rtl

_LABEL = re.compile(r"(<text [^>]*>)([^<]+)")
_RTL = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_RTL_RUN = re.compile(rf"[{_RTL}](?:[{_RTL}\W]*[{_RTL}])?")
_LTR_RUN = re.compile(rf"[^\W{_RTL}](?:[^{_RTL}]*[^\W{_RTL}])?")
_MIRRORED = str.maketrans("()[]", ")(][")
_FORMS = {(0, 0): "<isolated>", (0, 1): "<initial>", (1, 1): "<medial>", (1, 0): "<final>"}


def for_print(html: str) -> str:
    html = html.replace("<svg ", '<svg font-family="Recap Sans" color="#30363b" ')
    return _LABEL.sub(lambda label: label[1] + escape(as_seen(unescape(label[2]))), html)


def as_seen(text: str) -> str:
    """The letters of a short label in the order in which they stand, from left to right."""
    if not _RTL_RUN.search(text):
        return text
    text = _joined(text)
    if not is_rtl(text):
        return _RTL_RUN.sub(lambda run: run[0][::-1], text)
    return _LTR_RUN.sub(lambda run: run[0][::-1], text[::-1].translate(_MIRRORED))


def _joined(text: str) -> str:
    """Arabic letters in the shapes that join them to their neighbours."""
    shapes = _arabic_shapes()
    pairs = zip(f" {text}", f"{text} ", strict=True)
    joins = [("<initial>", one) in shapes and ("<final>", other) in shapes for one, other in pairs]
    return "".join(
        shapes.get((_FORMS[joins[n], joins[n + 1]], letter), letter)
        for n, letter in enumerate(text)
    )


@cache
def _arabic_shapes() -> dict[tuple[str, str], str]:
    forms = map(chr, (*range(0xFB50, 0xFC00), *range(0xFE70, 0xFEFD)))
    parts = ((form, unicodedata.decomposition(form).split()) for form in forms)
    return {(part[0], chr(int(part[1], 16))): form for form, part in parts if len(part) == 2}
