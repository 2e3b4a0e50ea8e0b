"""Phones joined to a shared session. The network is the loopback interface."""

import re
import sys
from urllib.error import URLError
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect

from journal.web import host_key, server
from tests.browser.table import Secretary, go, join, ready, scan
from tests.logs import MATCH
from tests.store.journals import sql

DIRECT = build_opener(ProxyHandler({}))


def test_a_player_joins_plays_calls_cut_and_is_removed(laptop, phone, stored):
    stored(MATCH, "/field 4 +5 sorrow: Quagga", *["/attack Ana field 4"] * 3)
    join(laptop, phone, "Ben")
    assert "Quagga" not in phone.content()
    expect(laptop.get_by_role("heading", name="Joined")).to_be_visible()
    go(laptop, "Table")

    ben = Secretary(phone)
    ben.line("/support Ben to Ana -3 sorrow: I bring soup.")
    expect(laptop.locator("#latest")).to_contain_text("I bring soup.")
    ben.press("Cut")
    expect(laptop.get_by_role("heading", name="Paused")).to_be_visible()
    laptop.get_by_role("button", name="Resume").click()
    expect(phone.locator("#line")).to_be_visible()

    go(laptop, "Phones")
    laptop.get_by_role("button", name="Remove", exact=True).click()
    expect(phone.get_by_text("The host has removed this phone")).to_be_visible()


def test_the_page_that_journal_opens_lets_a_browser_in(browser, served, data):
    host_key.publish(data, served.server.url)
    with browser.new_context() as context:
        page = context.new_page()
        assert page.goto(served.url).status == 403
        page.goto(host_key.for_a_browser(data, served.server.url))
        page.wait_for_url(f"{served.url}/")
        assert page.goto(served.url).status == 200


def test_a_host_on_a_small_screen_sees_the_code_and_who_waits(laptop, phone, stored):
    stored(MATCH)
    laptop.set_viewport_size({"width": 360, "height": 640})
    scan(laptop, phone)
    expect(laptop.locator(".code")).to_be_in_viewport(ratio=1)
    phone.get_by_role("button", name="Ben").click()
    expect(laptop.get_by_role("button", name="Let in", exact=True)).to_be_in_viewport(ratio=1)


def test_an_open_phone_hears_that_the_recap_is_handed_out_and_taken_back(laptop, phone, stored):
    stored(MATCH)
    join(laptop, phone, "Ben")
    laptop.goto("/s/1/send")
    laptop.get_by_role("button", name="Go on").click()
    fold = laptop.get_by_text("Names, formats and other choices")
    offer = phone.get_by_role("link", name="The recap is ready")
    for address in ("/s/1", "/s/1/reflect/done", "/s/1/story"):
        phone.goto(urljoin(phone.url, address))
        fold.click()
        laptop.get_by_role("button", name="Hand it to the joined phones").click()
        expect(offer).to_be_in_viewport()
        fold.click()
        laptop.get_by_role("button", name="Take it back").click()
        expect(offer).to_have_count(0)


def test_the_table_joins_by_one_code_outlasts_a_restart_and_hears_sharing_end(
    laptop, phone, served, stored
):
    stored(MATCH)
    scan(laptop, phone)
    laptop.goto("/s/1")
    phone.get_by_role("button", name="Ben").dblclick()
    expect(phone.get_by_role("heading", name="Waiting for the host")).to_be_visible()
    laptop.get_by_role("link", name="A phone is waiting").click()
    laptop.get_by_role("button", name="Let in", exact=True).click()
    ready(phone.locator("#line"))
    laptop.goto("/s/1")

    served.stop()
    phone.locator("#line").fill("Kept meanwhile")
    phone.locator("#line").press("Enter")
    served.start()
    laptop.get_by_role("button", name="Share again").click()
    expect(laptop.locator("#latest")).to_contain_text("Kept meanwhile")

    served.stop()
    phone.locator("#line").fill("Kept through a restore")
    phone.locator("#line").press("Enter")
    sql(served.db.path, "DELETE FROM device")
    served.start()
    expect(phone.get_by_role("heading", name="To join a table")).to_be_visible()
    join(laptop, phone, "Ben")
    expect(phone.locator("#latest")).to_contain_text("Kept through a restore")

    phone.route("**/line", lambda route: route.abort())
    phone.locator("#line").fill("Never sent")
    phone.locator("#line").press("Enter")
    laptop.goto("/s/1/phones")
    laptop.get_by_role("button", name="Turn sharing off").click()
    expect(phone.get_by_text("The host has turned sharing off.")).to_be_visible()
    phone.get_by_text("See it, to tell").tap()
    expect(phone.get_by_label("What was not saved")).to_have_value(re.compile("Never sent"))
    assert "Kept meanwhile" not in phone.content()
    assert "Never sent" not in phone.evaluate("JSON.stringify(localStorage)")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has 127.0.0.2 on the loopback")
def test_sharing_opens_a_second_address_and_closes_it_again(db):
    running = server.Server(db, 0, "127.0.0.2", share=True)
    address = f"http://127.0.0.2:{running.local.port}/join"
    try:
        assert DIRECT.open(address).status == 200
        running.sharing.stop()
        with pytest.raises(URLError, match="refused"):
            DIRECT.open(address)
        assert DIRECT.open(address.replace(".2:", ".1:")).status == 200
    finally:
        running.close()
