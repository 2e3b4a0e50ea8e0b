"""The preview of a recap, and its downloads. Names travel in posted forms, never in a URL."""

import io
import re
from dataclasses import replace

from flask import Blueprint, current_app, make_response, request, send_file, url_for
from flask.blueprints import BlueprintSetupState
from werkzeug import Response

from journal.core.game import game_of
from journal.core.recap.omissions import omissions
from journal.core.recap.story import DEPTHS, PAPERS, PARTS, RecapOptions
from journal.core.replay import replay
from journal.core.session import Session
from journal.export.pdf_worker import PdfWorker
from journal.service import files, sessions
from journal.service.printing import choices, recaps
from journal.service.printing.choices import Choices
from journal.service.printing.pdf_cache import PdfCache
from journal.web import forms, pages
from journal.web.site import actor, db, write_to

screens = Blueprint("recaps", __name__, url_prefix="/s/<int:number>/recap")

_CHOICE = re.compile(
    r"depth|paper|as-typed|without|old|new|(player|subject|named|unquoted)-([0-9]{1,9})"
)
# The recap carries its own styles, and is shown in a frame of the preview alone.
_FRAMED = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'self'"


@screens.record_once
def _set_up(state: BlueprintSetupState) -> None:
    state.app.extensions["pdf_cache"] = PdfCache(state.app.extensions["journal"].db, PdfWorker())


def pdf_cache() -> PdfCache:
    """The running app's maker of PDFs."""
    running: PdfCache = current_app.extensions["pdf_cache"]
    return running


@screens.get("")
def preview(number: int) -> str:
    session = sessions.view(db(), actor(), number)
    options = recap_options(session)
    pdf_cache().make_ahead(recaps.print_job(session, options))
    return pages.session_page(
        "screens/recap.html",
        replay(session),
        options=options,
        subjects=game_of(session).subjects(session),
        left_out=list(omissions(session, options)),
    )


@screens.route("/page", methods=["GET", "POST"])
def page(number: int) -> Response:
    session = sessions.view(db(), actor(), number)
    response = make_response(recaps.render(session, "html", recap_options(session)).content)
    response.headers["Content-Security-Policy"] = _FRAMED
    return response


@screens.post("/omissions")
def left_out(number: int) -> dict[str, object]:
    session = sessions.view(db(), actor(), number)
    return {"left_out": list(omissions(session, recap_options(session)))}


@screens.post("/proof")
def proof(number: int) -> dict[str, object]:
    """Answers when the PDF is made. Pages is null if a later choice or write overtook it."""
    session = sessions.view(db(), actor(), number)
    pdf = pdf_cache().wait_for(recaps.print_job(session, recap_options(session)))
    return {"pages": pdf.pages if pdf else None, "warnings": pdf.warnings if pdf else []}


@screens.post("")
def download(number: int) -> Response:
    session = sessions.view(db(), actor(), number, history=True)
    wanted = request.form.get("format", "pdf")
    recap = recaps.render(session, wanted, recap_options(session), pdf_cache().typeset)
    name = files.file_name(session, wanted)
    return send_file(io.BytesIO(recap.content), as_attachment=True, download_name=name)


@screens.post("/choices")
def choose(number: int) -> Response:
    choices.choose(write_to(number), _posted_choices())
    return pages.onward(url_for(".preview", number=number))


def recap_options(session: Session) -> RecapOptions:
    """The session's stored choices, or those that the form carries. Private words need a form."""
    chosen = choices.recall(db(), actor(), session)
    if any(map(_CHOICE.fullmatch, request.form)):
        chosen = replace(_posted_choices(), kept=chosen.kept)
    options = choices.options_of(db(), actor(), session, chosen)
    return replace(options, include_private="private" in request.form)


def _posted_choices() -> Choices:
    form, usual = request.form, Choices()
    others = zip(form.getlist("old"), form.getlist("new"), strict=False)
    chosen = Choices(
        depth=forms.choice("depth", DEPTHS, usual.depth),
        paper=forms.choice("paper", PAPERS, usual.paper),
        as_typed="as-typed" in form,
        without=frozenset(part for part in PARTS if part in form.getlist("without")),
        named=frozenset(_by_id("named")),
        unquoted=frozenset(_by_id("unquoted")),
        players=_by_id("player"),
        subjects=_by_id("subject"),
        others=tuple(pair for pair in others if "".join(pair).strip()),
    )
    chosen.check()
    return chosen


def _by_id(sort: str) -> dict[int, str]:
    """The fields that are named like `player-2`."""
    found = ((_CHOICE.fullmatch(name), value) for name, value in request.form.items())
    return {int(name[2]): value for name, value in found if name and name[1] == sort}
