"""A server in a process of its own, and the requests that a browser makes of it."""

import re
import secrets
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from journal.service import locking, sessions
from journal.service.access import HOST
from scripts.host_cookie import host_cookie

RELEASE = "4173336"
BESIDE_THE_RELEASE = 1.3
"""How many times as long as in that release a save or a tap may take."""
WORDS = "The outer door is already unlocked, and it’s warm."


class Server:
    def __init__(self, pid: int, url: str) -> None:
        self.pid, self.url = pid, url
        self.connection = HTTPConnection(urlsplit(url).netloc)
        self._cookie = host_cookie(url)

    def ask(self, method: str, path: str, **fields: object) -> bytes:
        headers = {"Content-Type": "application/x-www-form-urlencoded", "Cookie": self._cookie}
        in_place = {"X-In-Place": "table"} if "key" in fields else {}
        self.connection.request(method, path, urlencode(fields, True).encode(), headers | in_place)
        response = self.connection.getresponse()
        body = response.read()
        assert response.status == 200, (path, response.status)
        return body

    def save(self, number: int) -> None:
        """An entry with words, answered with the redrawn play screen."""
        entry = {"entry:kind": "narrate", "entry:text": WORDS}
        self.ask("POST", f"/s/{number}/entries", key=secrets.token_hex(), **entry)

    def pdf(self, number: int) -> None:
        assert self.ask("POST", f"/s/{number}/recap", format="pdf").startswith(b"%PDF")

    def peak(self) -> float:
        """The most memory that it has held, in megabytes."""
        return _peak(self.pid)

    def peak_of_worker(self) -> float:
        return _peak(self._worker())

    def settle(self) -> None:
        """Wait until the app and its PDF process use no more processor time."""
        stats = [Path(f"/proc/{pid}/stat") for pid in (self.pid, self._worker())]
        used: list[list[str]] = []
        while used != (used := [stat.read_text().split()[13:15] for stat in stats]):
            time.sleep(0.5)

    def _worker(self) -> int:
        children = Path(f"/proc/{self.pid}/task/{self.pid}/children")
        while not (pid := children.read_text()):
            time.sleep(0.05)
        return int(pid)


def _peak(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6


def unpack_release(folder: Path) -> Path:
    """The code of the last release, out of the repository's history."""
    archive = folder.with_suffix(".zip")
    subprocess.run(["git", "archive", "-o", archive, RELEASE], check=True)
    shutil.unpack_archive(archive, folder)
    return folder


def python(*words: str | Path, code: Path | None = None) -> None:
    """Python imports from the folder that it starts in, so `code` takes the place of ours."""
    subprocess.run([sys.executable, *words], cwd=code, check=True)


@contextmanager
def _running(*words: str | Path, code: Path | None = None) -> Iterator[Server]:
    with subprocess.Popen(
        [sys.executable, "-m", *words],
        cwd=code,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as process:
        try:
            assert process.stdout
            server = Server(process.pid, process.stdout.readline().strip())
            with closing(server.connection):
                yield server
        finally:
            process.terminate()


@contextmanager
def ours(folder: Path, code: Path | None = None, *, settled: bool = True) -> Iterator[Server]:
    """The app. It is `settled` once its PDF process has loaded and gone quiet."""
    if settled and not code:  # or the question about other users would be timed, not the pages
        with closing(sessions.open_journal(folder)) as db:
            if not db.is_locked:
                locking.say_alone(db, HOST)
    words = "journal", "--data", str(folder), "serve", "--port", "0", "--no-browser"
    with _running(*words, code=code) as server:
        if settled:
            server.settle()
        yield server
