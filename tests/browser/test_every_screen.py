"""Every screen, with six players and long names: accessible, and never wider than a phone."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from journal.service import mending
from tests.browser.conftest import LAPTOP, PHONE
from tests.logs import WORKED, worked_log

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
    "/story",
    "/story?numbers=on",
    "/numbers?why=1.tokens",
    *(f"/setup?step={step}" for step in ("players", "settings")),
    "/recent",
    "/stop",
    "/new",
)
MORE_PAGES = ("/entries/5", "/phones", "/reflect", "/send", "/story/proofread")

VIOLATIONS = """async () => {
  const front = document.querySelector("dialog[open]") ?? document;
  const { violations } = await axe.run(front, { resultTypes: ["violations"] });
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => `${id} at ${nodes[0].html.slice(0, 120)}`);
}"""
# The play screen may go down to 36 px to keep the whole table in view, and so may the tools that
# stand between the lines of a story.
TOO_SMALL = """() => [...document.querySelectorAll("button, .button, select, summary, input")]
  .filter((el) => el.checkVisibility())
  .filter((el) => {
    const { width, height } = el.getBoundingClientRect();
    return Math.min(width, height) < (el.closest(".table, dialog, #book") ? 35.5 : 43.5);
  })
  .map((el) => el.outerHTML.slice(0, 90))"""
SIDEWAYS = """() => [...document.querySelectorAll("html, dialog[open], .stage")]
  .some((el) => el.scrollWidth > Math.min(el.clientWidth, screen.width) + 1)"""
# Of the dialogs that differ only in whose they are, one.
DIALOGS = """() => Object.values(Object.fromEntries(
  [...document.querySelectorAll("template[data-dialog]")]
    .map(({ dataset }) => [dataset.dialog.replace(/-[0-9]+/g, ""), dataset.dialog])
))"""
OPEN = """(id) => {
  const opener = document.body.appendChild(document.createElement("button"));
  opener.dataset.dialog = id;
  opener.click();
  opener.remove();
}"""
BROKEN_WORDS = """() => {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const broken = [];
  for (let text; (text = texts.nextNode()); ) {
    for (const { 0: word, index } of text.data.matchAll(/\\p{L}+/gu)) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) broken.push(word);
    }
  }
  return broken;
}"""


def dialogs(page):
    """Opens each in turn."""
    for dialog in page.evaluate(DIALOGS):
        page.evaluate(OPEN, dialog)
        page.locator(f"dialog[data-id='{dialog}']").wait_for()
        yield dialog
        page.keyboard.press("Escape")


class Inspector:
    def __init__(self, page):
        self.page, self.findings = page, []

    def look(self, what):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(Axe().axe_script)
        self.findings += [f"{what}: {violation}" for violation in self.page.evaluate(VIOLATIONS)]
        self.findings += [f"{what}: too small: {html}" for html in self.page.evaluate(TOO_SMALL)]
        if self.page.evaluate(SIDEWAYS):
            self.findings.append(f"{what}: scrolls sideways")

    def visit(self, *paths):
        for path in paths:
            response = self.page.goto(path)
            assert response.ok, path
            assert "unsafe" not in response.headers["content-security-policy"]
            self.look(path)

    def visit_the_table(self):
        """Each of its steps and dialogs, and the pause."""
        self.page.goto("/s/1")
        for step in self.page.locator(".steps input").all():
            step.check()
            self.look(step.get_attribute("value"))
        for dialog in dialogs(self.page):
            self.look(dialog)
        self.page.get_by_role("button", name="Cut").click()
        self.look("the pause")

    def verdict(self):
        assert not self.findings, "\n".join(self.findings)


@pytest.mark.parametrize(
    ("game", "scheme"), [(ABOARD, "dark"), (AT_THE_TABLE, "light")], ids=["ship", "mind"]
)
def test_the_screens_of_a_session_on_a_phone(device, stored, game, scheme):
    inspector = Inspector(device(PHONE, color_scheme=scheme))
    by = stored(*game)
    mending.void(by, 2)
    inspector.page.goto("/s/1/phones")
    inspector.page.get_by_role("button", name="Turn sharing on").click()
    inspector.visit(*(f"/s/1{path}" for path in PAGES + MORE_PAGES))
    inspector.visit(f"/s/1/new/{'challenge' if game is ABOARD else 'support'}")
    inspector.visit_the_table()
    inspector.verdict()


@pytest.mark.parametrize(
    ("game", "scheme"), [(ABOARD, "light"), (AT_THE_TABLE, "dark")], ids=["ship", "mind"]
)
def test_the_story_and_the_table_on_a_laptop_in_the_other_colours(device, stored, game, scheme):
    inspector = Inspector(device(LAPTOP, color_scheme=scheme))
    stored(*game)
    inspector.visit("/", "/s/1/story", "/s/1")
    inspector.visit_the_table()
    inspector.verdict()


@pytest.mark.parametrize("game", WORKED)
def test_large_text_breaks_no_word_on_the_play_screen(phone, stored, game):
    lines = worked_log(game).splitlines()
    stored(*lines[: len(lines) * 2 // 3])
    phone.goto("/s/1")
    phone.evaluate("document.documentElement.style.fontSize = '200%'")
    broken = {"the board": phone.evaluate(BROKEN_WORDS)}
    assert not phone.evaluate(SIDEWAYS)
    for part in ("#cut button", "#line"):
        expect(phone.locator(part)).to_be_in_viewport(ratio=1)
    broken |= {dialog: phone.evaluate(BROKEN_WORDS) for dialog in dialogs(phone)}
    assert {where: words for where, words in broken.items() if words} == {}


@pytest.mark.parametrize(
    ("kind", "scheme"), [(PHONE, "dark"), (LAPTOP, "light")], ids=["phone", "laptop"]
)
def test_the_ends_of_both_games(device, stored, kind, scheme):
    inspector = Inspector(device(kind, color_scheme=scheme))
    stored(*ABOARD, "/endgame")
    stored(*AT_THE_TABLE, "/stop")
    inspector.visit("/s/1", "/s/2")
    inspector.verdict()


def test_every_page_outside_a_session(device, stored, app):
    inspector = Inspector(device(PHONE, color_scheme="dark"))
    stored(*ABOARD)
    plain = [r.rule for r in app.url_map.iter_rules() if "GET" in r.methods and not r.arguments]
    answers = {path: app.test_client().get(path) for path in [*plain, "/season/1"]}
    pages = [p for p, a in answers.items() if (a.status_code, a.mimetype) == (200, "text/html")]
    inspector.visit(*pages, "/new/among-shadows", "/new/mind-shadows", "/help/notation.md")
    inspector.verdict()
