"""A secretary at the play screen, who finds things by what they say and counts every tap."""

import re

import pypdfium2
from playwright.sync_api import expect

from journal.service import sessions
from journal.service.access import HOST
from tests.logs import session_of, spelled_out

# Nothing waits to be sent, and the dialogs have followed the board.
SETTLED = """!Object.values(localStorage).some((item) => item.includes('"queued"')) && !(
  parseInt(document.getElementById("dialogs")?.dataset.pulse) <
  parseInt(document.body.dataset.pulse)
)"""
SMALL_PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}

# Whether a finger reaches the whole of a control as the screen stands.
IN_VIEW = """(control) => {
  const { left, right, top, bottom } = control.getBoundingClientRect();
  const hits = (y) => control.contains(document.elementFromPoint((left + right) / 2, y));
  return left >= 0 && right <= innerWidth && hits(top + 2) && hits(bottom - 2);
}"""
OVERFLOWING = """() => [...document.querySelectorAll("html, #story, .stage, .stage *")]
  .filter((el) => el.matches("html, #story") || /auto|scroll/.test(getComputedStyle(el).overflow))
  .filter((el) => el.scrollHeight > el.clientHeight + 1 || el.scrollWidth > el.clientWidth + 1)
  .map((el) => el.cloneNode().outerHTML)"""
PUT_THE_PHONE_AWAY = """() => {
  Object.defineProperty(document, "hidden", { get: () => true, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
  delete document.hidden;
}"""


def wait_until(page, condition):
    """Polls from outside, because the content policy lets no page evaluate a string."""
    for _ in range(600):
        if page.evaluate(condition):
            return
        page.wait_for_timeout(25)
    raise AssertionError(f"never true: {condition}")


def ready(target):
    """Until its scripts and styles have loaded, a page acts and looks as it does without them."""
    target.wait_for()
    target.page.frames[-1].wait_for_load_state()  # the phone edition has the app in a frame
    return target


def storage(page):
    return page.evaluate(
        "JSON.stringify([{...localStorage}, {...sessionStorage}, document.cookie])"
    )


class Secretary:
    def __init__(self, page):
        self.page = page
        self.taps = 0

    @property
    def sheet(self):
        return self.page.locator("dialog[open]")

    @property
    def front(self):
        """The open dialog or else the page, whichever it is by the time that it is looked at."""
        return self.sheet.or_(self.page.locator("body:not(:has(dialog[open]))"))

    def tap(self, target):
        self.taps += 1
        ready(target).tap()

    def press(self, name, within=None, *, exact=True):
        """A button, or a link that opens a sheet."""
        within = within or self.front
        button, link = (within.get_by_role(r, name=name, exact=exact) for r in ("button", "link"))
        self.tap(button.or_(link).first)

    def choose(self, group, name):
        """A chip, unless it is chosen already."""
        chip = (
            self.front.get_by_role("group", name=group).get_by_label(name).locator("visible=true")
        )
        if not chip.first.is_checked():
            self.tap(chip.first)

    def tick(self, name, wanted=True):
        box = self.front.get_by_role("checkbox", name=name)
        if box.is_checked() != wanted:
            self.tap(box)

    def saved(self):
        wait_until(self.page, SETTLED)

    def type_into(self, selector, text):
        ready(self.page.locator(selector)).fill(text)
        self.page.keyboard.press("Enter")
        wait_until(self.page, SETTLED)

    def words(self, text):
        """For the entry that the box is labelled with."""
        expect(self.page.locator("#label")).to_be_visible()
        self.type_into("#line", text)
        expect(self.page.locator("#label")).to_be_hidden()

    def line(self, text):
        """Narration, or a line of the notation. A label costs narration one tap to take off."""
        if not text.startswith("/") and self.page.locator("#label").is_visible():
            self.taps += 1
            self.page.get_by_role("button", name="Narrate instead").click()
        self.type_into("#line", text)


class Tapper(Secretary):
    """Enters a log on the play screen, and fails if anything there has to be scrolled.

    A subclass has a method for each kind, which taps the entry in without its words. It returns
    False if the entry is made together with the next one.
    """

    def __init__(self, page, log):
        super().__init__(page)
        self.session = session_of(log)
        self.roster = self.session.roster
        self.counts = []
        """The taps that each entry took. Narration is typing, and is not counted."""

    def tap(self, target):
        assert ready(target).evaluate(IN_VIEW), f"out of view: {target}"
        super().tap(target)

    def enter(self, entries):
        for entry in entries:
            self.taps = 0
            if entry.kind == "narrate":
                self.line(entry.text)
            elif getattr(self, entry.kind)(entry) is not False:
                self.counts.append(self.taps)
                wait_until(self.page, SETTLED)
                self.add_words(entry)
            assert self.page.evaluate(OVERFLOWING) == [], f"scrolls after {entry!r}"

    def add_words(self, entry):
        if entry.text:
            self.words(entry.text)

    @property
    def mean(self):
        return sum(self.counts) / len(self.counts)

    def check_stored(self, db):
        """The journal holds the entries of the log, whole, with their privacy."""
        assert spelled_out(sessions.view(db, HOST, 1)) == spelled_out(self.session)

    def printed(self):
        """The text of the PDF that the app gives."""
        page = self.page
        go(page, "Story")
        ready(page.get_by_role("link", name="Print", exact=True)).click()
        if self.session.game.subjects(self.session):
            page.get_by_label("As it is").check()
            page.get_by_role("button", name="Go on").click()
        with page.expect_download(timeout=180_000) as download:
            ready(page.get_by_role("button", name="Print", exact=True)).click()
        pages = pypdfium2.PdfDocument(download.value.path())
        return " ".join(" ".join(page.get_textpage().get_text_range().split()) for page in pages)


def start(page, game, *names, switch=None):
    page.goto("/")
    page.locator("a[href*='/new/']").filter(has_text=game).click()
    for seat, name in enumerate(names, 1):
        page.get_by_label(f"Player {seat}").fill(name)
    if switch:
        page.get_by_label(switch).check()
    page.get_by_role("button", name="Start").click()
    ready(page.locator("#line"))


def go(page, screen):
    """Through the menu, which a phone has to open first."""
    ready(page.locator("header.bar"))
    if (menu := page.locator(".menu summary")).is_visible():
        menu.click()
    page.get_by_role("navigation").get_by_role("link", name=screen, exact=True).click()


def scan(laptop, phone):
    """Open the table's code as a camera would, on a phone that the journal does not know."""
    laptop.goto("/s/1/phones")
    if (share := laptop.get_by_role("button", name="the table’s code")).count():
        share.click()
    phone.context.clear_cookies(name=re.compile("host-"))
    phone.goto(f"{laptop.locator('.address').inner_text()}/{laptop.locator('.code').inner_text()}")


def join(laptop, phone, name):
    scan(laptop, phone)
    phone.get_by_role("button", name=name, exact=True).click()
    laptop.get_by_role("button", name="Let in", exact=True).click()
    expect(laptop.get_by_role("heading", name="Waiting")).to_have_count(0)
    phone.goto("/waiting")  # sooner than it would by itself
    ready(phone.locator("#line"))
    return phone
