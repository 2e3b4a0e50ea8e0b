"""What a session gives to read or to print: recaps, prompts, the deck and a season's book."""

import io
from collections.abc import Callable, Sequence
from dataclasses import replace
from math import ceil
from pathlib import PurePath
from typing import Any

from journal.core import limits
from journal.core.errors import ForbiddenError, InputError, NotFoundError
from journal.core.replay import replay
from journal.core.ruleset import Ruleset
from journal.core.session import Session
from journal.export import pdf
from journal.export.formats import Export, Exported, find_format
from journal.export.pdf import Job, Pdf, design_styles, typeset
from journal.export.photos import data_url, fitted
from journal.recap.language import language_of, load
from journal.recap.polish import Polisher, tidier_for, with_tidy_names
from journal.recap.redact import Renamer, hidden_names, redact
from journal.recap.reflection.choosing import sheet
from journal.recap.reflection.take_home import take_home
from journal.recap.season import Evening
from journal.recap.story import Paper, RecapOptions
from journal.service import deck, recap_choices, reflecting, remembered, sessions
from journal.service.access import Actor
from journal.store.database import Database
from journal.store.deck_items import Kept

MOST_BLANKS = 90
_CARD_PIXELS = 900
_PROMPTS_A_PAGE: dict[Paper, int] = {"a4": 14, "letter": 14, "a5": 7}
_CARDS_ACROSS: dict[Paper, int] = {"a4": 3, "letter": 3, "a5": 2}
"""A sheet holds as many rows of cards as it has cards in a row."""
MOST_EVENINGS = 100


def render(
    session: Session,
    file_format: str,
    options: RecapOptions,
    worker: Callable[[Job], Pdf] = typeset,
) -> Exported:
    """Write a session in one of `export.formats`, without what the options leave out."""
    return find_format(file_format).write(Export(session, options, worker))


def as_one_file(recap: Exported, name: str) -> tuple[bytes, str]:
    """Its contents and its name. A recap with photos beside it becomes a zip file of them all."""
    if not recap.beside:
        return recap.content, name
    import zipfile

    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(name, recap.content)
        for each, content in recap.beside.items():
            archive.writestr(f"photos/{each}", content)
    return file.getvalue(), f"{PurePath(name).stem}-with-photos.zip"


def print_job(session: Session, options: RecapOptions) -> Job:
    from journal.export import html

    return html.print_job(Export(session, options).story(), options.paper)


def prompt_sheet(db: Database, actor: Actor, number: int, paper: Paper) -> pdf.Job:
    session, polisher = _for_paper(db, actor, sessions.view(db, actor, number), reader=None)
    prompts = [*map(polisher.prompt, sheet(replay(session), reflecting.picks(session)))]
    styles = _styles(session.game)
    job = pdf.printout(
        "print/prompts.html", language_of(session), paper, styles, session=session, prompts=prompts
    )
    return replace(job, most_pages=ceil(len(prompts) / _PROMPTS_A_PAGE[paper]) or 1)


def take_home_page(db: Database, actor: Actor, number: int, player: int, paper: Paper) -> pdf.Job:
    session = sessions.view(db, actor, number)
    if not actor.may_read(player):
        raise ForbiddenError("A take-home page is for its own player.")
    if player not in session.roster.players:
        raise NotFoundError("That player is not in this session.")
    session, polisher = _for_paper(db, actor, session, reader=player)
    page = take_home(session, player, reflecting.picks(session)).polished(polisher)
    name, styles = session.roster.name(player), _styles(session.game)
    return pdf.printout(
        "print/take_home.html",
        language_of(session),
        paper,
        styles,
        session=session,
        name=name,
        page=page,
    )


def _for_paper(
    db: Database, actor: Actor, session: Session, reader: int | None
) -> tuple[Session, Polisher]:
    """Take out what the session's recaps hide, and all private words but the reader's."""
    options = replace(recap_choices.options_of(db, actor, session), include_private=True)
    session = redact(session.seen_by(lambda owner: owner == reader), options).session
    tidier = tidier_for(session, options)
    return with_tidy_names(session, tidier), Polisher(tidier, {})


def deck_cards(db: Database, actor: Actor, paper: Paper, blanks: int, *, private: bool) -> pdf.Job:
    """The deck to cut out, then at least this many blank cards: enough to fill the last sheet."""
    limits.check(blanks, MOST_BLANKS, "blank cards")
    in_use = [kept for kept in reversed(deck.listing(db, actor, "deck")) if not kept.retired]
    cards = _with_names_hidden(db, actor, [k for k in in_use if private or not k.item.private])
    shown = (kept.item.photo for kept in cards if kept.item.photo)
    wanted = [(photo, _CARD_PIXELS) for photo in shown if private or not photo.is_private]
    handwriting = {id_: data_url(jpeg) for id_, jpeg in fitted(wanted, db.pictures).items()}
    cards = [k for k in cards if k.item.text or (k.item.photo and k.item.photo.id in handwriting)]
    if blanks < 0 or not (cards or blanks):
        raise InputError("There is nothing to print. Ask for some blank cards.", "blanks")
    return pdf.printout(
        "print/cards.html",
        load(remembered.language(db, actor) or "en"),
        paper,
        ("print/cards.css",),
        cards=cards + [None] * blanks,
        handwriting=handwriting,
        across=_CARDS_ACROSS[paper],
    )


def _with_names_hidden(db: Database, actor: Actor, cards: list[Kept]) -> list[Kept]:
    """Hide on each card the names that its session hides, and handwriting that may show one."""
    hidden = {}
    for number in {card.session for card in cards if card.session}:
        session = sessions.view(db, actor, number)
        chosen = recap_choices.stored(session)
        renamer = Renamer(hidden_names(session, chosen))
        for card in (card for card in cards if card.session == number and renamer):
            photo = card.item.photo if chosen.keeps_photos else None
            item = replace(card.item, text=renamer.text(card.item.text), photo=photo)
            hidden[card.id] = replace(card, item=item)
    return [hidden.get(card.id, card) for card in cards]


def _styles(game: Ruleset[Any]) -> tuple[str, ...]:
    return (*design_styles(game.slug), "print/sheet.css")


def stored_evening(db: Database, actor: Actor, session: Session, options: RecapOptions) -> Evening:
    """With the cards that were kept from it, and are still in play."""
    kept = [
        (candidate.offer.entry, card.item)
        for candidate in deck.candidates(db, actor, session.number)
        if (card := candidate.kept)
        if card.session == session.number and card.kind.home == "deck" and not card.retired
    ]
    return Evening(session, options, kept)


def for_a_book(db: Database, actor: Actor, season: Sequence[Session]) -> list[Evening]:
    """Return each evening with the choices of its own recap, but as a story alone."""
    limits.check(len(season), MOST_EVENINGS, "sessions in a book")
    evenings = []
    for session in season:
        own = recap_choices.options_of(db, actor, session)
        options = replace(own, depth="story", without=own.without - {"cover", "contents"})
        evenings.append(stored_evening(db, actor, session, options))
    return evenings
