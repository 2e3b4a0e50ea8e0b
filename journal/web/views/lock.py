"""The lock: the question about other users, the passphrase, and locking and unlocking."""

import time

from flask import Blueprint, g, render_template, request, url_for
from werkzeug import Response

from journal.core.errors import InputError, UnavailableError
from journal.games import GAMES
from journal.service import locking
from journal.store.lock import LockedError, plain_code
from journal.web import once, pages
from journal.web.errors import redraw_on_error, unlock_page
from journal.web.site import actor, db, notify, site

screens = Blueprint("lock", __name__)

IDLE_SECONDS = 60 * 60
_WHILE_LOCKED = ("static", "assets", "lock.unlock", "phones.let_host_in")
_WHILE_UNDECIDED = ("lock", "settings", "manual", "cut")
_STARTS = ("home.new", "paper.new")
_PAGE = ("GET", 200, "text/html")


def keep_locked() -> None:
    """Lock a journal that nobody has used for an hour, and let nothing past a locked one.

    What a page's script asks by itself is no use. The hour is by the clock, which goes on in sleep.
    """
    if db().cipher and time.time() - site().last_used > IDLE_SECONDS:
        _lock()
    if request.endpoint in _WHILE_LOCKED or request.blueprint in _WHILE_LOCKED:
        return
    if db().is_locked:
        raise LockedError("The journal is locked.")
    is_polling = pages.in_place() and (request.method == "GET" or request.endpoint == "cut.erased")
    if g.actor and not is_polling:
        site().last_used = time.time()


@screens.after_app_request
def ask_about_other_users(response: Response) -> Response:
    """Put the question in the place of every page, once there is a Shadow or one is about to be.

    The look at an import names its games in `g.imported`. A pause keeps its own screen.
    """
    is_page = (request.method, response.status_code, response.mimetype) == _PAGE
    if not is_page or pages.in_place() or request.blueprint in _WHILE_UNDECIDED:
        return response
    slug = (request.view_args or {}).get("slug") if request.endpoint in _STARTS else None
    games = [GAMES[slug]] if slug in GAMES else g.get("imported", ())
    may_ask = "is_replaced" not in g and g.actor and actor().is_host and not site().is_alone
    if may_ask and locking.must_ask(db(), games):
        response.set_data(render_template("screens/settings/others.html"))
    return response


@screens.app_template_global()
def has_passphrase() -> bool:
    return db().cipher is not None


@screens.app_template_global()
def lost_backup() -> str:
    """Return the name of the backup to offer, if the database was found to be gone."""
    backup = db().backups.offered()
    return backup.path.name if backup else ""


@screens.post("/lock/alone")
def say_alone() -> Response:
    try:
        locking.say_alone(db(), actor())
    except UnavailableError:
        site().is_alone = True
    return pages.onward(url_for("settings.page"))


@screens.get("/lock/passphrase")
def passphrase() -> str:
    code = request.form.get("code") or locking.new_code()
    return render_template("screens/settings/passphrase.html", code=code)


@screens.post("/lock/passphrase")
def set_passphrase() -> Response:
    redraw_on_error(passphrase)
    form, had_one = request.form, has_passphrase()
    locking.check(db(), form.get("passphrase", ""))
    if form.get("new") != form.get("again"):
        raise InputError("The two passphrases differ.", "again")
    code = plain_code(form.get("code", ""))
    if not had_one and (not code or code != plain_code(form.get("typed", ""))):
        raise InputError("That is not the recovery code shown. Check your copy of it.", "typed")
    locking.set_passphrase(db(), actor(), form.get("new", ""), code)
    once.did_work()
    changed = "The passphrase is changed. The recovery code is the same."
    said = changed if had_one else "The passphrase is set, and the journal is encrypted."
    return pages.onward(url_for("settings.page"), said)


@screens.post("/lock/remove")
def remove_passphrase() -> Response:
    redraw_on_error(passphrase)
    locking.check(db(), request.form.get("passphrase", ""))
    locking.remove_passphrase(db(), actor())
    said = "The lock is off, and the journal is not encrypted."
    return pages.onward(url_for("settings.page"), said)


@screens.post("/lock")
def lock_now() -> Response:
    _lock()
    return pages.onward(url_for("home.home"))


@screens.post("/unlock")
def unlock() -> Response:
    redraw_on_error(unlock_page)
    site().last_used = time.time()
    locking.unlock(db(), secret := request.form.get("passphrase", ""))
    if (cipher := db().cipher) and plain_code(secret) == cipher.code:
        notify("That was the recovery code. Under Settings, it also sets a new passphrase.")
    return pages.onward(url_for("home.home"))


def _lock() -> None:
    locking.lock_now(db())
    site().searches.clear()
