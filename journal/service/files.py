"""Sessions to files."""

import itertools
import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from journal.core.errors import InputError, UnavailableError
from journal.core.photos import ID
from journal.core.session import Session
from journal.export.formats import find_format
from journal.store.folder import disk, layout


def file_name(session: Session, file_format: str, what: str = "") -> str:
    """Never from the title or any other words, which may name a Shadow or a person."""
    parts = (session.game.slug, session.date or session.number, what)
    return "-".join(str(part) for part in parts if part) + find_format(file_format).suffix


def season_file_name(file_format: str, what: str = "") -> str:
    return "-".join(filter(None, ("season", what))) + find_format(file_format).suffix


def save(path: Path, content: bytes | Iterable[bytes]) -> None:
    """Write a file whole or not at all, readable by its owner alone."""
    try:
        if path.exists() and not path.is_file():
            with path.open("wb") as device:  # a pipe or a device cannot be replaced
                device.writelines([content] if isinstance(content, bytes) else content)
            return
        real = Path(os.path.realpath(path))
        disk.remove_drafts(real.parent, of=real.name)
        disk.write_whole(real, content)
    except OSError as error:
        raise UnavailableError(f"Cannot write {path}: {error.strerror}.") from None


def check_outside(data: Path, path: Path, sources: Iterable[str] = ()) -> None:
    """Refuse a place to write that is the journal's in this data folder, or one of these files."""
    if layout.is_own(path, data):
        raise InputError(f"{path} belongs to the journal itself. Choose another place.")
    if path.is_file() and any(Path(name).is_file() and path.samefile(name) for name in sources):
        raise InputError(f"{path} is what is being exported, and stays. Choose another place.")


def save_beside(folder: Path, name: str, content: bytes) -> Path:
    """Write under this name or, if a file has it, under the next free `name-2`."""
    save(path := free_name(folder, name), content)
    return path


def free_name(folder: Path, name: str) -> Path:
    wanted = folder / name
    others = (wanted.with_stem(f"{wanted.stem}-{n}") for n in itertools.count(2))
    return next(each for each in itertools.chain([wanted], others) if not os.path.lexists(each))


def save_photos(folder: Path, photos: Mapping[str, bytes]) -> None:
    """Fill the folder beside a recap. An earlier one's photos may be private, and go."""
    try:
        for old in folder.glob("*.jpg"):
            if re.fullmatch(ID, old.stem):
                old.unlink()
        if photos:
            folder.mkdir(0o700, exist_ok=True)
    except OSError as error:
        raise UnavailableError(f"Cannot write {folder}: {error.strerror}.") from None
    for name, content in photos.items():
        save(folder / name, content)
