"""Cut: the pause, and erasing words. Nothing records that it was called, when or by whom."""

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from journal.service import sessions
from journal.service.access import Role
from journal.service.editing import mending
from journal.web import pages
from journal.web.guards import open_to
from journal.web.site import actor, db, notify_of_erasure, site, write_to

screens = Blueprint("cut", __name__)

RECENT = 10


@screens.post("/s/<int:number>/pause")
@open_to(Role.PLAYER)
def pause(number: int) -> ResponseReturnValue:
    sessions.head(db(), actor(), number)
    site().paused.add(number)
    return ("", 204) if pages.in_place() else redirect(f"/s/{number}", 303)


@screens.post("/s/<int:number>/resume")
@open_to(Role.PLAYER)
def resume(number: int) -> ResponseReturnValue:
    site().paused.discard(number)
    return ("", 204) if pages.in_place() else pages.onward(f"/s/{number}")


@screens.get("/s/<int:number>/stop")
@open_to(Role.PLAYER)
def stop(number: int) -> str:
    return pages.session_page("screens/stop.html", pages.played(number))


@screens.get("/s/<int:number>/recent")
@open_to(Role.PLAYER)
def recent(number: int) -> str:
    played = pages.played(number)
    steps = [
        step
        for step in reversed(played.log)
        if (step.entry.words() or step.record.withheld) and actor().may_mend(step.record)
    ]
    return pages.session_page("screens/recent.html", played, steps=steps[:RECENT])


@screens.post("/s/<int:number>/entries/<int:entry_id>/erase")
@open_to(Role.PLAYER)
def erase(number: int, entry_id: int) -> Response:
    by, words = write_to(number), request.form.get("text", "")
    mending.erase(by, entry_id, instead=words, voided="void" in request.form)
    notify_of_erasure(
        "The words are erased for good. Files that were already exported are out of reach."
    )
    return pages.onward(f"/s/{number}/recent")


@screens.post("/erased")
@open_to(Role.PLAYER)
def erased() -> ResponseReturnValue:
    """A browser asks this about the sessions that it holds drafts for."""
    return mending.erased(db(), actor(), request.form.getlist("session")[:100])
