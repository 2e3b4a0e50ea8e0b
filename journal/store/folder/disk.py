"""Writing a file whole or not at all."""

import os
import secrets
import sys
from contextlib import suppress
from pathlib import Path

DRAFT = ".part"
"""The suffix of a file that is still being written."""


def write_whole(path: Path, content: bytes, times: tuple[int, int] | None = None) -> None:
    """On disk when this returns, readable by its owner alone. `times` are as `os.utime`'s ns."""
    # Not tempfile.mkstemp: in a folder that Windows protects, it tries two billion names.
    draft = path.with_name(f".{secrets.token_hex(8)}{DRAFT}")
    file = open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600))  # noqa: SIM115
    try:
        with file:
            file.write(content)
            file.flush()
            _sync(file.fileno())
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
            _sync(handle)
        finally:
            os.close(handle)


def _sync(handle: int) -> None:
    """On macOS `fsync` gets only as far as the drive's cache."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # a network share does not take it
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
            return
    os.fsync(handle)
