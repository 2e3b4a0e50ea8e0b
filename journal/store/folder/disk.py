"""Writing a file whole or not at all."""

import os
import re
import secrets
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

DRAFT = ".part"
"""The suffix of a file that is still being written."""
_CHUNK = 2**20


def write_whole(
    path: Path, content: bytes | Iterable[bytes], times: os.stat_result | None = None
) -> None:
    """Write a file that only its owner can read. It is on disk when this returns."""
    draft = _draft_of(path)
    try:
        with _new_file(draft) as file:
            file.writelines([content] if isinstance(content, bytes) else content)
            file.flush()
            _sync(file.fileno())
        if times:
            os.utime(draft, ns=(times.st_atime_ns, times.st_mtime_ns))
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
    sync_folder(path.parent)


def rewrite(path: Path, change: Callable[[IO[bytes]], Iterable[bytes]]) -> None:
    """Replace a file with what `change` makes of it, keeping its times."""

    def changed() -> Iterator[bytes]:
        with path.open("rb") as file:
            yield from change(file)

    write_whole(path, changed(), path.stat())


def chunks(file: IO[bytes], most: int = sys.maxsize) -> Iterator[bytes]:
    while chunk := file.read(min(_CHUNK, most)):
        most -= len(chunk)
        yield chunk


@contextmanager
def scratch(folder: Path) -> Iterator[tuple[Path, IO[bytes]]]:
    """Give a new file and its path. It is deleted when the block ends."""
    path = _draft_of(folder / "journal")
    try:
        with open(path, "x+b", opener=owner_only) as file:
            yield path, file
    finally:
        with suppress(OSError):
            path.unlink()


def drop_name(path: Path) -> None:
    """Unlink an open file where the system allows that, so that a crash leaves nothing of it."""
    if os.name == "posix":
        path.unlink()


def is_draft(path: Path) -> bool:
    return bool(re.search(rf"\.[0-9a-f]{{16}}\{DRAFT}$", path.name))


def remove_drafts(folder: Path, of: str = "") -> None:
    """Delete the drafts that crashes have left in a folder: all, or those of one file."""
    for path in filter(is_draft, folder.glob(f"*{DRAFT}")):
        if path.name.startswith((of[:40], "journal.")):
            with suppress(OSError):
                path.unlink()


def owner_only(path: str, flags: int) -> int:
    """An opener for `open`."""
    return os.open(path, flags, 0o600)


def sync_folder(folder: Path) -> None:
    """Make its files' new names, and their removals, outlast a power cut."""
    if os.name == "posix":
        handle = os.open(folder, os.O_RDONLY)
        try:
            _sync(handle)
        finally:
            os.close(handle)


@contextmanager
def keeping_times(*folders: Path) -> Iterator[None]:
    """Let the block change these folders without their modification times telling of it."""
    times = {folder: folder.stat() for folder in folders if folder.is_dir()}
    try:
        yield
    finally:
        for folder, before in times.items():
            os.utime(folder, ns=(before.st_atime_ns, before.st_mtime_ns))
            sync_folder(folder)


def _draft_of(path: Path) -> Path:
    # Not tempfile.mkstemp: in a folder that Windows protects, it tries two billion names.
    return path.with_name(f"{path.name[:40]}.{secrets.token_hex(8)}{DRAFT}")


@contextmanager
def _new_file(path: Path) -> Iterator[IO[bytes]]:
    """Create a file. On Linux it gets its name only when the block ends, so a crash leaves none."""
    handle = None
    if hasattr(os, "O_TMPFILE") and Path("/proc/self/fd").is_dir():
        with suppress(OSError):  # not every file system has nameless files
            handle = os.open(path.parent, os.O_TMPFILE | os.O_WRONLY, 0o600)
    with open(path if handle is None else handle, "xb", opener=owner_only) as file:
        yield file
        if handle is not None:  # Only with a descriptor does Python follow the link.
            os.link(f"/proc/self/fd/{handle}", path, src_dir_fd=handle)


def _sync(handle: int) -> None:
    """Flush a file to the disk. On macOS `fsync` gets only as far as the drive's cache."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # a network share does not take it
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
            return
    os.fsync(handle)
