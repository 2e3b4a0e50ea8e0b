"""Send and Print, and the other ways to hand a story out. Names travel in forms, never in a URL."""

from dataclasses import replace

from flask import Blueprint, request, url_for
from werkzeug import Response

from journal.core.game import game_of
from journal.core.session import Session
from journal.export.booklet import HOW_TO_PRINT
from journal.export.chat import QUOTES, digest, write_chat
from journal.export.formats import FORMATS, Export
from journal.recap.redact import SETTLED, TELLINGS, chosen_telling, names_to_ask, redact
from journal.recap.story import DEPTHS, PAPERS, PARTS, RecapOptions
from journal.service import exporting, files, recap_choices, sessions
from journal.service.access import Role
from journal.web import forms, pages, printing
from journal.web.guards import open_to
from journal.web.site import actor, db, site, write_to

screens = Blueprint("sending", __name__, url_prefix="/s/<int:number>")

_RECAPS = tuple(name for name, each in FORMATS.items() if not each.is_whole)
_WHOLE = [each for each in FORMATS.values() if each.is_whole]

screens.add_app_template_global(chosen_telling)
screens.add_app_template_global(names_to_ask)


@screens.app_template_global()
def recap_is_ready(session: Session) -> bool:
    return site().ready_recaps.is_ready(session)


@screens.get("/<any(send, print):way>")
@open_to(Role.SECRETARY)
def page(number: int, way: str) -> str:
    """Ask about each Shadow and then each doubtful place, if need be, before offering a recap."""
    played = pages.played(number)
    session, chosen = played.session, recap_choices.stored(played.session)
    options = recap_choices.options_of(db(), actor(), session)
    subjects, redacted = game_of(session).subjects(session), redact(session, options)
    unasked = [subject for subject in subjects if not chosen_telling(subject, chosen)]
    unsettled = [doubt for doubt in redacted.doubts if not doubt.settled]
    context = {"way": way, "chosen": chosen, "subjects": subjects, "redacted": redacted}
    if unasked or unsettled:
        context |= {"unasked": unasked, "unsettled": unsettled}
        return pages.session_page("screens/handouts/questions.html", played, **context)
    if way == "send":
        short = digest(session, options, _quoted())
        quoted = [quote.entry for quote in short.quotes] + [0] * QUOTES
        context |= {"message": write_chat(short), "digest": short, "quoted": quoted[:QUOTES]}
    elif not pages.in_place() and (pdfs := site().pdfs):
        pdfs.make_ahead(exporting.print_job(session, options))
    context |= {"how_to_print": HOW_TO_PRINT, "whole_formats": _WHOLE}
    return pages.session_page("screens/handouts/send.html", played, **context)


@screens.post("/recap/choices")
@open_to(Role.SECRETARY)
def choose(number: int) -> Response:
    saved = recap_choices.choose(write_to(number), _with_posted_choices)
    return pages.answer(saved, to=url_for(".page", number=number, way="send"))


@screens.post("/recap")
@open_to(Role.SECRETARY)
def download(number: int) -> Response:
    """Make a recap, by the session's choices. Only the host can ask for private words."""
    session = sessions.view(db(), actor(), number)
    options = recap_choices.options_of(db(), actor(), session)
    wanted = forms.choice("format", (*_RECAPS, "send", "booklet", "browser"), "pdf")
    if wanted == "send":
        return _for_a_phone(session, options)
    options = replace(options, include_private=actor().is_host and "private" in request.form)
    if wanted == "browser":
        return printing.in_browser(exporting.print_job(session, options))
    is_booklet = wanted == "booklet"
    file_format = "pdf" if is_booklet else wanted
    export = Export(session, options, printing.typeset, booklet=is_booklet, quoted=_quoted())
    name = files.file_name(session, file_format, "booklet" * is_booklet)
    return printing.send(FORMATS[file_format].write(export), name)


@screens.post("/recap/ready")
def hand_out(number: int) -> Response:
    site().ready_recaps.hand_out(write_to(number), is_ready="back" not in request.form)
    return pages.onward(url_for(".page", number=number, way="send"))


@screens.get("/recap/ready")
@open_to(Role.PLAYER)
def handed_out(number: int) -> str:
    played = pages.played(number)
    paper = recap_choices.stored(played.session).paper
    return pages.session_page("screens/handouts/ready.html", played, paper=paper)


@screens.post("/recap/ready/file")
@open_to(Role.PLAYER)
def save(number: int) -> Response:
    session = sessions.view(db(), actor(), number)
    wanted = forms.choice("format", ("pdf", "html"), "pdf")
    options = site().ready_recaps.options(actor(), session)
    recap = exporting.render(session, wanted, options, printing.typeset)
    return printing.send(recap, files.file_name(session, wanted))


@screens.get(f"/file/<any({', '.join(each.name for each in _WHOLE)}):file_format>")
def session_file(number: int, file_format: str) -> Response:
    """Download the session itself, with its private words, in a format that can be imported."""
    session = sessions.view(db(), replace(actor(), reads_all=True), number, history=True)
    exported = exporting.render(session, file_format, RecapOptions())
    return printing.send(exported, files.file_name(session, file_format))


def _for_a_phone(session: Session, options: RecapOptions) -> Response:
    """Send the story alone: as a small PDF where one can be made, and else as a web page."""
    options = recap_choices.for_sending(options)
    pdf = printing.typeset_if_able(exporting.print_job(session, options))
    recap = pdf or exporting.render(session, "html", options)
    return printing.send(recap, files.file_name(session, "pdf" if pdf else "html", "story"))


def _quoted() -> list[int] | None:
    return request.values.getlist("quote", int) if "quote" in request.values else None


def _with_posted_choices(session: Session, chosen: RecapOptions) -> RecapOptions:
    """Change the choices that the form has. The form with `depth` has all the switches."""
    form = request.form
    for subject in game_of(session).subjects(session):
        if (field := f"subject-{subject.id}") in form:
            name = form.get(f"{field}-name", "")
            way = forms.choice(field, TELLINGS, "hidden")
            chosen = recap_choices.told_as(chosen, subject.id, way, name)
    doubts = (field for field in form if field.startswith("doubt-"))
    settled = {f.removeprefix("doubt-"): forms.choice(f, SETTLED, "blanked") for f in doubts}
    chosen = recap_choices.settled(chosen, settled)
    if "depth" in form:
        others = zip(form.getlist("old"), form.getlist("new"), strict=False)
        chosen = replace(
            chosen,
            depth=forms.choice("depth", DEPTHS, chosen.depth),
            paper=forms.choice("paper", PAPERS, chosen.paper),
            as_typed="as-typed" in form,
            keeps_photos="photos" in form.getlist("with"),
            without=frozenset(part for part in PARTS if part in form.getlist("without")),
            players={p: form.get(f"player-{p}", "") for p in session.roster.players},
            others=tuple(pair for pair in others if "".join(pair).strip()),
        )
    people = zip(form.getlist("person"), form.getlist("person-as"), strict=False)
    return replace(chosen, others=(*chosen.others, *(pair for pair in people if pair[1].strip())))
