"""An entry's own page, and the page that explains and corrects the numbers."""

from flask import Blueprint
from flask.typing import ResponseReturnValue
from werkzeug import Response

from journal.core.board import Change
from journal.core.errors import InputError
from journal.core.replay import PlayedEntry
from journal.notation.fields import write_fields
from journal.notation.parser import parse_number
from journal.service import mending, recording
from journal.service.access import Role
from journal.web import forms, pages
from journal.web.errors import is_refused, redraw_on_error
from journal.web.guards import open_to
from journal.web.site import write_to

screens = Blueprint("mending", __name__, url_prefix="/s/<int:number>")


@screens.get("/entries/<int:entry_id>")
@open_to(Role.PLAYER)
def entry(number: int, entry_id: int) -> str:
    played = pages.played(number, history=True)
    step = played.step(entry_id)
    stored = write_fields(step.entry)
    return pages.session_page(
        "screens/entry.html",
        played,
        step=step,
        values={**stored, **forms.entry_fields()} if is_refused() else stored,
        shown={**stored, **forms.entry_as_shown()},
        revision=forms.number("revision") if is_refused() else step.record.revision,
    )


@screens.post("/entries/<int:entry_id>")
@open_to(Role.PLAYER)
def edit(number: int, entry_id: int) -> ResponseReturnValue:
    redraw_on_error(entry, number, entry_id)
    fields, shown = forms.entry_fields(), forms.entry_as_shown()
    if not (fields or shown):
        raise InputError("The form names nothing to change, so nothing was saved.")
    saved = mending.edit(write_to(number), entry_id, forms.number("revision") or 0, fields, shown)
    return pages.answer(saved)


@screens.post("/entries/<int:entry_id>/<any(void, restore):action>")
@open_to(Role.PLAYER)
def void(number: int, entry_id: int, action: str) -> Response:
    voided = action == "void"
    saved = mending.void(write_to(number), entry_id, voided=voided)
    return pages.answer(saved, f"The entry is {'deleted' if voided else 'back'}.")


@screens.get("/numbers")
@open_to(Role.PLAYER)
def numbers(number: int) -> str:
    """Every number on the board, with the entries that made it."""
    played = pages.played(number)
    ledger: dict[str, list[tuple[PlayedEntry, Change]]] = {}
    for step in played.steps:
        for change in step.changes:
            ledger.setdefault(change.gauge, []).append((step, change))
    return pages.session_page("screens/numbers.html", played, ledger=ledger)


@screens.post("/numbers")
@open_to(Role.SECRETARY)
def match_the_table(number: int) -> Response:
    """Only a number that the user changed counts, so a stale page takes no later entry back."""
    redraw_on_error(numbers, number)
    values = {key: parse_number(typed.text) for key, typed in forms.edits().items() if typed.text}
    saved = recording.match_the_table(write_to(number), values)
    return pages.answer(saved, "The journal matches the table.")
