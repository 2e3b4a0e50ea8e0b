"""The manual in the app: the same pages as in docs/."""

import re

from flask import Blueprint, Response, abort, render_template, send_from_directory
from markupsafe import Markup

from journal import paths
from journal.service.access import Role
from journal.web.guards import open_to

screens = Blueprint("manual", __name__, url_prefix="/help")


@screens.get("/")
@screens.get("/<name>.md")
@open_to(Role.PLAYER)
def page(name: str = "index") -> str:
    """The pages are ours and not users' words, so all of Markdown is allowed in them."""
    from markdown import markdown

    path = {page.stem: page for page in paths.DOCS.glob("*.md")}.get(name) or abort(404)
    source = path.read_text(encoding="utf-8")
    html = markdown(source, extensions=["tables", "fenced_code", "toc"])
    # Whatever may scroll must be within the keyboard's reach.
    html = re.sub(r"<(pre|table)>", r'<\1 tabindex="0">', html)
    title = source.partition("\n")[0].lstrip("# ")
    return render_template("screens/manual.html", title=title, page=Markup(html))


@screens.get("/images/<name>")
@open_to(Role.PLAYER)
def image(name: str) -> Response:
    return send_from_directory(paths.DOCS / "images", name)
