"""Bringing in logs, notes and session files, with a look at what was understood first."""

import secrets
from dataclasses import dataclass, field
from typing import Any

from flask import Blueprint, current_app, g, redirect, render_template, request, url_for
from werkzeug import Response

from journal.core import limits
from journal.core.errors import InputError, JournalError, NotFoundError
from journal.core.game import game_of
from journal.core.text import counted
from journal.games import find_game
from journal.notation.decoding import ENCODINGS
from journal.service import importing
from journal.service.importing import Choices, File
from journal.service.sessions import store_all
from journal.web import once
from journal.web.errors import redraw_on_error
from journal.web.guards import takes_up_to
from journal.web.site import actor, db, notify

screens = Blueprint("importing", __name__, url_prefix="/import")

_CHOICES = ("game", "encoding", "split", "switched")


@dataclass
class _Waiting:
    """The last upload, until it is imported or given up. It is held in memory alone."""

    name: str = ""
    """Random. It stands in the address, where a file's own name must not."""
    files: list[File] = field(default_factory=list)


@screens.get("")
def choose(error: JournalError | None = None) -> str:
    return render_template(
        "screens/importing/choose.html", text=request.form.get("text", ""), error=error
    )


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
    waiting = _Waiting(secrets.token_hex(12), files)
    current_app.extensions[__name__] = waiting
    once.did_work()
    return redirect(url_for(".look", name=waiting.name), 303)


@screens.get("/look/<name>")
def look(name: str, error: JournalError | None = None) -> str:
    choices = _choices()
    review = importing.review(_files(name), choices)
    g.imported = [game_of(each.session) for file in review.files for each in file.readings]
    return render_template(
        "screens/importing/look.html",
        name=name,
        review=review,
        choices=choices,
        encodings=ENCODINGS,
        error=error,
    )


@screens.post("/look/<name>")
def decide(name: str) -> Response:
    """Look again with other choices, give the files up, or else import them."""
    step = request.form.get("do")
    if step == "look":
        chosen: dict[str, Any] = {
            key: [*filter(None, request.form.getlist(key))] for key in _CHOICES
        }
        return redirect(url_for(".look", name=name, **chosen), 303)
    if step == "cancel":
        current_app.extensions.pop(__name__, None)
        return redirect(url_for("home.home"), 303)
    redraw_on_error(lambda error: look(name, error))
    sessions = importing.review(_files(name), _choices()).sessions()
    numbers = store_all(db(), actor(), sessions)
    current_app.extensions.pop(__name__, None)
    entries = counted(sum(len(session.records) for session in sessions), "entry", "entries")
    if numbers[1:]:
        notify(f"Imported {entries} in {len(numbers)} sessions.")
        return redirect(url_for("home.home"), 303)
    notify(f"Imported {entries}.")
    return redirect(url_for("table.play", number=numbers[0]), 303)


def _files(name: str) -> list[File]:
    waiting: _Waiting = current_app.extensions.get(__name__, _Waiting())
    if waiting.name != name:
        raise NotFoundError("Those files are no longer waiting: they were imported, or given up.")
    return waiting.files


def _choices() -> Choices:
    given = request.values
    game = find_game(slug) if (slug := given.get("game")) else None
    switched = frozenset(given.getlist("switched", int))
    return Choices(game, given.get("encoding", ""), bool(given.get("split")), switched)
