"""A plain tap saves as the finger lifts, and once. Any other touch is the browser's to judge."""

import time

import pytest

from journal.service import sessions
from journal.service.access import HOST
from tests.browser.table import SMALL_PHONE, Secretary, ready
from tests.logs import SHIP

NOTE_CLICKS = """window.clicks = [];
addEventListener("click", ({ isTrusted }) => clicks.push(isTrusted ? "browser" : "lift"), true)"""
SCROLL = """(at) => {
  const scroll = Object.defineProperty(new Event("scroll"), "timeStamp", { value: at });
  document.querySelector(".stage").dispatchEvent(scroll);
}"""


class Finger:
    """Touches the Creature at given times, so that a busy machine changes nothing."""

    def __init__(self, page):
        self.page, self.tools = page, page.context.new_cdp_session(page)
        box = ready(page.locator(".actions .tap").first).bounding_box()
        self.place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "id": 0}
        self.began = time.time() + 1

    def send(self, kind, ms, *points):
        touch = {"type": kind, "touchPoints": points, "timestamp": self.began + ms / 1000}
        self.tools.send("Input.dispatchTouchEvent", touch)

    def down(self, ms=0):
        self.send("touchStart", ms, self.place)

    def up(self, ms=80):
        self.send("touchEnd", ms)

    def scroll(self, ms):
        origin = self.page.evaluate("performance.timeOrigin")
        self.page.evaluate(SCROLL, self.began * 1000 + ms - origin)

    def clicks(self):
        Secretary(self.page).saved()
        return self.page.evaluate("clicks")


@pytest.fixture
def finger(device, stored):
    stored(SHIP)
    page = device(SMALL_PHONE, slips=True)
    page.add_init_script(NOTE_CLICKS)
    page.goto("/s/1")
    return Finger(page)


@pytest.fixture
def added(db, finger):
    before = len(sessions.view(db, HOST, 1).records)
    return lambda: [record.entry for record in sessions.view(db, HOST, 1).records[before:]]


def test_a_plain_tap_saves_once_without_the_browsers_click(finger, added):
    finger.down()
    finger.up()
    assert finger.clicks() == ["lift"]
    assert len(added()) == 1


@pytest.mark.parametrize(("ms", "entries"), [(250, 1), (450, 2)])
def test_a_double_tap_goes_by_the_fingers_times_however_late_the_page_is(
    finger, added, ms, entries
):
    finger.down()
    finger.up()
    finger.clicks()
    finger.down(ms)
    finger.up(ms + 80)
    assert len(finger.clicks()) == 2
    assert len(added()) == entries


def test_a_slow_tap_is_the_browsers(finger):
    finger.down()
    finger.up(350)
    assert "lift" not in finger.clicks()


def test_a_move_that_starts_no_scroll_is_the_browsers(finger):
    finger.down()
    finger.page.locator(".actions").dispatch_event("touchmove")  # Chromium keeps small ones back
    finger.up()
    assert "lift" not in finger.clicks()


def test_a_finger_that_wanders_off_and_back_saves_nothing(finger, added):
    finger.down()
    finger.send("touchMove", 20, {**finger.place, "y": finger.place["y"] - 80})
    finger.send("touchMove", 50, finger.place)
    finger.up()
    assert finger.clicks() == []
    assert added() == []


def test_two_fingers_save_nothing(finger, added):
    finger.down()
    finger.send(
        "touchStart", 10, finger.place, {**finger.place, "x": finger.place["x"] + 9, "id": 1}
    )
    finger.up()
    assert finger.clicks() == []
    assert added() == []


def test_a_touch_that_may_stop_a_scroll_is_the_browsers(finger):
    finger.scroll(-50)
    finger.down()
    finger.up()
    assert "lift" not in finger.clicks()


def test_a_tap_while_typing_leaves_the_box_and_takes_its_words(finger, added):
    finger.page.locator("#line").fill("Claws on the hull.")
    finger.page.touchscreen.tap(finger.place["x"], finger.place["y"])
    assert finger.clicks() == ["browser"]
    assert finger.page.evaluate("document.activeElement.id") != "line"
    assert [entry.text for entry in added()] == ["Claws on the hull."]


def test_a_button_that_a_cut_has_covered_meanwhile_saves_nothing(finger, added, laptop):
    laptop.goto("/s/1")
    cut = ready(laptop.get_by_role("button", name="Cut"))
    finger.down()
    cut.click()
    finger.page.locator("#pause").wait_for()
    finger.up()
    assert "lift" not in finger.clicks()
    assert added() == []
