"""What is where in the data folder."""

import contextlib
from os.path import realpath
from pathlib import Path

DATABASE = "journal.db"
BACKUPS = "backups"
SET_ASIDE = "damaged-{}.db"


def rollback_journal(database: Path) -> Path:
    return database.with_name(f"{database.name}-journal")


def is_own(path: Path, folder: Path) -> bool:
    """Whether a path leads to the database in this data folder, or among its automatic backups."""
    path, live = Path(realpath(path)), Path(realpath(folder / DATABASE))
    with contextlib.suppress(OSError):
        if path.samefile(live):
            return True
    return path in (live, rollback_journal(live)) or path.parent == Path(realpath(folder / BACKUPS))
