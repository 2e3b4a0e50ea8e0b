"""The preview of a recap, and its downloads. Names travel in posted forms, never in a URL."""

from flask import Blueprint, request
from werkzeug import Response

from journal.export.pango import NoPangoError
from journal.service import exporting, files, sessions
from journal.web import pages, printing
from journal.web.printing import pdf_cache
from journal.web.recap_choices import recap_options
from journal.web.site import actor, db
from journal.web.views import writing_up

screens = Blueprint("recaps", __name__, url_prefix="/s/<int:number>/recap")


@screens.get("")
def preview(number: int) -> str:
    """Opening it starts on the PDF. A script that only catches up asks for that when it is idle."""
    played = pages.played(number)
    page = writing_up.draw(played)
    if not pages.in_place():
        pdf_cache().make_ahead(exporting.print_job(played.session, recap_options(played.session)))
    return page


@screens.post("/proof")
def proof(number: int) -> dict[str, object]:
    """Answers when the PDF is made. Pages is null if a later choice or write overtook it."""
    session = sessions.view(db(), actor(), number)
    try:
        pdf = pdf_cache().wait_for(exporting.print_job(session, recap_options(session)))
    except NoPangoError:
        return {"pages": None, "warnings": ["The PDF is made in the browser’s print dialog."]}
    return {"pages": pdf.pages if pdf else None, "warnings": pdf.warnings if pdf else []}


@screens.post("")
def download(number: int) -> Response:
    session = sessions.view(db(), actor(), number, history=True)
    wanted = request.form.get("format", "pdf")
    recap = exporting.render(session, wanted, recap_options(session), printing.typeset)
    return printing.send(recap, files.file_name(session, wanted))
