"""Mending the past through the screens."""

from playwright.sync_api import expect

from journal.core.replay import replay
from journal.service import sessions
from journal.service.access import HOST
from tests.browser.table import Secretary, go, ready
from tests.logs import MATCH, SHIP, worked_log


def players(db, key):
    state = replay(sessions.view(db, HOST, 1)).state()
    return [player[key] for player in state["players"].values()]


def test_voiding_a_clue_moves_its_token_unless_it_is_undone_or_the_old_numbers_are_kept(
    phone, stored, db
):
    stored(SHIP, "/clue Ben for Ana: First.", "/clue Cy for Ana: Second.")
    phone.goto("/s/1/story?numbers=on")
    phone.get_by_role("link", name="Ben gives a clue").tap()
    phone.get_by_role("button", name="Delete", exact=True).tap()
    expect(phone.locator(".moved li")).to_have_text(["Ben, tokens: 2 → 1", "Cy, tokens: 1 → 2"])
    assert players(db, "tokens") == [1, 1, 2]

    phone.get_by_role("button", name="Undo Deleting “Clue”").tap()
    expect(phone.get_by_role("button", name="Redo Deleting “Clue”")).to_be_visible()
    assert players(db, "tokens") == [1, 2, 1]

    phone.goto("/s/1/entries/1")
    phone.get_by_role("button", name="Delete", exact=True).tap()
    phone.get_by_role("button", name="Keep the old numbers").tap()
    expect(phone.get_by_text("The journal matches the table.")).to_be_visible()
    assert players(db, "tokens") == [1, 2, 1]


def test_an_entrys_page_shows_its_private_words_only_on_a_second_tap(phone, stored):
    stored(SHIP, '/narrate private text "Quagga"', "Openword")
    words = phone.locator("textarea").first
    phone.goto("/s/1/entries/2")
    expect(words).to_be_visible()
    phone.goto("/s/1/entries/1")
    expect(words).to_be_hidden()
    phone.get_by_text("It has private words").tap()
    expect(words).to_be_visible()
    expect(words).to_have_value("Quagga")


def test_changing_an_early_cards_emotion_changes_the_later_counts(phone, stored, db):
    stored(MATCH, "/attack Ben destruction fear", "/support Ana to Ben -3 fear", "/count", "/count")
    assert players(db, "resistance") == [10, 10]
    phone.goto("/s/1/entries/3")
    phone.get_by_label("Effect").fill("-3 guilt")
    phone.get_by_role("button", name="Save", exact=True).tap()
    expect(phone.locator(".moved")).to_contain_text("Ben, Fear: 3 → 6")
    phone.goto("/s/1/entries/2")
    phone.get_by_label("Or Destruction").fill("pain")
    phone.get_by_role("button", name="Save", exact=True).tap()
    expect(phone.locator(".moved")).to_contain_text("Ben, Resistance: 10 → 12")

    go(phone, "Table")
    secretary = Secretary(phone)
    secretary.press("Undo Edit", exact=False)
    secretary.saved()
    assert players(db, "resistance") == [10, 10]


def test_a_number_leads_to_its_entries_and_can_be_matched_to_the_table(phone, stored, db):
    stored(SHIP, "/clue Ben for Ana: A wet handprint.")
    phone.goto("/s/1")
    secretary = Secretary(phone)
    secretary.press("Ben")
    secretary.press("Why 2 tokens?")
    phone.get_by_role("link", name="first clue to Ana’s Mystery").tap()
    expect(phone.locator(":target")).to_contain_text("A wet handprint.")

    secretary.press("Explain or correct a number")
    phone.get_by_label("Cy, tokens").fill("4")
    phone.get_by_label("Answer line, slot 2").fill("3")
    phone.get_by_role("button", name="Match the table").tap()
    secretary.press("More")
    secretary.press("See the table")
    expect(phone.get_by_role("link", name="Slot 2 3 tokens")).to_be_visible()
    assert players(db, "tokens") == [1, 2, 4]


