"""Writing a session up in its own story. The host does it in the recap's preview."""

from functools import partial
from typing import Any, cast

from flask import Blueprint, current_app, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from journal.core.arguments import arguments
from journal.core.errors import InputError
from journal.core.game import game_of
from journal.core.merging import Typed
from journal.core.replay import Played
from journal.export import html
from journal.recap.book import doubtful_places, write_story
from journal.recap.names import Renamer
from journal.recap.omissions import omissions, private_entries
from journal.recap.story import RecapOptions, plain
from journal.service import recap_choices, writing_up
from journal.service.access import Role
from journal.service.writing import Saved
from journal.web import forms, pages
from journal.web.editable_story import EditableStory
from journal.web.guards import open_to
from journal.web.recap_choices import posted_choices, recap_options
from journal.web.site import actor, db, write_to
from journal.web.views.photos import photo_url

screens = Blueprint("writing_up", __name__, url_prefix="/s/<int:number>/writing")

_ON_A_PHONE = RecapOptions("story", without=frozenset({"cover", "contents", "prompts", "figures"}))


@screens.get("")
@open_to(Role.PLAYER)
def story(number: int) -> ResponseReturnValue:
    if actor().is_host and not pages.in_place():
        return pages.onward(own_url(number))
    return draw(pages.played(number))


def draw(played: Played[Any]) -> str:
    """The page. A joined device gets the story alone, without the host's choices and downloads."""
    session = played.session
    options = recap_options(session) if actor().is_host else _ON_A_PHONE
    editable = EditableStory(write_story(session, options), played, actor(), Renamer(options.names))
    tools = current_app.jinja_env.get_template("screens/recap/tools.html")
    module = tools.make_module({"editable": editable, "actor": actor(), "number": session.number})
    address = partial(photo_url, session.number, small=False)
    context: dict[str, object] = {}
    if actor().is_host:
        context = {
            "chosen": recap_choices.recall(db(), actor(), session),
            "subjects": game_of(session).subjects(session),
            "left_out": list(omissions(session, options)),
            "private": [] if options.include_private else private_entries(played),
            "doubts": doubtful_places(session, options),
        }
    return pages.session_page(
        "screens/recap.html",
        played,
        editable=editable,
        tools=module,
        book=html.write_body(editable.story, cast("html.Tools", module), address),
        sheets=html.screen_styles(editable.story),
        **context,
    )


@screens.post("/title")
@open_to(Role.SECRETARY)
def retitle(number: int) -> ResponseReturnValue:
    return _answer(writing_up.retitle(write_to(number), _typed()))


@screens.get("/summary")
@open_to(Role.SECRETARY)
def drafted_summary(number: int) -> dict[str, str]:
    """The journal's draft to start from, with every name and word as it was typed."""
    drafted = write_story(pages.played(number).session, RecapOptions(as_typed=True)).summary
    return {"text": "\n\n".join(map(plain, drafted.lines if drafted else ()))}


@screens.post("/summary")
@open_to(Role.SECRETARY)
def summarise(number: int) -> ResponseReturnValue:
    return _answer(writing_up.summarise(write_to(number), _typed()))


@screens.post("/line")
@open_to(Role.SECRETARY)
def add_line(number: int) -> ResponseReturnValue:
    return _answer(writing_up.add_line(write_to(number), _typed().text, forms.number("after")))


@screens.post("/move")
@open_to(Role.SECRETARY)
def move(number: int) -> ResponseReturnValue:
    if after := forms.number("after"):
        return _answer(writing_up.move_after(write_to(number), _entry(), after))
    way = forms.choice("way", ("up", "down"), "down")
    return _answer(writing_up.move_by_one(write_to(number), _entry(), up=way == "up"))


@screens.post("/<any('leave-out', 'put-back'):action>")
@open_to(Role.PLAYER)
def leave_out(number: int, action: str) -> ResponseReturnValue:
    return _answer(writing_up.leave_out(write_to(number), _entry(), omitted=action == "leave-out"))


@screens.get("/kind")
@open_to(Role.SECRETARY)
def choose_kind(number: int) -> str:
    """What a line can become and then, for the kind that is `wanted`, what else that needs."""
    played = pages.played(number)
    step = played.step(_entry())
    kinds = writing_up.other_kinds(played.session, step.entry)
    wanted = next((kind for kind in kinds if kind.kind == request.args.get("wanted")), None)
    needs = {kind: [each for each in arguments(kind) if each.name != "text"] for kind in kinds}
    return pages.session_page(
        "screens/recap/kind.html", played, step=step, needs=needs, wanted=wanted
    )


@screens.post("/kind")
@open_to(Role.SECRETARY)
def change_kind(number: int) -> ResponseReturnValue:
    kind, fields = request.form.get("wanted", ""), forms.entry_fields()
    return _answer(writing_up.change_kind(write_to(number), _entry(), kind, fields))


@screens.get("/retelling")
@open_to(Role.PLAYER)
def retelling_box(number: int) -> str:
    played, at = pages.played(number), _entry("at")
    material = writing_up.material(played, actor(), at, forms.number("until"))
    return pages.session_page("screens/recap/retelling.html", played, material=material, at=at)


@screens.post("/retelling")
@open_to(Role.PLAYER)
def retell(number: int) -> ResponseReturnValue:
    return _answer(writing_up.retell(write_to(number), _entry("at"), _typed().text))


@screens.post("/pick")
@open_to(Role.SECRETARY)
def pick(number: int) -> ResponseReturnValue:
    return _answer(writing_up.pick(write_to(number), _entry()))


@screens.post("/share")
def share(number: int) -> ResponseReturnValue:
    return _answer(writing_up.share(write_to(number), _entry()))


@screens.post("/choices")
def choose(number: int) -> ResponseReturnValue:
    return _answer(recap_choices.choose(write_to(number), posted_choices()))


@screens.post("/doubts")
def keep_words(number: int) -> ResponseReturnValue:
    kept = "keep" in request.form
    places = request.form.get("keep" if kept else "replace", "").split()
    return _answer(recap_choices.keep_words(write_to(number), places, kept=kept))


@screens.app_template_global("writing_url")
def own_url(number: int) -> str:
    """Where this device writes a session up."""
    return url_for("recaps.preview" if actor().is_host else "writing_up.story", number=number)


@pages.redraws("writing")
def _redraw(saved: Saved) -> str:
    return draw(saved.played)


def _answer(saved: Saved) -> Response:
    return pages.answer(saved, to=own_url(saved.session.number))


def _typed() -> Typed:
    return Typed(request.form.get("text", ""), request.form.get("was:text", ""))


def _entry(name: str = "entry") -> int:
    if not (entry := forms.number(name)):
        raise InputError("The form names no entry.", name)
    return entry
