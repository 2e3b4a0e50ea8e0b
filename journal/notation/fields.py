"""One entry from its fields, and back. `notation.forms` says how a form names them.

A field is named after its argument. Players and rooms are given by id, so a form that waits in an
outbox outlives a renaming. The other fields have names that no argument can have:

    kind, copy      the kind of entry, and stored words to play again
    refers-to       the id of the entry that opens its thread, or introduces its speaker
    after           the id of the entry that it is to follow, if not the last
    <room>-name     a room that is typed, and perhaps new
    <text>-owner    whose private words these are: an owner's id, or `shared`
    private-to      the same, for all of the entry's words
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from journal.core.arguments import Argument, Shape, arguments
from journal.core.entries import Entry, Owner, text_fields
from journal.core.errors import InputError
from journal.core.roster import Roster
from journal.core.text import cleaned, fold
from journal.notation.grammar import SHARED
from journal.notation.lexer import joined, split_arguments
from journal.notation.parser import parse_effects, parse_number
from journal.notation.printer import write_effects

Fields = Mapping[str, Sequence[str]]
PRIVATE_TO, REFERS_TO = "private-to", "refers-to"


def read_fields(
    kind: type[Entry],
    fields: Fields,
    roster: Roster,
    secret_owner: Owner,
    before: Entry | None = None,
) -> Entry:
    """A new entry or, given the entry `before`, that one with the given fields changed.

    Rooms that are typed are added to the roster.
    """
    values = before.model_dump(exclude={"private"}, exclude_defaults=True) if before else {}
    for argument in arguments(kind):
        try:
            typed = last(fields, f"{argument.name}-name").strip()
            if typed and argument.shape is Shape.ROOM:
                values[argument.name] = roster.mention_room(typed)
            elif argument.name in fields:
                values[argument.name] = _value(argument, fields[argument.name])
        except InputError as error:
            raise InputError(str(error), argument.name) from None
    if before is None and kind.topic and last(fields, REFERS_TO):
        values["refers_to"] = parse_number(last(fields, REFERS_TO))
    entry = kind.checked({name: value for name, value in values.items() if value is not None})
    entry = entry.model_copy(update={"private": _owners(entry, fields, secret_owner, before)})
    entry.check_against(roster)
    return entry


def write_fields(entry: Entry) -> dict[str, list[str]]:
    """The fields of a form that holds this entry."""
    kind = type(entry)
    fields = {each.name: write_field(each, getattr(entry, each.name)) for each in arguments(kind)}
    owners = {f"{name}-owner": [str(entry.private.get(name, SHARED))] for name in text_fields(kind)}
    return fields | owners


def write_field(argument: Argument, value: Any) -> list[str]:
    if argument.shape is Shape.PLAYERS:
        return [str(player) for player in value]
    if argument.shape is Shape.EFFECTS:
        return [write_effects(value)]
    return ["" if value is None or value is False else str(value)]


def last(fields: Fields, name: str) -> str:
    """A field's value. Of several, such as a hidden default and a tick, the last one counts."""
    return fields[name][-1] if fields.get(name) else ""


def _value(argument: Argument, given: Sequence[str]) -> object:
    typed = given[-1].strip() if given else ""
    match argument.shape:
        case Shape.PLAYERS:
            return [parse_number(player) for player in given if player]
        case Shape.EFFECTS:
            tokens, rest = split_arguments(" ".join(given))
            if rest:
                raise InputError(f"“{joined(tokens)}: {rest}” is not an effect, like -3 fear.")
            return _added_up(parse_effects(tokens)) if len(given) > 1 else parse_effects(tokens)
        case _ if not typed:
            return None
        case Shape.TEXT:
            return cleaned(typed)
        case Shape.FLAG:
            return fold(typed) not in ("0", "false", "no", "off")
        case Shape.NAME | Shape.CHOICE:
            return fold(typed)
        case _:
            return typed if typed in argument.choices else parse_number(typed)


def _added_up(effects: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Points that several controls put on one bar make one effect."""
    totals: Counter[str] = Counter()
    for effect in effects:
        totals[effect["bar"]] += effect["amount"]
    return [{"amount": amount, "bar": bar} for bar, amount in totals.items()]


def _owners(
    entry: Entry, fields: Fields, secret_owner: Owner, before: Entry | None
) -> dict[str, Owner]:
    """What the form says; else as before. Words that have just become sensitive turn private."""
    private = dict(before.private) if before else {}
    was_sensitive = before.private_by_default(secret_owner) if before else {}
    fresh = {
        n: o for n, o in entry.private_by_default(secret_owner).items() if n not in was_sensitive
    }
    for name in text_fields(type(entry)):
        chosen = last(fields, f"{name}-owner") or last(fields, PRIVATE_TO)
        if chosen == SHARED:
            private.pop(name, None)
        elif chosen:
            private[name] = parse_number(chosen)
        if name in fresh and (before or not chosen):
            private.setdefault(name, fresh[name])
    is_new = entry.kind == entry.topic and not (entry.refers_to or (before and before.text))
    was_private = before is not None and "text" in before.private
    if (
        is_new
        and "text" in private
        and not was_private
        and f"{entry.name_field}-owner" not in fields
    ):
        private.setdefault(entry.name_field, private["text"])  # Private covers its name too.
    return private
