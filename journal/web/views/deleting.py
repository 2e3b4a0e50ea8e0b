"""Deleting a session, bringing it back, and erasing it for good."""

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from journal.service import deleting
from journal.web import pages
from journal.web.site import actor, db
from journal.web.views import cut

screens = Blueprint("deleting", __name__)


@screens.post("/s/<int:number>/delete")
def delete(number: int) -> Response:
    deleting.delete(db(), actor(), number)
    said = f"Session {number} is deleted. It stays here until you erase it for good."
    return pages.onward(url_for("settings.page", _anchor="deleted"), said)


@screens.post("/deleted/<int:number>/back")
def bring_back(number: int) -> Response:
    deleting.bring_back(db(), actor(), number)
    return pages.onward(url_for("table.play", number=number), "The session is back.")


@screens.get("/deleted/<int:number>")
def confirm(number: int) -> str:
    return render_template(
        "screens/erase_session.html", reach=deleting.reach(db(), actor(), number)
    )


@screens.post("/deleted/<int:number>")
def erase(number: int) -> Response:
    done = deleting.erase(db(), actor(), number, keep="keep" in request.form)
    return cut.confirm(done, f"Session {number} is erased for good.", url_for("settings.page"))
