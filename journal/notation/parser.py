"""Reading one entry from the arguments and the text of its line."""

import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from itertools import zip_longest
from typing import Any

from journal.core.arguments import Argument, Shape
from journal.core.entries import HOST_OWNER, Entry, Owner
from journal.core.errors import InputError
from journal.core.roster import Roster
from journal.core.text import did_you_mean, fold, shorten
from journal.notation.grammar import PRIVATE, SHARED, Grammar, grammar
from journal.notation.lexer import Token, joined, split_arguments

_NAMES = (Shape.PLAYER, Shape.ROOM)
Bars = Callable[[], Iterable[str]]
"""Gives the names of the bars that the session has so far."""


def parse_entry(
    kind: type[Entry], rest: str, roster: Roster, secret_owner: Owner, bars: Bars = tuple
) -> Entry:
    """The entry that a line describes. Rooms that it mentions are added to the roster."""
    tokens, text = split_arguments(rest)
    parts = _Parts(grammar(kind), roster, bars)
    parts.sort(tokens)
    values = {argument.name: parts.value(argument) for argument in parts.given}
    if text and "text" in values:
        raise InputError("The words are given twice: in quotation marks, and after the colon.")
    entry = kind.checked({"text": text, **values})

    private = entry.private_by_default(secret_owner)
    for mark, name in parts.marks:
        for field in parts.grammar.privacy[mark]:
            private.pop(field, None)
            if mark.endswith(PRIVATE):
                private[field] = parts.player(name) if name else HOST_OWNER
    return entry.model_copy(update={"private": private}) if private else entry


def parse_effects(
    tokens: list[Token], bar: Callable[[list[Token]], str] = joined
) -> list[dict[str, Any]]:
    """`-3 fear +1 joy`: each name runs to the next signed number."""
    groups: list[list[Token]] = []
    for token in tokens:
        if token.is_signed:
            groups.append([token])
        elif not groups:
            raise InputError("An effect starts with a signed number, as in -3 fear.")
        elif token.key != ",":
            groups[-1].append(token)
    for amount, *name in groups:
        if not name:
            raise InputError(f"{shorten(amount.text)} needs an emotion, as in -3 fear.")
    return [{"amount": parse_number(amount.text), "bar": bar(name)} for amount, *name in groups]


def parse_number(typed: str) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", folded := fold(typed)):
        raise InputError(f"“{shorten(typed)}” is not a whole number that fits here.")
    return int(folded)


