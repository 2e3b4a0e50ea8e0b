"""Photos on entries: adding, showing, changing and removing them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Literal

from journal.core import limits
from journal.core.entries import HOST_OWNER, Entry, Owner
from journal.core.errors import ErasedError, InputError, JournalError, NotFoundError
from journal.core.merging import Typed
from journal.core.photos import Photo, Picture, Use
from journal.core.session import Record
from journal.core.text import counted, tidy
from journal.service import mending, sessions
from journal.service.access import Actor, Role
from journal.service.writing import SessionEditor, one_write
from journal.store import photos
from journal.store.database import Database

_GONE = "That photo is no longer in the journal."


@dataclass(frozen=True)
class Prepared:
    """The pictures that some files gave, in the order in which they were taken."""

    pictures: list[Picture]
    refusals: list[JournalError]


@dataclass(frozen=True)
class Change:
    """What to change about a photo. None stays as it is."""

    turn: int | None = None
    caption: Typed | None = None
    is_private: bool | None = None
    use: Use | Literal[""] | None = None


def prepare(files: Iterable[tuple[IO[bytes], str]]) -> Prepared:
    """Prepare files, each with its name. They are sorted if all say when they were taken."""
    from journal.core import pictures

    prepared = Prepared([], [])
    for file, name in files:
        try:
            prepared.pictures.append(pictures.prepare(file, name))
        except JournalError as refusal:
            prepared.refusals.append(refusal)
    if all(picture.taken for picture in prepared.pictures):
        prepared.pictures.sort(key=lambda picture: picture.taken)
    return prepared


def prepare_file(path: Path) -> Picture:
    from journal.core import pictures

    try:
        with path.open("rb") as file:
            return pictures.prepare(file if file.seekable() else file.read(), str(path))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


def with_pictures(
    editor: SessionEditor, entry: Entry, pictures: Sequence[Picture], *, private: bool = False
) -> Entry:
    """Store pictures, and return the entry with them. They start as private as its words."""
    limits.check(len(entry.photos) + len(pictures), limits.PHOTOS, "photos on an entry")
    owner = _owner(editor.actor, entry) if private or "text" in entry.private else None
    added = [
        Photo(
            id=photos.add(editor.db, editor.tx, picture.content),
            width=picture.width,
            height=picture.height,
            owner=owner,
        )
        for picture in pictures
    ]
    return entry.with_photos([*entry.photos, *added])


@one_write()
def attach(
    editor: SessionEditor,
    entry_id: int,
    pictures: Sequence[Picture],
    *,
    revision: int | None = None,
    private: bool = False,
) -> None:
    """Add photos to an entry, all or none. `revision` is the one that the sender saw."""
    record = editor.own(entry_id)
    if revision is not None and revision < record.erased:
        raise ErasedError("This entry was erased in the meantime, so the photo was dropped.")
    editor.revise(record, with_pictures(editor, record.entry, pictures, private=private))
    editor.label = f"Adding {counted(len(pictures), 'photo')}"


@one_write()
def add_alone(editor: SessionEditor, pictures: Sequence[Picture], *, private: bool = False) -> None:
    """Add photos as a new narration without words."""
    narration = editor.session.game.kinds["narrate"]()
    editor.add(with_pictures(editor, narration, pictures, private=private))
    editor.label = f"Adding {counted(len(pictures), 'photo')}"


def find(db: Database, actor: Actor, number: int, photo_id: str) -> tuple[Record, Photo]:
    """Find a photo that the actor may see. Any other is not found, so nobody can probe for it."""
    return _among(sessions.view(db, actor, number).records, photo_id)


def picture(db: Database, photo: Photo | None, side: int = limits.PHOTO_SIDE) -> bytes:
    """Return the JPEG of a photo that `find` or the deck has given, turned as it is shown."""
    from journal.core import pictures

    if photo is None or not (content := db.pictures.get(photo.id)):
        raise NotFoundError(_GONE)
    return pictures.shown(content, photo.turn, side)


@one_write()
def change(editor: SessionEditor, photo_id: str, wanted: Change) -> None:
    record, old = own(editor, photo_id)
    new = _changed(editor, old, wanted, _owner(editor.actor, record.entry))
    if new.use != old.use:
        editor.actor.require(Role.SECRETARY, editor.session.number)
        _take_use_from_others(editor, new)
    on_entry = (new if photo is old else photo for photo in record.entry.photos)
    editor.revise(record, record.entry.with_photos(on_entry))
    editor.label = "Change to a photo"


@one_write()
def remove(editor: SessionEditor, photo_id: str) -> None:
    """Take a photo off its entry. For Undo, its picture stays on disk until it is erased."""
    record, photo = own(editor, photo_id)
    others = (other for other in record.entry.photos if other is not photo)
    editor.revise(record, record.entry.with_photos(others))
    editor.label = "Deleting a photo"


def own(editor: SessionEditor, photo_id: str) -> tuple[Record, Photo]:
    """Return a photo that the actor may see, with its record, which they may change."""
    seen, photo = _among(editor.actor.view_of(editor.session).records, photo_id)
    return editor.own(seen.id), photo


def _among(records: Iterable[Record], photo_id: str) -> tuple[Record, Photo]:
    for record in records:
        for photo in record.entry.photos:
            if photo.id == photo_id:
                return record, photo
    raise NotFoundError(_GONE)


def _owner(actor: Actor, entry: Entry) -> Owner:
    """Choose a private photo's owner: that of the entry's words, or else the actor."""
    owner = entry.private.get("text", HOST_OWNER)
    return owner if actor.may_read(owner) else actor.owner or owner


def _changed(editor: SessionEditor, photo: Photo, wanted: Change, owner: Owner) -> Photo:
    values: dict[str, object] = {}
    if wanted.turn is not None:
        if wanted.turn % 90:
            raise InputError("A photo turns by quarters.", "turn")
        values["turn"] = wanted.turn % 360
    if wanted.caption is not None:
        limits.check(len(wanted.caption.text), limits.TITLE, "characters in a caption")
        values["caption"] = tidy(mending.merged(editor, wanted.caption, photo.caption))
    if wanted.is_private not in (None, photo.is_private):
        values["owner"] = owner if wanted.is_private else None
    if wanted.use is not None:
        values["use"] = wanted.use or None
    return photo.model_copy(update=values)


def _take_use_from_others(editor: SessionEditor, chosen: Photo) -> None:
    def yielded(photo: Photo) -> Photo:
        return photo.model_copy(update={"use": None}) if photo.use == chosen.use else photo

    for record in editor.session.records:
        if record.entry.photos:
            editor.revise(record, record.entry.with_photos(map(yielded, record.entry.photos)))
