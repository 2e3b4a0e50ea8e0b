"""Where a note's pictures are looked for. Nothing else is read, and nothing is fetched."""

import os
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

_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif", ".gif", ".bmp", ".svg", ".avif")
_ON_THE_WEB = re.compile(r"(?:[a-z][a-z0-9+.-]+:)?//", re.IGNORECASE)
_MOST_FOLDERS = 5_000


def is_picture(name: str) -> bool:
    return name.lower().endswith(_SUFFIXES)


def among(files: Mapping[str, bytes]) -> FindPicture:
    """Pictures that came along with the note. An upload has lost its folder, so names count."""
    named = {_name(name): content for name, content in files.items()}
    return lambda address: None if _ON_THE_WEB.match(address) else named.get(_name(address))


class InFolder:
    """Pictures in the note's folder or below it. A link that leads out of it is not followed."""

    def __init__(self, folder: Path) -> None:
        self.folder = Path(os.path.realpath(folder))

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
                if path.is_relative_to(self.folder) and path.is_file():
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
