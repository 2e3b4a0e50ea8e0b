"""Whole matches of Mind Shadows, by tapping on a phone of 360 × 640."""

import re

import pytest
from playwright.sync_api import expect

from journal.service import deck
from journal.service.access import HOST
from tests.browser.table import SMALL_PHONE, Tapper, ready, start
from tests.logs import worked_log

MEAN, MOST, MOST_REFLECTIVE = 1.6, 4, 5
SET_UP = ("gift", "shadow", "field")

NAMES = ("Anastasia Wolkenstein-Ferreira", "Bartholomew Okonkwo-Lindqvist", "Cyprian de la Fuente")
CROWDED = "\n".join(
    (
        *("/game mind-shadows", *(f"/player {name}" for name in NAMES)),
        "/rule positive-emotions hope, calm, self-confidence",
        "/rule max-resistance 11",
        "/gift Bart to Cyp new: Stays calm in any storm, and makes tea for everybody else",
        "/gift Ana to Cyp: Remembers what matters to people, long after they have said it",
        "/shadow emotion fear voice Ana: The letter that has lain unopened since the spring",
        "/field 1 +2 sorrow: You should have answered by now.",
    )
)
CROWDED_PLAY = """
/attack Bart field 1
/field 2 +2 guilt
/attack Bart field 2
/attack Bart destruction anger: It is in every pile of paper, and on top of each of them.
/support Cyp to Bart -3 anger new: We walk twice round the block and complain all the way.
/super Cyp to all +4 self-confidence new: Stays calm in any storm, and makes tea for everybody else
/support Ana to Cyp +3 hope
/support Ana to shadow -3 fear: Kept card 02
/support Bart to Ana -3 guilt: Kept card 39
/support Bart to Cyp +3 calm
/count
/event gifts
/gift Ana to Bart: Sings
/gift Bart to Cyp
/gift Cyp to Ana
/attack Cyp field 1
/attack Cyp field 2
/attack Cyp field 1
/support Ana to Cyp -3 sorrow
/support Ana to shadow -3 significance
/support Bart to Cyp -3 guilt
/support Bart to Ana +3 joy
/support Cyp to Ana -3 pain
/support Cyp to Bart -3 sorrow
/count
/event positive calm: A parcel comes that nobody ordered.
"""
REFLECTIVE_PLAY = """
/attack Ana field 1
/attack Ana field 1
/attack Ana field 1
/support Cyp to Ana -1 sorrow -1 guilt +1 hope new feeling "Lighter": We open it together.
/support Cyp to Bart -2 pain +1 joy
/support Ana to Bart -3 anger
/support Ana to shadow -3 fear
"""


