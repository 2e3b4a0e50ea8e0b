"""Cut: the pause, and erasing words. Nothing records that it was called, when or by whom."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from journal.core.text import searchable
from journal.recap.reflection.steps import GENERAL, STEP_OUT
from journal.service import erasing, mending, pausing
from journal.service.access import Role
from journal.service.erasing import Erasure
from journal.service.search import Query
from journal.web import forms, pages
from journal.web.guards import open_to
from journal.web.site import Erased, actor, db, notify_of_erasure, site, write_to

screens = Blueprint("cut", __name__)

RECENT = 10
MOST_OFFERS = 100
MOST_FOUND = 100
"""How many of the entries that a search found an address carries past an erasure."""


@screens.post("/s/<int:number>/pause")
@open_to(Role.PLAYER)
def pause(number: int) -> ResponseReturnValue:
    pausing.cut(db(), actor(), number, request.form.get("key", ""))
    return ("", 204) if pages.in_place() else redirect(_table(number), 303)


@screens.post("/s/<int:number>/resume")
@open_to(Role.PLAYER)
def resume(number: int) -> ResponseReturnValue:
    """End the pause that the form names."""
    pausing.resume(db(), actor(), number, request.form.get("pause", ""))
    return ("", 204) if pages.in_place() else pages.onward(_table(number))


@screens.get("/watch")
@open_to(Role.PLAYER)
def watch() -> ResponseReturnValue:
    """Polled by a page that has no session's pulse. The answer is in the headers."""
    return "", 204


@screens.get("/s/<int:number>/stop")
@open_to(Role.PLAYER)
def stop(number: int) -> str:
    """The pause goes on."""
    questions = [prompt.text for prompt in GENERAL if prompt.step == STEP_OUT]
    return pages.session_page("screens/cut/stop.html", pages.played(number), questions=questions)


@screens.get("/s/<int:number>/recent")
@open_to(Role.PLAYER)
def recent(number: int) -> str:
    """All that this device can erase, the newest first, a few at a time.

    An erasure forgets every search, so the rest of what was found follows it as ids, in `among`.
    """
    played, name = pages.played(number, history=True), request.args.get("found")
    query = site().searches.get(name or "", Query()).text
    skipped = max(0, forms.number("skip") or 0)
    steps = [step for step in played.log[::-1] if erasing.erasable(actor(), step.record, query)]
    among = request.args.getlist("among", type=int)
    if among:
        steps = [step for step in steps if step.record.id in among]
    title, earlier = played.session.title, skipped + RECENT
    is_found = all(word in searchable(title) for word in searchable(query).split())
    return pages.session_page(
        "screens/cut/recent.html",
        played,
        query=query,
        among=among,
        found=[step.record.id for step in steps[:MOST_FOUND]] if query or among else [],
        steps=steps[skipped:earlier],
        earlier=url_for(".recent", number=number, skip=earlier, found=name, among=among)
        if steps[earlier:]
        else "",
        title=title if is_found and actor().is_secretary_or_host and not (skipped or among) else "",
        may_reword=erasing.may_reword,
    )


@screens.post("/s/<int:number>/recent")
@open_to(Role.PLAYER)
def find(number: int) -> Response:
    """The words stay out of the address."""
    name = site().keep_search(Query(request.form.get("words", "")))
    return redirect(url_for(".recent", number=number, found=name), 303)


@screens.post("/s/<int:number>/entries/<int:entry_id>/erase")
@open_to(Role.PLAYER)
def erase(number: int, entry_id: int) -> Response:
    words = erasing.EntryWords(
        entry_id,
        instead=request.form.get("text", ""),
        voided="void" in request.form,
        seen=forms.number("revision"),
    )
    done = erasing.erase(write_to(number), words)
    onward = pages.onward(url_for(".recent", number=number)).location
    return confirm(done, "The words are erased for good.", onward, number)


@screens.post("/s/<int:number>/title/erase")
@open_to(Role.SECRETARY)
def erase_title(number: int) -> Response:
    done = erasing.erase(write_to(number), erasing.Title())
    return confirm(done, "The title is erased for good.", url_for(".recent", number=number), number)


def confirm(done: Erasure, message: str, onward: str, number: int | None = None) -> Response:
    """Go to a page that says what was erased. A notice could be lost to a page that is closing."""
    notify_of_erasure("")
    site().erased[actor().device] = Erased(" ".join([message, *done.remarks()]), onward)
    return redirect(url_for("cut.outcome", number=number), 303)


@screens.get("/erasure")
@screens.get("/s/<int:number>/erasure")
@open_to(Role.PLAYER)
def outcome(number: int | None = None) -> str:
    """What this device last erased, and where the words still stand."""
    offers = erasing.waiting_offers(db(), actor())
    usual = Erased("", _table(number) if number else url_for("home.home"))
    context = {
        "number": number,
        "erased": site().erased.get(actor().device, usual),
        "offers": offers[:MOST_OFFERS],
        "more": len(offers[MOST_OFFERS:]),
    }
    if number:
        return pages.session_page("screens/cut/outcome.html", pages.played(number), **context)
    return render_template("screens/cut/outcome.html", **context)


@screens.post("/erasure")
@screens.post("/s/<int:number>/erasure")
@open_to(Role.PLAYER)
def settle(number: int | None = None) -> Response:
    """Erase, or leave, the places that the form names: never one that it did not show."""
    waiting = [offer.leftover for offer in erasing.waiting_offers(db(), actor())]
    doomed, left = (
        [each for each in waiting if each.name in " ".join(request.form.getlist(name)).split()]
        for name in ("erase", "leave")
    )
    if doomed:
        erasing.erase(write_to(0), erasing.Leftovers(doomed))
        notify_of_erasure("")
    erasing.leave(db(), actor(), left)
    here = url_for(".outcome", number=number)
    return redirect(here, 303) if doomed or left != waiting else pages.onward(here)


@screens.post("/s/<int:number>/entries/<int:entry_id>/looked-again")
@open_to(Role.PLAYER)
def looked_again(number: int, entry_id: int) -> Response:
    saved = mending.look_again(write_to(number), entry_id)
    return pages.answer(saved, "It is back in the recap.")


@screens.post("/erased")
@open_to(Role.PLAYER)
def erased() -> ResponseReturnValue:
    """A browser asks this about the sessions that it holds drafts for."""
    return erasing.erased(db(), actor(), request.form.getlist("session")[:100])


def _table(number: int) -> str:
    return url_for("table.play", number=number)
