"""Sharing a session with the phones at the table: the host's screen, and a phone's way in."""

from dataclasses import dataclass

import segno
from flask import Blueprint, g, make_response, redirect, render_template, request, url_for
from markupsafe import Markup
from werkzeug import Response

from journal.core.roster import Roster
from journal.core.text import counted
from journal.service import devices
from journal.service.access import HOST, Role
from journal.service.devices import Seat
from journal.web import forms, guards, once, pages
from journal.web.guards import StrangerError, open_to
from journal.web.invitations import plain_code
from journal.web.site import actor, db, notify, site

screens = Blueprint("phones", __name__)

FAREWELL_SECONDS = 5
"""How long the address stays open once sharing is off, so that the phones hear of it."""
WAITING_SECONDS = 2


@dataclass(frozen=True)
class Code:
    """A code as the host's screen shows it."""

    who: str
    spelt: str
    picture: Markup


@screens.get("/s/<int:number>/phones")
def phones(number: int) -> str:
    sharing, played = site().sharing, pages.played(number)
    roster, address = played.session.roster, _join_address()
    table = sharing.table_code(number)
    return pages.session_page(
        "screens/phones.html",
        played,
        address=address,
        table=_shown("The whole table", address, table) if table else None,
        invitations=[
            _shown(_who(each.seat, number, roster), address, each.code)
            for each in reversed(sharing.invitations)
            if each.seat.session == number
        ],
        waiting=sharing.lobby.waiting(number),
        devices={
            device: _who(seat, number, roster)
            for device, seat in devices.joined(db(), actor()).items()
        },
    )


@screens.post("/s/<int:number>/phones/table")
def invite_table(number: int) -> Response:
    """Turn sharing on, with one code for everyone."""
    devices.seats(db(), number)
    site().sharing.start()
    site().sharing.invite_table(number)
    once.did_work()
    return redirect(url_for(".phones", number=number), 303)


@screens.post("/s/<int:number>/phones")
def invite(number: int) -> Response:
    """Turn sharing on, with a code that lets one phone in unasked."""
    seat = _offer(number, forms.number("player"))
    site().sharing.start()
    site().sharing.invite(seat)
    once.did_work()
    return redirect(url_for(".phones", number=number, _anchor="codes"), 303)


@screens.post("/s/<int:number>/phones/<int:ticket>/<any(admit, refuse):action>")
def answer(number: int, ticket: int, action: str) -> Response:
    sharing = site().sharing
    with sharing.lock:
        for applicant in sharing.lobby.waiting(number):
            if applicant.ticket == ticket:
                if action == "admit":
                    devices.join(db(), _offer(number, applicant.player), applicant.secret)
                sharing.lobby.leave(applicant.secret)
    return redirect(url_for(".phones", number=number), 303)


@screens.post("/phones/<int:device>/remove")
def remove(device: int) -> Response:
    devices.remove(db(), actor(), device)
    notify("The phone is removed.")
    return pages.onward(url_for("home.home"))


@screens.post("/phones/stop")
def stop_sharing() -> Response:
    site().sharing.stop(linger=FAREWELL_SECONDS)
    devices.remove(db(), actor())
    notify("Sharing is off, and every phone is removed.")
    return pages.onward(url_for("home.home"))


@screens.post("/phones/again")
def share_again() -> Response:
    """Browsers keep a cookie for one address, so at another one the phones are strangers."""
    sharing = site().sharing
    before = sharing.address
    if phones_left_out():
        sharing.start()
        if before in ("", sharing.address):
            notify("Sharing is on again. The phones carry on by themselves.")
        else:
            devices.remove(db(), actor())
            notify("This machine has another address now. Invite the phones again, under Phones.")
    return pages.onward(url_for("home.home"))


@screens.app_template_global()
def phones_left_out() -> str:
    """How many are joined to a journal that was restarted without sharing, in words."""
    count = 0 if site().sharing.listener else len(devices.joined(db(), actor()))
    return counted(count, "phone") if count else ""


