"""A story of several evenings: its page, its book, and its next evening.

An address names any one `evening`. It is not called `number`, so that any pause hides the page.
"""

from dataclasses import replace

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from journal.core import topics
from journal.core.errors import InputError
from journal.core.game import game_of
from journal.export import season as season_pages
from journal.export.formats import SeasonExport, export_season
from journal.recap.season import redactions, usual_title, write_season
from journal.service import exporting, files, seasons, sessions
from journal.web import forms, pages, printing
from journal.web.errors import redraw_on_error
from journal.web.site import actor, db

screens = Blueprint("seasons", __name__, url_prefix="/season/<int:evening>")


@screens.get("")
def page(evening: int) -> str:
    season = seasons.evenings(db(), actor(), evening)
    book = exporting.for_a_book(db(), actor(), season)
    shared, own = [each.seen_by(lambda _: False) for each in season], [e.number for e in season]
    found = [
        told
        for seen in topics.across(shared).values()
        if (told := [s for s in seen if s[1].records])
    ]
    heads = (row.session for row in sessions.listing(db(), actor()))
    return render_template(
        "screens/season.html",
        evening=evening,
        evenings=season,
        numbered={number: nth for nth, number in enumerate(own, 1)},
        people=[seen for seen in found if seen[0][1].sort == topics.PERSON],
        threads=[seen for seen in found if seen[0][1].sort == topics.THREAD],
        others=[head for head in heads if head.number not in own and head.game.is_known],
        asked=[
            (each.session, game_of(each.session).subjects(each.session), each.options, redacted)
            for each, redacted in zip(book, redactions(book), strict=True)
        ],
        title=usual_title(reversed(shared)),
    )


@screens.post("/next")
def start_next(evening: int) -> Response:
    number = seasons.start_next(db(), actor(), evening)
    return pages.onward(url_for("table.play", number=number, previously="on"))


@screens.post("/evenings")
def arrange(evening: int) -> Response:
    """Put a session into the story, or take one out."""
    redraw_on_error(page, evening)
    if taken := forms.number("out"):
        left = [e.number for e in seasons.evenings(db(), actor(), evening) if e.number != taken]
        seasons.take_out(db(), actor(), taken)
        onward = url_for(".page", evening=left[0] if left else evening)
        return pages.onward(onward, f"Session {taken} stands alone again.")
    if not (added := forms.number("in")):
        raise InputError("Choose a session to put in.", "in")
    seasons.put_in(db(), actor(), added, evening)
    return pages.onward(url_for(".page", evening=evening))


@screens.post("/names/<int:entry_id>")
def rename(evening: int, entry_id: int) -> Response:
    redraw_on_error(page, evening)
    seasons.rename(db(), actor(), evening, entry_id, request.form.get("name", ""))
    return pages.onward(url_for(".page", evening=evening))


@screens.post("/book")
def make_book(evening: int) -> Response:
    redraw_on_error(page, evening)
    form, paper = request.form, printing.paper()
    book = exporting.for_a_book(db(), actor(), seasons.evenings(db(), actor(), evening))
    for n, each in enumerate(book):
        keeps_photos = each.options.keeps_photos or "photos" in form.getlist("with")
        options = replace(each.options, keeps_photos=keeps_photos)
        book[n] = replace(
            each, options=replace(options, depth="keepsake") if "short" in form else options
        )
    season = write_season(book, form.get("title", ""))
    if "print" in form:
        return printing.in_browser(season_pages.print_job(season, paper))
    wanted = form.get("format", "pdf")
    export = SeasonExport(season, paper, printing.typeset, booklet="booklet" in form)
    name = files.season_file_name(wanted, "booklet" * export.booklet)
    return printing.send(export_season(wanted, export), name)
