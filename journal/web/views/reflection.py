"""The guided reflection: the leader's sheet, the seven steps, and what to take home."""

from typing import Any

from flask import Blueprint, abort, request, url_for
from werkzeug import Response

from journal.core.entries import Reflection
from journal.core.replay import Played, replay
from journal.notation.parser import parse_number
from journal.recap.language import N_, language_of, with_first_room_translated
from journal.recap.reflection import choosing
from journal.recap.reflection.steps import KEEP, PLAN, PLANS, STEPS, WHAT_HAPPENED
from journal.service import deck, exporting, files, plans, reflecting, sessions
from journal.service.access import Role
from journal.service.reflecting import boxes
from journal.web import forms, pages, printing
from journal.web.errors import redraw_on_error
from journal.web.guards import open_to
from journal.web.site import actor, db, notify, write_to

screens = Blueprint("reflection", __name__, url_prefix="/s/<int:number>")

_KEPT = {"deck": N_("Kept for the deck."), "shelf": N_("Kept for the shelf.")}
_SAVED = {
    frozenset(): "",
    frozenset({False}): N_("Saved, in private."),
    frozenset({True}): N_("Saved, and shared."),
    frozenset({False, True}): N_("Saved. What was not shared is private."),
}
"""What to say of a step's answers, by whether they were shared."""


@screens.get("/reflect")
@open_to(Role.PLAYER)
def overview(number: int) -> str:
    played = pages.played(number)
    progress = reflecting.progress(db(), actor(), number)
    sheet = choosing.sheet(played, progress.picks)
    return _page("overview", played, progress, sheet=sheet, offered=choosing.prompts(played))


@screens.post("/reflect/<any(swap, add, drop):action>")
@open_to(Role.SECRETARY)
def pick(number: int, action: str) -> Response:
    reflecting.pick(write_to(number), action, request.form.get("prompt", ""))
    return pages.onward(url_for(".overview", number=number))


@screens.post("/reflect/prompt")
@open_to(Role.SECRETARY)
def write_prompt(number: int) -> Response:
    step, text = forms.number("step") or WHAT_HAPPENED, request.form.get("text", "")
    saved = reflecting.write_prompt(write_to(number), step, text)
    return pages.answer(saved, to=url_for(".overview", number=number, _anchor=f"step-{step}"))


@screens.post("/reflect")
@open_to(Role.PLAYER)
def begin(number: int) -> Response:
    if way := request.form.get("way"):
        reflecting.choose_way(write_to(number), way)
    return _go_to(number, forms.number("to") or 1)


@screens.get("/reflect/<int:step>")
@open_to(Role.PLAYER)
def ask(number: int, step: int) -> str:
    _require(step)
    played = replay(with_first_room_translated(sessions.view(db(), actor(), number)))
    progress = reflecting.progress(db(), actor(), number)
    sheet = choosing.sheet(played, progress.picks)
    asked = [prompt for prompt in sheet if prompt.step == step]
    on_request = [PLANS[0].said_in(language_of(played.session))] * (step == PLAN and not asked)
    answers = [s for s in played.steps if isinstance(s.entry, Reflection) and s.entry.step == step]
    offers_keeping = step == KEEP and actor().is_host
    return _page(
        "step",
        played,
        progress,
        step=step,
        is_plan=step == PLAN,
        ticked=choosing.worth_trying(choosing.shared(played).session),
        following=min((p.step for p in sheet if p.step > step), default=max(KEEP, step + 1)),
        boxes=boxes(played, actor(), asked, progress.way),
        on_request=boxes(played, actor(), on_request, progress.way),
        answers=[answer for answer in answers if answer.entry.text],
        leaves=choosing.shared(played).steps if step == WHAT_HAPPENED else [],
        candidates=deck.candidates(db(), actor(), number) if offers_keeping else [],
    )


@screens.post("/reflect/<int:step>")
@open_to(Role.PLAYER)
def answer(number: int, step: int) -> Response:
    """Every button of a step saves what was written and ticked, and then goes where it says."""
    _require(step)
    redraw_on_error(ask, number, step)
    by, to = write_to(number), reflecting.check_step(forms.number("to") or step)
    written = [_answers(step, key, text) for key, text in _named(".text").items() if text.strip()]
    if written:
        reflecting.answer(by, *written)
    shared = {answers.shared for answers in written}
    for key in _named(".offers"):
        ticked, were = ({*request.form.getlist(f"{was}{key}.tried")} for was in ("", "was:"))
        reflecting.tick(by, key, ticked - were, were - ticked)
        shared |= {True} if ticked - were else set()
    _ = language_of(sessions.head(db(), actor(), number))
    notify(_(_SAVED[frozenset(shared)]))
    if kept := _named(".keep"):
        homes = dict.fromkeys(k.kind.home for k in deck.keep(db(), actor(), number, kept))
        notify(" ".join(_(_KEPT[home]) for home in homes))
    if way := request.form.get("way"):
        reflecting.choose_way(by, way)
    return _go_to(number, to)


@screens.get("/reflect/done")
@open_to(Role.PLAYER)
def done(number: int) -> str:
    return _page("done", pages.played(number), reflecting.progress(db(), actor(), number))


@screens.post("/reflect/print")
@open_to(Role.PLAYER)
def print_sheet(number: int) -> Response:
    """The prompts for the table, or one player's take-home page. Its name holds only their seat."""
    session, paper = sessions.head(db(), actor(), number), printing.paper()
    if player := forms.number("player"):
        job = exporting.take_home_page(db(), actor(), number, player, paper)
        what = f"player-{player}"
    else:
        job, what = exporting.prompt_sheet(db(), actor(), number, paper), "reflection"
    return printing.download(job, files.file_name(session, "pdf", what))


@screens.post("/plans/<int:player>")
def settle_plan(number: int, player: int) -> Response:
    again = "again" in request.form
    saved = plans.settle(write_to(number), player, again=again, went=_named(".went"))
    return pages.answer(saved, "It will come up again next time." if again else "")


@screens.app_template_global()
def plans_due(played: Played[Any]) -> list[plans.Plan]:
    return plans.due(db(), actor(), played.session)


def _page(name: str, played: Played[Any], progress: reflecting.Progress, **context: object) -> str:
    template = f"screens/reflection/{name}.html"
    return pages.session_page(template, played, STEPS=STEPS, progress=progress, **context)


def _require(step: int) -> None:
    if not 1 <= step <= len(STEPS):
        abort(404)


def _go_to(number: int, step: int) -> Response:
    reflecting.go_to(write_to(number), step)
    if step == reflecting.DONE:
        return pages.onward(url_for(".done", number=number))
    return pages.onward(url_for(".ask", number=number, step=step))


def _answers(step: int, key: str, text: str) -> reflecting.Answers:
    """One box, with the choices beside it."""

    def choice(name: str) -> str:
        return request.form.get(f"{key}.{name}", "").strip()

    author = parse_number(choice("author")) if choice("author") else None
    shared, remind = bool(choice("shared")), bool(choice("remind"))
    return reflecting.Answers(step, {key: text}, author, shared, remind)


def _named(suffix: str) -> dict[str, str]:
    """The filled fields whose names end like this, by what comes before it."""
    fields = request.form.items()
    return {name.removesuffix(suffix): v for name, v in fields if v and name.endswith(suffix)}
