"""The one text box: words go to the entry that they were typed for, whatever happens meanwhile."""

import json

import pytest
from playwright.sync_api import expect

from journal.service import mending, recording, sessions
from journal.service.access import HOST
from tests.browser.table import (
    IN_VIEW,
    PUT_THE_PHONE_AWAY,
    SETTLED,
    SMALL_PHONE,
    Secretary,
    go,
    ready,
    wait_until,
)
from tests.logs import SHIP

# As Safari reports a keyboard: the page keeps its size, and only the visual viewport shrinks.
OPEN_THE_KEYBOARD = """() => {
  Object.defineProperty(visualViewport, "height", { get: () => 340 });
  visualViewport.dispatchEvent(new Event("resize"));
}"""
TAP_AND_MEASURE = """() => {
  document.querySelector(".actions .tap").click();
  return document.getElementById("latest").getBoundingClientRect().height;
}"""


@pytest.fixture
def by(stored):
    return stored(SHIP, "/scene Ana in Primary Airlock: The door is open.")


@pytest.fixture
def secretary(device, by):
    page = device(SMALL_PHONE)
    page.goto("/s/1")
    return Secretary(page)


def added(db):
    return [(entry.kind, entry.text) for entry in sessions.view(db, HOST, 1).entries()][1:]


def tap_creature(secretary):
    secretary.press("Creature")
    secretary.saved()
    return secretary.page.locator("#line")


def test_words_stay_with_their_entry_when_another_phone_adds_one(secretary, by, db):
    box = tap_creature(secretary)
    recording.add_line(by, "/event")
    expect(secretary.page.locator("#latest")).to_contain_text("Event")
    box.fill("Half a sent")
    recording.add_line(by, "/dream Ana")
    expect(secretary.page.locator("#latest")).to_contain_text("Ana dreams")
    expect(box).to_be_focused()
    secretary.page.keyboard.type("ence.\n")
    secretary.saved()
    assert added(db) == [("creature", "Half a sentence."), ("event", ""), ("dream", "")]


def test_words_need_no_enter_before_or_after_the_tap(secretary, db):
    box = secretary.page.locator("#line")
    box.fill("Typed first.")
    tap_creature(secretary)
    expect(secretary.page.locator("#label")).to_be_hidden()
    tap_creature(secretary).fill("Typed after.")
    secretary.press("Phrase")
    secretary.choose("Who asks", "Ben")
    secretary.choose("Who is narrating", "Cy")
    secretary.press("More detail")
    secretary.saved()
    box.fill("Left for the log.")
    go(secretary.page, "Log")
    expect(secretary.page.locator("#log")).to_contain_text("Left for the log.")
    assert added(db) == [
        ("creature", "Typed first."),
        ("creature", "Typed after."),
        ("detail", "Left for the log."),
    ]


def test_a_phone_that_is_put_away_saves_the_words_and_can_go_on_with_them(secretary, db):
    page, box = secretary.page, tap_creature(secretary)
    box.fill("Wet footprints")
    page.evaluate(PUT_THE_PHONE_AWAY)
    wait_until(page, SETTLED)
    assert added(db) == [("creature", "Wet footprints")]
    box.fill("Wet footprints on the ceil")
    page.reload()
    expect(box).to_have_value("Wet footprints on the ceil")
    secretary.words("Wet footprints on the ceiling.")
    assert added(db) == [("creature", "Wet footprints on the ceiling.")]


def test_the_recap_says_when_a_line_still_waits_in_the_box(secretary):
    page, warning = secretary.page, secretary.page.get_by_text("still in the text box")
    ready(page.locator("#line")).fill("The lights go out.")
    go(page, "Recap")
    expect(warning).to_be_visible()
    secretary.press("Save it at the table")
    expect(page.locator("#line")).to_have_value("The lights go out.")
    secretary.press("Save the words")
    secretary.saved()
    go(page, "Recap")
    expect(ready(page.locator("#book"))).to_contain_text("The lights go out.")
    expect(warning).to_be_hidden()


def test_one_tap_takes_the_label_off_and_a_pencil_puts_it_back(secretary, db):
    page = secretary.page
    tap_creature(secretary)
    secretary.line("Nobody moves.")
    secretary.tap(page.get_by_role("link", name="Words for “Trace of the Creature”"))
    secretary.tick("Private")
    secretary.words("Frost.")
    assert added(db) == [("creature", "Frost."), ("narrate", "Nobody moves.")]
    assert [entry.private for entry in sessions.view(db, HOST, 1).entries()] == [
        {},
        {"text": 0},
        {},
    ]
    assert "Frost." not in page.locator("#latest").inner_text()


@pytest.mark.parametrize("how", ["Undo", "Narrate instead"])
def test_private_words_stay_private_when_they_lose_their_label(secretary, db, how):
    tap_creature(secretary).fill("Frost.")
    secretary.tick("Private")
    secretary.press(how, exact=False)
    secretary.saved()
    secretary.page.reload()
    tap_creature(secretary)
    entries = list(sessions.view(db, HOST, 1).entries())[1:]
    assert [(e.kind, e.text, e.private) for e in entries if e.text] == [
        ("narrate", "Frost.", {"text": 0})
    ]
    assert entries[-1].private == {}


def test_private_words_that_wait_are_not_shown_to_the_table(secretary, served):
    tap_creature(secretary)
    served.stop()
    secretary.tick("Private")
    secretary.page.locator("#line").fill("Frost.")
    secretary.page.keyboard.press("Enter")
    expect(secretary.page.get_by_role("alert")).to_contain_text("Not saved · Words for")


