"""The guided reflection: the leader's sheet, the seven steps, and what to take home."""

from typing import Any

from flask import Blueprint, abort, redirect, request
from werkzeug import Response

from journal.core.entries import Reflection
from journal.core.errors import JournalError
from journal.core.reflection import choosing
from journal.core.reflection.steps import KEEP, PLAN, STEPS, WHAT_HAPPENED
from journal.core.replay import Played
from journal.service import deck, files, sessions
from journal.service.access import Role
from journal.service.printing import printouts
from journal.service.reflection import plans, reflecting
from journal.web import forms, pages, printing
from journal.web.errors import redraw_on_error
from journal.web.guards import open_to
from journal.web.site import actor, db, notify, write_to

screens = Blueprint("reflection", __name__, url_prefix="/s/<int:number>")


@screens.get("/reflect")
@open_to(Role.PLAYER)
def overview(number: int) -> str:
    played = pages.played(number)
    return _page("overview", played, offered=choosing.prompts(played))


@screens.post("/reflect/<any(swap, add, drop):action>")
@open_to(Role.SECRETARY)
def pick(number: int, action: str) -> Response:
    reflecting.pick(write_to(number), action, request.form.get("prompt", ""))
    return pages.onward(f"/s/{number}/reflect")


@screens.post("/reflect")
@open_to(Role.PLAYER)
def begin(number: int) -> Response:
    if way := request.form.get("way"):
        reflecting.choose_way(write_to(number), way)
    return _go_to(number, forms.number("to") or 1)


@screens.get("/reflect/<int:step>")
@open_to(Role.PLAYER)
def ask(number: int, step: int, error: JournalError | None = None) -> str:
    if not 1 <= step <= len(STEPS):
        abort(404)
    played = pages.played(number)
    answers = [s for s in played.steps if isinstance(s.entry, Reflection) and s.entry.step == step]
    offers_keeping = step == KEEP and actor().is_host
    return _page(
        "step",
        played,
        step=step,
        PLAN=PLAN,
        answers=[answer for answer in answers if answer.entry.text],
        leaves=choosing.shared(played).steps if step == WHAT_HAPPENED else [],
        candidates=deck.candidates(db(), actor(), number) if offers_keeping else [],
        error=error,
    )


@screens.post("/reflect/<int:step>")
@open_to(Role.PLAYER)
def answer(number: int, step: int) -> Response:
    """Every button of a step saves what was written and ticked, and then goes where it says."""
    redraw_on_error(lambda error: ask(number, step, error))
    by, form = write_to(number), request.form
    shared, remind = "shared" in form, "remind" in form
    written = reflecting.Answers(step, _named(".text"), forms.number("author"), shared, remind)
    if reflecting.answer(by, written):
        notify(f"Saved, {'and shared' if shared else 'in private'}.")
    if kept := _named(".keep"):
        homes = dict.fromkeys(k.kind.home for k in deck.keep(db(), actor(), number, kept))
        notify(" ".join(f"Kept for the {home}." for home in homes))
    if way := form.get("way"):
        reflecting.choose_way(by, way)
    return _go_to(number, forms.number("to") or step)


@screens.get("/reflect/done")
@open_to(Role.PLAYER)
def done(number: int) -> str:
    return _page("done", pages.played(number))


@screens.post("/reflect/print")
@open_to(Role.PLAYER)
def print_sheet(number: int) -> Response:
    """The prompts for the table, or one player's take-home page. Its name holds only their seat."""
    session, paper = sessions.head(db(), actor(), number), printing.paper()
    if player := forms.number("player"):
        job, what = (
            printouts.take_home_page(db(), actor(), number, player, paper),
            f"player-{player}",
        )
    else:
        job, what = printouts.prompt_sheet(db(), actor(), number, paper), "reflection"
    return printing.download(job, files.file_name(session, "pdf", what))


@screens.post("/plans/<int:player>")
def settle_plan(number: int, player: int) -> Response:
    again = "again" in request.form
    saved = plans.settle(write_to(number), player, again=again)
    return pages.after(saved, "It will come up again next time." if again else "")


@screens.app_template_global()
def plans_due(played: Played[Any]) -> list[plans.Plan]:
    return plans.due(db(), actor(), played.session)


def _page(name: str, played: Played[Any], **context: object) -> str:
    progress = reflecting.progress(db(), actor(), played.session.number)
    return pages.session_page(
        f"screens/reflection/{name}.html",
        played,
        STEPS=STEPS,
        progress=progress,
        sheet=choosing.sheet(played, progress.picks),
        **context,
    )


def _go_to(number: int, step: int) -> Response:
    reflecting.go_to(write_to(number), step)
    return redirect(f"/s/{number}/reflect/{'done' if step == reflecting.DONE else step}", 303)


def _named(suffix: str) -> dict[str, str]:
    """The filled fields whose names end like this, by what comes before it."""
    fields = request.form.items()
    return {name.removesuffix(suffix): v for name, v in fields if v and name.endswith(suffix)}
