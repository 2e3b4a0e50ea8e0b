"""How far the PDF in hand has come, and cancelling it."""

from flask import Blueprint
from flask.blueprints import BlueprintSetupState

from journal.export.pdf_worker import PdfWorker
from journal.service.printing import PdfCache
from journal.web.printing import pdf_cache

screens = Blueprint("progress", __name__, url_prefix="/printing")


@screens.record_once
def _set_up(state: BlueprintSetupState) -> None:
    state.app.extensions["pdf_cache"] = PdfCache(state.app.extensions["journal"].db, PdfWorker())
    state.app.jinja_env.globals["makes_pdfs"] = lambda: pdf_cache() is not None


@screens.get("")
def page() -> dict[str, int]:
    return {"page": cache.worker.page if (cache := pdf_cache()) else 0}


@screens.post("/cancel")
def cancel() -> tuple[str, int]:
    if cache := pdf_cache():
        cache.drop()
        cache.worker.cancel()
    return "", 204
