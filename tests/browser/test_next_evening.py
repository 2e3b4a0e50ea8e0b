"""From one evening to the next: the reflection, what is kept, and how soon play starts again."""

import pytest
from playwright.sync_api import expect

from journal.notation.printer import write_log
from journal.service import deck, deleting, reflecting, sessions
from journal.service.access import HOST
from tests.browser.conftest import PHONE
from tests.browser.table import Secretary, start
from tests.browser.test_every_screen import ABOARD, AT_THE_TABLE, WORD, Inspector

PLAN = "If Sunday feels long, then I will ring Ben."
PANCAKES, TUESDAY = "I bring pancakes.", "We make Tuesday a standing date."


def play_a_match(secretary):
    page = secretary.page
    start(page, "Mind Shadows", "Ana", "Ben")
    secretary.press("Set up the match")
    secretary.press("Next: Shadow")
    page.get_by_label("Its name").fill("The Empty Calendar")
    secretary.choose("Its emotion", "Pain")
    secretary.choose("Who is its Voice", "Ana")
    secretary.press("Next: Card")
    page.get_by_label("4. ").fill("A whole year passes.")
    page.get_by_label("Effect of 4").select_option(label="+5 Sorrow")
    secretary.press("To the table")
    page.wait_for_url("**/s/1")
    for line in (
        "/rule max-level 20",
        f"/support Ben to Ana +3 joy new: {PANCAKES}",
        "/set shadow level 3",
        f"/support Ana to shadow -3 pain new: {TUESDAY}",
    ):
        secretary.line(line)


def reflect(secretary):
    page = secretary.page
    secretary.press("Reflect together")
    secretary.press("Begin")
    secretary.press("Next: Feelings")
    secretary.press("Next: What happened")
    expect(page.get_by_text(f"won when Ana played “{TUESDAY}”")).to_be_visible()
    secretary.press("6: One small plan")
    secretary.press("Write it down")
    page.get_by_placeholder("If …, then I will …").fill(PLAN)
    secretary.choose("Whose words", "Ana")
    secretary.tick("Bring it up at my next session")
    secretary.press("Next: Keep and wish")
    for words in (PANCAKES, TUESDAY):
        secretary.tap(page.get_by_role("listitem").filter(has_text=words).get_by_label("Keep"))
    secretary.choose("The Shadow, of Pain", "To face again")
    secretary.press("Finish")
    expect(page.get_by_text("Kept for the deck. Kept for the shelf.")).to_be_visible()


def test_what_one_evening_keeps_comes_back_in_the_next(phone, db):
    play_a_match(Secretary(phone))
    reflect(Secretary(phone))

    phone.goto("/")
    secretary = Secretary(phone)
    secretary.tap(phone.locator("[href='/new/mind-shadows']"))
    secretary.press("Ana and Ben")
    secretary.press("Set up the match")
    secretary.press("Next: Shadow")
    secretary.tap(phone.get_by_text("Choose one from the shelf"))
    expect(phone.get_by_text("The Empty Calendar")).to_be_hidden()
    with phone.expect_navigation():
        secretary.press("Face it again")
    secretary.choose("Who is its Voice", "Ben")
    secretary.press("To the table")
    expect(phone.get_by_text("Turn 1")).to_be_visible()
    assert secretary.taps == 8

    expect(phone.get_by_text(PLAN)).to_be_hidden()
    phone.get_by_text("Ana, you asked to see your plan again").tap()
    expect(phone.get_by_text(PLAN)).to_be_visible()
    phone.get_by_label("How has it been?").fill("I rang twice.")
    phone.reload()
    expect(phone.get_by_label("How has it been?")).to_have_value("I rang twice.")
    with phone.expect_navigation():
        secretary.press("Put it away")
    expect(phone.get_by_text(PLAN)).to_have_count(0)
    assert "How it went: I rang twice." in write_log(sessions.view(db, HOST, 1))

    phone.get_by_label("Players", exact=True).tap()
    secretary.press("Deck")
    secretary.press(PANCAKES, exact=False)
    expect(phone.locator("#latest")).to_contain_text("Ben +3 Joy")

    setting, shadow, worst, card = sessions.view(db, HOST, 2).entries()
    assert (setting.name, setting.value) == ("max-level", "20")
    assert (shadow.text, shadow.emotion, shadow.voice) == ("The Empty Calendar", "pain", 2)
    assert (worst.text, str(*worst.effects)) == ("A whole year passes.", "+5 Sorrow")
    assert worst.private == {"text": 2}
    assert (card.text, card.giver, card.target, card.new) == (PANCAKES, 1, 2, False)


@pytest.fixture
def crowded(stored, db):
    """Six players with long names and long words, in every place that keeps or shows them."""
    evening = stored(
        *AT_THE_TABLE,
        f"/field 3 +3 fear: {WORD}",
        f"/field 4 +5 fear: {WORD}",
        f"/support Ana to shadow -13 pain new: {WORD}",
        f"/support Ana to Ben -3 fear new: b{WORD}",
        f"/reflect Ana step 6 remind: {WORD}",
    )
    reflecting.choose_way(evening, "each")
    offers = [candidate.offer for candidate in deck.candidates(db, HOST, 1)]
    deck.keep(db, HOST, 1, {offer.key: offer.item.kind for offer in offers[1:]})
    stored(*AT_THE_TABLE, "/support Ben to Ana -3 fear")
    stored(*ABOARD)
    deleting.delete(db, HOST, stored(*AT_THE_TABLE).number)


@pytest.mark.usefixtures("crowded")
def test_the_screens_after_a_game_are_accessible_and_fit_a_phone(device, db):
    """With everything unfolded."""
    page, [shelved] = device(PHONE), deck.listing(db, HOST, "shelf")
    inspector = Inspector(page)

    def look(what):
        page.locator("main details").evaluate_all("all => all.forEach((el) => (el.open = true))")
        inspector.look(what)

    for path in (
        *(f"/s/1/reflect{step}" for step in ("", "/3", "/5", "/6", "/7", "/done")),
        *("/s/2", "/s/3/reflect/3", *(f"/s/1/setup?step={step}" for step in ("powers", "shadow"))),
        *("/s/2/setup?step=card", *(f"/s/3/setup?step={step}" for step in ("crew", "bonds"))),
        *("/deck", "/kept/1", f"/kept/{shelved.id}", "/settings", "/lock/passphrase", "/deleted/4"),
        *("/new/mind-shadows", "/search"),
    ):
        assert page.goto(path).ok, path
        look(path)
    page.get_by_label("Words to find").fill("aaa")
    page.get_by_role("button", name="Search").tap()
    expect(page.locator(".hit").first).to_be_visible()
    look("the hits")
    inspector.verdict()
