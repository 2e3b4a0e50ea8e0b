"""Mind Shadows' play screen, beyond a plain match."""

import datetime

import pytest
from playwright.sync_api import expect

from journal.core.replay import replay
from journal.service import deck, recording, sessions
from journal.service.access import HOST
from tests.browser.table import (
    IN_VIEW,
    OVERFLOWING,
    PUT_THE_PHONE_AWAY,
    SMALL_PHONE,
    Secretary,
    go,
    ready,
)
from tests.logs import MATCH, SHIP, TABLE, last_entry

THREE = (TABLE, "/player Cy", "/shadow emotion pain", *["/attack Cy destruction fear"] * 3)
WORDS_BEGIN_INSIDE = """(button) => {
  const words = new Range();
  words.selectNodeContents(button);
  return words.getBoundingClientRect().left >= button.getBoundingClientRect().left;
}"""


@pytest.fixture
def secretary(device):
    return Secretary(device(SMALL_PHONE))


def newest(db, number=1):
    return sessions.view(db, HOST, number).records[-1].entry


def test_the_reflective_mode_stays_on_and_never_offers_the_giver_as_receiver(secretary, stored, db):
    stored(*THREE)
    secretary.page.goto("/s/1")
    secretary.press("Reflective mode is off")
    secretary.saved()
    secretary.page.reload()
    secretary.choose("Who plays", "Ben")
    secretary.press("Ben: −3 Fear")
    receivers = secretary.sheet.get_by_role("group", name="For whom")
    expect(receivers.get_by_label("Ben")).to_be_hidden()
    secretary.press("+1 Joy")
    secretary.saved()
    assert newest(db) == last_entry(*THREE, "/support Ben to Ana -2 fear +1 joy")
    expect(secretary.page.get_by_role("button", name="Reflective mode is on")).to_be_visible()


def test_an_offered_card_that_is_too_long_shows_its_first_words(secretary, stored):
    words = "We walk to the harbour every Sunday, whatever the weather does."
    stored(*THREE, f"/support Ben to Ana +3 joy: {words}")
    secretary.page.goto("/s/1")
    secretary.press("Ben: +3 Joy")
    offer = secretary.page.locator("#offers button")
    expect(offer).to_contain_text("We walk")
    assert offer.evaluate(WORDS_BEGIN_INSIDE)


def test_who_plays_moves_on_while_the_server_is_away(secretary, stored, served, db):
    stored(*THREE, "/support Ana to Cy -3 fear")
    page = secretary.page
    page.goto("/s/1")
    givers = page.get_by_role("group", name="Who plays")
    expect(givers.get_by_label("Ana")).to_be_checked()
    served.stop()
    secretary.press("Cy: −3 Fear")
    expect(givers.get_by_label("Ben")).to_be_checked()
    secretary.press("Undo", exact=False)
    expect(givers.get_by_label("Ana")).to_be_checked()
    for next_up in ("Ben", "Ben", "Cy"):
        secretary.press("Cy: +3 Joy")
        expect(givers.get_by_label(next_up)).to_be_checked()
    served.start()
    secretary.saved()
    cards = [*sessions.view(db, HOST, 1).entries()][-3:]
    assert [card.giver for card in cards] == [1, 2, 2]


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


@pytest.mark.parametrize("giver", ["Ana", "Ben"])
def test_after_undo_whoever_played_that_card_is_chosen_again(secretary, stored, db, giver):
    stored(*THREE, "/support Ana to Cy -3 fear", "/support Cy to Ben -3 fear")
    secretary.page.goto("/s/1")
    secretary.choose("Who plays", giver)
    for name in ("Cy: −3 Guilt", "Undo", "Cy: −3 Fear"):
        secretary.press(name, exact=name != "Undo")
        secretary.saved()
    assert newest(db) == last_entry(*THREE, f"/support {giver} to Cy -3 fear")


@pytest.mark.parametrize("when", ["before", "after", "put away"])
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
    if when != "before":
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


def test_words_after_the_worst_field_are_private(secretary, stored, db):
    stored(MATCH, "/field 4 +2 guilt", "/event boost")
    secretary.page.goto("/s/1")
    secretary.choose("Its target", "Ana")
    secretary.press("Field 4", exact=False)
    secretary.words("The worst of it")
    assert (newest(db).text, "text" in newest(db).private) == ("The worst of it", True)
    expect(secretary.page.locator("#latest")).not_to_contain_text("The worst of it")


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


