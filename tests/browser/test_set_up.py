"""The set-up keeps each field and choice as it is made."""

import pytest
from playwright.sync_api import expect

from journal.notation.printer import write_log
from journal.service import sessions
from journal.service.access import HOST
from tests.browser.table import SMALL_PHONE, Secretary, ready, wait_until
from tests.logs import SHIP, session_of


@pytest.fixture
def page(device):
    return device(SMALL_PHONE)


def log(db):
    return write_log(sessions.view(db, HOST, 1))


def press(page, name):
    with page.expect_navigation():
        ready(page.get_by_role("button", name=name, exact=True)).tap()


def fill(field, text):
    ready(field).fill(text)
    field.press("Enter")
    expect(field.page.locator("#kept")).to_have_text("Saved")


def test_a_new_games_names_outlast_a_reload_until_it_starts(page, db):
    page.goto("/new/among-shadows")
    for seat, name in ((1, "Ana"), (2, "Ben"), (4, "Cy")):
        ready(page.get_by_label(f"Player {seat}")).fill(name)
    page.reload()
    expect(page.get_by_label("Player 4")).to_have_value("Cy")
    expect(page.get_by_label("Player 3")).to_be_empty()
    press(page, "Start")
    players = sessions.view(db, HOST, 1).roster.players.values()
    assert [player.name for player in players] == ["Ana", "Ben", "Cy"]
    wait_until(page, "!Object.values(localStorage).join().includes('Ana')")


def test_a_crew_is_set_up_step_by_step_and_nothing_is_dropped_on_the_way(page, stored, db):
    stored(SHIP)
    page.goto("/s/1/setup")
    page.get_by_label("Player 3").fill("Cyril")
    press(page, "Seat Cy earlier")
    press(page, "Next: Crew")
    ana = page.get_by_role("group", name="Ana")
    fill(ana.get_by_label("Character’s name"), "Rosa")
    fill(ana.get_by_label("Role"), "Pilto")
    fill(ana.get_by_label("Role"), "Pilot")
    fill(ana.get_by_label("Fate"), "A slip")
    fill(ana.get_by_label("Fate"), "")
    ana.get_by_label("Authority", exact=True).fill("Dreams")
    page.reload()
    expect(page.get_by_text("Rosa, Pilot")).to_be_visible()
    press(page, "Next: Bonds")
    page.get_by_role("group", name="Ana").get_by_label("Its answer").fill("Old debts.")
    press(page, "Settings")
    page.get_by_label("Title").fill("The Quiet Deck")
    press(page, "To the table")
    lines = ("/game among-shadows", "/title: The Quiet Deck", "/player Ana: Rosa", "/player Cyril")
    lines += ("/player Ben", "/card Ana role: Pilot", "/card Ana authority: Dreams")
    assert log(db) == write_log(session_of(*lines, "/bond Ana with Ben: Old debts."))


def test_players_and_rooms_are_mended_in_mid_game_and_undo_follows(page, stored, db):
    stored(SHIP, "/scene in Galley", "/scene in Galey", "/clue Ben for Ana: A tooth.")
    page.goto("/s/1/setup")
    page.get_by_label("Another player").fill("Di")
    press(page, "Add")
    press(page, "Delete Cy, who was added by mistake")
    press(page, "Rooms")
    page.get_by_text("Merge two spellings").tap()
    page.get_by_label("This room").select_option("Galey")
    page.get_by_label("is the same as").select_option("Galley")
    press(page, "Merge them")
    merged = log(db)
    assert merged.endswith("/scene in Galley\n" * 2 + "/clue Ben for Ana: A tooth.\n/join Di\n")
    page.get_by_label("Room 2").fill("Mess")
    with page.expect_navigation():
        page.locator("#undo").tap()
    expect(page.get_by_text("Undone: A room’s name.")).to_be_visible()
    assert log(db) == merged


def test_what_is_typed_while_the_server_is_away_waits_and_a_refusal_says_why(
    page, stored, db, served
):
    stored(SHIP)
    page.goto("/s/1/setup")
    ready(page.get_by_label("Player 1"))
    served.stop()
    page.get_by_label("Player 1").fill("Anna")
    Secretary(page).press("Next: Crew")
    expect(page.locator("#unsaved")).to_contain_text("2 not saved")
    served.start()
    page.wait_for_url("**step=crew")
    page.goto("/s/1/setup")
    ready(page.get_by_label("Player 2")).fill("anna")
    page.keyboard.press("Enter")
    expect(page.locator("#unsaved")).to_contain_text("already a player called anna")
    assert "/player Anna\n/player Ben\n" in log(db)
