"""Make the pictures of Help anew, from the sample games: `python -m scripts.screenshots`."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urljoin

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

NOTES = """/game notes
/playing: Lanterns
/player Ana: Wick
/player Ben: Tallow
/scene title "The toll bridge": Fog, and one lamp still lit.
/thread Who rings the bell?
/say as "Tollkeeper": That makes three this week.
/thread Who rings the bell?: The rope is wet.
"""


@dataclass(frozen=True)
class Shot:
    address: str
    taps: tuple[str, ...] = ()
    """What to tap first, as Playwright's selectors."""
    top: str = ""
    """What to scroll to."""


PICTURES = {
    "start": (Shot("/"), Shot("/new/mind-shadows")),
    "clue": (Shot("/s/1"), Shot("/s/1", ("[data-dialog=clue-2]",))),
    "challenge": (Shot("/s/1", ("[data-dialog=challenge-1]",)), Shot("/s/1?previously=on")),
    "turn": (Shot("/s/2", ("role=radio[name=/^Shadow/]",)), Shot("/s/2")),
    "set-up": (Shot("/s/1/setup?step=crew&player=1"), Shot("/s/1?previously=on")),
    "notes": (Shot("/s/3"), Shot("/s/3/story")),
    "writing": (
        Shot("/s/4/story", ("#book .prose a[data-edit]:not(.chip) >> nth=1",)),
        Shot("/s/4/story/proofread"),
    ),
    "handing-out": (Shot("/s/2/send"), Shot("/s/4/send")),
    "reflection": (Shot("/s/5/reflect/4"), Shot("/s/5/reflect/7", top="text=Cards for the deck")),
    "paper": (Shot("/played/mind-shadows"), Shot("/s/6/paper")),
    "box": (
        Shot("/s/1", ("role=button[name='Creature']", "#latest .creature-entry .add-words")),
        Shot("/s/1", ("role=button[name='Cut']",)),  # last, since it pauses the session
    ),
}


def logs() -> Iterator[str]:
    """The sessions of `PICTURES`, in the order of their numbers."""
    ship, mind = (log.replace("\n/date", "\n// /date") for log in samples.logs())
    yield ship.partition("/room Galley")[0]
    yield mind.partition("/super ")[0]
    yield NOTES
    yield from samples.logs()
    yield "/game mind-shadows\n/player Ana\n/player Ben\n/shadow emotion fear\n/pile support: Tea."


def take(browser: Browser, journal: str, shot: Shot) -> Image.Image:
    with browser.new_context(
        viewport={"width": WIDTH, "height": HEIGHT}, has_touch=True, is_mobile=True
    ) as phone:
        page = phone.new_page()
        page.goto(journal)
        page.goto(urljoin(journal, shot.address))
        for selector in shot.taps:
            page.locator(selector).locator("visible=true").first.click()
        if shot.top:
            page.locator(shot.top).first.evaluate("top => top.scrollIntoView()")
        page.evaluate("document.fonts.ready")
        page.wait_for_timeout(1000)
        return Image.open(BytesIO(page.screenshot(animations="disabled")))


def save(screens: list[Image.Image], name: str) -> None:
    size = (len(screens) * (WIDTH + GAP) + GAP, HEIGHT + 2 * GAP)
    picture = Image.new("RGB", size, "#8a8794")
    for place, screen in enumerate(screens):
        picture.paste(screen, (GAP + place * (WIDTH + GAP), GAP))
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


if __name__ == "__main__":
    main()
