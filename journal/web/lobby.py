"""The phones that have scanned a table's code, and wait for the host to let them in."""

import secrets
import threading
from dataclasses import dataclass

from journal.core.errors import LimitError

MOST_WAITING = 20


@dataclass(frozen=True)
class Applicant:
    secret: str
    """In its cookie. It opens nothing until the phone is let in."""
    session: int
    player: int | None
    ticket: int
    """Shown on the phone and to the host, to tell apart two that claim one name."""


class Lobby:
    def __init__(self) -> None:
        self._waiting: dict[str, Applicant] = {}
        self._tickets: set[int] = set()
        self._lock = threading.Lock()

    def enter(self, secret: str, session: int, player: int | None) -> None:
        """A phone that asks again for the same seat keeps its ticket."""
        with self._lock:
            known = self._waiting.get(secret)
            if known and (known.session, known.player) == (session, player):
                return
            if not known and len(self._waiting) >= MOST_WAITING:
                raise LimitError("Too many phones are waiting. Ask the host to turn some away.")
            self._waiting[secret] = Applicant(secret, session, player, self._new_ticket())

    def find(self, secret: str) -> Applicant | None:
        return self._waiting.get(secret)

    def waiting(self, session: int) -> list[Applicant]:
        with self._lock:
            return [each for each in self._waiting.values() if each.session == session]

    def leave(self, secret: str) -> None:
        with self._lock:
            self._waiting.pop(secret, None)

    def clear(self) -> None:
        with self._lock:
            self._waiting.clear()

    def _new_ticket(self) -> int:
        """Never used before, so that the host's stale button lets no other phone in."""
        numbers = range(100, 1000 + len(self._tickets))
        ticket = secrets.choice([n for n in numbers if n not in self._tickets])
        self._tickets.add(ticket)
        return ticket
