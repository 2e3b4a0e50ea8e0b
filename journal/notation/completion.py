"""What could come next in a line that is being typed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from journal.core.arguments import Argument, Shape
from journal.core.entries import Entry
from journal.core.errors import InputError
from journal.core.session import Session
from journal.core.text import fold
from journal.notation.grammar import grammar, usage
from journal.notation.lexer import spell_name, split_arguments, split_kind


@dataclass(frozen=True)
class Completion:
    label: str
    line: str
    """The whole line, once this is chosen."""
    note: str = ""


def complete(line: str, session: Session, rooms: Iterable[str] = ()) -> list[Completion]:
    """Kinds, then names and keywords. `rooms` are offered beside the session's own."""
    name, rest = split_kind(line)
    if not line.startswith("/") or ":" in rest:
        return []
    kinds = session.game.kinds
    if not rest:
        return [
            Completion(f"/{kind.kind}", f"/{kind.kind} ", usage(kind))
            for kind in kinds.values()
            if kind.kind.startswith(name)
        ]
    try:
        return list(_arguments(kinds[name], line, session, rooms)) if name in kinds else []
    except InputError:
        return []  # in the middle of a quotation


def _arguments(
    kind: type[Entry], line: str, session: Session, rooms: Iterable[str]
) -> Iterator[Completion]:
    rules = grammar(kind)
    tokens, _ = split_arguments(split_kind(line)[1])
    keys = [token.key for token in tokens]
    in_word = not line[-1].isspace() and keys[-1:] != [","]
    finished = keys[:-1] if in_word else keys

    # The argument being typed began after the last keyword or comma.
    begun = max((n + 1 for n, key in enumerate(finished) if key in rules.keyed), default=0)
    argument = rules.keyed[keys[begun - 1]] if begun else next(iter(rules.positional), None)
    begun = max((n + 1 for n, key in enumerate(finished) if key == ","), default=begun)
    typed = " ".join(token.text for token in tokens[begun:])
    stem = line.rstrip().removesuffix(typed).rstrip()
    for value in _values(argument, session, rooms) if argument else ():
        if fold(value).startswith(fold(typed)) and (in_word or fold(value) != fold(typed)):
            is_choice = argument and value in argument.choices
            spelled = value if is_choice else spell_name(value, rules.keywords)
            yield Completion(value, f"{stem} {spelled} ")

    if argument and argument.required and len(finished) == begun:
        return
    word = keys[-1] if in_word else ""
    stem = line.rstrip().removesuffix(tokens[-1].text if in_word else "").rstrip()
    given = {(rules.keyed | rules.alone).get(key) for key in finished}
    for keyword, each in (rules.keyed | rules.alone).items():
        if keyword.startswith(word) and each not in given and each.shape is not Shape.TEXT:
            yield Completion(keyword, f"{stem} {keyword} ", each.label)


def _values(argument: Argument, session: Session, rooms: Iterable[str]) -> list[str]:
    if argument.shape is Shape.ROOM:
        return list(dict.fromkeys([*session.rooms_in_play().values(), *rooms]))
    names = [player.name for player in session.roster.players.values()]
    return [*(names if argument.shape in (Shape.PLAYER, Shape.PLAYERS) else ()), *argument.choices]