def test_an_entry_is_inserted_moved_and_its_player_renamed(phone, stored, db):
    stored(SHIP, "/clue Ben for Ana")
    phone.goto("/s/1/entries/1")
    phone.get_by_role("link", name="Insert an entry before this").tap()
    phone.get_by_role("link", name="Clue /clue").tap()
    secretary = Secretary(phone)
    secretary.choose("Who gives it", "Cy")
    secretary.choose("Whose Mystery", "Ana")
    secretary.press("Save")
    expect(phone.locator(".moved")).to_contain_text("Cy, tokens: 1 → 2")
    expect(phone.locator("#e2:target")).to_contain_text("Clue")

    secretary.tap(phone.get_by_role("switch", name="Numbers"))
    phone.get_by_role("link", name="Cy gives a clue").tap()
    secretary.press("Move down")
    expect(phone.locator(".moved")).to_contain_text("Ben, tokens: 1 → 2")

    go(phone, "Set-up")
    ready(phone.get_by_label("Player 2", exact=True)).fill("Benedikt")
    phone.keyboard.press("Enter")
    expect(phone.locator("#kept")).to_have_text("Saved")
    phone.goto("/s/1/story?numbers=on")
    expect(phone.locator(".entry .headline").first).to_have_text("Benedikt gives a clue for Ana")


def test_a_card_from_an_earlier_evening_is_one_tap(phone, stored, db):
    stored(MATCH, "/support Ana to Ben -3 fear: I come along the first time.")
    stored(MATCH, "/support Ben to Ana -3 fear")
    phone.goto("/s/2")
    secretary = Secretary(phone)
    secretary.press("Words for", exact=False)
    secretary.press("I come along the first time.")
    expect(phone.locator("#latest")).to_contain_text("I come along the first time.")


def test_a_mend_far_down_the_log_says_in_view_that_it_undid_the_win(phone, stored):
    stored(worked_log("mind-shadows"))
    phone.goto("/s/1/story?numbers=on")
    phone.locator(".support-entry .headline").last.tap()
    phone.get_by_role("button", name="Delete", exact=True).tap()
    expect(phone.get_by_text("No longer so: “The match is won”")).to_be_in_viewport()
    expect(phone.locator(".moved li").first).to_be_in_viewport()
    mended, dock = (phone.locator(each).bounding_box() for each in (":target", "#dock"))
    assert 0 < mended["y"] < mended["y"] + mended["height"] <= dock["y"]


def test_a_hint_can_be_dismissed_for_good(phone, stored):
    stored(SHIP, "/solve Ben for Ana")
    phone.goto("/s/1")
    phone.locator("#latest").get_by_role("button", name="Dismiss the hint").tap()
    phone.reload()
    expect(phone.get_by_text("no clue yet").locator("visible=true")).to_have_count(0)


def test_a_table_that_only_wants_the_story_turns_the_books_off(phone, laptop, stored):
    stored(SHIP, "/clue Ben for Ana")
    books = ["+1 token", "2 tokens", "answer line", "airlock"]

    def shown(page):
        """A stylesheet hides some of them, and the board can be there before it is."""
        ready(page.locator("#board"))
        text = page.locator("body").inner_text().lower()
        return [word for word in books if word in text]

    laptop.goto("/s/1")
    assert shown(laptop) == books
    phone.goto("/s/1/setup?step=settings")
    secretary = Secretary(phone)
    secretary.choose("Tokens", "Off")
    secretary.choose("The map", "Off")
    secretary.press("To the table")
    assert shown(phone) == []
    laptop.reload()
    assert shown(laptop) == []


def test_a_game_is_played_without_scripts(device, stored, db):
    stored(SHIP)
    page = device(java_script_enabled=False)
    page.goto("/s/1")
    secretary = Secretary(page)
    secretary.press("Clue for Ana", exact=False)
    secretary.press("Cy")
    secretary.press("Words for", exact=False)
    page.get_by_label("What is the clue?").fill("Soot.")
    secretary.press("Save")
    secretary.press("Cut")
    expect(page.get_by_text("Soot.").first).to_be_hidden()
    secretary.press("Resume")
    expect(page.locator("main")).to_contain_text("Soot.")
    assert players(db, "tokens") == [1, 1, 2]
