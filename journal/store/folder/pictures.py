"""The folder of photos: one JPEG for each, encrypted if the journal is locked.

They are kept out of the database, which every erasure rewrites and every automatic backup copies.
A new picture waits in a folder of its own until its entry is known to be saved, so that a crash
leaves no picture behind which nothing names and nobody could erase.
"""

import io
import os
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from journal.core.photos import ID
from journal.store import lock
from journal.store.failures import DamagedError
from journal.store.folder import disk
from journal.store.folder.layout import PHOTOS


def is_whole(jpeg: bytes | None) -> bool:
    """Tell whether a stored picture has its first and last marker, and so is not cut short."""
    return bool(jpeg and jpeg.startswith(b"\xff\xd8") and jpeg.endswith(b"\xff\xd9"))


class PictureFolder(Mapping[str, bytes]):
    """Each picture by its photo's id. One whose file is cut short counts as missing.

    Whoever changes the folder holds the database's write lock.
    """

    def __init__(self, data: Path, cipher: Callable[[], lock.Cipher | None]) -> None:
        self.folder, self._cipher = data / PHOTOS, cipher
        self._new = self.folder / "new"
        self.has_added = False
        """Whether the write in hand has added a picture."""

    def __getitem__(self, photo_id: str) -> bytes:
        for path in self._places(photo_id):
            with suppress(FileNotFoundError, DamagedError):
                content = path.read_bytes()
                if content.startswith(lock.FILE_MARK) and (cipher := self._cipher()):
                    content = b"".join(cipher.decrypt(io.BytesIO(content)))
                if is_whole(content):
                    return content
        raise KeyError(photo_id)

    def __iter__(self) -> Iterator[str]:
        return iter(sorted({*self.waiting(), *_ids_in(self.folder)}))

    def __len__(self) -> int:
        return len([*iter(self)])

    def __bool__(self) -> bool:
        return self.folder.is_dir()

    def waiting(self) -> list[str]:
        return _ids_in(self._new)

    def like(self, photo_id: str) -> Iterator[str]:
        """Yield the ids of the other kept pictures that have the very same bytes as this one."""
        if not (content := self.get(photo_id)):
            return
        sizes = {path.stat().st_size for path in self._places(photo_id) if path.exists()}
        with os.scandir(self.folder) as files:
            for file in files:
                other = file.name.removesuffix(".jpg")
                if (
                    other != photo_id
                    and file.stat().st_size in sizes
                    and self.get(other) == content
                ):
                    yield other

    def add(self, photo_id: str, content: bytes) -> None:
        """Put a picture on disk, where it waits until it is settled."""
        if not self._new.is_dir():
            for folder in (self.folder, self._new):
                folder.mkdir(0o700, exist_ok=True)
                disk.sync_folder(folder.parent)
        self.has_added, cipher = True, self._cipher()
        with open(self._places(photo_id)[0], "wb", opener=disk.owner_only) as file:
            file.writelines(cipher.encrypt(io.BytesIO(content)) if cipher else [content])
            file.flush()
            os.fsync(file.fileno())
        disk.sync_folder(self._new)

    def settle(self, is_saved: Callable[[str], bool]) -> None:
        """Keep or remove each picture that waits."""
        for photo_id in self.waiting():
            if is_saved(photo_id):
                Path.replace(*self._places(photo_id))
            else:
                self._places(photo_id)[0].unlink()

    def remove(self, photo_ids: Collection[str]) -> None:
        """Delete pictures, keeping the folders' modification times."""
        if photo_ids:
            with disk.keeping_times(self.folder, self._new):
                for path in (path for photo_id in photo_ids for path in self._places(photo_id)):
                    path.unlink(missing_ok=True)

    def _places(self, photo_id: str) -> tuple[Path, ...]:
        """Return a picture's paths in the order in which it passes them, so no reader misses it."""
        if not re.fullmatch(ID, photo_id):
            return ()
        return self._new / f"{photo_id}.jpg", self.folder / f"{photo_id}.jpg"


def _ids_in(folder: Path) -> list[str]:
    return [path.stem for path in folder.glob("*.jpg") if re.fullmatch(ID, path.stem)]
