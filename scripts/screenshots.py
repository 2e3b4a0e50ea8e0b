"""Take the manual's pictures and print the samples anew: `python -m scripts.screenshots`."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urljoin

import pypdfium2
from PIL import Image
from playwright.sync_api import Browser, sync_playwright

from journal import paths, samples
from journal.notation.reader import read_log
from journal.service import locking, sessions
from journal.service.access import HOST
from journal.web.server import Server
from scripts.bootstrap import find_chromium

WIDTH, HEIGHT, GAP = 360, 640, 12
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]


@dataclass(frozen=True)
class Shot:
    address: str
    taps: tuple[str, ...] = ()
    """What to tap first, as Playwright's selectors."""


PICTURES = {
    "table": (Shot("/s/1"), Shot("/s/2"), Shot("/s/3/story")),
    "start": (Shot("/"), Shot("/new/mind-shadows")),
    "ship": (Shot("/s/1"), Shot("/s/1", ("[data-dialog=challenge-1]",))),
    "mind": (Shot("/s/2", ("role=radio[name=/^Shadow/]",)), Shot("/s/2")),
    "reflection": (Shot("/s/4/reflect"), Shot("/s/4/reflect/4")),
    "story": (
        Shot("/s/3/story", ("#book .prose a[data-edit]:not(.chip) >> nth=1",)),
        Shot("/s/3/send"),
    ),
}
SPREAD = (("among-shadows", 0), ("among-shadows", 6), ("mind-shadows", 2))
"""The pages of the samples that the README shows."""


def logs() -> Iterator[str]:
    """The sessions of `PICTURES`, in the order of their numbers."""
    ship, mind = (log.replace("\n/date", "\n// /date") for log in samples.logs())
    yield ship.partition("/room Galley")[0]
    yield mind.partition("/super ")[0]
    yield from samples.logs()


def take(browser: Browser, journal: str, shot: Shot) -> Image.Image:
    with browser.new_context(
        viewport={"width": WIDTH, "height": HEIGHT}, has_touch=True, is_mobile=True
    ) as phone:
        page = phone.new_page()
        page.goto(journal)
        page.goto(urljoin(journal, shot.address))
        for selector in shot.taps:
            page.locator(selector).locator("visible=true").first.click()
        page.evaluate("document.fonts.ready")
        page.wait_for_timeout(1000)
        return Image.open(BytesIO(page.screenshot(animations="disabled")))


def print_sample(game: str) -> pypdfium2.PdfDocument:
    log = paths.PACKAGE / "samples" / f"{game}.txt"
    pdf = paths.PACKAGE.parent / "exports" / f"sample-{game}.pdf"
    export = [sys.executable, "-m", "journal", "export", str(log), "--format", "pdf"]
    subprocess.run([*export, "-o", str(pdf)], check=True)
    return pypdfium2.PdfDocument(pdf)


def save(screens: list[Image.Image], name: str) -> None:
    """Save pictures of one size side by side."""
    width, height = screens[0].size
    picture = Image.new("RGB", (len(screens) * (width + GAP) + GAP, height + 2 * GAP), "#8a8794")
    for place, screen in enumerate(screens):
        picture.paste(screen, (GAP + place * (width + GAP), GAP))
    small = picture.quantize(method=Image.Quantize.FASTOCTREE)
    small.save(paths.DOCS / "images" / f"{name}.png", optimize=True)


def main() -> None:
    with (
        TemporaryDirectory() as folder,
        closing(sessions.open_journal(Path(folder))) as db,
        closing(Server(db, 0, "127.0.0.1")) as server,
        sync_playwright() as playwright,
    ):
        locking.say_alone(db, HOST)
        for log in logs():
            sessions.store(db, HOST, read_log(log).session)
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        for name, shots in PICTURES.items():
            save([take(browser, server.url, shot) for shot in shots], name)
    printed = {game: print_sample(game) for game in dict(SPREAD)}
    save([printed[game][page].render().to_pil() for game, page in SPREAD], "recap")


if __name__ == "__main__":
    main()
