"""How far the PDF in hand has come, and cancelling it."""

from flask import Blueprint

from journal.web.site import site

screens = Blueprint("progress", __name__, url_prefix="/printing")


@screens.app_template_global()
def makes_pdfs() -> bool:
    return site().pdfs is not None


@screens.get("")
def page() -> dict[str, int]:
    return {"page": cache.worker.page if (cache := site().pdfs) else 0}


@screens.post("/cancel")
def cancel() -> tuple[str, int]:
    if cache := site().pdfs:
        cache.drop()
        cache.worker.cancel()
    return "", 204
