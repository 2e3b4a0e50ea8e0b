"""Locking blanks every open screen, and loses no words that wait in a browser."""

from playwright.sync_api import expect

from journal.service import locking, sessions
from journal.service.access import HOST
from tests.browser.table import SETTLED, wait_until
from tests.logs import SHIP


def test_words_that_wait_are_hidden_by_the_lock_and_saved_after_it(phone, stored, db):
    stored(SHIP, "Something hard was said.")
    locking.set_passphrase(db, HOST, "one")
    phone.goto("/s/1")
    phone.route("**/s/1/line", lambda route: route.abort())
    phone.locator("#line").fill("Zyzzyva")
    phone.keyboard.press("Enter")
    phone.locator("#line").fill("Half a thought")

    locking.lock_now(db)
    expect(phone.get_by_role("heading", name="The journal is locked")).to_be_visible()
    assert not any(words in phone.content() for words in ("Something hard", "Zyzzyva", "Half a"))
    phone.unroute_all()
    phone.get_by_label("Passphrase or recovery code").fill("one")
    phone.keyboard.press("Enter")

    expect(phone.locator("#line")).to_have_value("Half a thought")
    wait_until(phone, SETTLED)
    assert [entry.text for entry in sessions.view(db, HOST, 1).entries()][-1] == "Zyzzyva"
