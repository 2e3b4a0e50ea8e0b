"""What is where in the data folder, and who may read it."""

import os
import stat
from collections.abc import Container, Iterator
from contextlib import suppress
from itertools import chain, islice
from os.path import realpath
from pathlib import Path, PurePath
from urllib.parse import quote

from journal.core.errors import InputError

DATABASE = "journal.db"
BACKUPS = "backups"
PHOTOS = "photos"
SET_ASIDE = "damaged-{}.db"
MOST_STRAY_FILES = 50
KEYRING = "journal.keyring"
WORDLESS = {KEYRING, "host.key", "open.html", "shared-on.txt"}
"""The files that hold no words and are read while the journal is locked. They are not encrypted."""


def create(database: Path) -> None:
    database.parent.mkdir(stat.S_IRWXU, parents=True, exist_ok=True)
    database.touch(stat.S_IRUSR | stat.S_IWUSR)


def keep_private(database: Path) -> None:
    """Only the owner may read a journal, also one that was copied here.

    A folder that holds other things is left as it is, and so is a disk without permissions.
    """
    folder = database.parent
    with suppress(OSError):
        _close_to_others(database)
        if {path.name for path in folder.iterdir()} <= {database.name, ".gitkeep"}:
            _close_to_others(folder)


def sqlite_uri(absolute: PurePath, options: str) -> str:
    """Not `as_uri`, which makes a network share's server the URI's host. SQLite takes no host."""
    path = quote(os.fsencode(absolute.as_posix()), "/:")
    return f"file://{'' if path.startswith('/') else '/'}{path}?{options}"


def rollback_journal(database: Path) -> Path:
    return database.with_name(f"{database.name}-journal")


def is_own(path: Path, folder: Path) -> bool:
    """Whether a path leads to the database in this data folder, its backups or its photos."""
    path, live = Path(realpath(path)), Path(realpath(folder / DATABASE))
    with suppress(OSError):
        if path.samefile(live):
            return True
    own_folders = (Path(realpath(folder / name)) for name in (BACKUPS, PHOTOS))
    return (
        path in (live, rollback_journal(live), Path(realpath(folder / KEYRING)))
        or path.parent in own_folders
    )


def files(folder: Path) -> Iterator[Path]:
    """Yield every file in a data folder that may hold words or pictures, but for its database."""
    return chain(_files_in(folder / BACKUPS), _files_in(folder / PHOTOS), stray_files(folder))


def check_is_ours(folder: Path) -> None:
    """Refuse to lock a folder that is mostly someone else's, since all of it would be encrypted."""
    if any(islice(stray_files(folder), MOST_STRAY_FILES, None)):
        raise InputError(
            f"{folder} holds many files that are not the journal's, and locking would encrypt "
            "them all. Give the journal a folder of its own."
        )


def stray_files(folder: Path) -> Iterator[Path]:
    """Yield the files in a data folder that the journal does not use."""
    return _files_in(folder, {DATABASE, f"{DATABASE}-journal", BACKUPS, PHOTOS, *WORDLESS})


def _files_in(folder: Path, but: Container[str] = ()) -> Iterator[Path]:
    """Yield the files that are not empty, at any depth. Links are not followed."""
    with (
        suppress(FileNotFoundError, NotADirectoryError, PermissionError),
        os.scandir(folder) as found,
    ):
        for each in found:
            if each.name in but:
                continue
            if each.is_dir(follow_symlinks=False):
                yield from _files_in(Path(each))
            elif each.is_file(follow_symlinks=False) and each.stat().st_size:
                yield Path(each)


def _close_to_others(path: Path) -> None:
    """A sticky folder, such as /tmp, is everyone's."""
    mode = path.stat().st_mode
    if mode & (stat.S_IRWXG | stat.S_IRWXO) and not mode & stat.S_ISVTX:
        path.chmod(mode & stat.S_IRWXU)
