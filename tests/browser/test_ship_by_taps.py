"""Whole games aboard the ship, by tapping on a phone of 360 × 640."""

import re

import pytest
from playwright.sync_api import expect

from journal.service import sessions
from journal.service.access import HOST
from tests.browser.table import SMALL_PHONE, Tapper, ready, start
from tests.logs import worked_log

MEAN, MOST = 2.8, 6


class Aboard(Tapper):
    placed = None

    def set_up(self, entries):
        page, players = self.page, self.roster.players.values()
        names = (player.name for player in players)
        start(page, "A Shadow Among Shadows", *names, switch="Count tokens")
        page.get_by_role("region", name="Now").get_by_role("link", name="Set-up").tap()
        self.step("Crew")
        for player in players:
            self.fill(player.id, "Character’s name", player.character)
            for card in entries:
                if card.kind == "card" and card.player == player.id:
                    self.fill(player.id, card.type.capitalize(), card.text)
        self.step("Bonds")
        for bond in (entry for entry in entries if entry.kind == "bond"):
            self.fill(bond.player, "Its answer", bond.text)
        self.step("To the table")

    def step(self, name):
        with self.page.expect_navigation():
            ready(self.page.get_by_role("button", name=name, exact=True)).tap()

    def fill(self, player, label, text):
        group = self.page.locator(f"details:has([aria-label='{self.roster.name(player)}'])")
        if ready(group).get_attribute("open") is None:
            group.locator("summary").tap()
        group.get_by_label(label, exact=True).fill(text)
        self.page.keyboard.press("Enter")

    def who(self, player):
        return self.roster.name(player)

    def cell(self, column, player):
        self.press(f"{column} {self.who(player)}", exact=False)

    def one_of(self, group, player):
        self.press(self.who(player), self.sheet.get_by_role("group", name=group), exact=False)

    def closing(self, entry):
        if entry.close:
            return self.press(self.roster.rooms[entry.close])
        return self.press(re.compile("^(Choose later|Save)$"))

    def answer(self, entry):
        self.choose("Slot picked", re.compile(f"^{entry.slot} "))
        if skilled := getattr(entry, "skilled", None):
            self.choose("Skilled", f"Skip slot {skilled}")
        elif skilled == 0:
            self.choose("Skilled", "Yes")
        self.press(entry.answer.replace("-", ", ").capitalize())

    def room(self, entry):
        self.placed = entry
        return False

    def scene(self, entry):
        rooms, placed, self.placed = self.roster.rooms, self.placed, None
        self.press("Scene")
        expect(self.sheet).to_be_visible()
        if self.sheet.get_by_text("Whose scene is it?").count():
            self.press("Everyone, together again")
        self.choose("Who frames", self.who(entry.framer))
        if entry.present:
            self.tap(self.sheet.get_by_text("Split the crew"))
        for player in entry.present:
            self.choose("Who is there", self.who(player))
        if not placed:
            return self.press(rooms[entry.room], exact=False)
        self.press("A new room…")
        self.sheet.get_by_label("Its name").fill(rooms[entry.room])
        self.choose("Reached from", rooms[placed.origin])
        wanted = f"{placed.passages} passage" if placed.passages else "Start the scene"
        return self.press(wanted, exact=False)

    def challenge(self, entry):
        self.cell("Challenge", entry.actor)
        self.choose("Who says so", self.who(entry.invoker))
        self.answer(entry)

    def clue(self, entry):
        self.cell("Clue for", entry.owners[0])
        self.one_of("Who gives a clue?", entry.giver)

    def solve(self, entry):
        self.cell("Clue for", entry.owner)
        self.one_of("Or who solves it?", entry.solver)
        self.closing(entry)

    def fate(self, entry):
        self.cell("Fate of", entry.player)
        self.closing(entry)

    def death(self, entry):
        self.press(re.compile(f"^{self.who(entry.player)}"))
        self.press("Death…")
        self.closing(entry)

    def close(self, entry):
        self.press("Choose the room")
        self.press(self.roster.rooms[entry.room])

    def phrase(self, entry, button):
        self.press("Phrase")
        self.choose("Who asks", self.who(entry.invoker))
        self.choose("Who is narrating", self.who(entry.narrator))
        self.press(button)

    def detail(self, entry):
        self.phrase(entry, "More detail")

    def harder(self, entry):
        outcome = "Refused" if entry.refused else "For a token" if entry.offer else "Revised"
        self.phrase(entry, f"{entry.title}: {outcome}")

    different = harder

    def dream(self, entry):
        if self.page.get_by_text("Owed: a dream").count():
            return self.press("Tell the dream")
        self.press("More")
        return self.one_of("A dream for", entry.player)

    def creature(self, entry):
        self.press("Creature")

    def event(self, entry):
        self.press("More")
        self.press("An event")

    def endgame(self, entry):
        self.press("More")
        self.press("Call the endgame")

    def say(self, entry):
        self.press("Speech")
        if entry.player:
            return self.one_of("The crew", entry.player)
        if self.sheet.get_by_role("button", name=entry.speaker).count():
            return self.press(entry.speaker)
        self.press("Someone else…")
        self.sheet.get_by_label("Their name").fill(entry.speaker)
        return self.press("They speak")

    def escape(self, entry):
        self.cell("Epilogue of", entry.player)
        self.answer(entry)

    ending = escape


def divided(session):
    """The entries of the set-up, and those from the first scene on."""
    entries = list(session.entries())
    first = next(index for index, entry in enumerate(entries) if entry.kind == "scene")
    return entries[:first], entries[first:]


@pytest.mark.parametrize("game", ["among-shadows", "crowded-ship"])
def test_a_game_keeps_to_the_budgets(device, stored, db, game):
    log = worked_log(game)
    stored(log[: log.index("/scene")])
    secretary = Aboard(device(SMALL_PHONE), log)
    secretary.page.goto("/s/1")
    secretary.enter(divided(secretary.session)[1])
    secretary.check_stored(db)
    check_budgets(secretary)


def test_a_hurried_game_is_stored_as_if_imported_and_printed_with_every_word(device, db):
    secretary = Aboard(device(SMALL_PHONE), worked_log("hurried-ship"))
    set_up, play = divided(secretary.session)
    secretary.set_up(set_up)
    secretary.enter(play)
    secretary.check_stored(db)
    assert sessions.view(db, HOST, 1).roster == secretary.roster
    check_budgets(secretary)
    printed = letters(secretary.printed())
    typed = [text for entry in secretary.session.entries() for text in entry.words().values()]
    assert [text for text in typed if letters(text) not in printed] == []


def letters(text):
    """A recap may tidy capitals and punctuation, and breaks words at the ends of lines."""
    return re.sub(r"\W", "", text.lower())


def check_budgets(secretary):
    print(
        f"{len(secretary.counts)} entries: mean {secretary.mean:.2f}, most {max(secretary.counts)}"
    )
    assert secretary.mean <= MEAN
    assert max(secretary.counts) <= MOST
