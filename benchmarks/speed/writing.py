"""From Enter in the Story's editor to the redrawn story, in Chromium."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

from benchmarks.speed import journals, servers
from benchmarks.speed.timing import Row
from scripts.bootstrap import find_chromium

EDITS = 10
# A task that is queued in an animation frame runs once that frame has been laid out and painted.
_START_THE_CLOCK = """() => {
  window.drawn = new Promise((done) => addEventListener("keydown", (key) => {
    const stop = () => done(performance.now() - key.timeStamp);
    const painted = () => requestAnimationFrame(() => setTimeout(stop));
    document.addEventListener("redrawn", painted, { once: true });
  }, { once: true, capture: true }));
}"""


def edits(folder: Path) -> Iterator[Row]:
    journals.store(folder, [journals.under_way(journals.SHIP, journals.EVENING)])
    with servers.ours(folder) as app, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find_chromium(), args=["--disable-background-networking"]
        )
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        page.goto(app.url)
        page.goto(f"{page.url}s/1/story")
        shown = median(_edit(page, nth) for nth in range(EDITS))
    yield Row(f"An edit to the redrawn story, {journals.EVENING} entries", shown, None, 300)


def _edit(page: Page, nth: int) -> float:
    page.locator("#book .prose a[data-edit]:not(.chip)").nth(2 * nth).click()
    page.locator("#book textarea").fill(servers.WORDS)
    page.evaluate(_START_THE_CLOCK)
    page.keyboard.press("Enter")
    return float(page.evaluate("window.drawn"))
