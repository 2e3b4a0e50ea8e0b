"""Reading a posted form."""

from collections import defaultdict
from typing import TypeVar
from urllib.parse import parse_qsl

from flask import request

from journal.core.errors import InputError
from journal.core.text import listed
from journal.notation.fields import Fields, last
from journal.notation.parser import parse_number

_Choice = TypeVar("_Choice", bound=str)


def posted() -> dict[str, list[str]]:
    """The form's fields. One whose name starts with `tap` holds several, as a query string.

    That lets a single button, or a single choice, stand for a whole entry.
    """
    fields = defaultdict(list)
    for name, value in sorted(request.form.items(multi=True), key=lambda f: f[0].startswith("tap")):
        pairs = (
            parse_qsl(value, keep_blank_values=True) if name.startswith("tap") else [(name, value)]
        )
        for field, given in pairs:
            fields[field].append(given)
    return dict(fields)


def entry_forms() -> list[Fields]:
    """The entries in a form: one for each prefix, as in `a.kind`, and then the unprefixed one.

    A prefixed one is left out while every field that it `needs` is blank. A typed room is shared.
    """
    groups: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for name, values in posted().items():
        prefix, _, field = name.rpartition(".")
        groups[prefix][field] = values
    main = groups.pop("", {})
    rooms = {name: values for name, values in main.items() if name.endswith("-name")}
    forms = [rooms | group for _, group in sorted(groups.items())] + [main]
    return [
        form
        for form in forms
        if "kind" in form
        and ("needs" not in form or any(last(form, name).strip() for name in form["needs"]))
    ]


def number(name: str) -> int | None:
    """A whole number from the form or the query, if it is given."""
    typed = request.values.get(name, "").strip()
    return parse_number(typed) if typed else None


def choice(name: str, choices: tuple[_Choice, ...], usual: _Choice) -> _Choice:
    given = request.form.get(name, usual)
    for each in choices:
        if each == given:
            return each
    raise InputError(f"The {name} can be {listed(choices, 'or')}.", name)
