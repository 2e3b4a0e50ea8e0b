"""Photos: showing them to those who may see them, adding them, and a page to look after them."""

from typing import Literal, get_args

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from journal.core import limits
from journal.core.errors import InputError
from journal.core.game import game_of
from journal.core.photos import Photo, Picture, Use
from journal.service import deck, erasing, photos
from journal.service.access import Role
from journal.service.writing import Saved
from journal.web import forms, pages, uploads
from journal.web.errors import redraw_on_error
from journal.web.guards import open_to, takes_up_to
from journal.web.site import actor, db, write_to
from journal.web.views import cut

screens = Blueprint("photos", __name__)

PHOTOS = "/s/<int:number>/photos"
_USES: tuple[Use | Literal[""], ...] = ("", *get_args(Use))
SMALL = 480
"""The longest side of a photo in a list."""


@screens.app_template_global()
def photo_url(number: int, photo: Photo, *, small: bool = True) -> str:
    """It names the turn, so that a page which is redrawn fetches a turned photo anew."""
    size, turn = 1 if small else None, photo.turn or None
    return url_for("photos.picture", number=number, photo_id=photo.id, small=size, turn=turn)


@screens.get(f"{PHOTOS}/<photo_id>.jpg")
@open_to(Role.PLAYER)
def picture(number: int, photo_id: str) -> Response:
    """Like every answer of the journal's, it is marked for no cache to keep."""
    return _jpeg(photos.find(db(), actor(), number, photo_id)[1])


@screens.get("/deck/<int:item_id>.jpg")
def handwriting(item_id: int) -> Response:
    return _jpeg(deck.find(db(), actor(), item_id).item.photo)


@screens.get(PHOTOS)
@open_to(Role.PLAYER)
def listing(number: int) -> str:
    """All the session's photos, or those of one `entry`."""
    played, entry_id = pages.played(number), forms.number("entry")
    chosen = played.step(entry_id) if entry_id else None
    return pages.session_page(
        "screens/photos/listing.html",
        played,
        chosen=chosen,
        steps=[chosen] if chosen else [step for step in played.log if step.entry.photos],
        has_map="map" in game_of(played.session).figures,
    )


@screens.post(f"{PHOTOS}/prepared")
@open_to(Role.PLAYER)
@takes_up_to(limits.PHOTO_BYTES + 2**16)
def prepared(number: int) -> Response:
    """One file as it would be stored, for a script to show, put in order and send on.

    Nothing is kept, so a pile's photos can be looked at first, and then saved in one write.
    """
    picture = _sent()[0]
    return Response(picture.content, mimetype="image/jpeg", headers={"X-Taken": picture.taken})


@screens.post(PHOTOS)
@open_to(Role.PLAYER)
@takes_up_to(limits.ZIP_BYTES)
def add(number: int) -> ResponseReturnValue:
    """To an `entry`, or else as an entry of their own."""
    redraw_on_error(listing, number)
    by, private, revision = write_to(number), "private" in request.form, forms.number("revision")
    if entry_id := forms.number("entry"):
        saved = photos.attach(by, entry_id, _sent(), revision=revision, private=private)
    else:
        saved = photos.add_alone(by, _sent(), private=private)
    return _answer(saved)


@screens.post(f"{PHOTOS}/<photo_id>")
@open_to(Role.PLAYER)
def change(number: int, photo_id: str) -> Response:
    """Whichever button was pressed, the caption that is in its box is saved too."""
    form = request.form
    wanted = photos.Change(
        turn=forms.number("turn"),
        caption=forms.edits().get("caption"),
        is_private=form["private"] == "yes" if "private" in form else None,
        use=forms.choice("use", _USES, "") if "use" in form else None,
    )
    return _answer(photos.change(write_to(number), photo_id, wanted), anchor=f"photo-{photo_id}")


@screens.post(f"{PHOTOS}/<photo_id>/remove")
@open_to(Role.PLAYER)
def remove(number: int, photo_id: str) -> Response:
    saved = photos.remove(write_to(number), photo_id)
    return _answer(saved, "The photo is deleted. Undo brings it back.")


@screens.post(f"{PHOTOS}/<photo_id>/erase")
@open_to(Role.PLAYER)
def erase(number: int, photo_id: str) -> Response:
    done = erasing.erase(write_to(number), erasing.OnePhoto(photo_id))
    onward = url_for("photos.listing", number=number, entry=forms.number("entry"))
    return cut.confirm(done, "The photo is erased for good.", onward, number)


def _sent() -> list[Picture]:
    if not (pictures := uploads.pictures()):
        raise InputError("Choose a photo.", "photo")
    return pictures


def _jpeg(photo: Photo | None) -> Response:
    side = SMALL if "small" in request.args else limits.PHOTO_SIDE
    return Response(photos.picture(db(), photo, side), mimetype="image/jpeg")


def _answer(saved: Saved, message: str = "", anchor: str | None = None) -> Response:
    number, entry = saved.session.number, forms.number("entry")
    page = url_for("photos.listing", number=number, entry=entry, _anchor=anchor)
    return pages.answer(saved, message, page)
