"""The Settings screen: the lock, backups, and the sessions that are deleted."""

import datetime
import io
from contextlib import ExitStack, suppress
from pathlib import Path

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from journal.core.errors import InputError, UnavailableError
from journal.service import backups, deleting, locking, pausing
from journal.store.folder import disk
from journal.store.lock import Cipher, Keyring, require_libraries
from journal.web import pages
from journal.web.errors import redraw_on_error
from journal.web.guards import takes_up_to
from journal.web.site import actor, db, notify_of_erasure

screens = Blueprint("settings", __name__)

LARGEST_BACKUP = 2**40


@screens.get("/settings")
def page() -> str:
    """Draw it even if the database is gone, since this is where it is restored."""
    deleted, is_undecided = [], False
    with suppress(UnavailableError):
        deleted = pausing.untitled(db(), deleting.listing(db(), actor()))
        is_undecided = locking.is_undecided(db())
    return render_template(
        "screens/settings/settings.html",
        can_lock=locking.is_available(),
        is_undecided=is_undecided,
        automatic=backups.automatic(db(), actor()),
        folder=db().backups.folder,
        deleted=deleted,
    )


@screens.post("/backups/download")
def download() -> Response:
    """Stream a backup. One that lacks a photo is sent only once the host has been told."""
    redraw_on_error(page)
    with ExitStack() as stack:
        file, lacks = stack.enter_context(backups.made(db(), actor()))
        if lacks and "anyway" not in request.form:
            raise InputError(lacks, "photos")
        response = Response(disk.chunks(file), mimetype="application/vnd.sqlite3")
        response.content_length = file.seek(0, io.SEEK_END)
        file.seek(0)
        name = f"shadow-journal-{datetime.date.today()}.db"
        response.headers.set("Content-Disposition", "attachment", filename=name)
        response.call_on_close(stack.pop_all().close)
    return response


@screens.post("/backups/restore")
@takes_up_to(LARGEST_BACKUP)
def restore() -> Response:
    redraw_on_error(page)
    with ExitStack() as stack:
        backup = stack.enter_context(backups.opened(*_chosen(stack), _unlock))
        merged = backups.restore(db(), actor(), backup, earlier="earlier" in request.form)
    report = backups.report(merged, "restore again with “Add earlier states too”")
    notify_of_erasure(" ".join(report))
    return pages.onward(url_for("home.home"))


@screens.post("/backups/decline")
def decline() -> Response:
    """Go on without the journal that was lost."""
    backups.decline_offer(db(), actor())
    return pages.onward(url_for("home.home"))


def _chosen(stack: ExitStack) -> tuple[Path, str]:
    """Return the path and the name of an upload, or of an automatic backup."""
    if upload := request.files.get("file"):
        path = stack.enter_context(backups.received(db(), upload.stream))
        return path, upload.filename or "The file"
    if name := request.form.get("automatic"):
        return backups.find_automatic(db(), actor(), name), name
    raise InputError("Choose a backup to restore.", "file")


def _unlock(keyring: Keyring) -> Cipher:
    if (own := db().cipher) and own.check == keyring.check:
        return own
    require_libraries()
    if secret := request.form.get("passphrase"):
        return keyring.open(secret)
    raise InputError("That backup is locked. Give its passphrase or recovery code.", "passphrase")
