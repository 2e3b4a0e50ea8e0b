"""Answering a form with a PDF."""

import io

from flask import Response, send_file

from journal.core.recap.story import PAPERS, Paper
from journal.export.pdf import Job
from journal.web import forms
from journal.web.site import notify
from journal.web.views.recaps import pdf_cache


def paper() -> Paper:
    return forms.choice("paper", PAPERS, PAPERS[0])


def download(job: Job, name: str) -> Response:
    """A download has no page of its own, so a warning about fonts waits for the next one."""
    pdf = pdf_cache().worker.typeset(job)
    for warning in pdf.warnings:
        notify(warning)
    return send_file(io.BytesIO(pdf.content), as_attachment=True, download_name=name)
