"""The line of each entry kind, as it follows from the kind's declaration."""

from dataclasses import dataclass
from functools import cache

from journal.core.arguments import Argument, Shape, arguments
from journal.core.entries import Entry, text_fields

PRIVATE = "private"
SHARED = "shared"
MARKS = {"omit": "omitted", "also": "after_retelling", "carried": "carried"}
"""What can stand before the line of any entry, and the flag that each sets."""

_SYMBOLS = {
    Shape.PLAYER: "P",
    Shape.PLAYERS: "P[, P]",
    Shape.ROOM: "R",
    Shape.NUMBER: "N",
    Shape.EFFECTS: "EFFECT...",
    Shape.TEXT: '"…"',
}


@dataclass(frozen=True)
class Grammar:
    positional: tuple[Argument, ...]
    keyed: dict[str, Argument]
    """The arguments that follow a keyword."""
    alone: dict[str, Argument]
    """The keywords that are a whole argument: flags, and choices such as `alive`."""
    effects: Argument | None
    privacy: dict[str, tuple[str, ...]]
    """`private`, `shared`, `note-private` and the like, each with the fields that it covers."""
    keywords: frozenset[str]
    """Every word that a name must be quoted for."""


@cache
def grammar(kind: type[Entry]) -> Grammar:
    positional, keyed, alone, effects = [], {}, {}, None
    for argument in arguments(kind):
        if argument.shape is Shape.EFFECTS:
            effects = argument
        elif argument.shape is Shape.FLAG:
            alone[argument.keyword] = argument
        elif argument.keyword:
            keyed[argument.keyword] = argument
        elif argument.shape is Shape.CHOICE:
            alone |= dict.fromkeys(argument.choices, argument)
        else:
            positional.append(argument)
    fields = text_fields(kind)
    privacy = dict.fromkeys((PRIVATE, SHARED), fields)
    privacy |= {f"{name}-{mark}": (name,) for name in fields for mark in (PRIVATE, SHARED)}
    targets = [c for each in arguments(kind) if each.shape is Shape.PLAYER for c in each.choices]
    keywords = frozenset([*keyed, *alone, *privacy, *targets])
    return Grammar(tuple(positional), keyed, alone, effects, privacy, keywords)


def usage(kind: type[Entry]) -> str:
    """The kind's line as the help shows it: `/clue P for P[, P]: text`."""
    parts = [_usage(argument) for argument in arguments(kind) if argument.name != "text"]
    return " ".join([f"/{kind.kind}", *parts]) + (": text" if kind.asks else "")


def _usage(argument: Argument) -> str:
    symbol = argument.symbol or _SYMBOLS.get(argument.shape, "")
    value = "|".join(filter(None, (symbol, *argument.choices)))
    if argument.bare is not None:
        value = f"[{value}]"
    spelled = f"{argument.keyword} {value}".strip()
    return spelled if argument.required else f"[{spelled}]"
