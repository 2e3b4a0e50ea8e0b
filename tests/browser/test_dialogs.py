"""Dialogs forget what was cancelled, and go on working while the server is away."""

import pytest
from playwright.sync_api import expect

from journal.service import erasing, recording, sessions
from journal.service.access import HOST
from tests.browser.table import OVERFLOWING, SMALL_PHONE, Secretary, go, ready
from tests.logs import SHIP, session_of, spelled_out

START = SHIP, "/scene Ana in Primary Airlock: The door is open."


@pytest.fixture
def by(stored):
    return stored(*START)


@pytest.fixture
def secretary(device, by):
    page = device(SMALL_PHONE)
    page.goto("/s/1")
    return Secretary(page)


def holds(db, *lines):
    assert spelled_out(sessions.view(db, HOST, 1)) == spelled_out(session_of(*START, *lines))


def type_a_new_room(secretary, name):
    secretary.press("Scene")
    secretary.press("A new room…")
    secretary.sheet.get_by_label("Its name").fill(name)


def type_stakes(secretary):
    secretary.press("Challenge Ana", exact=False)
    secretary.choose("Who says so", "Cy")
    secretary.choose("Slot picked", "2 pay")
    secretary.tap(secretary.sheet.get_by_text("Stakes, question"))
    secretary.sheet.get_by_label("Stakes").fill("Her glove")


def test_cancel_forgets_every_choice(secretary, db):
    type_a_new_room(secretary, "Galley")
    secretary.press("Cancel")
    secretary.press("Scene")
    secretary.press("Primary Airlock")
    secretary.saved()
    type_stakes(secretary)
    secretary.press("Cancel")
    secretary.page.reload()
    secretary.press("Challenge Ana", exact=False)
    secretary.choose("Who says so", "Ben")
    secretary.press("No")
    secretary.saved()
    holds(db, "/scene Ben in Primary Airlock", "/challenge Ben to Ana answer no")


def test_an_open_dialog_outlasts_anothers_entry_and_a_reload(secretary, by, db):
    type_stakes(secretary)
    recording.add_line(by, "/event")
    expect(secretary.page.locator("#e2")).to_be_attached()
    secretary.page.reload()
    expect(secretary.sheet.get_by_label("Stakes")).to_have_value("Her glove")
    secretary.press("No")
    secretary.saved()
    holds(db, "/event", '/challenge Cy to Ana slot 2 answer no stakes "Her glove"')


def test_an_open_dialog_comes_back_after_anothers_cut(secretary, laptop, db):
    type_stakes(secretary)
    laptop.goto("/s/1")
    ready(laptop.get_by_role("button", name="Cut")).click()
    expect(secretary.sheet).to_have_count(0)
    laptop.get_by_role("button", name="Resume").click()
    expect(secretary.sheet.get_by_label("Stakes")).to_have_value("Her glove")
    secretary.press("No")
    secretary.saved()
    holds(db, '/challenge Cy to Ana slot 2 answer no stakes "Her glove"')


def test_a_dialog_that_is_kept_after_an_erasure_comes_back(secretary, by):
    type_stakes(secretary)
    with secretary.page.expect_navigation():
        erasing.erase(by, 1)
    expect(secretary.sheet.get_by_label("What you typed")).to_have_value("Her glove")
    secretary.press("Keep it")
    expect(secretary.sheet.get_by_label("Stakes")).to_have_value("Her glove")


def test_a_touch_above_a_dialog_closes_it_only_while_it_holds_no_words(secretary):
    type_a_new_room(secretary, "Galley")
    secretary.page.touchscreen.tap(120, 30)
    expect(secretary.sheet.get_by_label("Its name")).to_have_value("Galley")
    secretary.sheet.get_by_label("Its name").fill("")
    secretary.page.touchscreen.tap(120, 30)
    expect(secretary.sheet).to_have_count(0)


def test_play_goes_on_while_the_server_is_away(secretary, served, db):
    page = secretary.page
    served.stop()
    secretary.press("Creature")
    page.locator("#line").fill("Frost.")
    secretary.press("Scene")
    expect(secretary.sheet.locator("[data-guess] :checked")).to_have_count(0)
    secretary.choose("Who frames", "Cy")
    secretary.press("Primary Airlock")
    secretary.press("Phrase")
    expect(secretary.sheet.get_by_text("Some buttons are off")).to_be_visible()
    expect(secretary.sheet.locator(".tap:not([data-can-wait]):enabled")).to_have_count(0)
    secretary.choose("Who asks", "Ben")
    secretary.choose("Who is narrating", "Cy")
    secretary.press("More detail")
    page.locator("#line").fill("Rust.")
    page.keyboard.press("Enter")
    page.locator("#line").fill("A slip.")
    secretary.press("Creature")
    expect(page.get_by_role("alert")).to_contain_text("4 not saved")
    assert page.evaluate(OVERFLOWING) == []

    secretary.press("Undo", exact=False)
    expect(page.locator("#notices")).to_contain_text("A slip.")
    go(page, "Story")
    expect(page.get_by_text("that page cannot open")).to_be_visible()
    served.start()
    secretary.saved()
    expect(page.get_by_text("their order may be mixed")).to_have_count(0)
    holds(db, "/creature: Frost.", "/scene Cy in Primary Airlock", "/detail Ben to Cy: Rust.")


def test_a_clue_to_nobodys_mystery_is_not_sent(secretary, db):
    secretary.press("Clue for Ana", exact=False)
    secretary.tap(secretary.sheet.get_by_text("other Mysteries"))
    secretary.tick("Ana", wanted=False)
    secretary.press("Cy")
    secretary.tick("Ben")
    secretary.tick("Ana")
    secretary.press("Cy")
    secretary.saved()
    holds(db, "/clue Cy for Ana, Ben")


def test_back_closes_a_dialog_and_otherwise_leaves_the_table(secretary, db):
    page = secretary.page
    go(page, "Story")
    go(page, "Table")
    for _ in range(2):
        secretary.press("Scene")
        expect(secretary.sheet).to_be_visible()
        page.evaluate("history.back()")
        expect(secretary.sheet).to_have_count(0)
        expect(page.locator("#line")).to_be_visible()
    secretary.press("Scene")
    secretary.press("Primary Airlock")
    secretary.saved()
    page.reload()
    page.evaluate("history.back()")
    page.wait_for_url("**/story*")
    holds(db, "/scene Ben in Primary Airlock")


def test_the_focus_returns_to_a_button_that_was_redrawn_behind_its_dialog(secretary):
    secretary.press("Clue for Ana", exact=False)
    secretary.press("Ben")
    expect(secretary.page.get_by_role("button", name="Clue for Ana: 1 so far")).to_be_focused()


def test_back_stays_at_the_table_while_the_server_is_away(secretary, served):
    page = secretary.page
    go(page, "Story")
    go(page, "Table")
    ready(page.locator("#line"))
    served.stop()
    secretary.press("Creature")
    expect(page.get_by_role("alert")).to_contain_text("Not saved")
    for _ in range(2):
        page.evaluate("history.back()")
        expect(page.get_by_text("no other page can open")).to_be_visible()
        secretary.press("Dismiss")


def test_it_is_said_when_anothers_entries_came_during_a_silence(secretary, served, by):
    page = secretary.page
    served.stop()
    secretary.press("Creature")
    page.locator("#line").fill("Frost.")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Not saved")
    recording.add_line(by, "/scene Ben in Galley")
    served.start()
    secretary.saved()
    expect(page.get_by_text("their order may be mixed")).to_be_visible()
