"""Real Chromium against a real server on the loopback interface."""

import pytest
from playwright.sync_api import expect, sync_playwright

from journal.web.server import Server
from scripts.bootstrap import find_chromium

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
QUIET = [
    *("--disable-background-networking", "--disable-component-update"),
    *("--disable-sync", "--disable-quic", "--no-first-run"),
]
# A test reaches a control sooner than any thumb, and would race the page's own scripts.
NO_TAPS_UNTIL_THE_SCRIPTS_RUN = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("* { pointer-events: none !important }");
  document.adoptedStyleSheets = [sheet];
  addEventListener("DOMContentLoaded", () => (document.adoptedStyleSheets = []));
}"""
# It also aims its next tap within the time of a double one. So each is stamped a second later than
# the last, but for the second half of a `dblclick`.
TAKES_TIME_TO_AIM = """{
  let late = 0;
  addEventListener("click", (click) => {
    if (!click.detail) return;
    if (click.detail === 1 || click.pointerType === "touch") late += 1000;
    Object.defineProperty(click, "timeStamp", { value: click.timeStamp + late });
  }, true);
}"""
expect.set_options(timeout=15_000)


class Running:
    """The app, which a test can stop and start again at the same address."""

    def __init__(self, db):
        self.db, self.port, self.server = db, 0, None
        self.start()
        self.url = f"http://127.0.0.1:{self.port}"

    def start(self):
        self.server = Server(self.db, self.port, "127.0.0.1")
        self.port = self.server.local.port

    def let_in(self, context):
        """Make a browser profile the host's."""
        context.request.get(self.server.url, max_redirects=0)

    def stop(self):
        if self.server:
            self.server.close()
        self.server = None


@pytest.fixture
def served(db):
    running = Running(db)
    yield running
    running.stop()


@pytest.fixture(scope="session")
def browser():
    path = find_chromium()
    assert path, "These tests need Chromium. `python scripts/bootstrap.py test` installs it."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def device(browser, served):
    """Opens a page in a browser profile of its own, which is the host's until it joins as a phone.

    Any script error, breach of the content policy or request to another origin fails the test.
    """
    contexts, faults = [], []

    def check_request(request):
        if not request.url.startswith(served.url):
            faults.append(f"request to {request.url}")

    def check_message(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(kind=PHONE, *, slips=False, **options):
        context = browser.new_context(base_url=served.url, **kind, **options)
        served.let_in(context)
        context.set_default_timeout(15_000)
        if options.get("java_script_enabled", True):
            context.add_init_script(NO_TAPS_UNTIL_THE_SCRIPTS_RUN)
        if not slips:
            context.add_init_script(TAKES_TIME_TO_AIM)
        context.on("request", check_request)
        context.on("console", check_message)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def phone(device):
    return device(PHONE)


@pytest.fixture
def laptop(device):
    return device(LAPTOP)
