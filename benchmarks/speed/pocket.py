"""The phone edition in Chromium, beside the laptop's app on the same machine."""

import gzip
import secrets
from collections.abc import Iterator
from contextlib import closing
from itertools import cycle
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import sync_playwright

from benchmarks.speed import journals, servers
from benchmarks.speed.journals import EVENING, SHIP
from benchmarks.speed.timing import Row, in_turn
from journal.service import backups, sessions
from journal.service.access import HOST
from scripts.pocket.build import build
from scripts.pocket.phone import Phone, published

STARTS, SAVES, COPIES = 3, 60, 5


def phone_edition(folder: Path) -> Iterator[Row]:
    build(site := folder / "site")
    contents = [path.read_bytes() for path in site.rglob("*") if path.is_file()]
    sent = sum(len(gzip.compress(content, 6)) for content in contents)
    yield Row("Phone edition: the download, with gzip", sent / 1e6, None, 25, "MB")
    yield Row("The same from a host without it", sum(map(len, contents)) / 1e6, None, None, "MB")

    data = journals.store(folder / "data", [journals.under_way(SHIP, EVENING)] * COPIES)
    with closing(sessions.open_journal(data)) as db, backups.made(db, HOST) as (file, _):
        (backup := folder / "backup.db").write_bytes(file.read())
    with (
        sync_playwright() as playwright,
        published(site) as url,
        closing(Phone(playwright.chromium, folder / "profile", url)) as phone,
    ):
        phone.launch()
        phone.restore(phone.open(), backup)
        yield _starts(phone, data)
        yield _saves(phone, data)


def _starts(phone: Phone, data: Path) -> Row:
    """From opening the link, or from starting the command, until the home page is there."""

    def on_the_phone() -> None:
        phone.page.goto("about:blank")
        phone.open()

    def on_the_laptop() -> None:
        with servers.ours(data, settled=False) as app:
            app.ask("GET", "/")

    ours, laptop = in_turn(STARTS, on_the_phone, on_the_laptop)
    return Row("Phone edition: the first page on a later start", ours, laptop, 5)


def _saves(phone: Phone, data: Path) -> Row:
    here, there = (cycle(range(1, COPIES + 1)) for _ in range(2))

    def on_the_phone() -> None:
        entry = {"key": secrets.token_hex(), "entry:kind": "narrate", "entry:text": servers.WORDS}
        assert phone.post(f"/s/{next(here)}/entries", urlencode(entry))[0] == 200

    with servers.ours(data) as app:
        ours, laptop = in_turn(SAVES, on_the_phone, lambda: app.save(next(there)))
    return Row("Phone edition: save and redraw", ours, laptop, 6)
