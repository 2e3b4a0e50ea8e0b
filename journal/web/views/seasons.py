"""The season's book: several sessions in one volume."""

from flask import Blueprint, render_template, request
from werkzeug import Response

from journal.core.errors import JournalError
from journal.core.game import game_of
from journal.export import season as season_pages
from journal.export.formats import SeasonExport, export_season
from journal.recap.season import USUAL_TITLE, photos_held, write_season
from journal.service import exporting, files, recap_choices
from journal.web import printing
from journal.web.errors import redraw_on_error
from journal.web.site import actor, db

screens = Blueprint("seasons", __name__, url_prefix="/season")


@screens.get("")
def plan(error: JournalError | None = None) -> str:
    """The sessions that were ticked on the home screen, the earliest first."""
    evenings = exporting.as_chosen(db(), actor(), request.values.getlist("session", int), ())
    in_order = sorted((e.session for e in evenings), key=lambda s: (str(s.date or ""), s.number))
    return render_template(
        "screens/handouts/season.html",
        evenings=[
            (each, game_of(each).subjects(each), recap_choices.stored(each)) for each in in_order
        ],
        photos_held=photos_held(evenings),
        warnings=write_season(exporting.with_photos(evenings)).whole.warnings,
        usual_title=USUAL_TITLE,
        error=error,
    )


@screens.post("")
def make() -> Response:
    redraw_on_error(plan)
    form = request.form
    title = form.get("title", "")
    numbers = form.getlist("session", int)
    in_short = [number for number in numbers if form.get(f"length-{number}") == "short"]
    evenings = exporting.as_chosen(db(), actor(), numbers, in_short)
    keeps_photos = "photos" in form.getlist("with")
    season = write_season(exporting.with_photos(evenings) if keeps_photos else evenings, title)
    if "print" in form:
        return printing.in_browser(season_pages.print_job(season, printing.paper()))
    wanted = form.get("format", "pdf")
    export = SeasonExport(season, printing.paper(), printing.typeset, booklet="booklet" in form)
    name = files.season_file_name(wanted, "booklet" * export.booklet)
    return printing.send(export_season(wanted, export), name)
