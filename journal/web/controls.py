"""The buttons of `core/screen.py` as HTML.

They are filters and not macros: every save draws some forty, and a macro takes twice as long.
"""

from functools import cache
from html import escape
from urllib.parse import urlencode

from flask import request, url_for
from markupsafe import Markup

from journal.core.marks import mark_of
from journal.core.screen import Button, Labelled, Opener, Tap, When
from journal.notation.forms import field_name, tap_value


@cache
def mark(player: int) -> Markup:
    return Markup(mark_of(player).svg)


def label(item: Labelled) -> Markup:
    note = f" <small>{escape(item.note)}</small>" if item.note else ""
    words = f'<span dir="auto">{escape(item.label)}{note}</span>'
    return Markup(f"{mark(item.player)}{words}" if item.player else words)


def button(
    item: Button, class_: str = "", asked: tuple[str, ...] = (), inside: str | None = None
) -> Markup:
    """It shows its label, or else what is `inside`. A tap leaves out what its dialog `asked`."""
    if isinstance(item, Tap):
        tag, sort, own = "button", "tap", _of_tap(item, asked)
    elif isinstance(item, Opener):
        tag, sort, own = "a", "button", _of_opener(item)
    else:
        values = {"number": (request.view_args or {})["number"], **item.arguments}
        tag, sort, own = "a", "button", {"href": url_for(item.page, **values)}
    written = _written(
        {
            "class": f"{sort} {item.weight} {class_}".rstrip(),
            **own,
            "aria-label": item.spoken,
            "data-key": item.key,
            "data-when": condition(item.when) if item.when else "",
        }
    )
    content = label(item) if inside is None else Markup.escape(inside)
    return Markup(f"<{tag}{written}>{content}</{tag}>")


def condition(when: When) -> str:
    """As `dialogs.js` reads it."""
    return f"{field_name(when.field)}={','.join(map(str, when.values))}"


def _of_tap(tap: Tap, asked: tuple[str, ...]) -> dict[str, str]:
    without = {*tap.without, *asked} - {*tap.keeps}
    after = f"&{field_name('after')}={tap.after}" if tap.after else ""
    return {
        "name": "tap",
        "value": tap_value(*tap.entries, without=without, copy=tap.copy) + after,
        "data-title": tap.entries[-1].title,
        "data-asks": tap.asks,
        "data-words": field_name("text", len(tap.entries)) if tap.asks else "",
        "data-optional": "yes" if tap.asks and not tap.entries[-1].wants_words else "",
        "data-can-wait": "yes" if tap.can_wait else "",
        "data-shared": "yes" if tap.is_shared else "",
        "data-replays": "yes" if tap.copy else "",
    }


def _of_opener(opener: Opener) -> dict[str, str]:
    chosen = {field_name(name): value for name, value in opener.chooses.items()}
    return {
        "role": "button",
        "href": f"?dialog={opener.dialog}",
        "data-dialog": opener.dialog,
        "data-chooses": urlencode(chosen) if chosen else "",
    }


def _written(attributes: dict[str, str]) -> str:
    return "".join([f' {name}="{escape(value)}"' for name, value in attributes.items() if value])