@screens.get("/join")
@screens.get("/join/<code>")
@open_to(None)
def ask_to_join(code: str = "") -> str:
    """Opening the link uses nothing up: a camera app may open it just to show a preview."""
    if code and (number := site().sharing.table_of(code)):
        return render_template("screens/seats.html", code=code, names=devices.seats(db(), number))
    return render_template("screens/join.html", code=code, error=None, typed=[])


@screens.post("/join")
@open_to(None)
def join() -> Response:
    """The same form gives the same secret, so a repeat finds its phone already in."""
    sharing, code = site().sharing, request.form.get("code", "")
    secret = sharing.secret_for(request.form.get("key", ""), code)
    with sharing.lock:
        if devices.identify(db(), secret):
            return _known_by(secret)
        number = sharing.table_of(code)
        if not number and (seat := sharing.redeem(code)):
            devices.join(db(), seat, secret)
            return _known_by(secret)
        if number and "player" not in request.form:
            return redirect(url_for(".ask_to_join", code=plain_code(code)), 303)
        if number:
            player = forms.number("player")
            if g.actor and (g.actor.session, g.actor.player) == (number, player):
                return _known_by(guards.device_secret())  # it went Back, and keeps its seat
            devices.offer(db(), HOST, number, secretary=True, player=player)
            sharing.lobby.enter(secret, number, player)
            return _known_by(secret)
    if g.actor is None or g.actor.is_host:
        raise StrangerError("That code is wrong, used or too old. Ask the host for a new one.")
    notify("That code is wrong, used or too old. This phone stays joined as it was.")
    return redirect(url_for("home.home"), 303)


@screens.get("/waiting")
@open_to(None)
def wait() -> Response:
    """It reloads by itself, with no script, until the host has answered."""
    secret = guards.device_secret()
    with site().sharing.lock:
        joined, applicant = devices.identify(db(), secret), site().sharing.lobby.find(secret)
    if joined:
        return redirect(url_for("table.play", number=joined.session), 303)
    if applicant is None:
        raise StrangerError("This phone was not let in. Ask the host, and scan the code again.")
    name = devices.seats(db(), applicant.session).get(applicant.player or 0)
    response = make_response(
        render_template("screens/waiting.html", name=name, ticket=applicant.ticket)
    )
    response.headers["Refresh"] = str(WAITING_SECONDS)
    return response


@screens.get("/host/<secret>")
@open_to(None)
def become_host(secret: str) -> Response:
    """The link that `journal serve --share` prints. The response then carries the cookie."""
    if not guards.is_host_secret(secret):
        raise StrangerError("That is not the host’s link.")
    g.actor = HOST
    return redirect(url_for("home.home"), 303)


def _offer(number: int, player: int | None) -> Seat:
    is_secretary = "secretary" in request.form.getlist("role")
    return devices.offer(db(), actor(), number, secretary=is_secretary, player=player)


def _known_by(secret: str) -> Response:
    """Give the phone its cookie. It gives up any seat or place in the lobby that it had before."""
    if (earlier := guards.device_secret()) not in ("", secret):
        site().sharing.lobby.leave(earlier)
        devices.leave(db(), earlier)
    joined = devices.identify(db(), secret)
    onward = url_for("table.play", number=joined.session) if joined else url_for(".wait")
    response = redirect(onward, 303)
    guards.set_cookie(response, "device", secret)
    return response


def _who(seat: Seat, number: int, roster: Roster) -> str:
    if seat.session != number:
        return f"A phone in session {seat.session}"
    name = [roster.name(seat.player)] if seat.player else []
    return ", ".join(["The secretary", *name] if seat.role is Role.SECRETARY else name)


def _join_address() -> str:
    listener = site().sharing.listener
    return f"http://{listener.address}:{listener.port}{url_for('.ask_to_join')}" if listener else ""


def _shown(who: str, address: str, code: str) -> Code:
    qr_code = segno.make(f"{address}/{code}", micro=False)
    picture = qr_code.svg_inline(omitsize=True, light="#fff", title="QR code")
    return Code(who, "-".join(code[at : at + 4] for at in range(0, len(code), 4)), Markup(picture))
