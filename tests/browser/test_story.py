"""A hurried game, from its last entry to a story that is sent, on a phone."""

import re

from playwright.sync_api import expect

from journal.core.replay import replay
from journal.service import sessions
from journal.service.access import HOST
from tests.logs import worked_log
from tests.recap.reading import text_of

SMALL = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).tap()


def test_a_game_aboard_is_proofread_mended_retold_and_sent(device, stored):
    stored(worked_log("hurried-ship"))
    page = device(SMALL, permissions=["clipboard-read"])
    page.goto("/s/1/story")
    book, box = page.locator("#book"), page.locator(".editor textarea")
    press(page, "Proofread", "link")
    press(page, "Correct the ticked words")
    expect(book).to_contain_text("Don’t let it hear you count.")

    book.get_by_role("link", name="Forgot - Pell").tap()
    box.fill("Pell gives Hatch the freezer key")
    press(page, "More")
    page.get_by_label("Move to the end of").select_option(label="Scene 2: Galley")
    galley = book.locator("section", has_text="Galley")
    expect(galley.locator(".editor")).to_be_in_viewport(ratio=0.9)
    expect(galley).to_contain_text("Pell gives Hatch the freezer key.")
    press(page, "Done")
    scrolled = page.evaluate("scrollY")
    undo = page.locator("#undo").bounding_box()
    page.touchscreen.tap(undo["x"] + 20, undo["y"] + 20)
    expect(galley).not_to_contain_text("freezer key")
    assert abs(page.evaluate("scrollY") - scrolled) < 200

    page.get_by_role("link", name="Retell Scene 1").tap()
    expect(box).to_have_value("Lights off, door open, smells of oranges. 20 suits still on hooks.")
    box.fill("The door is open, and all twenty suits are still on their hooks.")
    press(page, "Done")
    expect(book).to_contain_text("Stands for")

    press(page, "Send", "link")
    with page.expect_download(timeout=120_000) as download:
        press(page, "Send")
    assert "twenty suits" in text_of(download.value.path().read_bytes(), "pdf")
    assert "Dr Imre lies to the crew" in page.evaluate("navigator.clipboard.readText()")


def test_a_pile_is_typed_from_card_to_card_and_its_shadow_is_asked_about(device, stored, db):
    stored(worked_log("hurried-mind"))
    page = device(SMALL)
    page.goto("/s/1/story")
    press(page, "Fill in missing words")
    for about, words in (("Card 1 .* Sorrow", "one"), ("Card 2 .* −3 Guilt", "two")):
        expect(page.locator(".editor")).to_contain_text(re.compile(about))
        page.keyboard.type(words)
        page.keyboard.press("Enter")
    page.keyboard.type("left half-typed")
    page.reload()
    expect(page.locator("#book")).to_contain_text("Left half-typed.")
    cards = [step.entry.text for step in replay(sessions.view(db, HOST, 1)).steps if step.card]
    assert cards[:4] == ["one", "two", "one room at a time", "left half-typed"]

    press(page, "Send", "link")
    press(page, "Under another name", "radio")
    page.get_by_label("Call it").fill("The Move")
    press(page, "Go on")
    expect(page.get_by_label("The message", exact=True)).to_have_value(re.compile("The Move"))
    page.get_by_text("Names, formats and other choices").tap()
    page.get_by_label("Ben becomes").fill("Kim")
    expect(page.locator("#send-story")).to_be_hidden()
    press(page, "Keep these choices")
    expect(page.get_by_label("The message", exact=True)).to_have_value(re.compile("Ana and Kim"))
