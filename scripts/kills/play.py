"""Kills of a server that is saving, importing and erasing for clients over HTTP."""

import http.client
import json
import re
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from threading import Event
from urllib.parse import urlencode, urlsplit

from journal.store.folder import layout
from scripts.host_cookie import host_cookie
from scripts.kills.victim import check_integrity, demand, query, serving, was_mid_write

IMPORTED_LINES = 400
_WORD = re.compile(rb"word[0-9]{6}")
_FORM = "application/x-www-form-urlencoded"
_GONE = (OSError, http.client.HTTPException)


class Table:
    """One journal through many kills, and what its clients were told. Every entry is one word."""

    def __init__(self, journal: Sequence[str], folder: Path) -> None:
        self.journal, self.folder, self.port, self.cookie = journal, folder, 0, ""
        self.numbers = count()
        self.unanswered: set[str] = set()
        self.saved: dict[str, int] = {}
        """The id that each word's entry was acknowledged under."""
        self.imported: set[str] = set()
        self.erasing: set[str] = set()
        self.erased: set[str] = set()
        self.retries = 0
        with self.reopened():
            self._upload("/title: table")
            for _ in range(40):
                self.save()

    @contextmanager
    def reopened(self) -> Iterator[None]:
        """Start the server, retry as an outbox does, and check every promise so far."""
        with serving(self.journal, self.folder) as server:
            address = server.stdout.readline() if server.stdout else ""
            demand(address, "the server did not start")
            self.port = urlsplit(address.strip()).port or 0
            self.cookie = host_cookie(address.strip())
            self.retry_and_check()
            yield

    def retry_and_check(self) -> None:
        self.retries += len(self.unanswered)
        for word in (*self.unanswered, *list(self.saved)[-1:]):  # an answer can be lost, too
            self._send(word)
        self.check()

    def kill_during(self, work: Callable[[], None], delay: float) -> bool:
        """Kill `delay` seconds into this work, with saves beside it. Whether that was mid-write."""

        def repeat(step: Callable[[], None], under_way: Event) -> None:
            try:
                with suppress(*_GONE):
                    while True:
                        step()
                        under_way.set()
            finally:
                under_way.set()

        steps = [(work, Event()), (self.save, Event())]
        with ThreadPoolExecutor() as pool, self.reopened():
            clients = [pool.submit(repeat, *step) for step in steps]
            for _, under_way in steps:
                under_way.wait()
            time.sleep(delay)
        for client in clients:
            client.result()
        return was_mid_write(self.folder)

    def save(self) -> None:
        self._send(self._new_word())

    def import_(self) -> None:
        title = f"import {next(self.numbers)}"
        self._upload(f"/title: {title}" + "\nA line of a longer file." * IMPORTED_LINES)
        self.imported.add(title)

    def erase(self) -> None:
        """The oldest words, which the backups hold too, are replaced and voided in one step."""
        self.save()
        word = next(word for word in list(self.saved) if word not in self.erasing)
        self.erasing.add(word)
        form = urlencode({"text": "instead", "void": "on"})
        self._post(f"/s/1/entries/{self.saved[word]}/erase", form, _FORM)
        self.erased.add(word)

    def check(self) -> None:
        database = self._files() / layout.DATABASE
        check_integrity(database)
        sql = "SELECT id, payload, erased > 0, voided, position FROM entry WHERE session = 1"
        rows = query(database, sql)
        demand(sorted(row[4] for row in rows) == [*range(len(rows))], "the positions have a gap")
        entries = {row[0]: (json.loads(row[1]).get("text"), *row[2:4]) for row in rows}
        demand(len(entries) <= len(self.saved), "an entry is doubled")
        on_disk = self._words_on_disk()
        for word, entry_id in self.saved.items():
            demand(entry_id in entries, f"{word} is lost")
            if word in self.erased or (word in self.erasing and entries[entry_id][1]):
                demand(entries[entry_id] == ("instead", 1, 1), f"{word} is half erased")
                demand(word not in on_disk, f"{word} was erased, and is still on the disk")
            else:
                demand(entries[entry_id] == (word, 0, 0), f"{word} is changed")
        self._check_imports(database)

    def _files(self) -> Path:
        """Return the data folder as it is now."""
        return self.folder

    def _check_imports(self, database: Path) -> None:
        size = "SELECT count(*) FROM entry WHERE session = number"
        imports = query(database, f"SELECT title, ({size}) FROM session WHERE number > 1")
        demand(all(lines == IMPORTED_LINES for _, lines in imports), "an import is half applied")
        times = Counter(title for title, _ in imports)
        demand(all(times[title] == 1 for title in self.imported), "an import is lost or doubled")

    def _words_on_disk(self) -> set[str]:
        found: set[bytes] = set()
        for path in self.folder.rglob("*"):
            with suppress(FileNotFoundError, IsADirectoryError):  # a backup is being made
                found.update(_WORD.findall(path.read_bytes()))
        return {word.decode() for word in found}

    def _new_word(self) -> str:
        return f"word{next(self.numbers):06}"

    def _send(self, word: str) -> None:
        self.unanswered.add(word)
        answer = self._post("/s/1/line", urlencode({"line": word, "key": word}), _FORM)
        entry_id = int(json.loads(answer)["entry"])
        demand(self.saved.setdefault(word, entry_id) == entry_id, f"a retry doubled {word}")
        self.unanswered.remove(word)

    def _upload(self, log: str) -> None:
        part = 'Content-Disposition: form-data; name="file"; filename="log.txt"'
        body = f"--edge\r\n{part}\r\n\r\n{log}\r\n--edge--\r\n"
        look = self._post("/import/look", body, "multipart/form-data; boundary=edge")
        self._post(json.loads(look)["to"], "", _FORM)

    def _post(self, path: str, body: str | bytes, kind: str) -> bytes:
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)) as client:
            headers = {"Content-Type": kind, "X-In-Place": "1", "Cookie": self.cookie}
            client.request("POST", path, body, headers)
            answer = client.getresponse()
            content = answer.read()
        demand(answer.status in (200, 303), f"{path} was answered with {answer.status}")
        return content
