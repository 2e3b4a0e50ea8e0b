"""Leaving out of a redraw what the screen shows already. `static/unchanged.js` is the other end."""

import re
from hashlib import blake2s

from flask import request
from markupsafe import Markup

_START = re.compile(r'\s*<(\w+) id="[^"]+"')


def unless_shown(element: str) -> Markup:
    """An element whose id comes first, with its digest. It is left empty if the screen has it."""
    start = _START.match(element)
    assert start, "the element has to begin with its id"
    digest = blake2s(element.encode(), digest_size=8).hexdigest()
    opening = f'{start[0]} data-digest="{digest}"'
    if digest in request.headers.get("X-Shown", ""):
        return Markup(f"{opening} data-unchanged></{start[1]}>")
    return Markup(f"{opening}{element[start.end() :].rstrip()}")
