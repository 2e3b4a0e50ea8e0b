"""The fonts, and each game's own style sheet."""

from flask import Blueprint, Response, abort, send_from_directory

from journal import paths
from journal.games import GAMES
from journal.web.guards import open_to

screens = Blueprint("assets", __name__)

FONTS = {
    "sans": ("fontpkg_fira_sans", "FiraSans-Regular.ttf"),
    "sans-bold": ("fontpkg_fira_sans", "FiraSans-SemiBold.ttf"),
    "serif": ("fontpkg_literata", "Literata[opsz,wght].ttf"),
}
_WEEK = 7 * 24 * 60 * 60


@screens.get("/fonts/<name>.ttf")
@open_to(None)
def font(name: str) -> Response:
    package, file = FONTS.get(name) or abort(404)
    return send_from_directory(paths.font_folder(package), file, max_age=_WEEK)


@screens.get("/games/<slug>.css")
@open_to(None)
def look(slug: str) -> Response:
    game = GAMES.get(slug) or abort(404)
    return send_from_directory(paths.TEMPLATES / "games" / game.slug, "screen.css")
