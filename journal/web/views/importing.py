"""Bringing in logs, notes and session files, with a look at what was understood first."""

import secrets
from typing import Any

from flask import Blueprint, g, render_template, request, url_for
from werkzeug import Response

from journal.core import limits
from journal.core.errors import InputError, NotFoundError
from journal.core.game import game_of
from journal.core.text import counted
from journal.games import find_game
from journal.notation.decoding import ENCODINGS
from journal.service import importing
from journal.service.importing import Choices, File
from journal.service.sessions import store_all
from journal.web import once, pages
from journal.web.errors import redraw_on_error
from journal.web.guards import takes_up_to
from journal.web.site import actor, db, site

screens = Blueprint("importing", __name__, url_prefix="/import")

_CHOICES = ("game", "encoding", "split", "switched")


@screens.get("")
def choose() -> str:
    return render_template("screens/importing/choose.html", text=request.form.get("text", ""))


@screens.post("/look")
@takes_up_to(limits.ZIP_BYTES)
def upload() -> Response:
    redraw_on_error(choose)
    sent = request.files.getlist("file")
    files = [File(each.filename or "", each.read()) for each in sent if each]
    if (text := request.form.get("text", "")).strip():
        files.append(File("", text))
    if not files:
        raise InputError("Choose a file, or paste some text.", "file")
    name = secrets.token_hex(12)
    site().uploads = {name: files}
    once.did_work()
    return pages.onward(url_for(".look", name=name))


@screens.get("/look/<name>")
def look(name: str) -> str:
    choices = _choices()
    review = importing.review(_files(name), choices)
    g.imported = [game_of(each.session) for file in review.files for each in file.readings]
    return render_template(
        "screens/importing/look.html",
        name=name,
        review=review,
        choices=choices,
        encodings=ENCODINGS,
    )


@screens.post("/look/<name>")
def decide(name: str) -> Response:
    """Look again with other choices, give the files up, or else import them."""
    step = request.form.get("do")
    if step == "look":
        chosen: dict[str, Any] = {k: [*filter(None, request.form.getlist(k))] for k in _CHOICES}
        return pages.onward(url_for(".look", name=name, **chosen))
    if step == "cancel":
        site().uploads.clear()
        return pages.onward(url_for("home.home"))
    redraw_on_error(look, name)
    sessions = importing.review(_files(name), _choices()).sessions()
    numbers = store_all(db(), actor(), sessions)
    site().uploads.clear()
    entries = counted(sum(len(session.records) for session in sessions), "entry", "entries")
    if numbers[1:]:
        return pages.onward(url_for("home.home"), f"Imported {entries} in {len(numbers)} sessions.")
    return pages.onward(url_for("table.play", number=numbers[0]), f"Imported {entries}.")


def _files(name: str) -> list[File]:
    if not (files := site().uploads.get(name)):
        raise NotFoundError("Those files are no longer waiting: they were imported, or given up.")
    return files


def _choices() -> Choices:
    given = request.values
    game = find_game(slug) if (slug := given.get("game")) else None
    switched = frozenset(given.getlist("switched", int))
    return Choices(game, given.get("encoding", ""), bool(given.get("split")), switched)
