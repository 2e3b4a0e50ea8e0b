"""What every request passes before a view sees it, and what every response carries."""

import hashlib
import secrets
from collections.abc import Callable
from typing import TypeVar
from urllib.parse import urlsplit

from flask import current_app, g, redirect, request
from werkzeug import Response

from journal.core.errors import ConflictError, ForbiddenError, JournalError, UnavailableError
from journal.service import devices, sessions
from journal.service.access import HOST, Actor, Role
from journal.web.site import db, site

LOOPBACK = ("127.0.0.1", "localhost", "::1")
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
    "connect-src 'self'; frame-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'"
)
_COOKIE_SECONDS = 400 * 24 * 60 * 60

AnyResponse = TypeVar("AnyResponse", bound=Response)
View = TypeVar("View", bound=Callable[..., object])


class StrangerError(ForbiddenError):
    """The device is not the host's, and has not joined."""

    standing = "stranger"
    """Tells a page's script that it is shut out, and why."""


class RemovedError(StrangerError):
    standing = "removed"


class SharingOffError(StrangerError):
    standing = "sharing-off"


def open_to(role: Role | None) -> Callable[[View], View]:
    """A view is the host's alone unless it is marked. None opens it to anyone."""

    def mark(view: View) -> View:
        vars(view)["open_to"] = role
        return view

    return mark


def takes_up_to(size: int) -> Callable[[View], View]:
    """For a view whose uploads may be larger than the app's limit, in bytes."""

    def mark(view: View) -> View:
        vars(view)["takes_up_to"] = size
        return view

    return mark


def admit(identify: Callable[[], Actor | None]) -> Response | None:
    """Let a request through to its view, or refuse it."""
    _check_origin()
    g.actor = actor = identify()
    view = current_app.view_functions.get(request.endpoint or "")
    if size := getattr(view, "takes_up_to", None):
        request.max_content_length = size
    role = None if request.endpoint == "static" else getattr(view, "open_to", Role.HOST)
    if role is None:
        return None
    if actor is None and request.method == "GET" and request.host.startswith("localhost:"):
        # A bookmark may use this name, and the browser keeps its cookie for the number.
        return redirect(request.url.replace("localhost", LOOPBACK[0], 1), 303)
    if actor is None:
        raise _why_shut_out()
    if view is None:
        return None
    number = (request.view_args or {}).get("number", actor.session)
    actor.require(role, number)
    # An outbox outlives the server. Another journal may be served at the same address by now.
    uid = request.headers.get("X-Session")
    if uid and number and uid != sessions.head(db(), actor, number).uid:
        raise ConflictError("This was written for a session in another journal.")
    return None


def add_headers(response: AnyResponse) -> AnyResponse:
    response.headers.setdefault("Content-Security-Policy", POLICY)
    response.headers.setdefault("Cache-Control", "no-store")
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
    return response


def identify_by_cookie() -> Actor | None:
    """Say who is asking: the host, a phone that is let in, or nobody whom the journal knows."""
    # A page elsewhere cannot reach the journal by pointing its own name at this machine.
    if _parts(f"//{request.host}")[1] not in (*LOOPBACK, site().sharing.address):
        raise StrangerError("The journal does not answer to this address.")
    if is_host_key(request.cookies.get(cookie_name("host"), "")):
        return HOST
    phone = _phone() if site().sharing.listener and not db().is_locked else None
    return phone.actor if phone else None


def is_host_key(given: str) -> bool:
    return secrets.compare_digest(given.encode(), site().host_key.encode())


def device_secret() -> str:
    return request.cookies.get(cookie_name("device"), "")


def with_cookie(response: Response, name: str, secret: str) -> Response:
    response.set_cookie(cookie_name(name), secret, _COOKIE_SECONDS, httponly=True, samesite="Lax")
    return response


def cookie_name(name: str) -> str:
    """Return this journal's own name for a cookie, since browsers share them between ports."""
    return f"{name}-{hashlib.sha256(site().host_key.encode()).hexdigest()[:8]}"


def _phone() -> devices.Phone | None:
    return devices.find(db(), secret) if (secret := device_secret()) else None


def _why_shut_out() -> JournalError:
    """Return the error for a device that is not let in. One that is still joined only waits."""
    phone = _phone()
    if phone is None or phone.role == devices.WAITING:
        return StrangerError("This browser has not been let in.")
    if phone.actor:
        return UnavailableError("The journal is not shared just now. The host can share it again.")
    if site().sharing.listener:
        return RemovedError("The host has removed this phone from the session.")
    return SharingOffError("The host has turned sharing off.")


def _check_origin() -> None:
    """No token, which would expire under a page that is left open: the browser's word is enough."""
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return
    origin = request.headers.get("Origin") or request.headers.get("Referer")
    is_foreign = origin and _parts(origin) != _parts(request.host_url)
    if is_foreign or request.headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none"):
        raise ForbiddenError("The journal takes forms from its own pages only.")


def _parts(url: str) -> tuple[str, str | None, int | None]:
    try:
        parts = urlsplit(url)
        return parts.scheme, parts.hostname, parts.port
    except ValueError:
        return "", None, None
