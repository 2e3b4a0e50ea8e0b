"""Mind Shadows' play screen, beyond a plain match."""

import datetime

import pytest
from playwright.sync_api import expect

from journal.service import recording, sessions
from journal.service.access import HOST
from tests.browser.table import (
    IN_VIEW,
    PUT_THE_PHONE_AWAY,
    SMALL_PHONE,
    Secretary,
    ready,
)
from tests.logs import MATCH, TABLE, last_entry

THREE = (TABLE, "/player Cy", "/shadow emotion pain", *["/attack Cy destruction fear"] * 3)


@pytest.fixture
def secretary(device):
    return Secretary(device(SMALL_PHONE))


def newest(db, number=1):
    return sessions.view(db, HOST, number).records[-1].entry


def test_a_reflective_bar_keeps_its_points_when_the_giver_changes(secretary, stored, db):
    stored(*THREE)
    secretary.page.goto("/s/1")
    secretary.press("Reflective mode is off")
    secretary.saved()
    secretary.choose("Who plays", "Cy")
    secretary.press("Cy: −3 Fear")
    expect(secretary.sheet).to_be_visible()
    secretary.choose("Who plays", "Ana")
    secretary.press("+1 Joy")
    secretary.saved()
    assert newest(db) == last_entry(*THREE, "/support Ana to Cy -2 fear +1 joy")


def test_the_giver_is_asked_for_while_cards_wait_and_chosen_again_after_undo(
    secretary, stored, served, db
):
    stored(*THREE, "/support Ana to Cy -3 fear")
    secretary.page.goto("/s/1")
    givers = secretary.page.get_by_role("group", name="Who plays")
    served.stop()
    secretary.press("Cy: −3 Fear")
    expect(givers.get_by_role("radio", checked=True)).to_have_count(0)
    secretary.choose("Who plays", "Cy")
    secretary.press("Ben: +3 Joy")
    served.start()
    secretary.saved()
    assert [card.giver for card in [*sessions.view(db, HOST, 1).entries()][-2:]] == [1, 3]
    secretary.press("Undo", exact=False)
    secretary.saved()
    expect(givers.get_by_label("Cy")).to_be_checked()


def test_anothers_card_does_not_change_who_is_about_to_play(secretary, stored, db):
    by = stored(*THREE, "/support Ana to Cy -3 fear")
    page = secretary.page
    page.goto("/s/1")
    givers = page.get_by_role("group", name="Who plays")
    recording.add_line(by, "/support Cy to Ben +3 joy: From another phone")
    expect(page.locator("#latest")).to_contain_text("From another phone")
    expect(givers.get_by_label("Ana")).to_be_checked()

    recording.add_line(by, "/support Ana to Ben +3 joy: Her last")
    expect(page.locator("#latest")).to_contain_text("Her last")
    expect(givers.get_by_label("Ana")).not_to_be_checked()


@pytest.mark.parametrize("when", ["before", "put away"])
def test_words_around_a_card_that_has_its_own_follow_it_as_narration(secretary, stored, db, when):
    stored(*THREE, "/gift Ben to Ana: Hums", "/support Ana to Cy -3 fear")
    page, line = secretary.page, secretary.page.locator("#line")
    page.goto("/s/1")
    if when == "before":
        ready(line).fill("She hums.")
    secretary.press("Super power")
    secretary.sheet.get_by_label("The Shadow: −5 Pain").tap()
    secretary.press("Hums")
    secretary.saved()
    if when == "put away":
        line.fill("She")
        page.evaluate(PUT_THE_PHONE_AWAY)
        secretary.saved()
        line.fill("She hums.")
    secretary.press("Cy: +3 Joy")
    secretary.saved()
    entries = [*sessions.view(db, HOST, 1).entries()][-3:]
    told = [(entry.kind, entry.text) for entry in entries]
    assert told == [("super", "Hums"), ("narrate", "She hums."), ("support", "")]


def test_words_after_a_field_go_to_that_field(secretary, stored, db):
    stored(MATCH, "/field 1 +2 guilt", "/event boost")
    secretary.page.goto("/s/1")
    secretary.choose("Its target", "Ana")
    for words in ("First", "Second"):
        secretary.press("Field 1", exact=False)
        secretary.saved()
        secretary.page.locator("#line").fill(words)
    secretary.press("Field 1", exact=False)
    secretary.saved()
    attacks = [*sessions.view(db, HOST, 1).entries()][-3:]
    assert [attack.text for attack in attacks] == ["First", "Second", ""]


