"""The play screen, and the writes that it makes."""

from dataclasses import asdict
from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from journal.core.game import game_of
from journal.core.replay import Played
from journal.core.screen import DeckCard, Screen
from journal.core.text import fold
from journal.notation.completion import Completion, complete
from journal.notation.fields import last
from journal.service import deck, recording, remembered, sessions, undoing
from journal.service.access import Role
from journal.service.writing import Saved
from journal.web import forms, pages
from journal.web.errors import redraw_on_error
from journal.web.guards import open_to
from journal.web.lines import lines
from journal.web.previously import previously
from journal.web.site import actor, db, write_to
from journal.web.views import cut

screens = Blueprint("table", __name__, url_prefix="/s/<int:number>")

LATEST = 12
MOST_OFFERS = 24


@screens.get("")
@open_to(Role.PLAYER)
def play(number: int) -> str:
    return _table(pages.played(number))


@screens.get("/dialogs")
@open_to(Role.PLAYER)
def dialogs(number: int) -> str:
    """What the play screen's buttons open. Fetched after the board, to keep a save quick."""
    played = pages.played(number)
    return pages.session_page("screens/parts/dialogs.html", played, screen=_screen(played))


@screens.get("/pulse")
@open_to(Role.PLAYER)
def pulse(number: int) -> ResponseReturnValue:
    """Polled, because open event streams would use up the server's threads."""
    now = pages.pulse(sessions.head(db(), actor(), number))
    return ("", 204) if now == request.args.get("seen") else {"pulse": now}


@screens.get("/new")
@open_to(Role.PLAYER)
def choose_kind(number: int) -> str:
    before = forms.number("before")
    return pages.session_page("screens/kinds.html", pages.played(number), before=before)


@screens.get("/new/<kind>")
@open_to(Role.PLAYER)
def new_entry(number: int, kind: str) -> str:
    """Any kind's whole form. It is also what a tap opens when there are no scripts."""
    played = pages.played(number)
    return pages.session_page(
        "screens/new_entry.html",
        played,
        kind=recording.kind_named(played.session, kind),
        values=forms.entry_fields(),
        before=forms.number("before"),
    )


@screens.post("/entries")
@open_to(Role.PLAYER)
def add(number: int) -> ResponseReturnValue:
    entries = forms.entry_forms()
    if len(entries) == 1:
        redraw_on_error(new_entry, number, last(entries[0], "kind"))
    before = forms.number("before")
    saved = recording.add(write_to(number), entries, before)
    if not before:
        return pages.answer(saved)
    at = saved.entry_id
    return pages.answer(saved, to=url_for("story.read", number=number, at=at, _anchor=f"e{at}"))


@screens.post("/line")
@open_to(Role.PLAYER)
def add_line(number: int) -> ResponseReturnValue:
    line = request.form.get("line", "")
    if recording.is_cut(line):
        return cut.pause(number)
    return pages.answer(recording.add_line(write_to(number), line))


@screens.post("/line/preview")
@open_to(Role.PLAYER)
def preview_line(number: int) -> ResponseReturnValue:
    """What a typed line would do, and how it could go on. A post, to keep it out of the URL."""
    line = request.form.get("line", "").lstrip()
    session = sessions.view(db(), actor(), number)
    memory = remembered.recall(db(), actor(), session.game)
    completions = complete(line, session, memory.rooms)
    read, played = recording.preview_line(session, line)
    if read.entry and not read.warning and ":" in line:
        head, typed = line.removesuffix(read.entry.text).rstrip(), fold(read.entry.text)
        cards = (card for card in memory.offers(read.entry) if typed in fold(card.text))
        completions = [
            Completion(c.text, f"{head} {c.text}") for c in cards if fold(c.text) != typed
        ]
    return {
        "completions": [asdict(completion) for completion in completions],
        "is_misread": bool(read.warning),
        "preview": render_template("screens/parts/preview.html", read=read, played=played),
    }


@screens.get("/entries/<int:entry_id>/offers")
@open_to(Role.PLAYER)
def offers(number: int, entry_id: int) -> str:
    """The remembered cards that an entry's words could be. Fetched apart, to keep a save quick."""
    session = sessions.view(db(), actor(), number)
    cards = remembered.recall(db(), actor(), session.game).offers(session.record(entry_id).entry)
    return render_template("screens/parts/offers.html", cards=cards[:MOST_OFFERS])


@screens.post("/<any(undo, redo):action>")
@open_to(Role.PLAYER)
def reverse(number: int, action: str) -> ResponseReturnValue:
    named = forms.number("write") or 0
    return pages.answer(undoing.reverse(write_to(number), named, redo=action == "redo"))


def _table(played: Played[Any], reversible: undoing.Choices | None = None) -> str:
    """A script that asks already has the page around the parts that change."""
    in_place, is_asked_for = pages.in_place(), "previously" in request.args
    return pages.session_page(
        "screens/table.html",
        played,
        reversible=reversible,
        screen=_screen(played),
        latest=[line for line in lines(played, played.steps[-LATEST:], actor()) if line.tells],
        memory=None if in_place else remembered.recall(db(), actor(), played.session.game),
        previously=None if in_place else previously(db(), actor(), played, asked=is_asked_for),
        is_wide=not pages.shows("narrow"),
    )


def _screen(played: Played[Any]) -> Screen:
    return game_of(played.session).screen(played, actor())


@screens.app_template_global()
def deck_cards(played: Played[Any]) -> list[DeckCard]:
    return deck.offered_cards(db(), actor(), game_of(played.session))


@pages.redraws("table")
def _redraw(saved: Saved) -> str:
    return _table(saved.played, undoing.Choices(saved.to_undo, None) if saved.to_undo else None)
