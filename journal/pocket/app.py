"""The app as the browser's worker runs it: one user, one request at a time, and no sockets."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from flask import Flask, request
from jinja2 import ChoiceLoader, FileSystemLoader, PrefixLoader
from werkzeug.test import Client

from journal import paths
from journal.core.errors import UnavailableError
from journal.pocket import pictures, reminder
from journal.service import backups, sessions
from journal.service.access import HOST
from journal.store.database import Database
from journal.web.app import create_app
from journal.web.site import site

TEMPLATES = Path(__file__).parent / "templates"
"""Each takes the place of the app's template of that name, which it finds under `shared/`."""
_NOT_STORED = "journal.not_stored"


class Pocket:
    """What `shell/worker.js` calls. It stores the folder before it passes an answer on."""

    def __init__(self, folder: str, address: str) -> None:
        self._db, self._address = sessions.open_journal(Path(folder)), address
        self.app = _create_app(self._db)
        self._client = Client(self.app)

    def answer(self, asked: Mapping[str, Any], drawn: Mapping[str, bytes]) -> dict[str, object]:
        """Return the response to a request, or else the pictures that it takes: see `pictures`."""
        pictures.drawn.update((key, bytes(jpeg)) for key, jpeg in drawn.items())
        try:
            response = self._respond(asked)
        except pictures.NotDrawnYet:
            response = {}
        finally:
            wanted, pictures.wanted = pictures.wanted, {}
            pictures.drawn.clear()
        return {"wanted": wanted} if wanted else response

    def refuse(self, asked: Mapping[str, Any]) -> dict[str, object]:
        """Answer a request whose changes the browser did not store, and which were taken back."""
        return self._respond(asked, {_NOT_STORED: True})

    def do_chores(self) -> None:
        backups.do_chores(self._db)

    def _respond(
        self, asked: Mapping[str, Any], environ: Mapping[str, bool] | None = None
    ) -> dict[str, object]:
        with self._client.open(
            asked["url"].removeprefix(self._address).partition("#")[0],
            base_url=self._address,
            method=asked["method"],
            headers=asked["headers"],
            data=bytes(asked["body"]),
            environ_overrides=environ,
        ) as response:
            headers = {name.lower(): value for name, value in response.headers}
            # The app lies in the shell's frame.
            headers["content-security-policy"] = headers["content-security-policy"].replace(
                "frame-ancestors 'none'", "frame-ancestors 'self'"
            )
            return {"status": response.status_code, "headers": headers, "body": response.data}


def _create_app(db: Database) -> Flask:
    app = create_app(db, identify=lambda: HOST)
    shared = FileSystemLoader(paths.TEMPLATES)
    loaders = FileSystemLoader(TEMPLATES), shared, PrefixLoader({"shared": shared})
    app.jinja_env.loader = ChoiceLoader(loaders)
    app.jinja_env.globals["phones_can_join"] = lambda: False
    app.extensions["journal"].pdfs = None
    app.register_blueprint(reminder.screens)
    app.before_request(_refuse_if_not_stored)
    return app


def _refuse_if_not_stored() -> None:
    if request.environ.get(_NOT_STORED):
        site().notices.clear()  # they tell of what was taken back
        raise UnavailableError("This phone’s storage is full. Make room on it, and try again.")
