"""Bringing in logs, notes and session files, with a look at what was understood first."""

import secrets
from dataclasses import dataclass, field
from typing import Any

from flask import Blueprint, current_app, redirect, render_template, request, url_for
from werkzeug import Response

from journal.core import limits
from journal.core.errors import InputError, JournalError, NotFoundError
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

MOST_WARNINGS = 8
_CHOICES = ("game", "encoding", "split")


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
    files = _uploaded()
    if (text := request.form.get("text", "")).strip():
        files.append(File("", text.encode()))
    if not files:
        raise InputError("Choose a file, or paste some text.", "file")
    waiting = _Waiting(secrets.token_hex(12), importing.with_pictures(files))
    current_app.extensions[__name__] = waiting
    once.did_work()
    return redirect(url_for(".look", name=waiting.name), 303)


@screens.get("/look/<name>")
def look(name: str, error: JournalError | None = None) -> str:
    choices = _choices()
    return render_template(
        "screens/importing/look.html",
        name=name,
        review=importing.review(_files(name), choices),
        choices=choices,
        encodings=ENCODINGS,
        most_warnings=MOST_WARNINGS,
        error=error,
    )


@screens.post("/look/<name>")
def decide(name: str) -> Response:
    """Look again with other choices, give the files up, or else import them."""
    step = request.form.get("do")
    if step == "look":
        chosen: dict[str, Any] = {key: request.form.get(key) or None for key in _CHOICES}
        return redirect(url_for(".look", name=name, **chosen), 303)
    if step == "cancel":
        current_app.extensions.pop(__name__, None)
        return redirect(url_for("home.home"), 303)
    redraw_on_error(lambda error: look(name, error))
    onward = _store(_files(name), warns=False)
    current_app.extensions.pop(__name__, None)
    return onward


@screens.post("")
def import_file() -> Response:
    """Imports at once, with no look first."""
    redraw_on_error(choose)
    if not (files := _uploaded()):
        raise InputError("Choose a file to import.", "file")
    return _store(importing.with_pictures(files), warns=True)


def _uploaded() -> list[File]:
    return [
        File(each.filename or "", each.read()) for each in request.files.getlist("file") if each
    ]


def _files(name: str) -> list[File]:
    waiting: _Waiting = current_app.extensions.get(__name__, _Waiting())
    if waiting.name != name:
        raise NotFoundError("Those files are no longer waiting: they were imported, or given up.")
    return waiting.files


def _choices() -> Choices:
    given = request.values
    game = find_game(slug) if (slug := given.get("game")) else None
    return Choices(game, given.get("encoding", ""), bool(given.get("split")))


def _store(files: list[File], *, warns: bool) -> Response:
    read = [importing.understand(file, _choices()) for file in files]
    sessions = [reading.session for understood in read for reading in understood.readings]
    numbers = store_all(db(), actor(), sessions)
    entries = counted(sum(len(session.records) for session in sessions), "entry", "entries")
    notify(f"Imported {entries}{f' in {len(numbers)} sessions' if numbers[1:] else ''}.")
    warnings = [warning for understood in read for warning in understood.all_warnings if warns]
    for warning in warnings[:MOST_WARNINGS]:
        notify(warning)
    if more := warnings[MOST_WARNINGS:]:
        notify(f"And {counted(len(more), 'more warning')}.")
    if numbers[1:]:
        return redirect(url_for("home.home"), 303)
    return redirect(url_for("table.play", number=numbers[0]), 303)
