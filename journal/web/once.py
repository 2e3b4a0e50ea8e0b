"""A form that is sent twice does its work once, whichever view it goes to.

Whatever a form's first sending writes, it writes together with a receipt. A repeat waits for the
first, and is then sent where that one was sent, without reaching the view. If the first was given
a page, the repeat reaches its view, where `service.writing.write` finds the same receipt.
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
from journal.store import writes
from journal.store.database import Database, Tx
from journal.store.writes import Receipt
from journal.web.site import actor, db, form_key, notify, site

_turns: WeakValueDictionary[str, Any] = WeakValueDictionary()
"""A lock for each form that is being answered, by its key."""
_taking_turns = threading.Lock()


def guard_posts(app: Flask, database: Database) -> None:
    """Guard every view that takes a post. Public views are not deduplicated."""
    database.before_commit.append(_add_receipt)
    posting = {rule.endpoint for rule in app.url_map.iter_rules() if "POST" in (rule.methods or ())}
    for endpoint in posting:
        view = app.view_functions[endpoint]
        if getattr(view, "open_to", True) is not None:
            app.view_functions[endpoint] = _guarded(view)


def did_work() -> None:
    """Give this form a receipt, though what it changed is outside the database."""
    g.receipt = Receipt()


def _guarded(view: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(view)
    def once(**values: Any) -> Any:
        if request.method != "POST" or not (key := form_key()):
            return view(**values)
        with _taking_turns:
            turn = _turns.setdefault(key, threading.Lock())
        with turn:
            return _answer_repeat(key) or _run(key, lambda: view(**values))

    return once


def _answer_repeat(key: str) -> Response | None:
    receipt = None
    # If the journal cannot be read, the view says so, or restores it.
    with suppress(UnavailableError), db().reading() as tx:
        receipt = writes.find_receipt(tx, key)
    if receipt is None or receipt.location == "":
        return None
    # After a double tap, what the first had to say has not been shown yet.
    if not site().notices.get(actor().device):
        notify("That was already done.")
    return redirect(receipt.location or url_for("home.home"), 303)


def _run(key: str, view: Callable[[], Any]) -> Response:
    g.receipt_key, location = key, ""
    try:
        response = make_response(view())
        location = response.location if response.status_code == 303 else ""
        return response
    finally:
        del g.receipt_key
        if "receipt" in g and g.receipt.location != location:
            with suppress(UnavailableError), db().writing() as tx:
                writes.save_receipt(tx, key, g.receipt._replace(location=location))


def _add_receipt(tx: Tx) -> None:
    if has_request_context() and "receipt_key" in g:
        writes.add_receipt(tx, g.receipt_key)
        g.receipt = writes.find_receipt(tx, g.receipt_key)
