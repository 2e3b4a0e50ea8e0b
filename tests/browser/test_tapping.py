"""Both worked games, from set-up to the printed recap, by tapping on a 360 px phone."""

import json
from collections import defaultdict

import pypdfium2
from playwright.sync_api import expect

from journal import paths
from journal.core.replay import replay
from journal.service import sessions
from journal.service.access import HOST
from tests.browser.table import Secretary, go, start
from tests.logs import GAMES, holds, session_of, worked_log


class Tapper(Secretary):
    """Enters a worked game. Each kind's method taps it in and gives its name and its budget."""

    def __init__(self, page, game):
        super().__init__(page)
        self.game = game
        self.session = session_of(worked_log(game))
        self.name = self.session.roster.name
        self.counts = defaultdict(list)

    def enter(self, entries):
        for entry in entries:
            self.taps = 0
            if entry.kind == "narrate":
                self.line(entry.text)
            elif spent := getattr(self, entry.kind)(entry):
                name, budget = spent
                assert self.taps <= budget, f"{name} took {self.taps} taps: {entry}"
                self.counts[name].append(self.taps)
                self.saved()
                self.add_words(entry)

    def add_words(self, entry):
        if entry.text and self.page.locator("#words").count():
            self.words(entry.text)
        elif entry.text and entry.text not in self.page.locator("#latest").inner_text():
            self.page.locator("#last").get_by_role("link").click()
            self.page.get_by_label(entry.asks).fill(entry.text)
            with self.page.expect_navigation():
                self.page.get_by_role("button", name="Save", exact=True).click()
            go(self.page, "Table")

    @property
    def mean(self):
        taps = [count for counts in self.counts.values() for count in counts]
        return sum(taps) / len(taps)

    def check(self, db):
        """The stored game is the worked one, its recap prints, and the manual has these counts."""
        stored = sessions.view(db, HOST, 1)
        expected = json.loads((GAMES / f"{self.game}.state.json").read_text())
        assert holds(replay(stored).state(), expected)
        assert not [hint for step in replay(stored).steps for hint in step.hints]
        words = [
            sorted(e.text for e in each.entries() if e.text) for each in (stored, self.session)
        ]
        assert words[0] == words[1]

        manual = (paths.DOCS / "table.md").read_text(encoding="utf-8")
        rows = [
            f"| {name} | {len(counts)} | {sum(counts) / len(counts):.1f} | {max(counts)} |"
            for name, counts in self.counts.items()
        ]
        missing = [row for row in [*rows, f"**{self.mean:.2f}**"] if row not in manual]
        assert not missing, "\n".join(["docs/table.md lacks these counts:", *missing])

        go(self.page, "Recap")
        with self.page.expect_download(timeout=90_000) as download:
            self.page.get_by_role("button", name="PDF").click()
        printed = pypdfium2.PdfDocument(download.value.path())
        return " ".join(" ".join(page.get_textpage().get_text_range().split()) for page in printed)


class AtTheKitchenTable(Tapper):
    def set_up(self):
        start(self.page, "Mind Shadows", "Ana", "Ben")
        self.page.get_by_role("link", name="Set up the match").click()
        entries = list(self.session.entries())
        gifts, shadow, fields = entries[:4], entries[4], entries[5:9]
        for index, gift in enumerate(gifts):
            receiver = self.page.get_by_role("group", name=f"For {self.name(gift.receiver)}")
            receiver.get_by_label("The second" if index % 2 else "The first").fill(gift.text)
        self.page.get_by_label("Its name").fill(shadow.text)
        self.choose("Its emotion", "Pain")
        self.choose("Who is its Voice", "Ana")
        for field in fields:
            self.page.get_by_label(f"{field.number}. ").fill(field.text)
            self.page.get_by_label(f"Effect of field {field.number}").select_option(
                label=str(field.effects[0])
            )
        self.page.get_by_role("button", name="Begin the match").click()
        return entries[9:]

    def die(self, face):
        self.tap(self.page.locator(f".dice > :visible:has(.face-{face})").first)

    def event(self, entry):
        faces = ("negative", "drain", "significance", "boost", "positive", "gifts")
        self.die(faces.index(entry.type) + 1)
        if self.sheet.count():
            self.press(entry.emotion.capitalize(), exact=False)
        return "A Storyteller roll", 2 if entry.emotion else 1

    def attack(self, entry):
        self.choose("The Shadow’s target", self.name(entry.target))
        new_target = self.taps
        if entry.field:
            self.die(entry.field)
            return "A field of the Shadow", 1 + new_target
        self.die(5 if entry.destruction else 6)
        self.press(entry.card[1].bar.capitalize())
        return "Destruction or Devastation", 2 + new_target

    def support(self, entry, name="A support card"):
        self.choose("Who plays", self.name(entry.giver))
        unexpected = self.taps
        if entry.kind == "super":
            self.choose("What is played", entry.text)
        self.tick("New", entry.new)
        effect = entry.effects[0]
        if entry.target == "all":
            self.press(str(effect), self.page.get_by_role("region", name="Everyone"))
        else:
            who = "The Shadow" if entry.target == "shadow" else self.name(entry.target)
            self.press(f"{who}, {effect.bar.capitalize()}", exact=False)
        return name, 2 + entry.new + unexpected

    def super(self, entry):
        return self.support(entry, "A super power")

    def count(self, entry):
        self.press("Accept the count")
        return "The count", 1


def test_a_match_of_mind_shadows_by_taps(phone, db):
    secretary = AtTheKitchenTable(phone, "mind-shadows")
    secretary.enter(secretary.set_up())
    assert secretary.mean <= 1.8
    expect(phone.get_by_text("you overcame the Shadow")).to_be_visible()
    printed = secretary.check(db)
    assert "We invite one more person than feels safe." in printed
    assert "A whole year passes" not in printed