def test_the_box_says_so_when_its_entry_is_private_already(secretary):
    tap_creature(secretary).fill("Frost.")
    told = secretary.page.locator("#is-private")
    expect(told).to_be_hidden()
    secretary.tick("Private")
    secretary.page.evaluate(
        """Object.defineProperty(document, "hidden", { value: true });
        document.dispatchEvent(new Event("visibilitychange"))"""
    )
    expect(told).to_be_visible()


def test_an_edit_elsewhere_is_a_conflict_only_if_it_gave_words(secretary, by, db):
    page = secretary.page
    secretary.line("/dream Ana")
    mending.edit(by, 2, 1, {"player": ["2"]})
    secretary.words("Moths.")
    tap_creature(secretary).fill("Mine.")
    mending.edit(by, 3, 1, {"text": ["Theirs."]})
    page.keyboard.press("Enter")
    secretary.press("Show")
    secretary.press("See both versions")
    expect(page.get_by_role("region", name="The saved version")).to_contain_text("Theirs.")
    expect(page.get_by_label("What did it leave behind?")).to_have_value("Mine.")
    assert added(db) == [("dream", "Moths."), ("creature", "Theirs.")]


def test_a_server_that_returns_in_mid_sentence_takes_no_key(laptop, by, served, db):
    laptop.goto("/s/1")
    served.stop()
    ready(laptop.get_by_role("button", name="Creature")).click()
    laptop.keyboard.type("Something came ")
    served.start()
    expect(laptop.locator("#e2")).to_be_visible()
    laptop.keyboard.type("home, um, last\n")
    wait_until(laptop, SETTLED)
    assert added(db) == [("creature", "Something came home, um, last")]


def test_a_tap_shows_as_pending_until_it_is_on_disk(secretary, db):
    page, held = secretary.page, []
    page.route("**/entries", lambda route: held.append(route))
    secretary.press("Creature")
    expect(page.locator(".pending")).to_have_text("CreatureSaving…")
    expect(page.locator(".pending")).to_have_css("opacity", "1")
    expect(page.locator("#label")).to_be_visible()
    assert (added(db), page.locator("#e2").count()) == ([], 0)

    page.get_by_role("button", name="Undo").tap()  # which has to wait its turn
    held[0].continue_()
    expect(page.get_by_text("Undone")).to_be_visible()
    expect(page.locator("[inert] > .pending")).to_have_css("opacity", "0")
    expect(page.locator(".pending span")).to_be_empty()
    assert [record.voided for record in sessions.view(db, HOST, 1).records] == [False, True]


def test_the_lines_make_room_only_for_a_slow_save(secretary):
    page, held = secretary.page, []
    page.route("**/entries", lambda route: held.append(route))
    before = page.locator("#latest").bounding_box()
    assert page.evaluate(TAP_AND_MEASURE) == pytest.approx(before["height"])

    expect(page.locator(".pending.slow")).to_be_visible()
    lines, pending = (page.locator(part).bounding_box() for part in ("#latest", ".pending"))
    assert lines["y"] + lines["height"] <= pending["y"]

    held[0].continue_()
    wait_until(page, SETTLED)
    assert page.locator("#e2").is_visible()
    expect(page.locator(".pending.slow")).to_have_count(0)


@pytest.mark.parametrize("engine", ["resizes the page", "covers the page"])
def test_the_keyboard_leaves_the_box_its_label_and_cut_in_view(secretary, engine):
    page = secretary.page
    tap_creature(secretary).tap()
    if engine == "resizes the page":
        page.set_viewport_size({"width": 360, "height": 340})
    else:
        page.evaluate(OPEN_THE_KEYBOARD)
    for part in map(page.locator, ("#line", "#label", "#cut button")):
        assert part.evaluate(IN_VIEW)
        assert part.evaluate("el => el.getBoundingClientRect().bottom") <= 340


def test_what_version_1_left_in_the_browser_is_sent_or_offered(secretary, by, db):
    recording.add_line(by, "/event")
    page, uid = secretary.page, sessions.view(db, HOST, 1).uid
    solve = [["key", "a"], ["kind", "solve"], ["owner", "2"], ["solver", "1"], ["close", ""]]
    line = [["key", "b"], ["line", "Nobody moves."]]
    left = {
        "outbox|a": {"url": "/s/1/entries", "fields": solve, "order": 1, "words": "It was Ben."},
        "outbox|b": {"url": "/s/1/line", "fields": line, "order": 2, "typed": "Nobody moves."},
        "draft|entry-2": {"entry": "2", "revision": "1", "fields": {"text": "Half typed"}},
        "draft|challenge": {"fields": {"stakes": "Her glove"}},
    }
    page.goto("/")
    for name, item in left.items():
        value = json.dumps({"session": uid, "label": "Words", **item})
        page.evaluate("([k, v]) => localStorage.setItem(k, v)", [f"journal|{uid}|{name}", value])
    page.goto("/s/1")
    expect(page.locator("#latest")).to_contain_text("Nobody moves.")
    expect(page.locator("#line")).to_have_value("Half typed")
    expect(page.locator("#label")).to_contain_text("Event")
    expect(page.locator("#unsaved")).to_contain_text("Her glove")
    assert added(db)[1:] == [("solve", "It was Ben."), ("narrate", "Nobody moves.")]
    assert sessions.view(db, HOST, 1).record(3).entry.private == {}