def test_saving_words_leaves_the_step_and_the_giver_as_they_were_chosen(secretary, stored):
    stored(MATCH, "/field 1 +2 guilt", "/event boost")
    page = secretary.page
    page.goto("/s/1")
    secretary.choose("Its target", "Ana")
    secretary.press("Field 1", exact=False)
    secretary.saved()
    secretary.choose("Step of the turn", "Players")
    secretary.choose("Who plays", "Ben")
    secretary.words("Too late")
    secretary.line("A pause for tea.")
    ben = page.get_by_role("group", name="Who plays").get_by_label("Ben")
    expect(ben).to_be_visible()
    expect(ben).to_be_checked()


def test_words_for_an_undone_worst_field_stay_private(secretary, stored, db):
    stored(MATCH, "/field 4 +2 guilt", "/event boost")
    secretary.page.goto("/s/1")
    secretary.choose("Its target", "Ana")
    secretary.press("Field 4", exact=False)
    secretary.saved()
    secretary.page.locator("#line").fill("The worst of it")
    secretary.press("Undo", exact=False)
    secretary.saved()
    secretary.words("The worst of it")
    assert (newest(db).kind, "text" in newest(db).private) == ("narrate", True)


def test_a_count_that_waits_cannot_be_accepted_again(secretary, stored, served):
    stored(*THREE)
    page = secretary.page
    page.goto("/s/1")
    secretary.choose("Step of the turn", "Count")
    accept = page.get_by_role("button", name="Accept the count", exact=True)
    served.stop()
    secretary.tap(accept)
    expect(accept).to_be_disabled()
    secretary.press("Undo Accept the count")
    expect(accept).to_be_enabled()
    secretary.tap(accept)
    expect(accept).to_be_disabled()
    served.start()
    expect(page.get_by_role("heading", name="Turn 2")).to_be_visible()
    secretary.choose("Step of the turn", "Count")
    expect(accept).to_be_enabled()


def test_with_the_keyboard_open_the_box_its_label_and_cut_are_in_view(secretary, stored):
    stored(*THREE)
    page = secretary.page
    page.goto("/s/1")
    secretary.press("Cy: −3 Fear")
    secretary.saved()
    page.set_viewport_size({"width": 360, "height": 340})
    expect(page.locator("#story")).to_have_css("height", "340px")
    assert all(page.locator(each).evaluate(IN_VIEW) for each in ("#line", "#label", "#cut"))


def test_coming_back_after_two_weeks(secretary, stored):
    card = "/support Ana to Cy -3 fear"
    stored(*THREE, f"{card}: We walk.", f"{card} private: Hush")
    reminders = ("Turn 1", "We walk.", "Ben has 2 cards to play", "Resistance 10, Fear 0")
    page = secretary.page
    page.goto("/s/1")
    ready(page.locator("#line"))
    expect(secretary.sheet).to_have_count(0)
    page.clock.set_system_time(datetime.datetime.now() + datetime.timedelta(days=14))
    page.reload()
    for reminder in reminders:
        expect(secretary.sheet).to_contain_text(reminder, ignore_case=True)
    expect(secretary.sheet).not_to_contain_text("Hush")
    secretary.press("Carry on")
    page.reload()
    expect(secretary.sheet).to_have_count(0)


def test_a_device_that_never_saw_an_old_game_is_offered_previously(secretary, stored):
    stored(*THREE, "/date 2020-01-07")
    secretary.page.goto("/s/1")
    offer, latest = secretary.page.locator("#previously"), secretary.page.locator("#latest")
    expect(offer).to_be_visible()
    lines = latest.bounding_box()
    assert offer.bounding_box()["y"] >= lines["y"] + lines["height"] - 1
    secretary.press("Previously…")
    expect(secretary.sheet).to_contain_text("Lay the table out again")


def test_long_names_are_wrapped_and_not_cut(secretary, stored):
    stored(
        TABLE,
        "/player Wolfeschlegelsteinhausenbergerdorff-Featherstonehaugh",
        "/rule positive-emotions determination, togetherness, self-confidence",
        "/shadow emotion pain: The Empty Calendar of Endless Sundays",
    )
    secretary.page.goto("/s/1")
    expect(secretary.page.locator(".cell", has_text="Togetherness").first).to_be_visible()
    cut = secretary.page.locator("#where p, .cell > span, .boards h2 > span").evaluate_all(
        "(all) => all.filter((el) => el.scrollWidth > el.clientWidth).map((el) => el.textContent)"
    )
    assert cut == []
