"""Chromium, with what iOS 16.0 or iOS 15 lacks taken away."""

import re

from playwright.sync_api import expect

from journal import paths
from journal.service import sessions
from journal.service.access import HOST
from tests.browser.conftest import TAKES_TIME_TO_AIM
from tests.browser.table import Secretary
from tests.logs import SHIP, session_of, spelled_out

IOS_16_0 = """
window.FormData = class extends FormData { constructor(form) { super(form); } };
for (const name of ["popover", "showPopover", "hidePopover"]) delete HTMLElement.prototype[name];
delete Element.prototype.checkVisibility;
delete AbortSignal.any;
delete Object.groupBy;
delete Promise.withResolvers;
delete window.requestIdleCallback;
delete Crypto.prototype.randomUUID;
delete Navigator.prototype.clipboard;
"""
IOS_15 = IOS_16_0 + "delete AbortSignal.timeout;"
# Newer than Safari 16.0, or missing over plain HTTP.
TOO_NEW = re.compile(
    r"\(\?<[=!]|popover|importmap|checkVisibility|AbortSignal\.any|groupBy|withResolvers"
    r"|fromAsync|URL\.(?:parse|canParse)|requestIdleCallback|startViewTransition|isWellFormed"
    r"|new FormData\([^()]*,|\.randomUUID\(|navigator\.clipboard|light-dark\(|@scope|\(width *[<>]"
)


def test_no_script_or_style_sheet_asks_for_what_ios_16_0_lacks():
    folders = (paths.PACKAGE / "web" / "static", paths.TEMPLATES / "games")
    files = [f for folder in folders for f in folder.rglob("*") if f.suffix in (".js", ".css")]
    found = {f.name: TOO_NEW.findall(f.read_text(encoding="utf-8")) for f in files}
    assert "main.js" in found
    assert {name: features for name, features in found.items() if features} == {}


def test_ios_16_0_saves_a_tap_in_place(phone, stored, db):
    stored(SHIP)
    phone.add_init_script(IOS_16_0)
    phone.goto("/s/1")
    ana = Secretary(phone)
    ana.press("Clue for Ana", exact=False)
    ana.press("Ben", exact=False)
    ana.words("A warm boot.")
    played = session_of(SHIP, "/clue Ben for Ana: A warm boot.")
    assert spelled_out(sessions.view(db, HOST, 1)) == spelled_out(played)


def test_ios_15_is_told_so_and_saves_and_cuts_by_plain_forms(browser, served, laptop, stored, db):
    stored(SHIP)
    # Not a `device`, which takes the error that stops the modules for a fault.
    with browser.new_context(base_url=served.url) as context:
        served.let_in(context)
        old = context.new_page()
        old.add_init_script(IOS_15)
        old.add_init_script(TAKES_TIME_TO_AIM)
        old.goto("/s/1")
        expect(old.get_by_text("This is an old browser")).to_be_visible()
        old.get_by_role("button", name="Clue for Ana").click()
        with old.expect_navigation():
            old.locator("dialog[open]").get_by_role("button", name="Ben").first.click()
        old.locator("#line").fill("The lights fail.")
        with old.expect_navigation():
            old.keyboard.press("Enter")
        played = session_of(SHIP, "/clue Ben for Ana", "The lights fail.")
        assert spelled_out(sessions.view(db, HOST, 1)) == spelled_out(played)

        laptop.goto("/s/1")
        old.get_by_role("button", name="Cut").click()
        laptop.get_by_role("button", name="Resume").click()
        words = old.locator("#latest").get_by_text("The lights fail.")
        expect(words).to_be_visible(timeout=30_000)
        laptop.get_by_role("button", name="Cut").click()
        expect(old.get_by_role("heading", name="Paused")).to_be_visible(timeout=30_000)
        assert "The lights fail." not in old.content()
