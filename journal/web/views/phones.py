"""The ways in: the host's address, the host's screen for phones, and a phone's own."""

import hmac
import secrets

from flask import Blueprint, make_response, redirect, render_template, request, url_for
from markupsafe import Markup
from werkzeug import Response

from journal.core.errors import InputError, UnavailableError
from journal.service import devices
from journal.web import forms, guards, once, pages
from journal.web.guards import StrangerError, open_to
from journal.web.sharing import plain_code
from journal.web.site import actor, db, notify, site

screens = Blueprint("phones", __name__)

FAREWELL_SECONDS = 5
"""How long the address stays open once sharing is off, so that the phones hear of it."""
WAITING_SECONDS = 2


@screens.app_template_global()
def phones_can_join() -> bool:
    """Tell whether to offer what needs other phones. An edition with no server replaces this."""
    return True


@screens.get("/host/<key>")
@open_to(None)
def let_host_in(key: str) -> Response:
    """Give a browser that opens the address of `journal serve` the host's cookie."""
    if not guards.is_host_key(key):
        raise StrangerError("That is not this journal’s key.")
    return guards.with_cookie(redirect(url_for("home.home"), 303), "host", key)


@screens.get("/s/<int:number>/phones")
def phones(number: int) -> str:
    sharing = site().sharing
    return pages.session_page(
        "screens/phones.html",
        pages.played(number),
        sharing=sharing,
        address=f"http://{sharing.address}:{sharing.port}{url_for('.ask_to_join')}",
        code=sharing.codes.get(number),
        waiting=devices.waiting(db(), actor(), number),
        joined=devices.joined(db(), actor()),
    )


@screens.app_template_filter()
def qr_code(address: str) -> Markup:
    import segno

    picture = segno.make(address, micro=False)
    return Markup(picture.svg_inline(omitsize=True, light="#fff", title="QR code"))


@screens.post("/s/<int:number>/phones")
def share(number: int) -> Response:
    """Turn sharing on, or move it to another of this machine's addresses, and show the code."""
    sharing, address = site().sharing, request.form.get("address", "")
    devices.seats(db(), number)
    if address and address not in sharing.addresses():
        raise InputError("This machine no longer has that address.")
    sharing.start(address)
    sharing.make_code(number)
    once.did_work()
    return pages.onward(url_for(".phones", number=number))


@screens.post("/phones/<int:device>/admit")
def let_in(device: int) -> Response:
    devices.let_in(db(), actor(), device, as_secretary="secretary" in request.form)
    return pages.onward(url_for("home.home"))


@screens.post("/phones/<int:device>/remove")
def remove(device: int) -> Response:
    devices.remove(db(), actor(), device)
    return pages.onward(url_for("home.home"))


@screens.post("/phones/stop")
def stop_sharing() -> Response:
    site().sharing.stop(linger=FAREWELL_SECONDS)
    devices.remove(db(), actor())
    return pages.onward(url_for("home.home"), "Sharing is off, and every phone is removed.")


@screens.post("/phones/again")
def share_again() -> Response:
    """Share where the phones expect it: a browser keeps its words for one address and port."""
    sharing = site().sharing
    if phones_left_out():
        try:
            sharing.start(sharing.address, sharing.port)
            notify("Sharing is on again. The phones carry on by themselves.")
        except UnavailableError:
            notify(
                f"The phones know the journal at {sharing.address}:{sharing.port}, which this "
                "machine cannot take now. Go back to that network and try again, or show a new "
                "code under Phones. First copy any words that wait on a phone."
            )
    return pages.onward(url_for("home.home"))


@screens.app_template_global()
def phones_left_out(number: int = 0) -> int:
    """Count the phones, of one session or of any, that a restart without sharing left out."""
    sharing = site().sharing
    if sharing.listener or not (sharing.address and actor().is_host):
        return 0
    return sum(number in (0, phone.session) for phone in devices.joined(db(), actor()))


@screens.get("/join")
@screens.get("/join/<code>")
@open_to(None)
def ask_to_join(code: str = "") -> str:
    if number := site().sharing.session_of(code):
        return render_template("screens/seats.html", code=code, names=devices.seats(db(), number))
    if code:
        raise StrangerError("That code is wrong or too old. Ask the host for the table’s code.")
    return render_template("screens/join.html", typed=[])


@screens.post("/join")
@open_to(None)
def join() -> Response:
    """Put a phone in the queue. The same form gives the same secret, so a repeat adds none."""
    code = plain_code(request.form.get("code", ""))
    number = site().sharing.session_of(code)
    if not number or "player" not in request.form:
        return redirect(url_for(".ask_to_join", code=code or None), 303)
    player, earlier = forms.number("player"), guards.device_secret()
    onward = redirect(url_for(".wait"), 303)
    known = devices.find(db(), earlier)
    seat = known and known.role != devices.REMOVED and (known.session, known.player)
    if seat == (number, player):
        return onward  # It went Back, and keeps its place.
    sent = repr((request.form.get("key") or secrets.token_hex(), code, player))
    secret = hmac.new(site().host_key.encode(), sent.encode(), "sha256").hexdigest()
    devices.ask_to_join(db(), number, player, secret)
    if known and earlier != secret:
        devices.leave(db(), earlier)
    return guards.with_cookie(onward, "device", secret)


@screens.get("/waiting")
@open_to(None)
def wait() -> Response:
    """Show a page that reloads by itself, with no script, until the host has answered."""
    phone = devices.find(db(), guards.device_secret())
    if phone and phone.actor:
        return redirect(url_for("table.play", number=phone.session), 303)
    if not phone or phone.role != devices.WAITING:
        raise StrangerError("This phone was not let in. Ask the host, and scan the code again.")
    name = devices.seats(db(), phone.session).get(phone.player or 0)
    response = make_response(render_template("screens/waiting.html", name=name, phone=phone))
    response.headers["Refresh"] = str(WAITING_SECONDS)
    return response