def test_a_line_with_words_stands_above_its_hint(secretary, stored):
    stored(*THREE, "/support Ana to Ana +3 joy: For myself.")
    secretary.page.goto("/s/1")
    line = ready(secretary.page.locator("#latest li").last)
    words, hint = (line.locator(part).bounding_box() for part in (".said", ".hint"))
    assert words["y"] + words["height"] <= hint["y"]
    assert line.locator(".said").evaluate(IN_VIEW)


def test_the_count_says_a_single_reason_once(secretary, stored):
    stored(*THREE, "/support Ana to Ben -3 fear")
    secretary.page.goto("/s/1")
    secretary.choose("Step", "Count")
    expect(secretary.page.locator(".count-step li").nth(1)).to_have_text("Ben +1 for Fear at 0")


def test_bars_past_the_eighth_are_in_a_dialog(secretary, stored, db):
    stored(*THREE, "/rule positive-emotions hope, calm, pride, awe, ease")
    secretary.page.goto("/s/1")
    assert secretary.page.evaluate(OVERFLOWING) == []
    secretary.press("More of Ben’s bars")
    secretary.press("Ben: +3 Ease", secretary.sheet)
    secretary.saved()
    assert newest(db) == last_entry(*THREE, "/support Ana to Ben +3 ease")


def test_the_next_shadow_after_a_loss_asks_where_resistance_starts(secretary, stored, db):
    stored(MATCH, "/set Ana resistance 0", "/set Ben resistance 0")
    secretary.page.goto("/s/1")
    secretary.press("Face another Shadow")
    secretary.choose("Its emotion", "Fear")
    secretary.press("To the table")
    secretary.press("Start from 10")
    expect(secretary.page.get_by_role("group", name="Its target")).to_be_visible()
    board = replay(sessions.view(db, HOST, 1)).board
    assert [match.outcome for match in board.matches] == ["lost", None]
    assert [player.resistance for player in board.at_table] == [10, 10]


def test_every_kind_of_deck_card_can_be_played(secretary, stored, db):
    split = '/support Ana to Ben -2 fear +1 joy new feeling "Warm": We sit by the stove.'
    stored(MATCH, "/field 4 +5 sorrow: A whole year passes.", "/gift Ben to Ana new: Hums", split)
    deck.keep(
        db, HOST, 1, {"devastation-2": "devastation", "super-3": "super", "support-4": "support"}
    )
    stored(MATCH, "/attack Ben field 1", "/attack Ben field 1")
    secretary.page.goto("/s/2")
    secretary.press("Devastation", exact=False)
    secretary.press("A private card", secretary.sheet, exact=False)
    secretary.saved()
    secretary.press("Super power")
    secretary.sheet.get_by_label("The Shadow: −5 Pain").tap()
    secretary.press("Hums")
    secretary.saved()
    secretary.press("Deck")
    secretary.press("Cards with no effect noted", secretary.sheet)
    secretary.sheet.get_by_label("Ben: −3 Guilt").tap()
    secretary.press("We sit by the stove.")
    secretary.saved()
    assert list(sessions.view(db, HOST, 2).entries())[-3:] == [
        last_entry(MATCH, line)
        for line in (
            "/attack Ben devastation sorrow text-private: A whole year passes.",
            "/super Ana to shadow -5 pain: Hums",
            "/support Ana to Ben -3 guilt: We sit by the stove.",
        )
    ]


def test_with_the_keyboard_open_the_box_its_label_and_cut_are_in_view(secretary, stored):
    stored(*THREE)
    page = secretary.page
    page.goto("/s/1")
    secretary.press("Cy: −3 Fear")
    secretary.saved()
    page.set_viewport_size({"width": 360, "height": 340})
    expect(page.locator("#story")).to_have_css("height", "340px")
    assert all(page.locator(each).evaluate(IN_VIEW) for each in ("#line", "#label", "#cut"))


@pytest.mark.parametrize(
    ("log", "reminders"),
    [
        (
            (
                *THREE,
                "/support Ana to Cy -3 fear: We walk.",
                "/support Ana to Cy -3 fear private: Hush",
            ),
            ("Turn 1", "We walk.", "Ben has 2 cards to play", "Level 16", "Resistance 10, Fear 0"),
        ),
        (
            (
                SHIP,
                "/card Ana mystery: Who locked it?",
                "/scene in Galley: Steam.",
                "/clue Ben for Ana",
            ),
            ("Galley", "Steam.", "Who locked it?", "Ben 2 in hand"),
        ),
    ],
    ids=["mind", "ship"],
)
def test_coming_back_after_two_weeks(secretary, stored, log, reminders):
    stored(*log)
    page = secretary.page
    page.goto("/s/1")
    go(page, "Log")
    go(page, "Table")
    page.wait_for_url("**/s/1")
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
