"""Kills of commands that are locking a journal, changing or removing its lock, or backing it up."""

import os
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from journal import samples
from journal.core.errors import InputError
from journal.core.photos import Picture
from journal.notation.reader import read_log
from journal.service import backups, locking, photos, recording, sessions
from journal.service.access import HOST
from journal.service.writing import Write
from journal.store import encryption, lock
from journal.store.database import Database
from journal.store.folder import layout
from scripts.kills.victim import demand

WORD = b"Quagga"
PICTURE = b"\xff\xd8" + WORD * 20_000 + b"\xff\xd9"


class LockedJournal:
    """One journal with photos and a backup, through many kills."""

    def __init__(self, journal: Sequence[str], folder: Path) -> None:
        self.journal, self.folder, self.saved = journal, folder / "locked", folder / "saved"
        self.saved.mkdir()
        self.passphrases = ["phrase 0"]
        """The one that it has if it has any, and the one that it may have been given since."""
        with self.opened() as db:
            by = Write(
                db, HOST, sessions.store(db, HOST, read_log(next(iter(samples.logs()))).session)
            )
            entry = recording.add_line(by, WORD.decode()).entry_id or 0
            photos.attach(by, entry, [Picture(PICTURE, 1, 1)] * 40)
            db.back_up()
            self.whole = sessions.view(db, HOST, 1)

    @contextmanager
    def opened(self) -> Iterator[Database]:
        with closing(sessions.open_journal(self.folder)) as db:
            for passphrase in self.passphrases:
                with suppress(InputError):
                    if db.is_locked:
                        locking.unlock(db, passphrase)
                        self.passphrases = [passphrase]
            demand(not db.is_locked, "neither passphrase opens the journal")
            yield db

    def kill_setting(self, delay: float) -> bool:
        """Kill `delay` seconds into locking or changing. Tell whether that was left half done."""
        before = lock.keyring_in(self.folder)
        self.passphrases.append(new := self.passphrases[0] + "+")
        self._kill(
            ["passphrase", "set"], lambda: lock.keyring_in(self.folder) != before, delay, new
        )
        return self._check()

    def kill_removing(self, delay: float) -> bool:
        pictures = [*(self.folder / layout.PHOTOS).glob("*.jpg")]

        def has_begun() -> bool:
            return any(lock.mark_of(path)[0] != lock.FILE_MARK for path in pictures)

        self._kill(["passphrase", "remove"], has_begun, delay)
        was_half_done = self._check()
        with self.opened() as db:
            locking.remove_passphrase(db, HOST)
        return was_half_done

    def kill_backup(self, delay: float) -> bool:
        file = self.saved / "backup.db"
        file.unlink(missing_ok=True)
        before = self.saved.stat().st_mtime_ns
        self._kill(["backup", str(file)], lambda: self.saved.stat().st_mtime_ns != before, delay)
        if hasattr(os, "O_TMPFILE"):
            left = [path for path in self.saved.iterdir() if path != file and path.stat().st_size]
            demand(not left, "a backup left a copy behind")
        if file.exists():
            with backups.opened(file, "It", lambda keys: keys.open(self.passphrases[0])) as backup:
                last = self.whole.photos()[-1].id
                demand(backup.picture(last) == PICTURE, "a backup is half written")
        return not file.exists()

    def _kill(
        self, words: list[str], has_begun: Callable[[], bool], delay: float, typed: str = ""
    ) -> None:
        command = [*self.journal, "--data", str(self.folder), *words]
        env = os.environ | {"JOURNAL_PASSPHRASE": self.passphrases[0]}
        quiet = subprocess.DEVNULL
        with subprocess.Popen(
            command, env=env, text=True, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet
        ) as process:
            print(typed, file=process.stdin, flush=True)
            while process.poll() is None and not has_begun():
                time.sleep(0.002)
            demand(not process.poll(), f"{' '.join(words)} failed")
            time.sleep(delay)
            process.kill()

    def _check(self) -> bool:
        keyring = lock.keyring_in(self.folder)
        was_half_done = bool(
            keyring and encryption.is_unfinished(self.folder, lock.Cipher("", keyring))
        )
        with self.opened() as db:
            demand(sessions.view(db, HOST, 1) == self.whole, "an entry is lost")
            demand([*db.pictures.values()] == [PICTURE] * 40, "a photo is lost")
            demand(db.back_up() is None, "the automatic backup is lost")
            files = (path for path in self.folder.rglob("*") if path.is_file())
            is_readable = any(WORD in path.read_bytes() for path in files)
            demand(not (db.cipher and is_readable), "a locked journal can be read")
        return was_half_done
