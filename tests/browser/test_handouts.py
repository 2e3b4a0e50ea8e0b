"""Cancelling a long PDF, and the browser's own print."""

from playwright.sync_api import expect

from tests.logs import SHIP
from tests.recap.reading import text_of

EVENING = f"{SHIP}/scene\nThe lights go out one by one.\n/say Ana: Who is there?\nA door closes."


def test_print_opens_the_book_in_the_browsers_dialog_and_a_cut_hides_it(laptop, stored):
    stored(EVENING)
    laptop.context.add_init_script("window.print = () => { document.body.dataset.printed = 1 }")
    laptop.goto("/s/1/print")
    laptop.get_by_text("Names, formats and other choices").click()
    with laptop.context.expect_page() as opened:
        laptop.get_by_role("button", name="Print from the browser").click()
    book = opened.value
    book.wait_for_selector("body[data-printed]")
    printed = text_of(book.pdf(prefer_css_page_size=True), "pdf")
    assert "A door closes." in printed
    assert "Save as PDF" not in printed
    laptop.get_by_role("button", name="Cut", exact=True).click()
    book.bring_to_front()
    expect(book.get_by_text("A door closes.")).to_be_hidden(timeout=15_000)


def test_a_long_book_shows_its_progress_and_can_be_cancelled(laptop, stored):
    stored("/game notes", *["The tide comes in, and the tide goes out again. " * 40] * 200)
    stored(EVENING)
    laptop.goto("/season/1")
    laptop.get_by_role("button", name="Download the book").click()
    expect(laptop.get_by_text("Setting page")).to_be_visible(timeout=120_000)
    laptop.get_by_role("button", name="Cancel").click()
    expect(laptop.get_by_text("The printing was cancelled.")).to_be_visible(timeout=15_000)
    laptop.goto("/season/2")
    laptop.get_by_text("Other ways to make the book").click()
    with laptop.expect_download(timeout=120_000) as download:
        laptop.get_by_role("button", name="Booklet to fold").click()
    assert download.value.suggested_filename == "season-booklet.pdf"
