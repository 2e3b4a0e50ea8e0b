"""The one place where errors become responses. Views do not catch."""

import traceback
from collections.abc import Callable
from functools import partial

from flask import current_app, g, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from journal.core import errors, limits
from journal.core.errors import JournalError
from journal.games import WORD_FIELDS
from journal.notation.forms import field_of
from journal.store.lock import LockedError
from journal.web.guards import StrangerError
from journal.web.pages import in_place, this_address

STATUS: dict[type[JournalError], int] = {
    errors.ForbiddenError: 403,
    errors.NotFoundError: 404,
    errors.ConflictError: 409,
    errors.ErasedError: 410,
    errors.LimitError: 413,
    errors.UnavailableError: 503,
}
_TYPED = {"line", "title", *WORD_FIELDS}


def redraw_on_error(view: Callable[..., str], *args: object) -> None:
    """Have a refused form drawn again by its view. Templates then find the cause in `error`."""
    g.redraw = partial(view, *args)


def is_refused() -> bool:
    """Tell whether the page is drawn again for a refused form, and so must show what was typed."""
    return "error" in g


def respond(error: Exception) -> ResponseReturnValue:
    status, problem = _understood(error)
    if in_place():
        answer = {"message": str(problem), "field": getattr(problem, "field", "")}
        if isinstance(problem, StrangerError | LockedError):
            answer["standing"] = problem.standing
        return answer, status
    if isinstance(problem, LockedError):
        return unlock_page(), status
    g.error = problem
    if isinstance(problem, StrangerError):
        typed = _typed_words() if problem.standing != "stranger" else []
        return render_template("screens/join.html", typed=typed), status
    if (draw := g.pop("redraw", None)) and status in (403, 409, 413, 422, 503):
        try:
            return draw(), status
        except JournalError:
            pass  # drawing it needs the same broken database, or the same right
    typed = [] if status in (403, 410) or isinstance(error, HTTPException) else _typed_words()
    return render_template("screens/error.html", typed=typed), status


def unlock_page() -> str:
    """Draw the page that stands for every other while the journal is locked."""
    is_a_page = request.method == "GET"
    onward = this_address() if is_a_page else request.form.get("next") if is_refused() else None
    return render_template(
        "screens/settings/unlock.html",
        onward=onward or url_for("home.home"),
        typed=[] if is_a_page else _typed_words(),
    )


def _understood(error: Exception) -> tuple[int, JournalError]:
    if isinstance(error, JournalError):
        return next((STATUS[kind] for kind in STATUS if isinstance(error, kind)), 422), error
    if isinstance(error, RequestEntityTooLarge):
        most = f"{limits.FILE_BYTES // 2**20} MB a file and {limits.TEXT:,} characters an entry"
        return 413, errors.LimitError(f"That is too large. The limits are {most}.")
    if isinstance(error, HTTPException):
        message = "There is no such page." if error.code == 404 else error.description
        return error.code or 400, JournalError(message)
    # Where it happened, and not the message, which can quote a player.
    frames = "".join(traceback.format_tb(error.__traceback__))
    current_app.logger.error("%s in %s\n%s", type(error).__name__, request.endpoint, frames)
    return 500, JournalError("Something went wrong in the journal. What was saved is safe.")


def _typed_words() -> list[str]:
    fields = request.form.items(multi=True)
    return [value for name, value in fields if value and field_of(name) in _TYPED]
