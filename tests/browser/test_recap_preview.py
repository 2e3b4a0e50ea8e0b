"""The recap's preview follows its switches."""

from playwright.sync_api import expect

from journal.service import recording
from tests.browser.table import ready
from tests.logs import MATCH
from tests.recap.reading import text_of


def test_the_preview_follows_the_switches_and_gives_that_pdf(stored, phone):
    by = stored(MATCH, "/support Ana to Ben -3 fear: I ring Ben.", "/narrate private: Quagga")
    phone.goto("/s/1/recap")
    steps = phone.evaluate("history.length")
    recap = phone.locator("#book")
    expect(recap).to_contain_text("I ring Ben.")
    expect(recap).not_to_contain_text("The Empty Calendar")

    phone.get_by_label("Yes, print its name").check()
    expect(recap).to_contain_text("The Empty Calendar")
    expect(phone.locator("#recap-left-out")).not_to_contain_text("name")
    phone.get_by_text("Replace names", exact=True).click()
    phone.get_by_label("Ben becomes").fill("Kim")
    expect(recap).to_contain_text("I ring Kim.")
    expect(phone.locator("#recap-status")).to_contain_text("pages", timeout=120_000)

    with phone.expect_download(timeout=120_000) as download:
        phone.get_by_role("button", name="Download PDF").click()
    assert "I ring Kim." in text_of(download.value.path().read_bytes(), "pdf")
    assert phone.url.endswith("/s/1/recap")
    assert phone.evaluate("history.length") == steps

    phone.get_by_label("Include the private parts").check()
    expect(recap).to_contain_text("Quagga")
    recording.add_line(by, "Later words.")
    expect(recap).to_contain_text("Later words.")
    expect(recap).to_contain_text("Quagga")
    phone.goto("/s/1/log")
    phone.go_back()
    expect(phone.get_by_label("Ben becomes")).to_have_value("Kim")
    expect(phone.get_by_label("Include the private parts")).not_to_be_checked()
    expect(recap).to_contain_text("I ring Kim.")
    expect(recap).not_to_contain_text("Quagga")


def test_one_tap_keeps_the_ordinary_words_and_not_the_name_among_them(phone, stored):
    stored("/game notes", "/player Will", "Will says he will ring, and Mia will come.")
    phone.goto("/s/1/recap")
    phone.locator("summary", has_text="Replace names").tap()
    phone.get_by_label("Will becomes").fill("Theo")
    phone.get_by_role("button", name="Keep the 2 without a capital").tap()
    expect(phone.locator("#book")).to_contain_text("Theo says he will ring, and Mia will come.")


def test_a_page_that_was_drawn_before_a_name_was_replaced_does_not_bring_it_back(
    phone, laptop, stored
):
    stored("/game notes", "/player Ben", "Ben rings.")
    for page in (phone, laptop):
        page.goto("/s/1/recap")
    laptop.locator("summary", has_text="Replace names").click()
    laptop.get_by_label("Ben becomes").fill("Kim")
    expect(phone.get_by_label("Ben becomes")).to_have_value("Kim")
    with phone.expect_download() as download:
        ready(phone.get_by_role("button", name="Markdown")).tap()
    assert "Kim rings." in download.value.path().read_text("utf-8")
