"""Whether the app is shared with phones, where, and by which codes they ask to join."""

import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv4Address
from pathlib import Path
from typing import Protocol

from journal.core.errors import UnavailableError

_CODE_LENGTH = 12
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that is easily taken for another


class Listener(Protocol):
    """A socket on the local network."""

    address: str
    port: int

    def close(self) -> None: ...


class Sharing:
    def __init__(self, folder: Path) -> None:
        self.listen: Callable[[str, int], Listener] = _cannot_listen
        """Opens an address and a port, and chooses either if it is not given."""
        self.addresses: Callable[[], dict[str, str]] = dict
        """Gives this machine's addresses, each with its adapter. The server supplies both."""
        self.listener: Listener | None = None
        self.address, self.port = "", 0
        """Where it is shared, or last was, in this run or an earlier one."""
        self._file = folder / "shared-on.txt"
        with suppress(OSError, ValueError):
            address, _, port = self._file.read_text("ascii").partition(":")
            self.address, self.port = str(IPv4Address(address)), int(port or 0)
        self.codes: dict[int, str] = {}
        """By session. A code lets any phone ask for a seat, while sharing is on."""
        self._lock = threading.RLock()
        self._lingering: Listener | None = None
        self._closer: threading.Timer | None = None

    def start(self, address: str = "", port: int = 0) -> None:
        """Turn sharing on, or move it to another address."""
        with self._lock:
            self._close_lingering()
            if (old := self.listener) and address in ("", old.address):
                return
            self.listener = self.listen(address, port)
            self.address, self.port = self.listener.address, self.listener.port
            with suppress(OSError):  # then the next run has to look for it
                self._file.write_text(f"{self.address}:{self.port}", "ascii")
            if old:
                old.close()

    def stop(self, linger: float = 0) -> None:
        """Let no phone in from now on. The address can stay open some seconds to tell them so."""
        with self._lock:
            self._lingering = self._lingering or self.listener
            self.listener, self.codes = None, {}
            if not linger:
                self._close_lingering()
            elif not self._closer:
                self._closer = threading.Timer(linger, self._close_lingering)
                self._closer.daemon = True
                self._closer.start()

    def make_code(self, session: int) -> None:
        code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
        self.codes = {session: code} | self.codes

    def session_of(self, typed: str) -> int | None:
        """Return the number of the session whose table has this code."""
        given = plain_code(typed).encode()
        found = (n for n, c in self.codes.items() if secrets.compare_digest(c.encode(), given))
        return next(found, None)

    def _close_lingering(self) -> None:
        with self._lock:
            if self._closer:
                self._closer.cancel()
            if self._lingering:
                self._lingering.close()
            self._closer = self._lingering = None


def plain_code(typed: str) -> str:
    return "".join(filter(str.isalnum, typed)).upper()


def _cannot_listen(_address: str, _port: int) -> Listener:
    raise UnavailableError("Sharing needs the app to be started with `journal serve`.")
