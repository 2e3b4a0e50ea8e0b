"""A secretary at the play screen, who finds things by what they say and counts every tap."""

from playwright.sync_api import expect

# Nothing waits to be sent, and the dialogs have followed the board.
SETTLED = """!Object.keys(localStorage).some((key) => key.includes("|outbox|")) && !(
  parseInt(document.getElementById("dialogs")?.dataset.pulse) <
  parseInt(document.body.dataset.pulse)
)"""
DOUBLE_TAP_MS = 420


def wait_until(page, condition):
    """Polls from outside, because the content policy lets no page evaluate a string."""
    for _ in range(600):
        if page.evaluate(condition):
            return
        page.wait_for_timeout(25)
    raise AssertionError(f"never true: {condition}")


def ready(target):
    """Until a page's scripts have run, a control does what it does without them."""
    target.wait_for()
    target.page.wait_for_load_state()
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

    def tap(self, target):
        self.taps += 1
        ready(target).tap()

    def press(self, name, within=None, *, exact=True):
        """A button, or a link that opens a sheet."""
        within = within or (self.sheet if self.sheet.count() else self.page)
        button, link = (within.get_by_role(r, name=name, exact=exact) for r in ("button", "link"))
        self.tap(button.or_(link).first)

    def choose(self, group, name):
        """A chip, unless it is chosen already."""
        within = self.sheet if self.sheet.count() else self.page
        chip = within.get_by_role("group", name=group).get_by_label(name).locator("visible=true")
        if not chip.first.is_checked():
            self.tap(chip.first)

    def tick(self, name, wanted=True):
        within = self.sheet if self.sheet.count() else self.page
        box = within.get_by_role("checkbox", name=name)
        if box.is_checked() != wanted:
            self.tap(box)

    def saved(self):
        """Wait for the save, and for long enough that the next tap is not half of a double one."""
        wait_until(self.page, SETTLED)
        self.page.wait_for_timeout(DOUBLE_TAP_MS)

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


def start(page, game, *names):
    page.goto("/")
    page.get_by_role("link", name=game).last.click()
    for seat, name in enumerate(names, 1):
        page.get_by_label(f"Player {seat}").fill(name)
    page.get_by_role("button", name="Start").click()
    ready(page.locator("#line"))


def go(page, screen):
    """Through the menu, which a phone has to open first."""
    if (menu := page.locator(".menu summary")).is_visible():
        menu.click()
    page.get_by_role("navigation").get_by_role("link", name=screen, exact=True).click()


def join(laptop, phone, name):
    """As its camera would: the QR code holds the address and the code."""
    laptop.goto("/s/1/phones")
    laptop.get_by_role("button", name=name, exact=True).click()
    code = laptop.get_by_role("region", name=f"Code for {name}").locator(".code").inner_text()
    phone.goto(f"{laptop.locator('.address').first.inner_text()}/{code}")
    phone.get_by_role("button", name="Join").tap()
    ready(phone.locator("#line"))
    return phone
