"""Sharing a session with the phones at the table."""

import segno
from flask import Blueprint, g, redirect, render_template, request
from markupsafe import Markup
from werkzeug import Response

from journal.service import devices
from journal.service.access import HOST
from journal.web import forms, guards, pages
from journal.web.guards import StrangerError, open_to
from journal.web.site import actor, db, notify, site

screens = Blueprint("phones", __name__)


@screens.get("/s/<int:number>/phones")
def phones(number: int) -> str:
    sharing = site().sharing
    listener = sharing.listener
    return pages.session_page(
        "screens/phones.html",
        pages.played(number),
        address=f"http://{listener.address}:{listener.port}/join" if listener else "",
        invitations=[each for each in sharing.invitations if each.seat.session == number],
        devices=devices.joined(db(), actor()),
        qr_code=_qr_code,
    )


@screens.post("/s/<int:number>/phones")
def invite(number: int) -> Response:
    """The first invitation turns sharing on."""
    is_secretary = request.form.get("role") == "secretary"
    seat = devices.offer(
        db(), actor(), number, secretary=is_secretary, player=forms.number("player")
    )
    site().sharing.start()
    site().sharing.invite(seat)
    return redirect(f"/s/{number}/phones#codes", 303)


@screens.post("/phones/<int:device>/remove")
def remove(device: int) -> Response:
    devices.remove(db(), actor(), device)
    notify("The phone is removed.")
    return pages.onward("/")


@screens.post("/phones/stop")
def stop_sharing() -> Response:
    site().sharing.stop()
    devices.remove(db(), actor())
    notify("Sharing is off, and every phone is removed.")
    return pages.onward("/")


@screens.get("/join")
@screens.get("/join/<code>")
@open_to(None)
def ask_to_join(code: str = "") -> str:
    """Opening the link uses nothing up: a camera app may open it just to show a preview."""
    return render_template("screens/join.html", code=code, error=None)


@screens.post("/join")
@open_to(None)
def join() -> Response:
    seat = site().sharing.redeem(request.form.get("code", ""))
    if seat is None:
        raise StrangerError("That code is wrong, used or too old. Ask the host for a new one.")
    response = redirect(f"/s/{seat.session}", 303)
    guards.set_cookie(response, "device", devices.join(db(), seat))
    return response


@screens.get("/host/<secret>")
@open_to(None)
def become_host(secret: str) -> Response:
    """The link that `journal serve --share` prints. The response then carries the cookie."""
    if not guards.is_host_secret(secret):
        raise StrangerError("That is not the host’s link.")
    g.actor = HOST
    return redirect("/", 303)


def _qr_code(url: str) -> Markup:
    picture = segno.make(url, micro=False).svg_inline(omitsize=True, light="#fff", title="QR code")
    return Markup(picture)