class _Parts:
    """A line's tokens, sorted by the argument that each belongs to."""

    def __init__(self, grammar: Grammar, roster: Roster, bars: Bars) -> None:
        self.grammar = grammar
        self.bars = bars
        self.roster = roster
        self.given: dict[Argument, list[Token]] = {}
        self.marks: list[tuple[str, list[Token]]] = []

    def sort(self, tokens: list[Token]) -> None:
        """A name runs to the next keyword or signed number."""
        head: list[Token] = []
        current = head
        for token, following in zip_longest(tokens, tokens[1:]):
            key = token.key
            if key in self.grammar.privacy and self._is_mark(token, following, head, current):
                self.marks.append((key, current := []))
            elif self._is_keyword(token, following, current):
                current = self._begin(self.grammar.keyed[key])
            elif key in self.grammar.alone and not self._is_in_words(following):
                self._begin(self.grammar.alone[key]).append(token)
                current = head
            elif token.is_signed and self.grammar.effects:
                current = self.given.setdefault(self.grammar.effects, [])
                current.append(token)
            else:
                current.append(token)
                if token.quoted and self._holds_words(current):
                    current = head
        for mark, name in self.marks:
            if name and not mark.endswith(PRIVATE):
                raise InputError(f"“{shorten(joined(name))}” does not belong after {mark}.")
        self._share_out(head)

    def value(self, argument: Argument) -> object:
        tokens = self.given[argument]
        if not tokens:
            if argument.bare is None:
                raise InputError(f"“{argument.label}” is missing after {argument.keyword}.")
            return argument.bare
        match argument.shape:
            case Shape.PLAYER:
                is_choice = len(tokens) == 1 and tokens[0].key in argument.choices
                return tokens[0].key if is_choice else self.player(tokens)
            case Shape.PLAYERS:
                return [self.player(name) for name in _between_commas(tokens)]
            case Shape.ROOM:
                return self.roster.mention_room(joined(tokens))
            case Shape.NUMBER:
                return parse_number(joined(tokens))
            case Shape.EFFECTS:
                return parse_effects(tokens, self.bar)
            case Shape.NAME if argument.symbol in ("E", "BAR"):
                return self.bar(tokens)
            case Shape.CHOICE:
                return re.sub(r"[, ]+", "-", fold(joined(tokens)))
            case _:
                return True if argument.shape is Shape.FLAG else joined(tokens)

    def bar(self, tokens: list[Token]) -> str:
        """Return a bar's name. Refuse one that runs on into a mistyped keyword or other words."""
        first, *rest = tokens
        if rest and fold(joined(tokens)) not in self.bars():
            keywords = self.grammar.keywords
            slips = [k for token in rest for k in get_close_matches(token.key, keywords, 1, 0.8)]
            if slips or any(token.quoted for token in tokens) or first.key in self.bars():
                fix = f" Did you mean {slips[0]}?" if slips else ""
                raise InputError(f"Stray words follow “{shorten(first.text)}”.{fix}")
        return joined(tokens)

    def player(self, tokens: list[Token]) -> int:
        """A known name that runs on has most likely met a mistyped keyword, or lost its colon."""
        name, *rest = tokens
        known = self.roster.named(name.text)
        if rest and known and not self.roster.matching(joined(tokens)):
            fix = did_you_mean(rest[0].text, self.grammar.keywords)
            raise InputError(f"“{shorten(joined(rest))}” does not belong after {known.name}.{fix}")
        return self.roster.find_player(joined(tokens))

    def _begin(self, argument: Argument) -> list[Token]:
        if argument in self.given:
            raise InputError(f"“{argument.label}” is given twice.")
        return self.given.setdefault(argument, [])

    def _is_keyword(self, token: Token, following: Token | None, current: list[Token]) -> bool:
        """A text field's keyword counts only before a quotation mark, and where no name is due."""
        argument = self.grammar.keyed.get(token.key)
        if argument and argument.shape is Shape.TEXT:
            return following is not None and following.quoted and not self._awaits_name(current)
        return argument is not None

    def _is_in_words(self, following: Token | None) -> bool:
        """Among words that need no quotation marks a flag comes last: `Who closed the door`."""
        has_words = any(argument.shape is Shape.TEXT for argument in self.grammar.positional)
        return has_words and following is not None and following.key not in self.grammar.keywords

    def _awaits_name(self, current: list[Token]) -> bool:
        awaited = (argument for argument, given in self.given.items() if given is current)
        return not current and any(a.shape in (*_NAMES, Shape.PLAYERS) for a in awaited)

    def _holds_words(self, tokens: list[Token]) -> bool:
        return any(a.shape is Shape.TEXT and given is tokens for a, given in self.given.items())

    def _is_mark(
        self, token: Token, following: Token | None, head: list[Token], current: list[Token]
    ) -> bool:
        """`Private Quarters` is a room. In lower case, `private` is always the mark."""
        if token.key not in (PRIVATE, SHARED):
            return not self._awaits_name(current)
        if token.text == PRIVATE:
            return True
        awaited = (a for a, given in self.given.items() if given is current and a.bare is None)
        wants_name = any(a.required for a in self.grammar.positional[:1]) and current is head
        if not current and (wants_name or any(awaited)):
            return False
        if following is None or following.key in self.grammar.keywords:
            return True
        if self.roster.matching(joined([token, following])):
            return False
        return token.key == PRIVATE and bool(self.roster.matching(following.text))

    def _share_out(self, head: list[Token]) -> None:
        """One positional argument may be several words long. The others take a word each."""
        wanted = self.grammar.positional
        if not head:
            return
        if not wanted:
            fix = did_you_mean(head[0].text, self.grammar.keywords)
            raise InputError(f"“{shorten(joined(head))}” does not belong here.{fix}")
        long = next((n for n, each in enumerate(wanted) if each.shape in _NAMES), len(wanted) - 1)
        end = max(long + 1, len(head) - len(wanted[long + 1 :]))
        shares = [*([t] for t in head[:long]), head[long:end], *([t] for t in head[end:])]
        self.given |= {a: share for a, share in zip(wanted, shares, strict=False) if share}


def _between_commas(tokens: list[Token]) -> list[list[Token]]:
    names: list[list[Token]] = [[]]
    for token in tokens:
        if token.key == ",":
            names.append([])
        else:
            names[-1].append(token)
    return [name for name in names if name]
