"""Kills of a browser in which the phone edition is saving, importing, erasing and adding photos."""

import random
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from playwright.sync_api import BrowserType, Error

from scripts.kills.photos import TableWithPhotos
from scripts.kills.victim import demand
from scripts.pocket.phone import Phone, published


class TableOnAPhone(TableWithPhotos):
    """The same work and checks as on a laptop. Its folder is what the browser's storage gives."""

    def __init__(self, phone: Phone, folder: Path) -> None:
        self.phone = phone
        self._start()
        super().__init__((), folder)

    @contextmanager
    def reopened(self) -> Iterator[None]:
        """A start is slow, so the browser runs on until it is killed."""
        self.retry_and_check()
        yield

    def kill_during(self, work: Callable[[], None], delay: float) -> bool:
        """Kill `delay` seconds into this work, and so in a request. Start again, and check."""
        work()
        killer = threading.Timer(delay, self.phone.kill)
        killer.start()
        with suppress(Error):
            while killer.is_alive():
                work()
        demand(killer.finished.wait(1), "the browser failed before it was killed")
        with suppress(Error):
            self.phone.page.wait_for_timeout(5000)
        demand(self.phone.page.is_closed(), "the browser outlived its kill")
        self._start()
        self.retry_and_check()
        return True

    def _start(self) -> None:
        self.phone.launch()
        self.phone.open()

    def _files(self) -> Path:
        return self.phone.copy_storage(self.folder)

    def _post(self, path: str, body: str | bytes, kind: str) -> bytes:
        status, content = self.phone.post(path, body, kind)
        demand(status == 200, f"{path} was answered with {status}")
        return content


def run(kills: int, seed: int, folder: Path, chromium: BrowserType, site: Path) -> Counter[str]:
    """Raise at the first broken promise, and otherwise count what was met."""
    chance, tally = random.Random(seed), Counter[str]()
    with ExitStack() as stack:
        phone = Phone(chromium, folder / "profile", stack.enter_context(published(site)))
        stack.callback(phone.close)
        table = TableOnAPhone(phone, folder / "storage")
        work = {"saves": table.save, "erasures": table.erase, "photos": table.photograph}
        work["imports"] = table.import_
        for kill in range(kills):
            name = list(work)[kill % len(work)]
            table.kill_during(work[name], chance.uniform(0.05, 0.6))
            tally[f"kills of a browser during {name}"] += 1
        tally["entries acknowledged by it"] = len(table.saved)
    return tally
