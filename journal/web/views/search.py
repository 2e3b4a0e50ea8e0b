"""Searching all sessions. The words travel in a posted form, never in a URL."""

import re

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from journal.core.text import searchable
from journal.service import search, sessions
from journal.service.search import Query, Results
from journal.web.errors import redraw_on_error
from journal.web.site import actor, db, site

screens = Blueprint("search", __name__)

MOST_HITS = 100
AROUND = 40
"""How many words and spaces are shown on each side of the first match."""


@screens.get("/search")
def ask() -> str:
    return _page(Query())


@screens.post("/search")
def find() -> str | Response:
    """The form is sent on to an address that Back can return to. A program gets the hits."""
    fields = {name: request.form.get(name, "") for name in ("text", "kind", "player", "game")}
    query = Query(**fields, private="private" in request.form)
    if "key" not in request.form:
        return _hits(query)
    return redirect(url_for(".found", name=site().keep_search(query)), 303)


@screens.get("/search/<name>")
def found(name: str) -> str:
    query = site().searches.get(name)
    return _hits(query) if query else ask()


@screens.app_template_filter()
def marked(text: str, words: list[str]) -> list[tuple[str, bool]]:
    """The pieces of a text around its first match, each with whether it matches."""
    pieces = re.split(r"(\s+)", text)
    folded = (piece.lower() if piece.isascii() else searchable(piece) for piece in pieces)
    is_match = re.compile("|".join(map(re.escape, words)) or "(?!)").search
    matches = [index for index, piece in enumerate(folded) if is_match(piece)]
    first = matches[0] if matches else 0
    start, end = max(0, first - AROUND), first + 2 * AROUND
    shown = [("… ", False)] if start else []
    for index in (each for each in matches if each < end):
        shown += [("".join(pieces[start:index]), False), (pieces[index], True)]
        start = index + 1
    return [*shown, ("".join(pieces[start:end]) + ("…" if pieces[end:] else ""), False)]


def _hits(query: Query) -> str:
    redraw_on_error(_page, query)
    return _page(query, search.find(db(), actor(), query, MOST_HITS + 1))


def _page(query: Query, found: Results | None = None) -> str:
    shown = [*found.sessions, *(hit.session for hit in found.hits)] if found else []
    return render_template(
        "screens/search.html",
        game_names=sessions.game_names(db(), actor(), shown),
        query=query,
        words=query.words,
        hits=found and found.hits[:MOST_HITS],
        has_more=found and len(found.hits) > MOST_HITS,
        named=found and found.sessions,
        kinds=search.KINDS,
        players=found.players if found else search.players(db(), actor()),
    )
