"""Cut hides the story at once, and erased words are gone from everywhere."""

import pytest
from playwright.sync_api import expect

from journal.service import sessions
from journal.service.access import HOST
from journal.service.editing import mending, recording
from journal.service.privacy import erasing
from tests.browser.table import SETTLED, Secretary, storage, wait_until
from tests.disk import files_holding
from tests.logs import MATCH, SHIP

WORDS = "Zyzzyva"


def cut(page):
    page.get_by_role("button", name="Cut").last.tap()
    expect(page.get_by_role("heading", name="Paused")).to_be_visible()


@pytest.mark.parametrize("game", [SHIP, MATCH], ids=["ship", "mind"])
def test_one_tap_hides_the_story_and_leaves_no_record(phone, stored, db, game):
    stored(game, "Something hard was said.")
    before = db.path.read_bytes()
    phone.goto("/s/1")
    cut(phone)
    expect(phone.get_by_text("Something hard was said.")).to_be_hidden()
    wait_until(phone, "document.body.dataset.pulse.endsWith('paused')")
    phone.reload()
    expect(phone.get_by_text("Something hard was said.")).to_be_hidden()
    phone.get_by_role("button", name="Resume").tap()
    expect(phone.get_by_text("Something hard was said.")).to_be_visible()
    assert db.path.read_bytes() == before


def test_cut_is_in_the_same_place_under_a_sheet_and_needs_no_server(phone, stored, served):
    stored(SHIP)
    phone.goto("/s/1")
    place = phone.get_by_role("button", name="Cut").bounding_box()
    Secretary(phone).press("Harder")
    served.stop()
    phone.touchscreen.tap(place["x"] + place["width"] / 2, place["y"] + place["height"] / 2)
    expect(phone.get_by_role("heading", name="Paused")).to_be_visible()


def test_cut_typed_in_the_quick_line_pauses(phone, stored, db):
    stored(SHIP)
    phone.goto("/s/1")
    Secretary(phone).line("/CUT")
    expect(phone.get_by_role("heading", name="Paused")).to_be_visible()
    assert sessions.view(db, HOST, 1).version == 0


def test_erased_words_are_in_no_file_and_no_browser(phone, device, stored, db, data):
    by = stored(SHIP, f"/clue Ben for Ana: {WORDS} was here.")
    for revision in range(1, 40):
        mending.edit(by, 1, revision, {"text": [f"{WORDS.upper()} {'again ' * revision * 20}"]})
    mending.edit(by, 1, 40, {"text": [WORDS]})
    other = device()
    other.goto("/s/1/entries/1")
    other.get_by_label("What is the clue?").fill(f"{WORDS}, half reworded")
    phone.goto("/s/1")
    phone.locator("#line").fill(f"About {WORDS.lower()}")
    assert files_holding(WORDS, data)
    assert all(WORDS.lower() in storage(page).lower() for page in (phone, other))

    cut(phone)
    phone.get_by_role("link", name="Erase or reword").tap()
    phone.get_by_label("Other words in their place").fill("A name was on the wall.")
    phone.get_by_role("button", name="Erase for good").tap()
    expect(phone.get_by_text("erased for good")).to_be_visible()
    phone.get_by_role("button", name="Resume the game").tap()

    expect(other.get_by_label("What is the clue?")).to_have_value("A name was on the wall.")
    expect(phone.locator("#latest")).to_contain_text("Ben +1 token")
    assert files_holding(WORDS, data) == []
    for page in (phone, other):
        assert WORDS.lower() not in (storage(page) + page.content()).lower()


def test_a_late_outbox_does_not_bring_erased_words_back(phone, stored, db, data):
    by = stored(SHIP, "/creature")
    phone.goto("/s/1")
    phone.context.set_offline(True)
    phone.locator("#line").fill(WORDS)
    phone.keyboard.press("Enter")
    expect(phone.get_by_text("Not saved")).to_be_visible()
    mending.edit(by, 1, 1, {"text": [WORDS]})
    erasing.erase(by, 1)
    recording.add_line(by, "Play goes on.")

    with phone.expect_navigation():  # a page that learns of an erasure loads itself afresh
        phone.context.set_offline(False)
    expect(phone.locator("#latest")).to_contain_text("Play goes on.")
    expect(phone.get_by_text("Not saved")).to_have_count(0)
    wait_until(phone, SETTLED)
    assert files_holding(WORDS, data) == []
    assert WORDS not in storage(phone)
