"""What a later session is offered: players, rooms, cards, settings, and plans."""

from dataclasses import replace

import pytest

from journal.games import GAMES
from journal.service import (
    deleting,
    erasing,
    mending,
    plans,
    recording,
    reflecting,
    remembered,
    sessions,
    undoing,
)
from journal.service.access import HOST, Actor, Role
from journal.service.reflecting import Answers
from tests.disk import files_holding
from tests.logs import MATCH, SHIP, TABLE

PLAN = "If it rains, then I will ring the okapi."
PLANNED = MATCH + f"/reflect Ana step 6 remind: {PLAN}\n"


def cards(db, slug, actor=HOST):
    memory = remembered.recall(db, actor, GAMES[slug])
    return {sort: [card.text for card in found] for sort, found in memory.cards.items()}


def due(by):
    session = sessions.view(by.db, by.actor, by.number)
    found = plans.due(by.db, by.actor, session)
    return [(session.roster.name(plan.player), plan.record.entry.text) for plan in found]


def test_players_rooms_and_printed_cards_are_remembered(stored, db):
    stored(SHIP, "/card Ana role: Pilot", "/card Ben fate private: Quagga", "/scene in Galley")
    memory = remembered.recall(db, HOST, GAMES["among-shadows"])
    assert memory.groups == [("Ana", "Ben", "Cy")]
    assert memory.rooms == ["Galley", "Primary Airlock"]
    assert cards(db, "among-shadows") == {"role": ["Pilot"]}


def test_a_written_card_is_remembered_only_if_it_is_kept(stored, keep, db):
    by = stored(MATCH, "/support Ana to Ben -3 fear new: We walk.")
    assert cards(db, "mind-shadows") == {}
    keep(by, "We walk.")
    assert cards(db, "mind-shadows") == {"−3 Fear": ["We walk."]}


def test_a_new_session_starts_with_the_last_word_on_each_setting(stored, client, db):
    stored(TABLE, "/rule max-level 18", "/rule max-level 20", "/trail 3 resistance 1")
    client.post("/new/mind-shadows", data={"tap": "name=Ana&name=Ben&"})
    level, trail = sessions.view(db, HOST, 2).entries()
    assert (level.value, trail.position, trail.resistance) == ("20", 3, 1)


def test_neither_the_samples_nor_other_sessions_reach_where_they_do_not_belong(stored, db):
    sessions.store_samples(db, HOST)
    assert remembered.recall(db, HOST, GAMES["among-shadows"]).groups == []
    stored(SHIP, "/card Ana role: Pilot")
    phone = Actor(Role.SECRETARY, "phone", stored(SHIP).number)
    assert cards(db, "among-shadows", phone) == {}


@pytest.mark.parametrize(
    ("answers", "comes_back"),
    [
        (Answers(6, {"plan": PLAN}, author=1, remind=True), True),
        (Answers(6, {"plan": PLAN}, author=1), False),
        (Answers(6, {"plan": PLAN}, remind=True), False),
        (Answers(2, {"now": PLAN}, author=1, remind=True), False),
    ],
    ids=["asked for", "not asked for", "the group's", "no plan"],
)
def test_a_plan_comes_back_only_if_its_player_asked(stored, answers, comes_back):
    by = stored(MATCH)
    reflecting.answer(by, answers)
    assert due(by) == []
    assert due(stored(MATCH)) == [("Ana", PLAN)] * comes_back


def test_it_waits_for_that_players_next_session_of_either_game_and_comes_once(stored):
    stored(PLANNED)
    without_her = stored("/game mind-shadows", "/player Ben", "/shadow emotion fear")
    stored(TABLE, "/rule max-level 20")
    aboard = stored("/game among-shadows", "/player Cy", "/player ANA", "/scene")
    assert (due(without_her), due(aboard), due(stored(MATCH))) == ([], [("ANA", PLAN)], [])


