"""Where a note's pictures are looked for. Nothing else is read, and nothing is fetched."""

import os
import posixpath
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import islice
from pathlib import Path, PurePosixPath

from journal.core import limits
from journal.core.text import fold

FindPicture = Callable[[str], bytes | None]
"""Gives the file at the address that a note names, if it may be read."""

_PICTURE = re.compile(r"\.(?:jpe?g|png|webp|hei[cf]|avif|gif|tiff?|bmp|svg)\Z", re.IGNORECASE)
_ON_THE_WEB = re.compile(r"(?:[a-z][a-z0-9+.-]+:)?//", re.IGNORECASE)
_MOST_FOLDERS = 5_000


def is_picture(name: str) -> bool:
    return bool(_PICTURE.search(name))


class Attachments:
    """The files that came along with the notes, by their paths."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.files, self.unused = files, set(files)
        self.named = {_name(path): path for path in files}

    def find(self, note: str, address: str) -> bytes | None:
        """Look from the note's folder, and then by name: an upload has lost its folder."""
        path = posixpath.normpath(posixpath.join(posixpath.dirname(note), address))
        path = path if path in self.files else self.named.get(_name(address), "")
        if not path or _ON_THE_WEB.match(address):
            return None
        self.unused.discard(path)
        return self.files[path]


class InFolder:
    """Pictures in the note's folder or below it, or in Joplin's `_resources` beside or above it.

    A link that leads anywhere else is not followed.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = Path(os.path.realpath(folder))
        self.allowed = [self.folder, *(above / "_resources" for above in self.folder.parents)]

    def __call__(self, address: str) -> bytes | None:
        if _ON_THE_WEB.match(address) or not is_picture(address):
            return None
        wanted = PurePosixPath(address.replace("\\", "/"))
        places = [self.folder / wanted]
        if not wanted.is_absolute() and ".." not in wanted.parts:
            places += self._below.get(_name(address), [])
        for place in places:
            with suppress(OSError, ValueError):
                path = Path(os.path.realpath(place))
                if any(map(path.is_relative_to, self.allowed)) and path.is_file():
                    with path.open("rb") as file:
                        return file.read(limits.PHOTO_BYTES + 1)
        return None

    @cached_property
    def _below(self) -> dict[str, list[Path]]:
        """Obsidian names a picture without its folder."""
        found: dict[str, list[Path]] = {}
        for folder, folders, names in islice(os.walk(self.folder), _MOST_FOLDERS):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            for name in filter(is_picture, names):
                found.setdefault(_name(name), []).append(Path(folder, name))
        return found


def _name(address: str) -> str:
    return fold(re.split(r"[/\\]", address)[-1])
