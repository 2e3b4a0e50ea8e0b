"""Downloading a session itself, with its private words, in a format that can be imported."""

import io
from dataclasses import replace

from flask import Blueprint, send_file
from werkzeug import Response

from journal.export.formats import FORMATS
from journal.recap.story import RecapOptions
from journal.service import exporting, files, sessions
from journal.web.site import actor, db

screens = Blueprint("session_files", __name__, url_prefix="/s/<int:number>")

_WHOLE = [each for each in FORMATS.values() if each.is_whole]
screens.add_app_template_global(lambda: _WHOLE, "whole_formats")


@screens.get(f"/file/<any({', '.join(each.name for each in _WHOLE)}):file_format>")
def download(number: int, file_format: str) -> Response:
    session = sessions.view(db(), replace(actor(), reads_all=True), number, history=True)
    content = exporting.render(session, file_format, RecapOptions()).content
    name = files.file_name(session, file_format)
    return send_file(io.BytesIO(content), as_attachment=True, download_name=name)
