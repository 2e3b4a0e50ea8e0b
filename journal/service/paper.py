"""Entering a match from its paper pile, card after card or as photos."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from journal.core.errors import ConflictError, ErasedError, InputError, NotFoundError
from journal.core.game import Game, game_of
from journal.core.paper import PaperPile, PaperRules
from journal.core.photos import Picture
from journal.core.replay import replay
from journal.core.text import counted
from journal.notation.fields import Fields, last, read_fields
from journal.notation.grammar import SHARED
from journal.service import photos
from journal.service.access import Role
from journal.service.writing import SessionEditor, one_write

_BULLET = re.compile(r"^\s*(?:[-*•–]|[0-9]{1,3}[.)])\s+")


def rules_of(game: Game[Any]) -> PaperRules:
    if game.paper is None:
        raise NotFoundError(f"{game.title} has no paper pile.")
    return game.paper


@one_write(Role.SECRETARY)
def add_cards(
    editor: SessionEditor,
    match: int | None,
    fields: Fields,
    pictures: Sequence[Picture] = (),
    onto: Sequence[tuple[int, int]] = (),
) -> None:
    """Add a card for each line of the words and for each picture, paired in order.

    The first pictures go `onto` cards that are there, each given by its id and the revision that
    was seen. It is all saved, and undone, together.
    """
    rules, pile = _pile(editor, match)
    is_private = last(fields, "text-owner") not in ("", SHARED)
    for (entry_id, revision), picture in zip(onto, pictures, strict=False):
        if revision < (record := editor.own(entry_id)).erased:
            raise ErasedError("A card was erased in the meantime, so no photo was saved.")
        editor.revise(
            record,
            photos.with_pictures(editor, record.entry, [picture], private=is_private),
        )
    cards = [*zip_longest(_lines(last(fields, "text")), pictures[len(onto) :])]
    if not cards and not pictures:
        raise InputError("A card needs its words or a photo.", "text")
    if cards and not pile.takes_cards:
        raise ConflictError("This match has ended on its boards. Begin another for the cards.")
    for words, picture in cards:
        values = {**fields, "text": [words or ""]}
        card = read_fields(rules.card, values, editor.session.roster, editor.secret_owner())
        card = photos.with_pictures(editor, card, [picture] if picture else [])
        editor.add(card, pile.before)
    added = counted(len(pictures), "photo") if pictures else counted(len(cards), "card")
    editor.label = f"Adding {added}"


@one_write(Role.SECRETARY)
def reverse(editor: SessionEditor, match: int | None, first: int) -> None:
    """Turn the cards that were read off the pile round, if `first` is still the first of them."""
    rules, pile = _pile(editor, match)
    cards = [step.record for step in pile.cards if isinstance(step.entry, rules.card)]
    if cards and cards[0].id == first:
        for card in reversed(cards[1:]):
            editor.move(card, first)
    editor.label = "Reversing the pile"


@one_write(Role.SECRETARY)
def put(editor: SessionEditor, match: int | None, entry_id: int, number: int) -> None:
    """Give a card another number in its pile."""
    _, pile = _pile(editor, match)
    others = [step.record for step in pile.cards if step.record.id != entry_id]
    if len(others) == len(pile.cards):
        raise NotFoundError("That card is no longer in this pile.")
    later = others[max(number, 1) - 1 :]
    editor.move(editor.own(entry_id), later[0].id if later else pile.before)
    editor.label = "Moving a card"


@one_write(Role.SECRETARY)
def open_match(editor: SessionEditor, match: int | None, fields: Fields) -> None:
    """Say what a match was about. With no match, this begins another."""
    rules, pile = _pile(editor, match)
    opening = read_fields(rules.opening, fields, editor.session.roster, editor.secret_owner())
    if match and pile.opening:
        raise ConflictError("This match has been named in the meantime.")
    first = pile.cards[0].record.id if pile.cards else pile.before
    editor.add(opening, first if match else None)


@one_write(Role.SECRETARY)
def close_match(editor: SessionEditor, match: int | None, fields: Fields) -> None:
    """Say how it ended, in place of whatever was said before."""
    rules, pile = _pile(editor, match)
    closing = read_fields(rules.closing, fields, editor.session.roster, editor.secret_owner())
    if pile.closings and pile.closings[-1].entry == closing:
        return
    for said in pile.closings:
        if not (said.entry.words() or said.entry.photos):
            editor.void(said.record, True)
    editor.add(closing, pile.next_match)


def _pile(editor: SessionEditor, match: int | None) -> tuple[PaperRules, PaperPile]:
    rules = rules_of(game_of(editor.session))
    return rules, rules.pile(replay(editor.session), match)


def _lines(typed: str) -> list[str]:
    """Split typed words into cards, without the bullets or numbers of a list."""
    lines = [line for line in typed.splitlines() if line.strip()]
    return [_BULLET.sub("", line) for line in lines] if len(lines) > 1 else lines
