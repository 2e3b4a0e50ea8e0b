"""The choices for a recap, as a request gives them. Names travel in forms, never in a URL."""

import re
from dataclasses import replace

from flask import request

from journal.core.session import Session
from journal.recap.story import DEPTHS, PAPERS, PARTS, RecapOptions
from journal.service import recap_choices
from journal.service.recap_choices import Choices
from journal.web import forms, pages
from journal.web.site import actor, db

_CHOICE = re.compile(
    r"depth|paper|as-typed|with|without|old|new|(player|subject|named|unquoted)-([0-9]{1,9})"
)


def recap_options(session: Session) -> RecapOptions:
    """The session's stored choices, or those that the form carries.

    Private words are asked for by a form or a script, never by an address that a browser keeps.
    """
    chosen = recap_choices.recall(db(), actor(), session)
    if any(map(_CHOICE.fullmatch, request.form)):
        chosen = replace(posted_choices(), kept=chosen.kept)
    options = recap_choices.options_of(db(), actor(), session, chosen)
    return replace(options, include_private="private" in request.form or pages.shows("private"))


def posted_choices() -> Choices:
    form, usual = request.form, Choices()
    others = zip(form.getlist("old"), form.getlist("new"), strict=False)
    chosen = Choices(
        depth=forms.choice("depth", DEPTHS, usual.depth),
        paper=forms.choice("paper", PAPERS, usual.paper),
        as_typed="as-typed" in form,
        keeps_photos="photos" in form.getlist("with"),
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
