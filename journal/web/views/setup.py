"""A session's set-up, a step at a time. All of it can be done during play."""

from collections.abc import Iterator
from dataclasses import replace

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from journal.core.errors import InputError
from journal.core.game import game_of
from journal.core.roster import Roster, respelt
from journal.notation.parser import parse_number
from journal.service import deck, remembered, seating, set_up
from journal.service.access import Role
from journal.web import forms, pages
from journal.web.errors import is_refused, redraw_on_error
from journal.web.guards import open_to
from journal.web.site import actor, db, write_to

screens = Blueprint("setup", __name__, url_prefix="/s/<int:number>")


@screens.get("/setup")
@open_to(Role.SECRETARY)
def setup(number: int) -> str:
    played = pages.played(number)
    steps, game = set_up.steps(played), game_of(played.session)
    wanted = request.args.get("step")
    step = next((each for each in steps if each.id == wanted), steps[0])
    rooms = played.session.rooms_in_play()
    return pages.session_page(
        "screens/set_up/step.html",
        played,
        steps=steps,
        step=step,
        following=next(iter(steps[steps.index(step) + 1 :]), None),
        seats=dict(_seats(played.session.roster)),
        rooms=rooms,
        merging=max(respelt(rooms).items(), default=(None, None)),
        opened=forms.number("player"),
        shelf=deck.on_offer(db(), actor(), "shelf", game) if step.offers_shelf else [],
        memory=None if pages.in_place() else remembered.recall(db(), actor(), game),
        typed=request.form if is_refused() else {},
    )


@screens.post("/setup")
@open_to(Role.SECRETARY)
def save(number: int) -> ResponseReturnValue:
    """A script sends each field as it changes. Without one, any button sends the whole step."""
    redraw_on_error(setup, number)
    form, edits = request.form, forms.edits()
    room, into = forms.number("room"), form.get("into")
    if "merge" in form and not (room and into):
        raise InputError("Choose the two rooms to merge.")
    wanted = seating.Changes(
        newcomer=form.get("newcomer", ""),
        seats=[parse_number(seat) for seat in form.get("seats", "").split()],
        removed=forms.number("remove"),
        merged=(room, into) if "merge" in form and room and into else None,
    )
    saved = set_up.save(
        write_to(number),
        {key: typed.text for key, typed in edits.items()},
        wanted,
        were={key: typed.was for key, typed in edits.items()},
        shelved=forms.number("shelved"),
        erasures_seen=forms.number("erasures"),
    )
    if not saved.played.has_begun:  # so no number on the table can have changed
        saved = replace(saved, before=None)
    said = "Deleted. Undo brings the player back." if wanted.removed else ""
    here = url_for(".setup", number=number, step=request.args.get("step"))
    return pages.answer(saved, said, here)


def _seats(roster: Roster) -> Iterator[tuple[int, tuple[str, str]]]:
    """Yield the orders of seats that each player's two arrows ask for. Empty at either end."""
    order = list(roster.players)

    def swapped(first: int) -> str:
        if not 0 <= first < len(order) - 1:
            return ""
        seats = [*order[:first], order[first + 1], order[first], *order[first + 2 :]]
        return " ".join(map(str, seats))

    return ((player, (swapped(at - 1), swapped(at))) for at, player in enumerate(order))
