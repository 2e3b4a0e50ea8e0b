"""A whole session with its photos as a zip file, and back.

It holds the JSON file as `session.json`, and each picture as `photos/ID.jpg`.
"""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import IO

from journal.core import limits
from journal.core.errors import InputError
from journal.core.photos import Photo, Picture
from journal.core.session import Session
from journal.export.session_json import read_json, write_json

_SESSION = "session.json"
_BYTES = "bytes in a session's zip file"


def write_zip(session: Session) -> bytes:
    """A photo that was removed from its entry stays behind, as does one whose file is lost."""
    kept = {photo_id for photo_id in session.photo_ids() if photo_id in session.pictures}
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        text = write_json(session.with_only_photos(kept))
        archive.writestr(zipfile.ZipInfo(_SESSION), text, zipfile.ZIP_DEFLATED)
        for photo_id in sorted(kept):
            archive.writestr(zipfile.ZipInfo(_name(photo_id)), session.pictures[photo_id])
            limits.check(file.tell() + len(text), limits.ZIP_BYTES, _BYTES)
    return file.getvalue()


def is_session_zip(file: IO[bytes]) -> bool:
    """Whether it is one, and not another kind of zip file such as a Word document."""
    try:
        with _opened(file) as archive:
            return _folder(archive) is not None
    except InputError:
        return False
    finally:
        file.seek(0)


def read_zip(file: IO[bytes]) -> Session:
    """Anything wrong with it refuses the whole file. Nothing in it is written out by its name."""
    from journal.core import pictures

    limits.check(file.seek(0, io.SEEK_END), limits.ZIP_BYTES, _BYTES)
    with _opened(file) as archive:
        if (folder := _folder(archive)) is None:
            raise InputError("This zip file is not a session from Shadow Journal.")
        limits.check(sum(each.file_size for each in archive.infolist()), limits.ZIP_BYTES, _BYTES)
        text = _read(archive, folder + _SESSION, limits.FILE_BYTES).decode("utf-8-sig")
        session = read_json(text)
        found: dict[str, Picture] = {}
        for photo_id in sorted(session.photo_ids()):
            content = _read(archive, folder + _name(photo_id), limits.PHOTO_BYTES)
            found[photo_id] = pictures.prepare(content, _name(photo_id))

    def measured(photo: Photo) -> Photo | None:
        if picture := found.get(photo.id):
            return photo.model_copy(update={"width": picture.width, "height": picture.height})
        return None

    session.pictures = {photo_id: picture.content for photo_id, picture in found.items()}
    return session.map_photos(measured)


def _name(photo_id: str) -> str:
    return f"photos/{photo_id}.jpg"


@contextmanager
def _opened(file: IO[bytes]) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(file) as archive:
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise InputError("The zip file is damaged, cut short or locked with a password.") from None


def _folder(archive: zipfile.ZipFile) -> str | None:
    """Where the session is. Whoever unpacks a zip file and packs it again adds a folder."""
    names = (name for name in archive.namelist() if PurePosixPath(name).name == _SESSION)
    return next((name.removesuffix(_SESSION) for name in sorted(names, key=len)), None)


def _read(archive: zipfile.ZipFile, name: str, limit: int) -> bytes:
    try:
        member = archive.getinfo(name)
    except KeyError:
        raise InputError(f"The zip file lacks {name}.") from None
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError("The zip file is packed in an unusual way. Pack it again.")
    limits.check(member.file_size, limit, f"bytes in {PurePosixPath(name).name}")
    with archive.open(member) as file:
        return file.read(member.file_size)  # no more than it declares is ever unpacked
