"""What every request passes before a view sees it, and what every response carries."""

import hashlib
import secrets
from collections.abc import Callable
from typing import TypeVar
from urllib.parse import urlsplit

from flask import current_app, g, request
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


def admit() -> None:
    _check_host()
    _check_origin()
    g.actor = actor = _identify()
    view = current_app.view_functions.get(request.endpoint or "")
    if size := getattr(view, "takes_up_to", None):
        request.max_content_length = size
    role = None if request.endpoint == "static" else getattr(view, "open_to", Role.HOST)
    if role is None:
        return
    if actor is None:
        raise _why_shut_out()
    if view is None:
        return
    number = (request.view_args or {}).get("number", actor.session)
    actor.require(role, number)
    # An outbox outlives the server. Another journal may be served at the same address by now.
    uid = request.headers.get("X-Session")
    if uid and number and uid != sessions.head(db(), actor, number).uid:
        raise ConflictError("This was written for a session in another journal.")


def add_headers(response: AnyResponse) -> AnyResponse:
    response.headers.setdefault("Content-Security-Policy", POLICY)
    response.headers.setdefault("Cache-Control", "no-store")
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
    if g.get("actor") is HOST and not _has_host_cookie():
        set_cookie(response, "host", site().sharing.host_secret)
    return response


def set_cookie(response: Response, name: str, secret: str) -> None:
    response.set_cookie(_cookie(name), secret, _COOKIE_SECONDS, httponly=True, samesite="Lax")


def is_host_secret(given: str) -> bool:
    return secrets.compare_digest(given.encode(), site().sharing.host_secret.encode())


def device_secret() -> str:
    return request.cookies.get(_cookie("device"), "")


def _cookie(name: str) -> str:
    """Browsers share cookies between ports, so each journal names its own."""
    return f"{name}-{hashlib.sha256(site().sharing.host_secret.encode()).hexdigest()[:8]}"


def _has_host_cookie() -> bool:
    return is_host_secret(request.cookies.get(_cookie("host"), ""))


def _identify() -> Actor | None:
    sharing = site().sharing
    if _has_host_cookie():
        return HOST
    secret = device_secret()
    if joined := secret and not db().is_locked and devices.identify(db(), secret):
        return joined if sharing.listener else None
    return None if sharing.ever_shared else HOST


def _why_shut_out() -> JournalError:
    """A phone that is still joined is only told to wait: the app is starting or stopping."""
    sharing, secret = site().sharing, device_secret()
    if not secret or sharing.lobby.find(secret):
        return StrangerError("This device has not joined a session.")
    if devices.identify(db(), secret):
        return UnavailableError("The journal is not shared just now. The host can share it again.")
    if sharing.listener:
        return RemovedError("The host has removed this phone from the session.")
    return SharingOffError("The host has turned sharing off.")


def _check_host() -> None:
    """A page elsewhere cannot reach the journal by pointing its own name at this machine."""
    sharing = site().sharing
    allowed = (*LOOPBACK, sharing.address) if sharing.ever_shared else LOOPBACK
    if _parts(f"//{request.host}")[1] not in allowed:
        raise StrangerError("The journal does not answer to this address.")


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
