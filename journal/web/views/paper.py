"""Entering a match from its paper pile, for a table that has already played."""

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from journal.core import limits
from journal.core.entries import HOST_OWNER
from journal.core.errors import InputError
from journal.core.game import game_of
from journal.core.roster import Roster
from journal.games import find_game
from journal.notation.fields import last, read_fields
from journal.notation.parser import parse_number
from journal.service import mending, paper, remembered, sessions
from journal.service.access import Role
from journal.service.writing import Saved
from journal.web import forms, pages, uploads
from journal.web.errors import is_refused, redraw_on_error
from journal.web.guards import open_to, takes_up_to
from journal.web.site import actor, db, write_to

screens = Blueprint("paper", __name__)

PILE = "/s/<int:number>/paper"


@screens.get("/played/<slug>")
def new(slug: str) -> str:
    game = find_game(slug)
    paper.rules_of(game)
    memory, names = remembered.recall(db(), actor(), game), request.form.getlist("name")
    return render_template(
        "screens/paper/new.html", game=game, memory=memory, names=names, values=forms.entry_fields()
    )


@screens.post("/played/<slug>")
def start(slug: str) -> Response:
    redraw_on_error(new, slug)
    game, fields = find_game(slug), forms.entry_fields()
    kind = paper.rules_of(game).opening
    opening = read_fields(kind, fields, Roster(), HOST_OWNER)
    names, date = forms.posted().get("name", []), request.form.get("date", "")
    entries = remembered.first_entries(db(), actor(), game, names)
    entries += [] if opening == kind() else [opening]
    language = request.form.get("language", "")
    number = sessions.start(db(), actor(), game, names, entries, date, language)
    return pages.onward(url_for(".cards", number=number))


@screens.get(PILE)
@open_to(Role.SECRETARY)
def cards(number: int) -> str:
    played = pages.played(number)
    rules = paper.rules_of(game_of(played.session))
    pile = rules.pile(played, forms.number("match"))
    read = [step for step in pile.cards if isinstance(step.entry, rules.card)]
    return pages.session_page(
        "screens/paper/cards.html",
        played,
        rules=rules,
        pile=pile,
        read=read,
        players=[(str(each.id), each.name) for each in played.session.roster.players.values()],
        values=forms.entry_fields() if is_refused() else {},
    )


@screens.post(PILE)
@open_to(Role.SECRETARY)
@takes_up_to(limits.ZIP_BYTES)
def add(number: int) -> Response:
    """A file that is refused is named, and holds up neither the words nor the other files."""
    redraw_on_error(cards, number)
    fields, onto = forms.entry_fields(), [*map(_card_seen, request.form.getlist("onto"))]
    pictures = uploads.pictures(
        has_words=bool(last(fields, "text").strip()), all_or_none=bool(onto)
    )
    saved = paper.add_cards(write_to(number), forms.number("match"), fields, pictures, onto)
    return _answer(saved)


@screens.post(f"{PILE}/reverse")
@open_to(Role.SECRETARY)
def reverse(number: int) -> Response:
    saved = paper.reverse(write_to(number), forms.number("match"), forms.number("first") or 0)
    return _answer(saved)


@screens.post(f"{PILE}/<int:entry_id>")
@open_to(Role.SECRETARY)
def change(number: int, entry_id: int) -> Response:
    """Move a card `to` another number, or else change its fields."""
    if (to := forms.number("to")) is not None:
        saved = paper.put(write_to(number), forms.number("match"), entry_id, to)
    else:
        revision = forms.number("revision") or 0
        saved = mending.edit(write_to(number), entry_id, revision, forms.entry_fields())
    return _answer(saved, f"card-{entry_id}")


@screens.post(f"{PILE}/opening")
@open_to(Role.SECRETARY)
def open_match(number: int) -> Response:
    saved = paper.open_match(write_to(number), forms.number("match"), forms.entry_fields())
    return _answer(saved)


@screens.post(f"{PILE}/closing")
@open_to(Role.SECRETARY)
def close_match(number: int) -> Response:
    saved = paper.close_match(write_to(number), forms.number("match"), forms.entry_fields())
    return _answer(saved, "outcome")


def _answer(saved: Saved, anchor: str | None = None) -> Response:
    number, match = saved.session.number, forms.number("match")
    return pages.answer(saved, to=url_for(".cards", number=number, match=match, _anchor=anchor))


def _card_seen(named: str) -> tuple[int, int]:
    """`14.2` is entry 14 at its second revision."""
    entry_id, dot, revision = named.partition(".")
    if not dot:
        raise InputError("The form names a card that is not in the pile.")
    return parse_number(entry_id), parse_number(revision)
