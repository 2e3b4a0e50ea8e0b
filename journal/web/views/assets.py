"""The fonts, and each game's own style sheet."""

from flask import Blueprint, Response, abort, send_file, send_from_directory, url_for

from journal import paths
from journal.export.fonts import FACES, font_faces
from journal.games import GAMES
from journal.web.guards import open_to

screens = Blueprint("assets", __name__)

FONTS = {face.name: face for face in FACES}
_WEEK = 7 * 24 * 60 * 60


@screens.get("/fonts/<name>.ttf")
@open_to(None)
def font(name: str) -> Response:
    face = FONTS.get(name) or abort(404)
    return send_file(face.path, "font/ttf", max_age=_WEEK)


@screens.get("/fonts/book.css")
@open_to(None)
def book_fonts() -> Response:
    """Declares the faces under the names that the recap's style sheets use."""
    css = font_faces(lambda face: url_for(".font", name=face.name))
    return Response(css, mimetype="text/css")


@screens.get("/games/<slug>.css")
@open_to(None)
def look(slug: str) -> Response:
    game = GAMES.get(slug) or abort(404)
    return send_from_directory(paths.TEMPLATES / "games" / game.slug, "screen.css")
