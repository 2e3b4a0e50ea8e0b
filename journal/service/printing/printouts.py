"""What is printed besides the recap: the prompts, a player's own page, and the deck."""

from dataclasses import replace
from math import ceil
from typing import Any

from journal.core import limits
from journal.core.errors import ForbiddenError, InputError, NotFoundError
from journal.core.replay import replay
from journal.core.ruleset import Ruleset
from journal.export import pdf
from journal.export.html import design_styles
from journal.export.photos import data_url, fitted
from journal.recap.reflection.choosing import sheet
from journal.recap.reflection.take_home import take_home
from journal.recap.story import Paper
from journal.service import deck, sessions
from journal.service.access import Actor
from journal.service.reflection import reflecting
from journal.store.database import Database

MOST_BLANKS = 90
_CARD_PIXELS = 900
_PROMPTS_A_PAGE: dict[Paper, int] = {"a4": 14, "letter": 14, "a5": 7}
_CARDS_ACROSS: dict[Paper, int] = {"a4": 3, "letter": 3, "a5": 2}
"""A sheet holds as many rows of cards as it has cards in a row."""


def prompt_sheet(db: Database, actor: Actor, number: int, paper: Paper) -> pdf.Job:
    session = sessions.view(db, actor, number)
    prompts = sheet(replay(session), reflecting.progress(db, actor, number).picks)
    styles = _styles(session.game)
    job = pdf.printout("print/prompts.html", paper, styles, session=session, prompts=prompts)
    return replace(job, most_pages=ceil(len(prompts) / _PROMPTS_A_PAGE[paper]) or 1)


def take_home_page(db: Database, actor: Actor, number: int, player: int, paper: Paper) -> pdf.Job:
    session = sessions.view(db, actor, number)
    if not actor.may_read(player):
        raise ForbiddenError("A take-home page is for its own player.")
    if player not in session.roster.players:
        raise NotFoundError("That player is not in this session.")
    page = take_home(session, player, reflecting.progress(db, actor, number).picks)
    name, styles = session.roster.name(player), _styles(session.game)
    return pdf.printout(
        "print/take_home.html", paper, styles, session=session, name=name, page=page
    )


def deck_cards(db: Database, actor: Actor, paper: Paper, blanks: int, *, private: bool) -> pdf.Job:
    """The deck to cut out, then at least this many blank cards: enough to fill the last sheet."""
    limits.check(blanks, MOST_BLANKS, "blank cards")
    in_use = [kept for kept in reversed(deck.listing(db, actor, "deck")) if not kept.retired]
    cards = [kept for kept in in_use if private or not kept.item.private]
    shown = (kept.item.photo for kept in cards if kept.item.photo)
    wanted = [(photo, _CARD_PIXELS) for photo in shown if private or not photo.is_private]
    handwriting = {id_: data_url(jpeg) for id_, jpeg in fitted(wanted, db.pictures).items()}
    cards = [k for k in cards if k.item.text or (k.item.photo and k.item.photo.id in handwriting)]
    if blanks < 0 or not (cards or blanks):
        raise InputError("There is nothing to print. Ask for some blank cards.", "blanks")
    return pdf.printout(
        "print/cards.html",
        paper,
        ("print/cards.css",),
        cards=cards + [None] * blanks,
        handwriting=handwriting,
        across=_CARDS_ACROSS[paper],
    )


def _styles(game: Ruleset[Any]) -> tuple[str, ...]:
    return (*design_styles(game.slug), "print/sheet.css")
