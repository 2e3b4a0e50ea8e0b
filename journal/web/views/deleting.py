"""Deleting a session, bringing it back, and erasing it for good."""

from flask import Blueprint, redirect, render_template, request
from werkzeug import Response

from journal.service import deleting
from journal.web.site import actor, db, notify, notify_of_erasure, site

screens = Blueprint("deleting", __name__)


@screens.post("/s/<int:number>/delete")
def delete(number: int) -> Response:
    deleting.delete(db(), actor(), number)
    site().paused.discard(number)
    notify(f"Session {number} is deleted. It stays here until you erase it for good.")
    return redirect("/deleted", 303)


@screens.get("/deleted")
def listing() -> str:
    return render_template("screens/deleted.html", listed=deleting.listing(db(), actor()))


@screens.post("/deleted/<int:number>/back")
def bring_back(number: int) -> Response:
    deleting.bring_back(db(), actor(), number)
    notify("The session is back.")
    return redirect(f"/s/{number}", 303)


@screens.get("/deleted/<int:number>")
def confirm(number: int) -> str:
    return render_template(
        "screens/erase_session.html", reach=deleting.reach(db(), actor(), number)
    )


@screens.post("/deleted/<int:number>")
def erase(number: int) -> Response:
    deleting.erase(db(), actor(), number, keep="keep" in request.form)
    notify_of_erasure(
        f"Session {number} is erased for good. Files already exported are out of reach."
    )
    return redirect("/deleted", 303)
