"""The photos that a form has sent."""

from flask import request

from journal.core.errors import InputError
from journal.core.photos import Picture
from journal.core.text import shorten, tidy
from journal.service import photos
from journal.web.pages import in_place
from journal.web.site import notify


def pictures(*, has_words: bool = False, all_or_none: bool = False) -> list[Picture]:
    """Those that can be stored, in the order in which they were taken.

    Each refused file is named on the next page, or in an error if that leaves nothing to save. A
    script is shown no next page, so for it any refusal is an error.
    """
    sent = (file for file in request.files.getlist("photo") if file.filename)
    prepared = photos.prepare(
        (file.stream, shorten(tidy(file.filename or ""), 80)) for file in sent
    )
    if refusals := prepared.refusals:
        causes = " ".join(map(str, refusals))
        if all_or_none or in_place() or not (prepared.pictures or has_words):
            raise type(refusals[0])(causes)
        notify(f"Not saved: {causes}")
    if not prepared.pictures and not has_words and "photo" in request.files:
        raise InputError("There is nothing to save yet.", "photo")
    return prepared.pictures
