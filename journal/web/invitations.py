"""Whether the app is shared, and the codes by which phones join it."""

import contextlib
import hmac
import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from ipaddress import IPv4Address
from pathlib import Path
from typing import Protocol

from journal.core.errors import UnavailableError
from journal.service.devices import Seat
from journal.web.lobby import Lobby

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
        self.lobby = Lobby()
        self.lock = threading.RLock()
        """Held while a phone is let in, so that it is always either waiting or joined."""
        self._address_file = folder / "shared-on.txt"
        self.address = ""
        """Where it is shared, or last was, in this run or an earlier one."""
        with contextlib.suppress(OSError, ValueError):
            self.address = str(IPv4Address(self._address_file.read_text("ascii")))
        self._clock = clock
        self._invitations: list[Invitation] = []
        self._table_codes: dict[int, str] = {}
        self._wrong_tries = 0
        self._lingering: Listener | None = None
        self._closer: threading.Timer | None = None

    def start(self) -> None:
        with self.lock:
            if self.listen is None:
                raise UnavailableError("Sharing needs the app to be started with `journal serve`.")
            self.ever_shared = True
            self.listener = self.listener or self._take_lingering() or self.listen()
            self.address = self.listener.address
            with contextlib.suppress(OSError):  # then the next run has to look for it
                self._address_file.write_text(self.address, "ascii")

    def stop(self, linger: float = 0) -> None:
        """No phone gets in from now on. The address can stay open some seconds to tell them so."""
        with self.lock:
            self._lingering = self._take_lingering() or self.listener
            self.listener, self._invitations, self._table_codes = None, [], {}
            self.lobby.clear()
            if linger:
                self._closer = threading.Timer(linger, self._close)
                self._closer.daemon = True
                self._closer.start()
                return
        self._close()

    def invite(self, seat: Seat) -> Invitation:
        """A code that lets one device take this seat, in place of any earlier code for it."""
        invitation = Invitation(_new_code(), seat, self._clock() + CODE_SECONDS)
        with self.lock:
            others = [each for each in self.invitations if each.seat != seat]
            self._invitations, self._wrong_tries = [*others, invitation], 0
        return invitation

    def invite_table(self, session: int) -> None:
        """Give a session a code that lets any phone ask for a seat, while sharing is on."""
        with self.lock:
            self._table_codes.setdefault(session, _new_code())

    @property
    def invitations(self) -> list[Invitation]:
        return [each for each in self._invitations if each.expires > self._clock()]

    def table_code(self, session: int) -> str | None:
        return self._table_codes.get(session)

    def table_of(self, typed: str) -> int | None:
        """The session whose table has this code."""
        with self.lock:
            return next((n for n, code in self._table_codes.items() if _is(code, typed)), None)

    def redeem(self, typed: str) -> Seat | None:
        """Use one device's code up. Too many wrong ones cancel every such code that is open."""
        with self.lock:
            for invitation in self.invitations:
                if _is(invitation.code, typed):
                    self._invitations.remove(invitation)
                    return invitation.seat
            self._wrong_tries += 1
            if self._wrong_tries >= MOST_WRONG_TRIES:
                self._invitations = []
        return None

    def secret_for(self, form_key: str, typed: str) -> str:
        """What a joining device will be known by: the same for the same form and code."""
        sent = repr((form_key or secrets.token_hex(), plain_code(typed))).encode()
        return hmac.new(self.host_secret.encode(), sent, "sha256").hexdigest()

    def _take_lingering(self) -> Listener | None:
        with self.lock:
            if self._closer:
                self._closer.cancel()
            listener, self._lingering = self._lingering, None
            return listener

    def _close(self) -> None:
        if listener := self._take_lingering():
            listener.close()


def plain_code(typed: str) -> str:
    return "".join(filter(str.isalnum, typed)).upper()


def _new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))


def _is(code: str, typed: str) -> bool:
    return secrets.compare_digest(code.encode(), plain_code(typed).encode())


def _host_secret(folder: Path) -> str:
    """Kept in a file, so that the host's open pages outlive a restart."""
    path, secret = folder / "host.key", secrets.token_urlsafe(32)
    with contextlib.suppress(OSError, UnicodeError):  # then it lasts as long as this run
        path.touch(0o600)
        if len(kept := path.read_text("ascii")) == len(secret):
            return kept
        path.write_text(secret, "ascii")
    return secret
