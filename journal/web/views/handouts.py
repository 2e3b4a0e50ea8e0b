"""An evening's story in other hands: a booklet, a browser's print, a chat, the players' phones."""

import io

from flask import Blueprint, current_app, redirect, request, send_file, url_for
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue
from werkzeug import Response

from journal.core.game import game_of
from journal.core.session import Session
from journal.export import html
from journal.export.booklet import HOW_TO_PRINT
from journal.export.chat import QUOTES, Digest, digest, picture_job, write_chat
from journal.export.formats import Export, find_format
from journal.recap.book import write_story
from journal.service import exporting, files, recap_choices, sessions
from journal.service.access import Role
from journal.service.recap_choices import ReadyRecaps
from journal.web import forms, pages, printing
from journal.web.guards import open_to
from journal.web.recap_choices import recap_options
from journal.web.site import actor, db, write_to

screens = Blueprint("handouts", __name__, url_prefix="/s/<int:number>/recap")


@screens.record_once
def _set_up(state: BlueprintSetupState) -> None:
    ready = state.app.extensions["ready_recaps"] = ReadyRecaps(state.app.extensions["journal"].db)
    state.app.jinja_env.globals |= {"recap_is_ready": ready.is_ready, "how_to_print": HOW_TO_PRINT}


@screens.post("/booklet")
def booklet(number: int) -> Response:
    session = sessions.view(db(), actor(), number)
    export = Export(session, recap_options(session), printing.typeset, booklet=True)
    name = files.file_name(session, "pdf", "booklet")
    return printing.send(find_format("pdf").write(export), name)


@screens.post("/print")
def print_in_browser(number: int) -> Response:
    session = sessions.view(db(), actor(), number)
    return printing.in_browser(exporting.print_job(session, recap_options(session)))


@screens.get("/chat")
def chat(number: int) -> str:
    played = pages.played(number)
    short = _digest(played.session)
    quoted = [quote.entry for quote in short.quotes]
    return pages.session_page(
        "screens/handouts/chat.html",
        played,
        digest=short,
        quoted=quoted + [0] * (QUOTES - len(quoted)),
        text=write_chat(short),
        subjects=game_of(played.session).subjects(played.session),
        chosen=recap_choices.recall(db(), actor(), played.session),
    )


@screens.get("/picture")
def picture(number: int) -> Response:
    session = sessions.view(db(), actor(), number)
    png = printing.typeset(picture_job(_digest(session))).content
    return send_file(io.BytesIO(png), download_name=files.file_name(session, "png"))


@screens.post("/named/<int:subject>")
def name_subject(number: int, subject: int) -> Response:
    recap_choices.name_subject(write_to(number), subject, named="named" in request.form)
    return pages.onward(url_for("recaps.preview", number=number))


@screens.post("/ready")
def hand_out(number: int) -> Response:
    _ready().hand_out(write_to(number), is_ready="back" not in request.form)
    return redirect(url_for("recaps.preview", number=number, _anchor="downloads"), 303)


@screens.get("/ready")
@open_to(Role.PLAYER)
def read(number: int) -> ResponseReturnValue:
    played = pages.played(number)
    if not _ready().is_ready(played.session):
        return pages.session_page("screens/handouts/not_ready.html", played)
    options = _ready().options(actor(), played.session)
    story = write_story(played.session, options)
    page = pages.session_page(
        "screens/handouts/ready.html",
        played,
        book=html.write_body(story),
        sheets=html.screen_styles(story),
        paper=options.paper,
    )
    return page, {"Content-Security-Policy": printing.OWN_STYLES_AND_PHOTOS}


@screens.post("/ready/file")
@open_to(Role.PLAYER)
def save(number: int) -> Response:
    session = sessions.view(db(), actor(), number)
    wanted = forms.choice("format", ("pdf", "html"), "pdf")
    recap = exporting.render(session, wanted, _ready().options(actor(), session), printing.typeset)
    return printing.send(recap, files.file_name(session, wanted))


def _ready() -> ReadyRecaps:
    running: ReadyRecaps = current_app.extensions["ready_recaps"]
    return running


def _digest(session: Session) -> Digest:
    quoted = request.args.getlist("quote", int) if "quote" in request.args else None
    return digest(session, recap_choices.options_of(db(), actor(), session), quoted)
