"""From a tap to the redrawn screen, in Chromium on a slowed processor."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from benchmarks.speed import journals, servers
from benchmarks.speed.timing import Row
from scripts.bootstrap import find_chromium

TAPS = 20
SLOWED = 4
# A task that is queued in an animation frame runs once that frame has been laid out and painted.
_START_THE_CLOCK = """() => {
  window.drawn = new Promise((done) => addEventListener("click", (tap) => {
    const stop = () => done(performance.now() - tap.timeStamp);
    document.addEventListener("redrawn", () => requestAnimationFrame(() => setTimeout(stop)), { once: true });
  }, { once: true, capture: true }));
}"""  # noqa: E501


def taps(folder: Path) -> Iterator[Row]:
    size = journals.EVENING - TAPS // 2
    journals.store(folder, [journals.under_way(s, size) for s in (journals.SHIP, journals.MIND)])
    with servers.ours(folder) as app, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find_chromium(), args=["--disable-background-networking"]
        )
        ship = _tap(browser, f"{app.url}s/1", ".actions [value=creature]")
        mind = _tap(
            browser,
            f"{app.url}s/2",
            "#step-players",
            "#hand [name=giver]",
            ".player-board .plays-support",
        )
    yield Row("Tap to updated screen, aboard the ship", ship, None, 100)
    yield Row("Tap to updated screen, Mind Shadows", mind, None, 100)


def _tap(browser: Browser, url: str, *targets: str) -> float:
    """The last of the targets saves, and is the one that is timed."""
    *choices, button = targets
    page = browser.new_page(viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True)
    page.goto(url)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
    times = []
    for _ in range(TAPS):
        for choice in choices:
            page.locator(choice).first.dispatch_event("click")
        page.locator(button).first.scroll_into_view_if_needed()
        page.wait_for_timeout(500)  # or it would count as half of a double tap
        page.evaluate(_START_THE_CLOCK)
        page.locator(button).first.tap()
        times.append(float(page.evaluate("window.drawn")))
    page.close()
    return median(times)
