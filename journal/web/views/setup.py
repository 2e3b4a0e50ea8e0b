"""A session's set-up: names, cards and settings. All of it can be done during play."""

from flask import Blueprint, request
from werkzeug import Response

from journal.core.errors import JournalError
from journal.core.settings import UNSET, Rule
from journal.core.text import fold
from journal.service import remembered, sessions
from journal.service.access import Role
from journal.service.editing import recording
from journal.web import pages
from journal.web.errors import redraw_on_error
from journal.web.guards import open_to
from journal.web.site import actor, db, write_to

screens = Blueprint("setup", __name__, url_prefix="/s/<int:number>")


@screens.get("/setup")
@open_to(Role.SECRETARY)
def setup(number: int, error: JournalError | None = None) -> str:
    played = pages.played(number)
    memory = remembered.recall(db(), actor(), played.session.game)
    return pages.session_page("screens/setup.html", played, memory=memory, error=error)


@screens.post("/names")
@open_to(Role.SECRETARY)
def rename(number: int) -> Response:
    redraw_on_error(lambda error: setup(number, error))
    form, roster = request.form, sessions.head(db(), actor(), number).roster
    wanted = sessions.SetUp(form.get("title"), form.get("date"), newcomer=form.get("newcomer", ""))
    for player in roster.players.values():
        name = form.get(f"name-{player.id}", player.name)
        wanted.players[player.id] = (name, form.get(f"character-{player.id}", player.character))
    wanted.rooms = {room: form.get(f"room-{room}", name) for room, name in roster.rooms.items()}
    return pages.after(sessions.change_set_up(write_to(number), wanted), "The names are saved.")


@screens.post("/settings")
@open_to(Role.SECRETARY)
def change_settings(number: int) -> Response:
    redraw_on_error(lambda error: setup(number, error))
    changed = [
        {"kind": [Rule.kind], "name": [name], "value": [value]}
        for name, now in pages.played(number).board.settings.items()
        if (value := fold(request.form.get(name, now)) or UNSET) != now
    ]
    return pages.after(recording.add(write_to(number), changed), "The settings are saved.")
