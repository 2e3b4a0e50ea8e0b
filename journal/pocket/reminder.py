"""Reminding the user to save a backup, while there are words that none holds."""

import hashlib
from pathlib import Path

from flask import Blueprint, request, url_for
from sqlmodel import col, select
from werkzeug import Response

from journal.store.folder import disk
from journal.store.tables import DeckItemRow, SessionRow
from journal.web.site import db

screens = Blueprint("reminder", __name__)


@screens.app_template_global()
def backup_is_due() -> bool:
    saved = _marker().read_text() if _marker().exists() else ""
    return _fingerprint() not in ("", saved)


@screens.after_app_request
def ask_for_receipt(response: Response) -> Response:
    """Tell the shell where to post once a backup is saved. Until then it can be cancelled."""
    if request.endpoint == "settings.download" and "Content-Disposition" in response.headers:
        response.headers["X-When-Saved"] = url_for("reminder.saved", fingerprint=_fingerprint())
    return response


@screens.post("/backups/saved")
def saved() -> tuple[str, int]:
    disk.write_whole(_marker(), request.args["fingerprint"].encode())
    return "", 204


def _marker() -> Path:
    return db().folder / "backed-up.txt"


def _fingerprint() -> str:
    """Return a digest that changes with every write, or nothing if there is nothing to lose."""
    versions = select(SessionRow.uid, SessionRow.version).where(~col(SessionRow.is_sample))
    with db().reading() as tx:
        rows = [*tx.exec(versions), *tx.connection().execute(select(DeckItemRow))]
    return hashlib.sha256(repr(rows).encode()).hexdigest() if rows else ""
