"""Hiding words during a pause. It holds for every view that is not listed here.

A view with a session's number is hidden by that session's pause, and any other by every pause.
A post still does its work, so that nothing entered is lost, and only its answer is withheld.
"""

from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum, auto

from flask import (
    Flask,
    Response,
    current_app,
    g,
    jsonify,
    make_response,
    render_template,
    request,
    url_for,
)

from journal.core.errors import UnavailableError
from journal.recap.language import load
from journal.service import erasing, pausing
from journal.service.pausing import Pause
from journal.web import errors
from journal.web.pages import in_place, this_address
from journal.web.site import actor, db

LOCKED = 423


class InAPause(StrEnum):
    HIDDEN = auto()
    WORDLESS = auto()
    """It never shows a session's words."""
    UNTITLED = auto()
    """It lists sessions, and leaves a paused one's title out."""
    OPEN = auto()
    """It is for use in the pause in which it was opened. The next Cut hides it."""


# A blueprint's name stands for all its views.
WORDLESS = (
    *("static", "assets", "manual", "lock", "progress", "home.new", "home.start"),
    *("importing.choose", "importing.upload"),
    *("phones.ask_to_join", "phones.join", "phones.wait", "phones.let_host_in"),
    *("table.pulse", "cut.pause", "cut.resume", "cut.watch", "cut.erased"),
)
UNTITLED = ("home.home", "settings")
OPEN = (
    *("cut.stop", "cut.recent", "cut.find", "cut.erase", "cut.erase_title"),
    *("cut.outcome", "cut.settle"),
)
_EXCEPTIONS = {
    **dict.fromkeys(WORDLESS, InAPause.WORDLESS),
    **dict.fromkeys(UNTITLED, InAPause.UNTITLED),
    **dict.fromkeys(OPEN, InAPause.OPEN),
}
_TELLING = ("table.pulse", "cut.pause", "cut.resume", "cut.watch")


@dataclass(frozen=True)
class Watch:
    """What a page's script needs to follow pauses and erasures: see `parts/pause.html`."""

    mode: InAPause
    number: int
    """The session whose pause hides the page, or 0 for any."""
    pauses: str
    stamp: str
    address: str
    """Where to load the page afresh."""
    leftovers: str
    """Where to see the places that still hold erased words, if any wait for this device."""


def hide_in_pauses(app: Flask) -> None:
    """Call it once the guards are in place."""
    app.before_request(_before)
    app.after_request(_after)
    app.jinja_env.globals["watch"] = _watch


def mode_of(endpoint: str) -> InAPause:
    return _EXCEPTIONS.get(endpoint) or _EXCEPTIONS.get(endpoint.split(".")[0], InAPause.HIDDEN)


def _before() -> Response | None:
    if not _applies() or _mode() is InAPause.WORDLESS:
        return None
    if not in_place():
        # Before the words are read, so that a page never claims to be newer than they are.
        with suppress(UnavailableError):
            g.stamp, g.pauses = _stamp(), _written(_pauses())
    g.is_hidden = bool(pause := _hiding())
    return _instead(pause) if pause and request.method != "POST" else None


def _after(response: Response) -> Response:
    """It asks again, since the Cut may have come while the view was at work."""
    if not _applies() or response.status_code >= 500:
        return response
    try:
        return _withheld(response)
    except UnavailableError as error:  # not knowing is no reason to show the words
        return make_response(errors.respond(error))


def _withheld(response: Response) -> Response:
    if request.endpoint in _TELLING and in_place() and response.status_code < 400:
        response.headers["X-Pauses"] = _written(_pauses())
        response.headers["X-Withdrawn"] = _stamp()
    is_wordless = response.status_code in (204, 302, 303) or "is_replaced" in g
    if is_wordless or (in_place() and response.status_code >= 400) or not (pause := _hiding()):
        return response
    if in_place() and request.method == "POST" and "page" in (said := response.json or {}):
        return jsonify({**said, "page": ""})  # it is saved, and the rest says as what
    response.close()
    return _instead(pause, response.status_code)


def _instead(pause: Pause, status: int = 200) -> Response:
    g.is_replaced = g.is_hidden = True
    if in_place():
        return make_response(jsonify(message="The session is paused."), LOCKED)
    g.language = load(pause.language)
    page = render_template("screens/paused.html", pause=pause)
    is_a_page = request.accept_mimetypes.best in (None, "text/html", "*/*")
    return make_response(page, status if is_a_page and status != 304 else LOCKED)


def _applies() -> bool:
    """A stranger is shown no words, and an address that leads nowhere has none."""
    return g.get("actor") is not None and request.endpoint is not None


def _mode() -> InAPause:
    return mode_of(request.endpoint or "")


def _number() -> int:
    return int(actor().session or (request.view_args or {}).get("number", 0))


def _pauses() -> list[Pause]:
    return pausing.current(db(), actor())


def _hiding() -> Pause | None:
    if _mode() is not InAPause.HIDDEN:
        return None
    return next((pause for pause in _pauses() if _number() in (0, pause.number)), None)


def _written(pauses: list[Pause]) -> str:
    return " ".join(f"{pause.number}:{pause.token}" for pause in pauses)


def _stamp() -> str:
    """The host may read private words, so only an erasure outdates the host's pages."""
    return erasing.stamp(db(), erasures_only=actor().is_host) + "+" * _has_leftovers()


def _has_leftovers() -> bool:
    return erasing.has_offers(db(), actor())


def _has_a_page() -> bool:
    """Whether the address that a form was sent to can also be opened."""
    return current_app.url_map.bind("").test(request.path, "GET")


def _watch() -> Watch | None:
    if "stamp" not in g:
        return None
    if request.method == "GET" or _has_a_page():
        address = this_address()
    else:
        address = url_for("table.play", number=_number()) if _number() else url_for("home.home")
    is_asked = g.stamp.endswith("+") and request.endpoint != "cut.outcome"
    leftovers = url_for("cut.outcome", number=_number() or None) if is_asked else ""
    return Watch(_mode(), _number(), g.pauses, g.stamp, address, leftovers)
