"""The sessions in which Cut has been called, and not yet ended.

A pause is an empty file in the data folder, so it outlasts a restart and is in no backup. When it
ends the file goes, and the folder's own time is left as it was.
"""

import re
import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from journal.store.folder import disk

_MARKER = re.compile(r"paused-(\w+)-(\w+)")


class Pauses:
    """Each pause has a random token, so that ending one cannot end a later one.

    They are held in memory too: Cut works on a full or read-only disk, until a restart.
    """

    def __init__(self, folder: Path, changed: Callable[[], None]) -> None:
        self._folder, self._changed = folder, changed
        self._changing = threading.Lock()
        self._keys: dict[str, str] = {}
        self.on_cut: list[Callable[[str], None]] = []
        """Each is called with the session's uid."""
        self.tokens = {marker[1]: marker[2] for marker in self._markers()}
        """By session's uid. It is replaced and never changed, so any thread can read it."""

    def of(self, session_uid: str) -> str:
        """The token of the session's pause, or nothing."""
        return self.tokens.get(session_uid, "")

    def begin(self, session_uid: str, key: str = "") -> str:
        """A Cut during a pause begins a new one, unless its `key` shows it to be the same Cut."""
        with self._changing:
            if not key or key != self._keys.get(session_uid):
                self._keys[session_uid] = key
                self.tokens = self.tokens | {session_uid: secrets.token_hex(8)}
                self._mark(session_uid)
            token = self.of(session_uid)
        for listener in self.on_cut:
            listener(session_uid)
        return token

    def end(self, session_uid: str, token: str) -> None:
        """Nothing happens unless this very pause is on. Its Cut's key names it too."""
        with self._changing:
            if token and token in (self.of(session_uid), self._keys.get(session_uid)):
                self._keys.pop(session_uid, None)
                self.tokens = {uid: t for uid, t in self.tokens.items() if uid != session_uid}
                self._mark(session_uid)

    def _mark(self, session_uid: str) -> None:
        """The new marker comes before the old one goes, so a crash in between ends no pause."""
        with suppress(OSError), disk.keeping_times(self._folder):
            outdated = [marker[0] for marker in self._markers() if marker[1] == session_uid]
            if token := self.of(session_uid):
                (self._folder / f"paused-{session_uid}-{token}").touch(0o600)
            for name in outdated:
                (self._folder / name).unlink()
        self._changed()

    def _markers(self) -> list[re.Match[str]]:
        names = (path.name for path in self._folder.glob("paused-*"))
        return [marker for name in names if (marker := _MARKER.fullmatch(name))]
