"""The one way from entries to a form or a button, and from what was posted back to entries.

A field of an entry is named `entry:owner`, or `entry2:owner` for a form's second entry. Every
other name is the form's own, so the two can never be taken for each other.

A field that changes something comes with `was:NAME`, the value that its page showed. So a stale
page takes back nothing that it did not change, and two people's words can be merged.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from urllib.parse import parse_qsl

from journal.core.arguments import arguments
from journal.core.entries import HOST_OWNER, Entry
from journal.core.text import cleaned
from journal.notation.fields import REFERS_TO, Fields, last, write_field
from journal.notation.grammar import SHARED

TAP = "tap"
"""A control whose name starts like this holds several fields, so one button can be an entry."""
ONLY_IF = "only-if"
"""Names fields of an entry. While all of them are blank, the form makes no such entry."""
WAS = "was:"

_ENTRY_FIELD = re.compile(r"entry([0-9]{0,3}):(.+)")
_ESCAPES = str.maketrans({" ": "+", "+": "%2B", "&": "%26", "%": "%25"})
"""All that a tap's value needs. The browser quotes the whole of it as it posts the form."""


def field_name(name: str, nth: int = 1) -> str:
    """What a form calls a field of its `nth` entry. `notation.fields` lists the fields."""
    return f"entry{nth if nth > 1 else ''}:{name}"


def field_of(name: str) -> str:
    """Return a name without its prefix: `text` for `entry2:text`, or for a prompt's `plan.text`."""
    return named[2] if (named := _ENTRY_FIELD.fullmatch(name)) else name.rpartition(".")[2]


def form_fields(
    entry: Entry, nth: int = 1, *, without: Collection[str] = (), copy: str = ""
) -> list[tuple[str, str]]:
    """The names and values that make this entry, `without` the fields that are still to be chosen.

    Words that are neither there yet nor marked get the privacy that is usual for them. `copy`
    names stored words to play again: a page never carries them, lest it bring erased ones back.
    """
    fields = {"kind": [entry.kind]}
    for argument in arguments(type(entry)):
        value = getattr(entry, argument.name)
        if argument.name not in without and value != argument.default:
            fields[argument.name] = write_field(argument, value)
    secret = [name for name in entry.private_by_default(HOST_OWNER) if getattr(entry, name)]
    if entry.private and entry.kind == entry.topic and not entry.refers_to:
        secret.append(entry.name_field)  # which private words would otherwise take along
    for name in (*entry.private, *secret):
        fields[f"{name}-owner"] = [str(entry.private.get(name, SHARED))]
    if entry.refers_to:
        fields[REFERS_TO] = [str(entry.refers_to)]
    if copy:
        fields |= {"text": [], "copy": [copy]}
    return [(field_name(name, nth), value) for name in fields for value in fields[name]]


def tap_value(*entries: Entry, without: Collection[str] = (), copy: str = "") -> str:
    """The value of a button named `tap` that makes these entries, in this order."""
    each = (form_fields(e, nth, without=without, copy=copy) for nth, e in enumerate(entries, 1))
    return "&".join(f"{name}={value.translate(_ESCAPES)}" for own in each for name, value in own)


def unpacked(posted: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    """A form's values by name. What a tap holds comes last, and so has the last word."""
    fields = defaultdict(list)
    for name, value in sorted(posted, key=lambda field: field[0].startswith(TAP)):
        is_tap = name.startswith(TAP)
        for field, given in parse_qsl(value, keep_blank_values=True) if is_tap else [(name, value)]:
            fields[field].append(given)
    return dict(fields)


def new_entries(form: Fields) -> list[Fields]:
    """The fields of each entry that a form adds. A room typed for one is typed for all."""
    entries = _by_entry(form)
    rooms = {n: v for fields in entries for n, v in fields.items() if n.endswith("-name")}
    return [fields for own in entries if _is_wanted(fields := {**rooms, **own})]


def edited_entry(form: Fields) -> Fields:
    """The fields of the one entry that a form is about."""
    return next(iter(_by_entry(form)), {})


def as_shown(form: Fields) -> Fields:
    """Return the values that the form's page showed, by the names of their fields."""
    return {name.removeprefix(WAS): form[name] for name in form if name.startswith(WAS)}


def changed(fields: Fields, shown: Fields) -> Fields:
    """Return the fields without those that still have the value that was shown."""

    def filled(values: Iterable[str]) -> list[str]:
        return [*filter(None, map(cleaned, values))]

    return {n: v for n, v in fields.items() if n not in shown or filled(v) != filled(shown[n])}


def _by_entry(form: Fields) -> list[Fields]:
    entries: dict[int, dict[str, list[str]]] = defaultdict(dict)
    for name, values in form.items():
        if named := _ENTRY_FIELD.fullmatch(name):
            entries[int(named[1] or 1)][named[2]] = list(values)
    return [entries[nth] for nth in sorted(entries)]


def _is_wanted(fields: Fields) -> bool:
    needed = fields.get(ONLY_IF)
    return "kind" in fields and (not needed or any(last(fields, name).strip() for name in needed))
