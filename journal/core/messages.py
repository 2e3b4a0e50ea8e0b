"""Sentences that are made in English now, and may be told in the table's language later.

Rules and entries know no language. What they say reads as English on the secretary's screens,
and `Language` says it anew wherever the table hears or keeps it.
"""

import re
from collections.abc import Callable, Mapping
from typing import Any, Self

from journal.core.errors import InputError
from journal.core.text import listed, shorten

TAG = "([a-z]{2,3})(-[A-Z][a-z]{3})?(-[A-Z]{2}|-[0-9]{3})?"
"""A language, with its script and its region if they matter."""


class Message(str):
    """English text that remembers its form and its places.

    A place may hold a message, a list (`a, b and c`) or a tuple (`a, b, c`).
    """

    form: str
    plural: str
    """The form for several, if it has the place `count`."""
    places: Mapping[str, Any]

    def __new__(cls, form: str, plural: str = "", /, **places: Any) -> Self:
        chosen = plural if plural and places["count"] != 1 else form
        message = super().__new__(cls, filled(chosen, places, str, listed) if places else form)
        message.form, message.plural, message.places = form, plural, places
        return message


N_ = Message
"""Marks a message for the catalogues, which take it from the source."""


def filled(
    form: str,
    places: Mapping[str, object],
    translate: Callable[[Message], str],
    join: Callable[[list[str]], str],
) -> str:
    """Fill a form's places. Only a message is translated, so the players' words never are."""

    def said(place: object) -> str:
        if isinstance(place, list | tuple):
            return (join if isinstance(place, list) else ", ".join)([*map(said, place)])
        return translate(place) if isinstance(place, Message) else str(place)

    return form.format_map({name: said(place) for name, place in places.items()})


def checked_tag(typed: str) -> str:
    """Return a language's tag in its usual spelling: `pt-BR` for `pt_br`."""
    if not (found := re.fullmatch(TAG, typed.strip().replace("_", "-"), re.I | re.A)):
        fix = "Write its tag, such as sv, de, es or pt-BR."
        raise InputError(f"“{shorten(typed)}” is not a language. {fix}", "language")
    language, script, region = found.groups("")
    return language.lower() + script.title() + region.upper()
