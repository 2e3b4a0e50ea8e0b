"""Putting the app together."""

import io
import mimetypes
import tempfile
from collections.abc import Callable, MutableMapping
from typing import IO, Any

from flask import Flask, Request
from flask.templating import Environment
from werkzeug.routing import IntegerConverter
from werkzeug.utils import find_modules, import_string

from journal import paths
from journal.core import limits
from journal.export.pdf_worker import PdfWorker
from journal.service.access import Actor
from journal.service.printing import PdfCache
from journal.service.recap_choices import ReadyRecaps
from journal.store.database import Database
from journal.web import errors, guards, host_key, once, pages, pausing
from journal.web.sharing import Sharing
from journal.web.site import Site
from journal.web.views import lock

# On Windows, Python takes these from the registry, where `.js` is often plain text.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".jpg": "image/jpeg",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}


class _InMemory(Request):
    """An upload stays out of temporary files, where its words could outlive an erasure.

    Only a backup is too large for that.
    """

    def _get_file_stream(self, *_args: object, **_kwargs: object) -> IO[bytes]:
        return tempfile.TemporaryFile() if self.endpoint == "settings.restore" else io.BytesIO()


class _Templates(Environment):
    def make_globals(self, own: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain copy. Jinja's live view of them is gone through at every import and include."""
        return {**self.globals, **(own or {})}


class _Number(IntegerConverter):
    """No larger than SQLite takes."""

    regex = "[0-9]{1,15}"


def create_app(
    db: Database, identify: Callable[[], Actor | None] = guards.identify_by_cookie
) -> Flask:
    """Make the app for a journal. `identify` says who sends the request in hand."""
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app = Flask(__name__, template_folder=paths.TEMPLATES)
    app.request_class, app.jinja_environment = _InMemory, _Templates
    app.url_map.converters["int"] = _Number
    app.config["MAX_CONTENT_LENGTH"] = limits.FILE_BYTES + 2**16
    app.config["MAX_FORM_MEMORY_SIZE"] = 4 * 2**20
    key, pdfs = host_key.read_key(db.folder), PdfCache(db, PdfWorker())
    app.extensions["journal"] = Site(db, key, Sharing(db.folder), pdfs, ReadyRecaps(db))
    app.before_request(lambda: guards.admit(identify))
    app.before_request(lock.keep_locked)
    app.after_request(guards.add_headers)
    app.register_error_handler(Exception, errors.respond)
    pages.configure_jinja(app)
    app.after_request(pages.redirect_as_json)
    pausing.hide_in_pauses(app)
    for name in find_modules("journal.web.views"):
        app.register_blueprint(import_string(name).screens)
    once.guard_posts(app, db)
    return app
