"""The key that lets the host's browser in, and the one server on a folder that hands it out."""

import os
import re
import secrets
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from journal.core.errors import UnavailableError
from journal.store.folder import disk

KEY = "host.key"
OPENING_PAGE = "open.html"
_SECONDS_TO_START = 30


def read_key(folder: Path) -> str:
    """Return the journal's key. It is kept in a file, so that bookmarks outlast a restart."""
    path, key = folder / KEY, secrets.token_urlsafe(32)
    with suppress(OSError):  # then it lasts as long as this run
        path.touch(0o600)
        with suppress(OSError):  # a disk without permissions
            path.chmod(0o600)
        if re.fullmatch(rb"[\w-]{%d}" % len(key), kept := path.read_bytes()):
            return kept.decode()
        path.write_text(key, "ascii")
    return key


@contextmanager
def claimed(folder: Path) -> Iterator[str | None]:
    """Claim a folder for this server, or else give the address of the one that has it.

    The claim is a lock on the key's file, which the system takes back from a killed process.
    """
    page, deadline = folder / OPENING_PAGE, time.monotonic() + _SECONDS_TO_START
    running = None
    with ExitStack() as stack:
        with suppress(OSError):  # A folder that cannot be written or locked is served as it is.
            file = os.open(folder / KEY, os.O_RDWR | os.O_CREAT, 0o600)
            stack.callback(os.close, file)
            while not _lock(file):
                if running := _address_in(page):
                    break
                if time.monotonic() > deadline:
                    raise UnavailableError("Another `journal` has this folder, and is not ready.")
                time.sleep(0.1)
            else:
                page.unlink(missing_ok=True)
                stack.callback(page.unlink, missing_ok=True)
        yield running


def publish(folder: Path, address: str) -> None:
    """Write the page that leads a browser to the running server."""
    page = (
        f'<!doctype html><meta http-equiv="refresh" content="0; url={address}">'
        f'<title>Shadow Journal</title><a href="{address}">Open the journal</a>'
    )
    with suppress(OSError):
        disk.write_whole(folder / OPENING_PAGE, page.encode())


def for_a_browser(folder: Path, address: str) -> str:
    """Return what to start a browser with. Other users can read a command's arguments."""
    page = folder / OPENING_PAGE
    return page.absolute().as_uri() if _address_in(page) else address.partition("/host/")[0]


def _address_in(page: Path) -> str | None:
    with suppress(OSError):
        if found := re.search(r'href="(.+?)"', page.read_text("ascii", "replace")):
            return found[1]
    return None


def _lock(file: int) -> bool:
    """Lock a file, unless another process has."""
    try:
        if sys.platform == "win32":
            import msvcrt

            os.lseek(file, 1024, os.SEEK_SET)  # past the key, since a locked byte cannot be read
            msvcrt.locking(file, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
