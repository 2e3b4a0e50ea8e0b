"""No typed word is lost, and no entry is doubled."""

import pytest
from playwright.sync_api import expect

from journal.core import limits
from journal.service import sessions
from journal.service.access import HOST
from journal.store import database
from tests.browser.table import SETTLED, Secretary, storage, wait_until
from tests.logs import SHIP


@pytest.fixture
def by(stored):
    return stored(SHIP, "/scene Ana in Primary Airlock: The door is open.")


@pytest.fixture
def page(phone, by):
    phone.goto("/s/1")
    return phone


def added(db):
    return [(entry.kind, entry.text) for entry in sessions.view(db, HOST, 1).entries()][1:]


def test_drafts_survive_a_reload(page, db):
    page.locator("#line").fill("Marsh says noth")
    page.reload()
    expect(page.locator("#line")).to_have_value("Marsh says noth")
    assert added(db) == []


def test_the_draft_of_an_edit_is_kept_until_it_is_saved(page, served, db):
    page.goto("/s/1/entries/1")
    page.get_by_label("How does the scene open?").fill("The door is ajar.")
    page.reload()
    expect(page.get_by_label("How does the scene open?")).to_have_value("The door is ajar.")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("#log")).to_contain_text("The door is ajar.")
    wait_until(page, "!JSON.stringify({...localStorage}).includes('ajar')")


def test_entries_made_while_the_server_is_down_arrive_once_and_in_order(page, served, db):
    secretary = Secretary(page)
    served.stop()
    secretary.press("Creature")
    page.locator("#line").fill("Frost on the inside.")
    page.keyboard.press("Enter")
    page.locator("#line").fill("Nobody moves.")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("2 not saved")
    assert added(db) == []

    served.start()
    page.reload()
    expect(page.locator("#latest")).to_contain_text("Nobody moves.")
    wait_until(page, SETTLED)
    expect(page.get_by_text("Not saved")).to_have_count(0)
    assert added(db) == [("creature", "Frost on the inside."), ("narrate", "Nobody moves.")]


def test_a_save_whose_answer_is_lost_is_not_doubled(page, db):
    tries = []

    def lose_the_first_answer(route):
        tries.append(route.fetch())
        route.abort() if len(tries) == 1 else route.fulfill(response=tries[-1])

    page.route("**/line", lose_the_first_answer)
    Secretary(page).line("Only once.")
    assert len(tries) == 2
    assert added(db) == [("narrate", "Only once.")]


def test_a_double_tap_makes_one_entry_and_two_taps_make_two(laptop, by, db):
    laptop.goto("/s/1")
    creature = laptop.get_by_role("button", name="Creature", exact=True)
    creature.dblclick(delay=30)
    Secretary(laptop).saved()
    assert added(db) == [("creature", "")]
    creature.click()
    Secretary(laptop).saved()
    assert added(db) == [("creature", "")] * 2


@pytest.mark.parametrize(("between", "entries"), [([], 1), (["#line"], 2)])
def test_a_tap_elsewhere_in_between_makes_it_no_double_tap(device, by, db, between, entries):
    laptop = device({}, slips=True)
    laptop.goto("/s/1")
    # The clicks are all made before the first is sent, so a busy machine cannot draw them apart.
    laptop.evaluate(
        """(selectors) => selectors.map((selector) => {
          const target = document.querySelector(selector);
          const { x: clientX, y: clientY } = target.getBoundingClientRect();
          const how = { bubbles: true, cancelable: true, detail: 1, clientX, clientY };
          return [target, new MouseEvent("click", how)];
        }).forEach(([target, click]) => target.dispatchEvent(click))""",
        [".actions .tap", *between, ".actions .tap"],
    )
    Secretary(laptop).saved()
    assert added(db) == [("creature", "")] * entries


def test_a_page_left_open_overnight_still_saves(phone, by, served, db):
    phone.clock.install()
    phone.goto("/s/1")
    served.stop()
    phone.clock.fast_forward("14:00:00")
    served.start()
    served.server.sharing.start()  # and the host is now known by the cookie alone
    Secretary(phone).line("The morning after.")
    assert added(db) == [("narrate", "The morning after.")]


def test_two_tabs_editing_one_entry_lose_neither_text(page, db):
    tabs = page, page.context.new_page()
    for tab in tabs:
        tab.goto("/s/1/entries/1")
    for tab, text in zip(tabs, ("From the first tab.", "From the second tab."), strict=True):
        tab.get_by_label("How does the scene open?").fill(text)
        tab.get_by_role("button", name="Save", exact=True).click()
        tab.wait_for_load_state()

    late = tabs[1]
    expect(late.get_by_role("region", name="The saved version")).to_contain_text("first tab")
    expect(late.get_by_label("How does the scene open?")).to_have_value("From the second tab.")
    late.get_by_role("button", name="Save", exact=True).click()
    expect(late.locator("#log")).to_contain_text("From the second tab.")
    record = sessions.view(db, HOST, 1, history=True).record(1)
    assert record.history[-1].text == "From the first tab."


def test_words_over_the_limit_are_refused_and_kept(page, db):
    long = "x" * (limits.TEXT + 1)
    page.locator("#line").fill(long)
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("The limit is 20,000 characters")
    page.reload()
    Secretary(page).press("Show")
    expect(page.get_by_label("What you typed")).to_have_value(long)
    page.get_by_role("button", name="Discard").click()
    assert long not in storage(page)
    assert added(db) == []


@pytest.mark.parametrize(
    ("pragma", "cause"), [("max_page_count=1", "is full"), ("query_only=ON", "read-only")]
)
def test_a_disk_that_takes_no_writes_keeps_the_words_until_it_does(
    page, db, monkeypatch, pragma, cause
):
    def hindered(path, connect=database.connect, **options):
        connection = connect(path, **options)
        connection.execute(f"PRAGMA {pragma}")
        return connection

    words = "A long speech. " * 900 + "The end."
    with monkeypatch.context() as patch:
        patch.setattr(database, "connect", hindered)
        db.close()
        page.locator("#line").fill(words)
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text(cause)
        Secretary(page).press("Show")
        expect(page.get_by_label("What you typed")).to_have_value(words)
    db.close()
    wait_until(page, SETTLED)
    assert added(db) == [("narrate", words)]
