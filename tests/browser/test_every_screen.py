"""Every screen, with six players and long names: accessible, and never wider than a phone."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from journal.service.editing import mending
from tests.browser.conftest import LAPTOP, PHONE

LONG = "Wolfeschlegelsteinhausenbergerdorff"
NAMES = [f"{first} {LONG}" for first in ("Ana", "Ben", "Cy", "Dáithí", "Елена", "Femi")]
PLAYERS = [f"/player {name}: Lieutenant Commander {name}-{LONG}" for name in NAMES]
WORD = "a" * 200

ABOARD = [
    *("/game among-shadows", f"/title: {WORD}", *PLAYERS),
    *(f"/card Ana {card}: {WORD}" for card in ("role", "fate", "mystery", "authority")),
    f"/room {LONG}{LONG} from Primary Airlock passages 2",
    f"/scene in {LONG}{LONG}: {WORD}",
    f"/clue Ben for Ana: {WORD}",
    "/clue Cy for Ana private: A secret.",
    "/harder Cy to Ben offer",
    "/death Femi",
    "/solve Ana for Ben",
]
AT_THE_TABLE = [
    *("/game mind-shadows", f"/title: {WORD}", *PLAYERS),
    f"/rule positive-emotions hope, {LONG}, calm",
    f"/gift Ben to Ana: {WORD}",
    f"/shadow emotion pain voice Ana: {WORD}",
    f"/field 1 +2 fear: {WORD}",
    f"/attack Ben destruction fear: {WORD}",
    "/support Cy to Ben -3 fear",
]
PAGES = (
    "",
    "/log",
    "/pile",
    "/words",
    "/numbers?why=1.tokens",
    "/setup",
    "/recent",
    "/stop",
    "/new",
)
MORE_PAGES = ("/entries/5", "/phones", "/reflect", "/recap")

TOO_SMALL = """() => [...document.querySelectorAll("button, .button, select, summary, input")]
  .filter((el) => el.checkVisibility())
  .filter((el) => ["width", "height"].some((side) => el.getBoundingClientRect()[side] < 43.5))
  .map((el) => el.outerHTML.slice(0, 90))"""
SIDEWAYS = """() => [...document.querySelectorAll("html, dialog[open], .dock, .board")]
  .some((el) => el.scrollWidth > Math.min(el.clientWidth, screen.width) + 1)"""


class Inspector:
    def __init__(self, page):
        self.page, self.findings = page, []

    def look(self, what):
        violations = Axe().run(self.page).response["violations"]
        self.findings += [
            f"{what}: {violation['id']} at {violation['nodes'][0]['html'][:120]}"
            for violation in violations
            if violation["impact"] in ("serious", "critical")
        ]
        self.findings += [f"{what}: under 44 px: {html}" for html in self.page.evaluate(TOO_SMALL)]
        if self.page.evaluate(SIDEWAYS):
            self.findings.append(f"{what}: scrolls sideways")

    def visit(self, *paths):
        for path in paths:
            response = self.page.goto(path)
            assert response.ok, path
            assert "unsafe" not in response.headers["content-security-policy"]
            self.look(path)

    def visit_the_table(self):
        """Each of its steps and sheets, and the pause."""
        self.page.goto("/s/1")
        for step in self.page.locator(".steps input").all() or [None]:
            if step:
                step.check()
                self.look(step.get_attribute("value"))
            for sheet in self.page.locator("dialog").all():
                if sheet.evaluate("el => el.parentElement.checkVisibility() && !el.dataset.seen"):
                    sheet.evaluate("el => { el.dataset.seen = 1; el.showModal(); }")
                    self.look(sheet.get_attribute("id"))
                    self.page.keyboard.press("Escape")
        self.page.get_by_role("button", name="Cut").click()
        self.look("the pause")

    def verdict(self):
        assert not self.findings, "\n".join(self.findings)


@pytest.fixture(params=[(PHONE, "dark"), (LAPTOP, "light")], ids=["phone-dark", "laptop-light"])
def inspector(request, device):
    kind, scheme = request.param
    return Inspector(device(kind, color_scheme=scheme))


@pytest.mark.parametrize("game", [ABOARD, AT_THE_TABLE], ids=["ship", "mind"])
def test_the_screens_of_a_session(inspector, stored, game):
    by = stored(*game)
    mending.void(by, 2)
    inspector.page.goto("/s/1/phones")
    inspector.page.get_by_role("button", name=NAMES[0]).click()
    inspector.visit(*(f"/s/1{path}" for path in PAGES + MORE_PAGES))
    inspector.visit(f"/s/1/new/{'challenge' if game is ABOARD else 'support'}")
    inspector.visit_the_table()
    inspector.verdict()


def test_the_ends_of_both_games(inspector, stored):
    stored(*ABOARD, "/endgame")
    stored(*AT_THE_TABLE, "/stop")
    inspector.visit("/s/1", "/s/2")
    inspector.verdict()


def test_every_page_outside_a_session(inspector, stored, app):
    stored(*ABOARD)
    plain = [r.rule for r in app.url_map.iter_rules() if "GET" in r.methods and not r.arguments]
    pages = [path for path in plain if app.test_client().get(path).mimetype == "text/html"]
    inspector.visit(*pages, "/new/among-shadows", "/new/mind-shadows", "/help/notation.md")
    inspector.verdict()
