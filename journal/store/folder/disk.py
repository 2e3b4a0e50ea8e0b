"""Writing a file whole or not at all."""

import os
import tempfile
from pathlib import Path

DRAFT = ".part"
"""The suffix of a file that is still being written."""


def write_whole(path: Path, content: bytes, times: tuple[int, int] | None = None) -> None:
    """On disk when this returns, readable by its owner alone. `times` are as `os.utime`'s ns."""
    handle, name = tempfile.mkstemp(DRAFT, ".", path.parent)
    draft = Path(name)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(handle)
        if times:
            os.utime(draft, ns=times)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    """Make its files' new names, and their removals, outlast a power cut."""
    if os.name == "posix":
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
