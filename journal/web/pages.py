"""Drawing a session's screens, and answering a write."""

import json
import re
import secrets
from collections.abc import Callable
from typing import Any

from flask import Flask, g, jsonify, redirect, render_template, request, url_for
from jinja2 import StrictUndefined
from werkzeug import Response
from werkzeug.local import LocalProxy

from journal.core import text
from journal.core.arguments import arguments
from journal.core.replay import Played, replay
from journal.core.session import Session
from journal.games import GAMES
from journal.notation.forms import field_name, tap_value
from journal.notation.grammar import usage
from journal.recap.language import ENGLISH, language_of
from journal.service import devices, sessions, undoing
from journal.service.writing import Saved
from journal.web import controls
from journal.web.site import Notice, actor, db, notify, site

MOST_TURNED = 3
_OWN_PAGE = re.compile(r"/(?!/)[\w/?=&#.%+-]*", re.ASCII)

Redraw = Callable[[Saved], str]
_REDRAWS: dict[str, Redraw] = {}


def played(number: int, *, history: bool = False) -> Played[Any]:
    """A session as this device may see it, replayed."""
    return replay(sessions.view(db(), actor(), number, history=history))


def session_page(template: str, game: Played[Any], **context: object) -> str:
    """A template that extends `screens/session.html`. In it, `_` speaks the table's language."""
    session = game.session
    g.language = language_of(session)
    reversible = context.pop("reversible", None) or undoing.choices(db(), actor(), session.number)
    return render_template(
        template,
        played=game,
        session=session,
        roster=session.roster,
        board=game.board,
        pulse=pulse(session),
        paused=db().pauses.of(session.uid),
        erasures=sum(record.erased for record in session.records),
        reversible=reversible,
        **context,
    )


def pulse(session: Session) -> str:
    """Changes whenever a session's screens have something new to show."""
    phones = (
        "-waiting" if phones_are_waiting(session) else "-shared" * bool(site().sharing.listener)
    )
    return f"{session.version}{phones}{'-paused' if db().pauses.of(session.uid) else ''}"


def phones_are_waiting(session: Session) -> bool:
    """Whether this is the host, and has someone to let in."""
    is_invited = actor().is_host and session.number in site().sharing.codes
    return is_invited and bool(devices.waiting(db(), actor(), session.number))


def in_place() -> bool:
    """Whether a script is asking, which wants data or parts of a page, and no redirect."""
    return "X-In-Place" in request.headers


def shows(word: str) -> bool:
    """Whether the asking script says this of its page: a screen's name, `narrow` or `private`."""
    return word in request.headers.get("X-In-Place", "").split()


def redraws(screen: str) -> Callable[[Redraw], Redraw]:
    """Register how to draw a screen that is sent along with the answer to a write."""
    return lambda draw: _REDRAWS.setdefault(screen, draw)


def answer(saved: Saved, message: str = "", to: str = "") -> Response:
    """Answer a write: a form is led `to` a page that says what it did, and a script gets JSON.

    That names the entry, and holds the script's own `page` if that is a screen that `redraws`.
    """
    number, entry = saved.session.number, saved.entry_id
    notify(_report(saved, message), saved.moved)
    led = onward(to or url_for("table.play", number=number))
    if not in_place():
        return led
    return jsonify(
        to=led.location,
        entry=entry,
        address=entry and url_for("mending.entry", number=number, entry_id=entry),
        page=next((draw(saved) for screen, draw in _REDRAWS.items() if shows(screen)), ""),
    )


def redirect_as_json(response: Response) -> Response:
    """Tell a script where its post leads. It could not read that from a redirect."""
    if response.status_code == 303 and request.method == "POST" and in_place():
        response.status_code, response.mimetype = 200, "application/json"
        response.set_data(json.dumps({"to": response.headers.pop("Location")}))
    return response


def _report(saved: Saved, usual: str = "") -> str:
    """What a write did, with the turning points that it took out of the story or put in."""
    lost, gained = saved.turned
    parts = [saved.message or usual]
    parts += (f"No longer so: “{label}”." for label in lost[:MOST_TURNED])
    parts += (f"Now so: “{label}”." for label in gained[:MOST_TURNED])
    return " ".join(filter(None, parts))


def onward(usual: str, message: str = "") -> Response:
    """Answer a form with its `next` page, or else the `usual` one, and say the message there."""
    if message:
        notify(message)
    wanted = request.form.get("next", "")
    return redirect(wanted if _OWN_PAGE.fullmatch(wanted) else usual, 303)


def this_address() -> str:
    """The address that was asked for, with the path under which the app is served."""
    return request.script_root + request.full_path.rstrip("?")


def configure_jinja(app: Flask) -> None:
    """Give the templates what every screen uses."""
    jinja = app.jinja_env
    jinja.undefined = StrictUndefined
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.filters |= {"listed": text.listed, "counted": text.counted, "signed": text.signed}
    jinja.filters |= {"shorten": text.shorten, "usage": usage, "arguments": arguments}
    jinja.filters |= {"button": controls.button, "label": controls.label}
    jinja.filters |= {"condition": controls.condition, "mark": controls.mark}
    jinja.globals |= {"games": GAMES, "new_key": secrets.token_hex, "this_address": this_address}
    jinja.globals |= {"field_name": field_name, "tap_value": tap_value, "is_redraw": in_place}
    jinja.globals |= {"take_notices": _take_notices, "phones_are_waiting": phones_are_waiting}
    jinja.globals |= {"_": LocalProxy(lambda: g.get("language", ENGLISH)), "ENGLISH": ENGLISH}
    app.context_processor(lambda: {"actor": g.get("actor"), "error": g.get("error")})


def _take_notices() -> list[Notice]:
    """A page that is hidden, or only catching up, leaves them for the next that is seen."""
    if g.get("actor") is None or g.get("is_hidden") or (in_place() and request.method == "GET"):
        return []
    taken: list[Notice] = g.setdefault("notices", [])  # for a page that takes this one's place
    taken += site().notices.pop(actor().device, [])
    return taken
