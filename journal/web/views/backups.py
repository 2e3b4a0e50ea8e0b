"""The Backups screen: download the whole journal, or restore a backup."""

import datetime
import io
from collections.abc import Sequence

from flask import Blueprint, render_template, request, send_file
from werkzeug import Response

from journal.core.errors import InputError, JournalError
from journal.service import backups
from journal.web.errors import redraw_on_error
from journal.web.guards import takes_up_to
from journal.web.site import actor, db

screens = Blueprint("backups", __name__, url_prefix="/backups")

LARGEST_UPLOAD = 2**31 - 1


@screens.get("")
def page(error: JournalError | None = None, report: Sequence[str] = ()) -> str:
    return render_template(
        "screens/backups.html",
        automatic=backups.automatic(db(), actor()),
        folder=db().backups.folder,
        error=error,
        report=report,
    )


@screens.post("/download")
def download() -> Response:
    redraw_on_error(page)
    name = f"shadow-journal-{datetime.date.today()}.db"
    content = io.BytesIO(backups.make(db(), actor()))
    return send_file(content, "application/vnd.sqlite3", as_attachment=True, download_name=name)


@screens.post("/restore")
@takes_up_to(LARGEST_UPLOAD)
def restore() -> str:
    """Answered with a page and no redirect: restoring the same backup again changes nothing."""
    redraw_on_error(page)
    with backups.checked(*_chosen()) as backup:
        merged = backups.restore(db(), actor(), backup, earlier="earlier" in request.form)
    return page(report=[*backups.report(merged, "restore again with “Add earlier states too”")])


def _chosen() -> tuple[bytes, str]:
    """The contents and the name of an upload, or of an automatic backup."""
    if upload := request.files.get("file"):
        return upload.read(), upload.filename or "The file"
    if name := request.form.get("automatic"):
        return backups.read_automatic(db(), actor(), name), name
    raise InputError("Choose a backup to restore.", "file")
