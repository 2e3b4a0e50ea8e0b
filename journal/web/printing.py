"""Answering a form with something to print: a PDF or, without Pango, a page for the browser.

A script sends the form twice. The first time it only waits, and shows the progress. The second
time the browser itself asks, and gets the PDF that is now made.
"""

import io
import re
from contextlib import suppress

from flask import abort, jsonify, make_response, render_template, send_file
from werkzeug import Response

from journal.export import html
from journal.export.formats import Exported
from journal.export.pango import NoPangoError
from journal.export.pdf import Job, Pdf
from journal.recap.story import PAPERS, Paper
from journal.service import exporting
from journal.web import forms, guards, pages
from journal.web.site import notify, site

_LANGUAGE = re.compile('<html lang="([^"]+)"')
_BODY = re.compile(r'<body class="(.*?)">(.*)</body>', re.DOTALL)
OWN_STYLES_AND_PHOTOS = guards.POLICY.replace("style-src", "style-src 'unsafe-inline'").replace(
    "img-src", "img-src data:"
)


def paper() -> Paper:
    return forms.choice("paper", PAPERS, PAPERS[0])


def typeset(job: Job) -> Pdf:
    """Make a PDF, or else end the request with the page for the browser to print."""
    advice = ""
    try:
        if cache := site().pdfs:
            return cache.typeset(job)
    except NoPangoError as error:
        advice = str(error)
    return abort(jsonify(warnings=[]) if pages.in_place() else in_browser(job, advice))


def typeset_if_able(job: Job) -> Exported | None:
    with suppress(NoPangoError):
        if cache := site().pdfs:
            return Exported(cache.typeset(job).content)
    return None


def in_browser(job: Job, advice: str = "") -> Response:
    """The job's own page and styles, with what a browser needs in place of WeasyPrint's."""
    ((classes, body),) = _BODY.findall(job.html)
    (tag,) = _LANGUAGE.findall(job.html)
    css = html.joined_styles((*job.sheets, "handouts/browser.css"))
    page = render_template(
        "screens/handouts/print.html",
        job=job,
        tag=tag,
        classes=classes,
        body=body,
        css=css,
        advice=advice,
    )
    return make_response(page, {"Content-Security-Policy": OWN_STYLES_AND_PHOTOS})


def send(exported: Exported, name: str) -> Response:
    if pages.in_place():
        return jsonify(warnings=exported.warnings)
    content, name = exporting.as_one_file(exported, name)
    return send_file(io.BytesIO(content), as_attachment=True, download_name=name)


def download(job: Job, name: str) -> Response:
    """A download has no page of its own, so a warning about fonts waits for the next one."""
    pdf = typeset(job)
    for warning in pdf.warnings:
        notify(warning)
    return send(Exported(pdf.content), name)
