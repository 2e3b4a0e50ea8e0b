"""A form that is sent twice does its work once, whichever view it goes to.

Whatever a form's first sending writes, it writes together with a receipt. A repeat waits for the
first, and is then sent where that one was, without reaching the view. A form that changed nothing,
was refused or was answered with a page simply runs again.

A script's post wants the page's parts as they now stand, and no redirect. It goes to its view each
time, where `site.write_to` keeps it from being written twice.
"""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any
from weakref import WeakValueDictionary

from flask import Flask, g, has_request_context, make_response, redirect, request, url_for
from werkzeug import Response

from journal.core.errors import UnavailableError
from journal.store import receipts
from journal.store.database import Database, Tx
from journal.web.pages import in_place
from journal.web.site import actor, form_key, notify, site

MOST_REMEMBERED = 1000


def guard_posts(app: Flask, db: Database) -> None:
    """Call it once every view is registered. One that is open to strangers minds itself."""
    sent = _SentForms(db)
    db.before_commit.append(_note_receipt)
    posting = {rule.endpoint for rule in app.url_map.iter_rules() if "POST" in (rule.methods or ())}
    for endpoint in posting:
        view = app.view_functions[endpoint]
        if getattr(view, "open_to", True) is not None:
            app.view_functions[endpoint] = sent.guarding(view)


class _SentForms:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._led_to: dict[str, str | None] = {}
        """By key, the redirect that it was answered with. None lets it run again."""
        self._turns: WeakValueDictionary[str, Any] = WeakValueDictionary()
        self._lock = threading.Lock()

    def guarding(self, view: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(view)
        def once(**values: Any) -> Any:
            if request.method != "POST" or in_place() or not (key := form_key()):
                return view(**values)
            with self._lock:
                turn = self._turns.setdefault(key, threading.Lock())
            with turn:
                return self._repeat(key) or self._first(key, lambda: view(**values))

        return once

    def _first(self, key: str, view: Callable[[], Any]) -> Response:
        g.receipt, location = key, None
        try:
            response = make_response(view())
            location = response.location if response.status_code == 303 else None
            return response
        finally:
            if g.get("did_work"):
                with self._lock:
                    self._led_to[key] = location
                    if len(self._led_to) > MOST_REMEMBERED:
                        del self._led_to[next(iter(self._led_to))]

    def _repeat(self, key: str) -> Response | None:
        location = self._led_to[key] if key in self._led_to else self._after_a_restart(key)
        if location is None:
            return None
        # After a double tap, what the first had to say has not been shown yet.
        if not site().notices.get(actor().device):
            notify("That was already done.")
        return redirect(location, 303)

    def _after_a_restart(self, key: str) -> str | None:
        """A receipt does not say where its form led, because that would tell what was done."""
        # If the journal cannot be read, the view says so, or restores it.
        with suppress(UnavailableError), self._db.reading() as tx:
            if receipts.exists(tx, key):
                return url_for("home.home")
        return None


def did_work() -> None:
    """For a view that changes something outside the database, and must not do so twice."""
    g.did_work = True


def _note_receipt(tx: Tx) -> None:
    if has_request_context() and "receipt" in g:
        receipts.note(tx, g.receipt)
        did_work()
