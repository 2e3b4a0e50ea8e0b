"""The one text box: words go to the entry that they were typed for, whatever happens meanwhile."""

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
    go(secretary.page, "Story")
    expect(secretary.page.locator("#book")).to_contain_text("Left for the log.")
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


def test_words_that_were_saved_unasked_leave_their_entry_with_the_label(secretary, db):
    tap_creature(secretary).fill("Wet footprints")
    secretary.page.evaluate(PUT_THE_PHONE_AWAY)
    secretary.press("Narrate instead", exact=False)
    secretary.page.keyboard.type(", drying.\n")
    wait_until(secretary.page, SETTLED)
    assert added(db) == [("creature", ""), ("narrate", "Wet footprints, drying.")]


def test_the_recap_says_when_a_line_still_waits_in_the_box(secretary):
    page, warning = secretary.page, secretary.page.get_by_text("still in the text box")
    ready(page.locator("#line")).fill("The lights go out.")
    go(page, "Story")
    expect(warning).to_be_visible()
    secretary.press("Save it at the table")
    expect(page.locator("#line")).to_have_value("The lights go out.")
    secretary.press("Save the words")
    secretary.saved()
    go(page, "Story")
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


def test_private_words_stay_private_when_they_lose_their_label(secretary, db):
    tap_creature(secretary).fill("Frost.")
    secretary.tick("Private")
    secretary.press("Undo", exact=False)
    secretary.saved()
    secretary.page.reload()
    tap_creature(secretary)
    entries = list(sessions.view(db, HOST, 1).entries())[1:]
    assert [(e.kind, e.text, e.private) for e in entries if e.text] == [
        ("narrate", "Frost.", {"text": 0})
    ]
    assert entries[-1].private == {}


def test_words_given_elsewhere_are_merged_or_take_the_label_off_an_empty_box(secretary, by, db):
    page = secretary.page
    tap_creature(secretary).fill("Mine.")
    mending.edit(by, 2, 1, {"text": ["Theirs."]})
    page.keyboard.press("Enter")
    expect(page.get_by_text("Both versions are kept")).to_be_visible()

    tap_creature(secretary)
    page.goto("/s/1/story?numbers=on")
    mending.edit(by, 3, 1, {"text": ["Filled in the recap."]})
    with page.expect_response("**/erased"):
        page.goto("/s/1")
    wait_until(page, "!Object.values(localStorage).join().includes('isInBox')")
    secretary.type_into("#line", "The next line.")
    texts = [text for _, text in added(db)]
    assert texts == ["Theirs.\n\nMine.", "Filled in the recap.", "The next line."]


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
    expect(page.locator(".pending.slow")).to_be_visible()
    lines, pending = (page.locator(part).bounding_box() for part in ("#latest", ".pending"))
    assert lines["y"] + lines["height"] <= pending["y"]
    expect(page.locator("#label")).to_be_visible()
    assert (added(db), page.locator("#e2").count()) == ([], 0)

    page.get_by_role("button", name="Undo").tap()  # which has to wait its turn
    held[0].continue_()
    expect(page.get_by_text("Undone")).to_be_visible()
    expect(page.locator(".pending")).to_have_count(0)
    assert [record.voided for record in sessions.view(db, HOST, 1).records] == [False, True]


def test_the_keyboard_leaves_the_box_its_label_and_cut_in_view(secretary):
    page = secretary.page
    tap_creature(secretary).tap()
    page.evaluate(OPEN_THE_KEYBOARD)
    for part in map(page.locator, ("#line", "#label", "#cut button")):
        assert part.evaluate(IN_VIEW)
        assert part.evaluate("el => el.getBoundingClientRect().bottom") <= 340
