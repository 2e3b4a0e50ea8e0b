"""The second half of a double tap does nothing, whatever has come under the finger."""

import pytest
from playwright.sync_api import expect

from journal.service import sessions
from journal.service.access import HOST
from tests.browser.table import SMALL_PHONE, Secretary, ready

# A tap at a given place and time, so that a busy machine changes nothing.
TAP = """([selector, clientX, clientY, at]) => {
  const how = { bubbles: true, cancelable: true, detail: 1, clientX, clientY };
  const click = new MouseEvent("click", how);
  Object.defineProperty(click, "timeStamp", { value: at });
  document.querySelector(selector).dispatchEvent(click);
}"""
NOTE_TAPS = """addEventListener("click", ({ clientX, clientY, timeStamp }) => {
  window.name = JSON.stringify([clientX, clientY, timeStamp]);
}, true)"""
SHOWN_AT_MS = 100
TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


@pytest.fixture
def page(device):
    page = device(SMALL_PHONE, slips=True)
    page.add_init_script(NOTE_TAPS)
    page.add_init_script(f"performance.now = () => {SHOWN_AT_MS}")
    return page


def events_after(page, db, px, ms, *, on_a_new_page):
    ready(page.locator("#line"))
    page.evaluate(TWO_FRAMES)
    x, y, at = page.evaluate("JSON.parse(window.name)")
    page.evaluate(TAP, ["[data-key=e]", x + px, y, ms if on_a_new_page else at + ms])
    Secretary(page).saved()
    return sum(entry.kind == "event" for entry in sessions.view(db, HOST, 1).entries())


@pytest.mark.parametrize(("px", "ms"), [(5, 250), (200, SHOWN_AT_MS - 1)], ids=["near", "early"])
def test_after_a_link(page, stored, db, px, ms):
    stored("/game notes")
    page.goto("/")
    page.locator("a[href='/s/1']").first.tap()
    assert events_after(page, db, px, ms, on_a_new_page=True) == 0


@pytest.mark.parametrize(
    ("px", "ms", "events"), [(5, 250, 0), (5, 450, 1), (60, 250, 1)], ids=["slip", "later", "apart"]
)
def test_after_cancelling_a_dialog(page, stored, db, px, ms, events):
    stored("/game notes")
    page.goto("/s/1")
    secretary = Secretary(page)
    secretary.press("People")
    secretary.press("Cancel")
    assert events_after(page, db, px, ms, on_a_new_page=False) == events


def test_a_double_tap_turns_the_pile_round_once(page, stored, db):
    stored("/game mind-shadows", "/player Ana", "/pile support: b", "/pile support: a")
    page.goto("/s/1/paper")
    button = ready(page.get_by_role("button", name="Reverse the order"))
    button.tap()
    Secretary(page).saved()
    x, y, at = page.evaluate("JSON.parse(window.name)")
    page.evaluate(TAP, ["#reverse-pile", x, y, at + 250])
    Secretary(page).saved()
    assert [entry.text for entry in sessions.view(db, HOST, 1).entries()] == ["a", "b"]


def test_a_touch_that_makes_no_click_holds_no_redraw_back(page, stored):
    stored("/game mind-shadows", "/player Ana", "/pile support: a")
    page.goto("/s/1/paper")
    card = ready(page.locator("#paper .card"))
    card.dispatch_event("pointerdown")
    card.dispatch_event("pointerup")
    elsewhere = page.context.new_page()
    elsewhere.goto("/s/1/paper")
    elsewhere.wait_for_selector("body[data-saves-sorts]")
    elsewhere.get_by_label("What the card says").fill("b")
    elsewhere.get_by_role("button", name="Save").first.tap()
    expect(page.locator("#paper .card")).to_have_count(2)
