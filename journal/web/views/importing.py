"""Bringing in a log, notes or a session file."""

from flask import Blueprint, redirect, request, url_for
from werkzeug import Response

from journal.core.errors import InputError
from journal.core.text import counted
from journal.games import find_game
from journal.service import importing, sessions
from journal.web.site import actor, db, notify

screens = Blueprint("importing", __name__)

MOST_WARNINGS = 8


@screens.post("/import")
def import_file() -> Response:
    upload = request.files.get("file")
    if not upload:
        raise InputError("Choose a file to import.", "file")
    game = find_game(slug) if (slug := request.form.get("game")) else None
    reading = importing.read(upload.read(), upload.filename or "The file", game)
    number = sessions.store(db(), actor(), reading.session)
    notify(f"Imported {counted(len(reading.session.records), 'entry', 'entries')}.")
    for warning in reading.warnings[:MOST_WARNINGS]:
        notify(warning)
    if more := reading.warnings[MOST_WARNINGS:]:
        notify(f"{counted(len(more), 'more line')} could not be understood and became narration.")
    return redirect(url_for("table.play", number=number), 303)