class AtTheKitchenTable(Tapper):
    def __init__(self, page, log):
        super().__init__(page, log)
        self.log = log
        self.read = None
        """A field whose effect is to be asked for with the next attack."""

    def name(self, target):
        return {"shadow": "The Shadow", "all": "Everyone"}.get(target) or self.roster.name(target)

    def step(self, name):
        self.choose("Step of the turn", name)

    def add_words(self, entry):
        """Words that were tapped, or typed before the tap, are there already."""
        if self.page.locator("#label").filter(has_not_text="A line after").is_visible():
            super().add_words(entry)

    def event(self, entry):
        self.step("Event")
        faces = ["negative", "drain", "significance", "boost", "positive", "gifts"]
        self.press(re.compile(f"^{faces.index(entry.type) + 1} ?[A-Z]"))
        if entry.type == "negative" or (entry.emotion and "hope" in self.log):
            expect(self.sheet).to_be_visible()
            self.press(entry.emotion.capitalize(), exact=False)

    def gift(self, entry):
        self.press(
            f"{self.name(entry.giver)} gives to {self.name(entry.receiver)[:8]}", exact=False
        )

    def field(self, entry):
        self.read = entry
        return False

    def attack(self, entry):
        read, self.read = self.read, None
        self.step("Shadow")
        self.choose("Its target", self.name(entry.target))
        self.press(f"Field {entry.field}" if entry.field else entry.card[0], exact=False)
        if read or entry.card:
            expect(self.sheet).to_be_visible()
            self.press(str(read.effects[0]) if read else entry.card[1].bar.capitalize())

    def in_hand(self, entry):
        self.step("Players")
        self.choose("Who plays", self.name(entry.giver))

    def opens(self, name):
        self.press(name)
        expect(self.sheet).to_be_visible()

    def support(self, entry):
        self.in_hand(entry)
        if entry.text.startswith("Kept card"):
            self.opens("Deck")
            if entry.target != "shadow":
                self.choose("For whom", self.name(entry.target))
            self.sheet.get_by_label("Find a card").fill(f"{entry.text} {entry.effects[0].bar}")
            return self.press(re.compile(rf"^{entry.text}\b"))
        self.tick("A new card", entry.new)
        first = entry.effects[0]
        whole = first.model_copy(update={"amount": 3 if first.amount > 0 else -3})
        self.press(f"{self.name(entry.target)}: {whole}")
        if "reflective on" not in self.log or entry.target == "shadow":
            return None
        _, second, third = (e.bar for e in entry.effects for _ in range(abs(e.amount)))
        self.sheet.get_by_label("How it felt").fill(entry.feeling)
        self.choose("The second", second)
        return self.press(third, exact=False)

    def super(self, entry):
        self.in_hand(entry)
        self.opens("Super power")
        self.choose("What does it move?", f"{self.name(entry.target)}: {entry.effects[0]}")
        self.press(entry.text[:20], exact=False)

    def count(self, entry):
        self.step("Count")
        self.press("Accept the count")

    def set_up(self, entries):
        page, roster = self.page, self.roster
        start(page, "Mind Shadows", *(player.name for player in roster.players.values()))
        page.get_by_role("link", name="Set up the match").tap()
        given = dict.fromkeys(roster.players, 0)
        for gift in (entry for entry in entries if entry.kind == "gift"):
            group = page.get_by_role("group", name=f"For {self.name(gift.receiver)}")
            ready(group.locator("[type=text]").nth(given[gift.receiver])).fill(gift.text)
            given[gift.receiver] += 1
        page.get_by_role("button", name="Next: Shadow").tap()
        [shadow] = (entry for entry in entries if entry.kind == "shadow")
        ready(page.get_by_label("Its name")).fill(shadow.text)
        self.choose("Its emotion", shadow.emotion)
        self.choose("Who is its Voice", self.name(shadow.voice))
        page.get_by_role("button", name="Next: Card").tap()
        for field in (entry for entry in entries if entry.kind == "field"):
            ready(page.get_by_label(f"{field.number}. ")).fill(field.text)
            page.keyboard.press("Enter")
            effect = field.effects[0]
            page.get_by_label(f"Effect of {field.number}").select_option(
                f"+{effect.amount} {effect.bar}"
            )
        page.get_by_role("button", name="To the table").tap()
        expect(page.get_by_role("heading", name="Turn 1")).to_be_visible()


def test_what_is_tapped_is_what_the_log_says_and_every_word_is_printed(device, db):
    game = "hurried-mind"
    secretary = AtTheKitchenTable(device(SMALL_PHONE), worked_log(game))
    entries = list(secretary.session.entries())
    secretary.set_up([entry for entry in entries if entry.kind in SET_UP])
    secretary.enter(entry for entry in entries if entry.kind not in SET_UP)
    print(f"{game}: mean {secretary.mean:.2f}, most {max(secretary.counts)}")
    assert secretary.mean <= MEAN
    assert max(secretary.counts) <= MOST
    expect(secretary.page.get_by_text("you won the match")).to_be_visible()
    secretary.check_stored(db)

    def letters(text):
        return re.sub(r"\W", "", text).lower()

    printed = letters(secretary.printed())
    for entry in (entry for entry in entries if entry.text):
        assert (letters(entry.text) in printed) is ("text" not in entry.private), entry.text


@pytest.mark.parametrize(
    ("mode", "play", "most"),
    [("", CROWDED_PLAY, MOST), ("\n/rule reflective on", REFLECTIVE_PLAY, MOST_REFLECTIVE)],
    ids=["plain", "reflective"],
)
def test_three_long_names_a_deck_of_40_and_four_positive_emotions(
    device, stored, db, mode, play, most
):
    before = len(list(AtTheKitchenTable(None, CROWDED + mode).session.entries()))
    stored(CROWDED + mode)
    effects = ("-3 fear", "-3 guilt")
    cards = (f"/support Ana to Bart {effects[n % 2]} new: Kept card {n:02}" for n in range(40))
    earlier = stored(CROWDED, *cards).number
    offers = (candidate.offer for candidate in deck.candidates(db, HOST, earlier))
    kept = deck.keep(db, HOST, earlier, {offer.key: "support" for offer in offers})
    assert len(kept) == 40

    secretary = AtTheKitchenTable(device(SMALL_PHONE), CROWDED + mode + play)
    secretary.page.goto("/s/1")
    secretary.enter(list(secretary.session.entries())[before:])
    print(f"crowded{mode}: mean {secretary.mean:.2f}, most {max(secretary.counts)}")
    assert max(secretary.counts) <= most
    assert mode or secretary.mean <= MEAN
    secretary.check_stored(db)
