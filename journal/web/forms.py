"""Reading a posted form."""

from typing import TypeVar

from flask import request

from journal.core.errors import InputError
from journal.core.merging import Typed
from journal.core.text import listed
from journal.notation.fields import Fields, last
from journal.notation.forms import as_shown, changed, edited_entry, new_entries, unpacked
from journal.notation.parser import parse_number

_Choice = TypeVar("_Choice", bound=str)


def posted() -> dict[str, list[str]]:
    """The form's values by name, with those of the button that was tapped."""
    return unpacked(request.form.items(multi=True))


def entry_forms() -> list[Fields]:
    """The fields of each entry that the form adds."""
    return new_entries(posted())


def entry_fields() -> Fields:
    """The fields of the one entry that the form, or else the address, is about."""
    return edited_entry(posted() if request.form else unpacked(request.args.items(multi=True)))


def entry_as_shown() -> Fields:
    """The same fields, as the form's page showed them."""
    return edited_entry(as_shown(posted()))


def edits() -> dict[str, Typed]:
    """The form's own fields that have another value than its page showed."""
    form = posted()
    shown = as_shown(form)
    names = (name for name in changed(form, shown) if name in shown)
    return {name: Typed(last(form, name), last(shown, name)) for name in names}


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
