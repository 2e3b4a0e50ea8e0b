"""From a tap to the screen that shows it, and to the redrawn board, on a slowed processor."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from urllib.parse import urljoin

from playwright.sync_api import Browser, CDPSession, Page, sync_playwright

from benchmarks.speed import servers
from benchmarks.speed.servers import BESIDE_THE_RELEASE
from benchmarks.speed.timing import Row
from scripts.bootstrap import find_chromium

TAPS = 40
SLOWED = 4
APART, HELD, UNDISTURBED = 0.15, 0.08, 0.35
"""Seconds before a touch, from it until the finger lifts, and after that."""
# Each version stores the sessions with its own code, and so in its own schema.
_STORE = f"""
import pathlib, sys
from benchmarks.speed.journals import EVENING, MIND, SHIP, store, under_way
store(pathlib.Path(sys.argv[1]), [under_way(s, EVENING - {TAPS // 2}) for s in (SHIP, MIND)])
"""
# A task that is queued in an animation frame runs once that frame has been laid out and painted.
# It is urgent, or it would also wait for whatever the network has brought since.
_START_THE_CLOCKS = """() => {
  const once = (event) => new Promise((done) => addEventListener(event, done, { once: true, capture: true }));
  const now = () => scheduler.postTask(() => performance.now(), { priority: "user-blocking" });
  const painted = () => new Promise((done) => requestAnimationFrame(() => done(now())));
  window.clocks = Promise.all([once("pointerup"), once("submit").then(painted), once("redrawn").then(painted)])
    .then(([lift, ...times]) => times.map((time) => time - lift.timeStamp));
}"""  # noqa: E501
_BRING_INTO_VIEW = """(selector) => {
  const button = document.querySelector(selector);
  button.scrollIntoView({ block: "center" });
  const { x, y, width, height } = button.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}"""


@dataclass(frozen=True)
class Case:
    """What is tapped. The last control saves, and is the one that is timed."""

    name: str
    session: int
    controls: tuple[str, ...]


CASES = (
    Case("aboard the ship", 1, (".actions .tap",)),
    Case("a clue in its dialog", 1, ("a[data-dialog^=clue-]", "dialog[open] .tap")),
    Case(
        "Mind Shadows",
        2,
        ("#step-players", ".players-step [type=radio]", ".player-board .positive .plays"),
    ),
)


def taps(folder: Path) -> Iterator[Row]:
    release = servers.unpack_release(folder / "release")
    for code, data in ((None, "ours"), (release, "released")):
        servers.python("-c", _STORE, folder / data, code=code)
    with (
        servers.ours(folder / "ours") as ours,
        servers.ours(folder / "released", code=release) as released,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(
            executable_path=find_chromium(), args=["--disable-background-networking"]
        )
        for case in CASES:
            new, old = (_open(browser, app.url, f"/s/{case.session}") for app in (ours, released))
            rounds = [(*_tap(new, case.controls), *_tap(old, case.controls)) for _ in range(TAPS)]
            shown, redrawn, shown_before, before = map(median, zip(*rounds, strict=True))
            new.close()
            old.close()
            yield Row(f"Tap until it shows, {case.name}", shown, shown_before, None)
            yield Row(
                f"Tap until the board follows, {case.name}", redrawn, before, BESIDE_THE_RELEASE
            )


def _open(browser: Browser, *addresses: str) -> Page:
    page = browser.new_page(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)
    for address in addresses:
        page.goto(urljoin(page.url, address))
    page.keyboard.press("Escape")  # for “Previously”
    return page


@contextmanager
def _slowed(page: Page) -> Iterator[CDPSession]:
    """One page at a time: Chromium slows a page by keeping a core busy, even while it is idle."""
    tools = page.context.new_cdp_session(page)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
    yield tools
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    tools.detach()


def _tap(page: Page, controls: tuple[str, ...]) -> tuple[float, float]:
    """Milliseconds from the finger's lifting to the next frame, and to the redrawn board's.

    Playwright's own tap runs its checks in the slowed page, so that they would be timed too.
    """
    *choices, button = controls
    for choice in choices:
        page.evaluate("(choice) => document.querySelector(choice).click()", choice)
        time.sleep(APART)
    middle = page.evaluate(_BRING_INTO_VIEW, button)
    page.evaluate(_START_THE_CLOCKS)
    with _slowed(page) as tools:
        time.sleep(APART)
        tools.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [middle]})
        time.sleep(HELD)
        tools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        time.sleep(UNDISTURBED)
        shown, redrawn = page.evaluate("window.clocks")
    return shown, redrawn
