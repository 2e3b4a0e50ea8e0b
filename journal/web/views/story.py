"""The Story: the one place where a session is read, mended and written up."""

from typing import Any

from flask import Blueprint, request, url_for
from werkzeug import Response

from journal.core.arguments import arguments
from journal.core.errors import InputError
from journal.core.game import game_of
from journal.core.merging import Typed
from journal.core.replay import Played
from journal.export import prose
from journal.recap.story import Source
from journal.service import writing_up
from journal.service.access import Role
from journal.service.writing import Saved
from journal.web import forms, pages
from journal.web.guards import open_to
from journal.web.lines import lines
from journal.web.site import actor, write_to
from journal.web.story_page import StoryPage

screens = Blueprint("story", __name__, url_prefix="/s/<int:number>/story")

PAGE = 300
"""How many entries are listed at once, with the numbers on."""


screens.add_app_template_filter(prose.as_html, "as_html")
screens.add_app_template_filter(lambda step: Source(step.record.id), "source")


@screens.get("")
@open_to(Role.PLAYER)
def read(number: int) -> str:
    """Draw the story. The numbers are on if asked for, or if only they show the entry `at`."""
    played, at = pages.played(number), forms.number("at")
    page = StoryPage(played, actor())
    if "numbers" in request.args or (at and not page.shows(played.step(at).record.id)):
        return _with_numbers(page, at)
    return _draw(page)


@pages.redraws("story")
def _redraw(saved: Saved) -> str:
    return _draw(StoryPage(saved.played, actor()))


def _with_numbers(page: StoryPage, at: int | None) -> str:
    """List every entry on the page that holds the entry `at`, or else on the last."""
    log = page.played.log
    index = log.index(page.played.step(at)) if at else max(0, len(log) - 1)
    start = index - index % PAGE
    return _draw(
        page,
        "numbers",
        lines=lines(page.played, log[start : start + PAGE], actor()),
        earlier=log[start - 1] if start else None,
        later=next(iter(log[start + PAGE :]), None),
    )


def _draw(page: StoryPage, name: str = "story", **context: object) -> str:
    paper = game_of(page.played.session).paper
    is_read_off = paper is not None and not paper.pile(page.played, None).has_numbers
    template = f"screens/story/{name}.html"
    return pages.session_page(template, page.played, page=page, is_read_off=is_read_off, **context)


@screens.post("/title")
@open_to(Role.SECRETARY)
def retitle(number: int) -> Response:
    return _answer(writing_up.retitle(write_to(number), _typed()))


@screens.post("/summary")
@open_to(Role.SECRETARY)
def summarise(number: int) -> Response:
    return _answer(writing_up.summarise(write_to(number), _typed()))


@screens.post("/line")
@open_to(Role.SECRETARY)
def add_line(number: int) -> Response:
    return _answer(writing_up.add_line(write_to(number), _typed().text, forms.number("after")))


@screens.post("/move")
@open_to(Role.SECRETARY)
def move(number: int) -> Response:
    if after := forms.number("after"):
        return _answer(writing_up.move_after(write_to(number), _entry(), after))
    way = forms.choice("way", ("up", "down"), "down")
    return _answer(writing_up.move_by_one(write_to(number), _entry(), up=way == "up"))


@screens.post("/<any('leave-out', 'put-back'):action>")
@open_to(Role.PLAYER)
def leave_out(number: int, action: str) -> Response:
    return _answer(writing_up.leave_out(write_to(number), _entry(), omitted=action == "leave-out"))


@screens.get("/kind")
@open_to(Role.SECRETARY)
def choose_kind(number: int) -> str:
    """Ask what a line becomes and then, for the kind that is `wanted`, what else that needs."""
    played = pages.played(number)
    step = played.step(_entry())
    kinds = writing_up.other_kinds(played.session, step.entry)
    wanted = next((kind for kind in kinds if kind.kind == request.args.get("wanted")), None)
    needs = {kind: [each for each in arguments(kind) if each.name != "text"] for kind in kinds}
    return _page("kind", played, step=step, needs=needs, wanted=wanted)


@screens.post("/kind")
@open_to(Role.SECRETARY)
def change_kind(number: int) -> Response:
    kind, fields = request.form.get("wanted", ""), forms.entry_fields()
    return _answer(writing_up.change_kind(write_to(number), _entry(), kind, fields))


@screens.get("/retelling")
@open_to(Role.PLAYER)
def retellings(number: int) -> str:
    """Show a scene's retellings and the lines under them, with a box for another."""
    played, at = pages.played(number), _entry("at")
    return _page("retellings", played, material=writing_up.material(played, at), at=at)


@screens.post("/retelling")
@open_to(Role.PLAYER)
def retell(number: int) -> Response:
    return _answer(writing_up.retell(write_to(number), _entry("at"), _typed().text))


@screens.post("/pick")
@open_to(Role.SECRETARY)
def pick(number: int) -> Response:
    return _answer(writing_up.pick(write_to(number), _entry()))


@screens.get("/proofread")
@open_to(Role.SECRETARY)
def proofread(number: int) -> str:
    played = pages.played(number)
    return _page("proofread", played, offers=writing_up.proofread(actor(), played.session))


@screens.post("/proofread")
@open_to(Role.SECRETARY)
def correct(number: int) -> Response:
    return _answer(writing_up.correct(write_to(number), set(request.form.getlist("offer"))))


def _page(name: str, played: Played[Any], **context: object) -> str:
    return pages.session_page(f"screens/story/{name}.html", played, **context)


def _answer(saved: Saved) -> Response:
    anchor = f"e{saved.entry_id}" if saved.entry_id else None
    return pages.answer(saved, to=url_for(".read", number=saved.session.number, _anchor=anchor))


def _typed() -> Typed:
    return Typed(request.form.get("text", ""), request.form.get("was:text", ""))


def _entry(name: str = "entry") -> int:
    if not (entry := forms.number(name)):
        raise InputError("The form names no entry.", name)
    return entry
