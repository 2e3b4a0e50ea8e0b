"""Whether the app is shared, and the codes by which phones join it."""

import contextlib
import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from journal.core.errors import UnavailableError
from journal.service.devices import Seat

CODE_SECONDS = 10 * 60
MOST_WRONG_TRIES = 10
_CODE_LENGTH = 12
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that is easily taken for another


class Listener(Protocol):
    """A socket on the local network."""

    address: str
    port: int

    def close(self) -> None: ...


@dataclass(frozen=True)
class Invitation:
    code: str
    seat: Seat
    expires: float


class Sharing:
    def __init__(self, folder: Path, clock: Callable[[], float] = time.time) -> None:
        self.host_secret = _host_secret(folder)
        self.listen: Callable[[], Listener] | None = None
        """How to open the app to the network. The server supplies it."""
        self.listener: Listener | None = None
        self.ever_shared = False
        """From then on the host is known by the secret alone, even after sharing stops."""
        self._clock = clock
        self._invitations: list[Invitation] = []
        self._wrong_tries = 0
        self._lock = threading.RLock()

    def start(self) -> None:
        with self._lock:
            if self.listen is None:
                raise UnavailableError("Sharing needs the app to be started with `journal serve`.")
            self.ever_shared = True
            self.listener = self.listener or self.listen()

    def stop(self) -> None:
        with self._lock:
            if self.listener:
                self.listener.close()
            self.listener, self._invitations = None, []

    def invite(self, seat: Seat) -> Invitation:
        """A code that lets one device take this seat, in place of any earlier code for it."""
        code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
        invitation = Invitation(code, seat, self._clock() + CODE_SECONDS)
        with self._lock:
            others = [each for each in self.invitations if each.seat != seat]
            self._invitations, self._wrong_tries = [*others, invitation], 0
        return invitation

    @property
    def invitations(self) -> list[Invitation]:
        return [each for each in self._invitations if each.expires > self._clock()]

    def redeem(self, typed: str) -> Seat | None:
        """Use a code up. Too many wrong ones cancel every code that is open."""
        code = "".join(filter(str.isalnum, typed)).upper()
        with self._lock:
            for invitation in self.invitations:
                if secrets.compare_digest(invitation.code.encode(), code.encode()):
                    self._invitations.remove(invitation)
                    return invitation.seat
            self._wrong_tries += 1
            if self._wrong_tries >= MOST_WRONG_TRIES:
                self._invitations = []
        return None


def _host_secret(folder: Path) -> str:
    """Kept in a file, so that the host's open pages outlive a restart."""
    path, secret = folder / "host.key", secrets.token_urlsafe(32)
    with contextlib.suppress(OSError, UnicodeError):  # then it lasts as long as this run
        path.touch(0o600)
        if len(kept := path.read_text("ascii")) == len(secret):
            return kept
        path.write_text(secret, "ascii")
    return secret