@pytest.mark.parametrize("date", ["/date 2026-01-05", ""], ids=["older", "undated"])
def test_an_imported_game_from_before_takes_no_plan(stored, date):
    stored(PLANNED, "/date 2026-03-01")
    imported = stored(MATCH, date)
    assert due(stored(MATCH, "/date 2026-03-08")) == [("Ana", PLAN)]
    assert due(stored(MATCH, "/date 2026-03-15")) == []
    assert not (date and due(imported))


def test_it_can_be_put_away(stored):
    stored(PLANNED)
    later = stored(MATCH)
    plans.settle(later, 1, again=False)
    assert due(later) == due(stored(MATCH)) == []


@pytest.mark.parametrize("again", [True, False], ids=["ask next time", "put it away"])
def test_undo_brings_it_back(stored, again):
    stored(PLANNED)
    later = stored(MATCH)
    plans.settle(later, 1, again=again)
    undoing.reverse(later, undoing.choices(later.db, HOST, later.number).undo.id)
    assert (due(later), due(stored(MATCH))) == ([("Ana", PLAN)], [])


def test_it_can_be_carried_on_and_stays_its_players_own(stored, data):
    first = stored(PLANNED)
    later = stored("/game mind-shadows", "/player Ben", "/player Ana")
    carried = plans.settle(later, 2, again=True).session.records[-1].entry
    assert carried.private == {"text": 2}
    assert (due(later), due(stored(MATCH))) == ([], [("Ana", PLAN)])
    erasing.erase(first, 2)
    assert files_holding("okapi", data) == []


@pytest.mark.parametrize(
    "withdraw",
    [
        lambda by: mending.void(by, 2),
        lambda by: erasing.erase(by, 2),
        lambda by: deleting.delete(by.db, HOST, by.number),
    ],
    ids=["voided", "erased", "deleted"],
)
def test_a_plan_that_was_withdrawn_stays_away(stored, withdraw):
    withdraw(stored(PLANNED))
    assert due(stored(MATCH)) == []


def test_how_it_went_stays_with_the_plan_and_as_private(stored, client, data):
    first, _ = stored(PLANNED), stored(MATCH)
    assert 'name="1.2.went"' in client.get("/s/2").text
    client.post("/s/2/plans/1", data={"1.2.went": "The quagga answered.", "again": "on"})
    plan = sessions.view(first.db, HOST, 1).record(2).entry
    assert (plan.text, plan.private) == (
        f"{PLAN}\n\nHow it went: The quagga answered.",
        {"text": 1},
    )
    assert due(stored(MATCH)) == [("Ana", plan.text)]
    erasing.erase(first, 2)
    assert files_holding("quagga", data) == []


@pytest.mark.parametrize("again", [False, True])
def test_undo_takes_back_how_it_went_and_redo_restores_it(stored, db, again):
    _, later = stored(PLANNED), stored(MATCH)
    write = plans.settle(later, 1, again=again, went={"1.2": "Well."}).to_undo.id
    undoing.reverse(later, write)
    assert due(later) == [("Ana", PLAN)]
    undoing.reverse(later, write, redo=True)
    assert due(later) == []
    assert sessions.view(db, HOST, 1).record(2).entry.text.endswith("How it went: Well.")


def test_a_plan_added_to_an_old_evening_waits_for_the_next_one_to_be_played(stored):
    old, *over = (stored(MATCH) for _ in range(3))
    unplayed = stored(TABLE)
    recording.add_line(old, f"/reflect Ana step 6 remind: {PLAN}")
    assert [due(each) for each in (*over, unplayed)] == [[], [], [("Ana", PLAN)]]
    recording.add_line(unplayed, "/shadow emotion fear")
    assert (due(unplayed), due(stored(MATCH))) == ([("Ana", PLAN)], [])


def test_a_joined_device_is_shown_no_plan(stored):
    stored(PLANNED)
    assert due(replace(stored(MATCH), actor=Actor(Role.PLAYER, "phone", 2, 1))) == []
