"""Answering a form with a PDF."""

import io

from flask import Response, request, send_file

from journal.core.errors import InputError
from journal.core.story import PAPERS, Paper
from journal.core.text import listed
from journal.export.pdf import Job
from journal.web.recaps import proofs
from journal.web.site import notify


def paper() -> Paper:
    wanted = request.form.get("paper", PAPERS[0])
    for choice in PAPERS:
        if choice == wanted:
            return choice
    raise InputError(f"The paper can be {listed(PAPERS, 'or')}.", "paper")


def download(job: Job, name: str) -> Response:
    """A download has no page of its own, so a warning about fonts waits for the next one."""
    pdf = proofs().press.typeset(job)
    for warning in pdf.warnings:
        notify(warning)
    return send_file(io.BytesIO(pdf.content), as_attachment=True, download_name=name)
