"""No typed word is lost, and no entry is doubled."""

import json

import pytest
from playwright.sync_api import expect

from journal.core import limits
from journal.service import mending, reflecting, sessions
from journal.service.access import HOST
from journal.store import database
from tests.browser.table import SETTLED, Secretary, ready, storage, wait_until
from tests.logs import MATCH, SHIP


@pytest.fixture
def by(stored):
    return stored(SHIP, "/scene Ana in Primary Airlock: The door is open.")


@pytest.fixture
def page(phone, by):
    phone.goto("/s/1")
    return phone


def added(db):
    return [(entry.kind, entry.text) for entry in sessions.view(db, HOST, 1).entries()][1:]


def test_an_edit_comes_back_marked_and_is_merged_and_a_stray_choice_does_not(phone, stored, db):
    by = stored(SHIP, "/clue Ben for Ana: teh boot is still warm")
    phone.goto("/s/1/entries/1")
    ready(phone.locator("[name='entry:giver'][value='3']")).check()
    phone.reload()
    words = ready(phone.get_by_role("textbox").first)
    words.fill("the boot is still warm")
    mending.edit(by, 1, 1, {"text": ["teh boot is still wet"]})
    phone.reload()
    expect(phone.get_by_text("Your earlier changes are back")).to_be_visible()
    expect(words).to_have_value("the boot is still warm")
    words.press("Control+Enter")
    expect(phone.locator("#book")).to_contain_text("The boot is still wet.")
    assert "boot" not in storage(phone)
    assert sessions.view(db, HOST, 1).record(1).entry.giver == 2


def test_a_reflection_keeps_its_ticks_and_is_saved_once_on_a_slow_link(phone, stored, db):
    reflecting.choose_way(stored(MATCH, "/support Ana to Ben -3 fear new: We walk."), "each")
    phone.goto("/s/1/reflect/6")
    ready(phone.get_by_role("textbox")).fill("If it rains, then I will call.")
    phone.get_by_label("Ben").press("Enter")
    phone.get_by_label("Bring it up").check()
    phone.reload()
    expect(phone.get_by_role("textbox")).to_have_value("If it rains, then I will call.")

    held = []
    phone.route("**/reflect/6", lambda route: held.append(route.fetch()), times=1)
    for _ in range(2):
        phone.locator(".onward .primary").evaluate("button => button.click()")
    wait_until(phone, "document.querySelector('.pending.slow') !== null")
    phone.goto("/s/1/reflect/6")  # the answer never came
    wait_until(phone, SETTLED)
    assert "rains" not in storage(phone) + phone.get_by_role("textbox").input_value()
    [plan] = [entry for entry in sessions.view(db, HOST, 1).entries() if "rains" in entry.text]
    assert (plan.author, plan.private, plan.remind) == (2, {"text": 2}, True)


def test_the_enter_that_confirms_an_input_method_saves_nothing(phone, stored, db):
    stored(MATCH)
    phone.goto("/s/1/paper")
    words = ready(phone.get_by_label("What the card says"))
    words.fill("にほん")
    words.dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    words.press("End")
    phone.keyboard.type("go\n")
    expect(phone.locator("#paper .card")).to_have_count(1)
    assert added(db) == [("pile", "にほんgo")]


def test_what_the_last_release_left_is_shown_as_unsaved_words(page, db):
    uid = sessions.view(db, HOST, 1).uid
    left = {
        "outbox|a": {"url": "/s/1/line", "fields": [["line", "Queued"]], "typed": "Queued"},
        "outbox|b": {"url": "/s/1/entries", "fields": [["tap", "x"]], "label": "A tap"},
        "outbox|c": {"after": "b", "fields": [["entry:text", "After"]], "typed": "After"},
        "outbox|d": {"fields": [], "words": "First release", "refused": True},
        "draft|line": {"fields": {"line": "In the box"}},
        "draft|for-1": {"about": "Event", "fields": {"line": "Labelled"}, "isPrivate": True},
        "draft|for-2": {"about": "Event", "fields": {"line": ""}},
        "draft|entry-1": {"entry": "1", "revision": "1", "fields": {"entry:text": "An edit"}},
        "draft|dialog": {"id": "x", "typed": "Stakes", "fields": [["entry:stakes", "Stakes"]]},
        "draft|in-place": {"typed": "In place", "fields": {"was": "Old", "text": "In place"}},
    }
    stored = {f"journal|{uid}|{name}": {"session": uid, **item} for name, item in left.items()}
    stored["journal||draft|new-notes"] = {"session": "", "fields": {"name": "Di"}}
    for key, item in stored.items():
        page.evaluate("([key, item]) => localStorage.setItem(key, item)", [key, json.dumps(item)])
    for _ in range(2):
        page.reload()
    expect(page.get_by_role("alert")).to_contain_text("10 not saved")
    Secretary(page).press("Show")
    assert sorted(page.locator("dialog textarea").all_text_contents()) == [
        *("", "After", "An edit", "Di", "First release", "In place", "In the box", "Labelled"),
        *("Queued", "Stakes"),
    ]
    assert added(db) == []


def test_entries_made_while_the_server_is_down_arrive_once_and_in_order(page, served, db):
    secretary = Secretary(page)
    served.stop()
    secretary.press("Creature")
    secretary.tick("Private")
    page.locator("#line").fill("Frost on the inside.")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Not saved · Words for")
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


def test_a_page_left_open_overnight_still_saves(phone, by, served, db):
    phone.clock.install()
    phone.goto("/s/1")
    served.stop()
    phone.clock.fast_forward("14:00:00")
    served.start()
    Secretary(phone).line("The morning after.")
    assert added(db) == [("narrate", "The morning after.")]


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


def test_a_disk_that_takes_no_writes_keeps_the_words_until_it_does(page, db, monkeypatch):
    def hindered(path, connect=database.connect, **options):
        connection = connect(path, **options)
        connection.execute("PRAGMA max_page_count=1")
        return connection

    words = "A long speech. " * 900 + "The end."
    with monkeypatch.context() as patch:
        patch.setattr(database, "connect", hindered)
        db.close()
        page.locator("#line").fill(words)
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text("is full")
        Secretary(page).press("Show")
        expect(page.get_by_label("What you typed")).to_have_value(words)
    db.close()
    wait_until(page, SETTLED)
    assert added(db) == [("narrate", words)]
