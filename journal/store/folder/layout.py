"""What is where in the data folder, and who may read it."""

import os
import stat
from contextlib import suppress
from os.path import realpath
from pathlib import Path, PurePath
from urllib.parse import quote

DATABASE = "journal.db"
BACKUPS = "backups"
PHOTOS = "photos"
SET_ASIDE = "damaged-{}.db"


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
    return path in (live, rollback_journal(live)) or path.parent in own_folders


def _close_to_others(path: Path) -> None:
    """A sticky folder, such as /tmp, is everyone's."""
    mode = path.stat().st_mode
    if mode & (stat.S_IRWXG | stat.S_IRWXO) and not mode & stat.S_ISVTX:
        path.chmod(mode & stat.S_IRWXU)
