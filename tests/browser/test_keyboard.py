"""Whole games without a pointer."""

from playwright.sync_api import expect

from journal.core.replay import replay
from journal.service import sessions
from journal.service.access import HOST
from tests.browser.table import SETTLED, wait_until
from tests.logs import SHIP

FOCUSED = """() => {
  const el = document.activeElement;
  return (el.ariaLabel ?? (el.labels?.[0] ?? el).innerText).replace(/\\s+/g, " ").trim();
}"""


class Typist:
    def __init__(self, page):
        self.page, self.keys = page, page.keyboard

    def tab_to(self, name):
        for _ in range(120):
            if self.page.evaluate(FOCUSED).startswith(name):
                return
            self.keys.press("Tab")
        raise AssertionError(f"Tab never reaches {name}")

    def press(self, *keys):
        for key in keys:
            self.keys.press(key)
            wait_until(self.page, SETTLED)

    def activate(self, name):
        self.tab_to(name)
        self.press("Enter")

    def follow(self, name):
        self.tab_to(name)
        with self.page.expect_navigation():
            self.keys.press("Enter")

    def fill(self, name, text):
        self.tab_to(name)
        self.keys.type(text)

    def words(self, text):
        expect(self.page.locator("#label")).to_be_visible()
        expect(self.page.locator("#line")).to_be_focused()
        self.keys.type(text)
        self.press("Enter", "Escape")

    def start(self, game):
        self.page.goto("/")
        self.follow(game)
        self.fill("Player 1", "Ana")
        self.fill("Player 2", "Ben")
        self.follow("Start")


def test_a_game_aboard_the_ship(laptop, stored, db):
    stored("/game among-shadows", "/player Ana", "/player Ben")
    laptop.goto("/s/1")
    typist = Typist(laptop)
    typist.press("s")
    typist.activate("Primary Airlock")
    typist.words("The door is open.")
    typist.activate("Clue for Ana")
    typist.activate("Ben")
    typist.words("Frost, inside.")
    typist.activate("Challenge Ana")
    typist.tab_to("1 free")
    typist.press("ArrowRight", "ArrowLeft")
    typist.activate("No, but")
    typist.words("The seal holds, just.")
    typist.tab_to("Ana")
    typist.press("Space")
    typist.activate("Death")
    typist.activate("Primary Airlock")
    typist.words("Quietly.")
    typist.press("/")
    typist.keys.type("endgame")
    typist.press("Enter", "Escape")
    for words in ("Ben gets out.", "And sleeps well."):
        typist.press("a")
        typist.activate("Yes")
        typist.words(words)

    expect(laptop.get_by_text("The story is told.")).to_be_visible()
    played = replay(sessions.view(db, HOST, 1))
    assert [player["tokens"] for player in played.state()["players"].values()] == [1, 3]
    assert sum(bool(step.entry.text) for step in played.steps) == 6


def test_a_match_of_mind_shadows(laptop, db):
    typist = Typist(laptop)
    typist.start("Mind Shadows")
    typist.follow("Set up the match")
    typist.fill("From Ben", "Patient")
    typist.follow("Next: Shadow")
    typist.fill("Its name", "The Backlog")
    typist.press("Tab", "Space")
    typist.follow("To the table")
    for turn in (1, 2):
        if turn > 1:
            typist.press("4")
        typist.tab_to("Ana")
        typist.press("Space")
        for _ in range(3):
            typist.press("5")
            expect(laptop.locator("dialog[open]")).to_be_visible()
            typist.activate("Guilt")
            typist.press("Enter", "Escape")
        for _ in range(4 if turn == 1 else 1):
            typist.activate("The Shadow: −3 Fear")
            typist.words("We start with one page.")
        typist.press("Escape", "c")

    expect(laptop.get_by_text("you won the match")).to_be_visible()
    state = replay(sessions.view(db, HOST, 1)).state()
    assert (state["outcome"], state["turn"], state["pile"]) == ("won", 2, 11)


def test_the_quick_line_completes_and_previews(laptop, stored, db):
    stored(SHIP, "/card Ben mystery: Who is knocking?")
    laptop.goto("/s/1")
    typist = Typist(laptop)
    typist.press("/")
    for typed, offered in (("clu", "/clue"), ("c", "Cy"), ("", "for"), ("a", "Ana")):
        typist.keys.type(typed)
        expect(laptop.locator("[role=option]").first).to_contain_text(offered)
        expect(laptop.locator("#line")).to_have_attribute("aria-expanded", "true")
        typist.press("Tab")
    expect(laptop.locator("#preview")).to_contain_text("Cy +1 token: first clue to Ana’s Mystery")
    assert len(sessions.view(db, HOST, 1).records) == 1
    typist.press("Enter")

    typist.keys.type("/card Cy mystery: kno")
    expect(laptop.locator("[role=option]")).to_have_text(["Who is knocking?"])
    typist.press("Tab", "Enter")
    assert [e.text for e in sessions.view(db, HOST, 1).entries()][1:] == ["", "Who is knocking?"]


def test_the_shortcuts_are_listed_and_can_be_turned_off(laptop, stored, db):
    stored(SHIP)
    laptop.goto("/s/1")
    typist = Typist(laptop)
    typist.press("?")
    expect(laptop.get_by_role("dialog")).to_contain_text("Creature")
    typist.press("Escape", "m", "Escape", "?")
    typist.tab_to("Use single-key")
    typist.press("Space", "Escape", "m")
    assert len(sessions.view(db, HOST, 1).records) == 1
