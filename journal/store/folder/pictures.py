"""The folder of photos: one JPEG for each, written once and never changed.

They are kept out of the database, which every erasure rewrites and every automatic backup copies.
A new picture waits in a folder of its own until its entry is known to be saved, so that a crash
leaves no picture behind which nothing names and nobody could erase.
"""

import os
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from journal.core.photos import ID
from journal.store.folder import disk
from journal.store.folder.layout import PHOTOS


class PictureFolder(Mapping[str, bytes]):
    """Each picture by its photo's id. Whoever changes it holds the database's write lock."""

    def __init__(self, data: Path) -> None:
        self.folder = data / PHOTOS
        self._new = self.folder / "new"

    def __getitem__(self, photo_id: str) -> bytes:
        for path in self._places(photo_id):
            with suppress(FileNotFoundError):
                return path.read_bytes()
        raise KeyError(photo_id)

    def __contains__(self, photo_id: object) -> bool:
        return any(path.exists() for path in self._places(str(photo_id)))

    def __iter__(self) -> Iterator[str]:
        return iter(sorted({*self.waiting(), *_ids_in(self.folder)}))

    def __len__(self) -> int:
        return len([*iter(self)])

    def __bool__(self) -> bool:
        return self.folder.is_dir()

    def waiting(self) -> list[str]:
        return _ids_in(self._new)

    def like(self, photo_id: str) -> Iterator[str]:
        """The ids of the other kept pictures that have the very same bytes as this one."""
        if not (content := self.get(photo_id)):
            return
        with os.scandir(self.folder) as files:
            for file in files:
                other = file.name.removesuffix(".jpg")
                is_alike = other != photo_id and file.stat().st_size == len(content)
                if is_alike and self.get(other) == content:
                    yield other

    def add(self, photo_id: str, content: bytes) -> None:
        """On disk when this returns. It waits until it is kept or removed."""
        if not self._new.is_dir():
            for folder in (self.folder, self._new):
                folder.mkdir(0o700, exist_ok=True)
                disk.sync_folder(folder.parent)
        waiting, _ = self._places(photo_id)
        with open(waiting, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        disk.sync_folder(self._new)

    def keep(self, photo_id: str) -> None:
        waiting, kept = self._places(photo_id)
        waiting.replace(kept)

    def remove(self, photo_ids: Collection[str]) -> None:
        """The folders' own times do not tell of it."""
        if not photo_ids or not self._new.parent.is_dir():
            return
        times = {folder: folder.stat() for folder in (self.folder, self._new) if folder.is_dir()}
        for photo_id in photo_ids:
            for path in self._places(photo_id):
                path.unlink(missing_ok=True)
        for folder, before in times.items():
            os.utime(folder, ns=(before.st_atime_ns, before.st_mtime_ns))
            disk.sync_folder(folder)

    def _places(self, photo_id: str) -> tuple[Path, ...]:
        """In the order in which a picture passes through them, so that no reader misses it."""
        if not re.fullmatch(ID, photo_id):
            return ()
        return self._new / f"{photo_id}.jpg", self.folder / f"{photo_id}.jpg"


def _ids_in(folder: Path) -> list[str]:
    return [path.stem for path in folder.glob("*.jpg") if re.fullmatch(ID, path.stem)]
