"""The home screen, and the ways into a session: start one, or open a sample."""

from collections.abc import Iterable

from flask import Blueprint, g, redirect, render_template, request, url_for
from werkzeug import Response

from journal.core.screen import short_name
from journal.core.session import Session
from journal.core.text import listed
from journal.games import find_game
from journal.notation.fields import last
from journal.recap.language import ENGLISH, choices, load
from journal.service import pausing, remembered, seasons, sessions
from journal.service.access import Role
from journal.web import forms, pages
from journal.web.errors import redraw_on_error
from journal.web.guards import open_to
from journal.web.site import actor, db

screens = Blueprint("home", __name__)
screens.add_app_template_global(choices, "languages")


@screens.app_template_filter()
def session_name(session: Session) -> str:
    """Its title or else its players and its day, since many sessions share a game's name."""
    players = listed(short_name(session.roster, player) for player in session.roster.players)
    day = ENGLISH.date(session.date) if session.date else ""
    return session.title or ", ".join(filter(None, (players, day))) or session.game.title


@screens.app_template_global()
def usual_language(names: Iterable[str] = ()) -> str:
    """Return the language for a new session: the one that is remembered, or else the browser's."""
    own = (request.accept_languages.best or "").partition("-")[0].lower()
    return remembered.language(db(), actor(), names) or (own if own in dict(choices()) else "en")


@screens.get("/")
@open_to(Role.PLAYER)
def home() -> str | Response:
    if not actor().is_host:
        return redirect(url_for("table.play", number=actor().session))
    rows = pausing.untitled(db(), sessions.listing(db(), actor()))
    names = sessions.game_names(db(), actor(), (row.session for row in rows))
    stories = seasons.others([row.session for row in rows])
    return render_template("screens/home.html", game_names=names, listed=rows, stories=stories)


@screens.get("/new/<slug>")
def new(slug: str) -> str:
    game = find_game(slug)
    memory = remembered.recall(db(), actor(), game)
    names, g.language = request.form.getlist("name"), load(usual_language())
    return render_template("screens/new.html", game=game, memory=memory, names=names)


@screens.post("/new/<slug>")
def start(slug: str) -> Response:
    redraw_on_error(new, slug)
    game = find_game(slug)
    form = forms.posted()
    names = form.get("name", [])
    settings = remembered.first_entries(db(), actor(), game, names, last(form, "switch"))
    language = last(form, "language") or usual_language(names)
    number = sessions.start(db(), actor(), game, names, settings, language=language)
    return pages.onward(url_for("table.play", number=number))


@screens.post("/samples/<slug>")
def open_sample(slug: str) -> Response:
    game = find_game(slug)
    number = sessions.store_samples(db(), actor()).get(game.slug)
    return pages.onward(url_for("table.play", number=number) if number else url_for(".home"))
