"""Going through the steps, and who may read what is written."""

from dataclasses import replace

import pytest

from journal.core.errors import ForbiddenError
from journal.recap.story import RecapOptions
from journal.service import deck, exporting, mending, reflecting, sessions
from journal.service.access import HOST, Actor, Role
from journal.service.reflecting import Answers
from tests.disk import files_holding
from tests.logs import MATCH, SHIP, TABLE
from tests.reflection import evenings

SECRETARY = Actor(Role.SECRETARY, "secretary", 1)
ANA, BEN = (Actor(Role.PLAYER, f"phone {player}", 1, player) for player in (1, 2))
READERS = {"host": HOST, "secretary": SECRETARY, "Ana": ANA, "Ben": BEN}


def readers_of(by, words):
    views = {name: sessions.view(by.db, actor, by.number) for name, actor in READERS.items()}
    views["recap"] = exporting.render(views["host"], "markdown", RecapOptions())
    return {name for name, view in views.items() if words in repr(view)}


@pytest.mark.parametrize(
    ("writer", "answers", "readers"),
    [
        (HOST, {}, {"host"}),
        (HOST, {"author": 1}, {"host", "Ana"}),
        (BEN, {}, {"Ben"}),
        (SECRETARY, {"author": 2}, {"host", "Ben"}),
        (BEN, {"shared": True}, {*READERS, "recap"}),
        (HOST, {"shared": True}, {*READERS, "recap"}),
    ],
)
def test_an_answer_is_private_unless_it_is_shared(stored, writer, answers, readers):
    by = replace(stored(MATCH), actor=writer)
    reflecting.answer(by, Answers(2, {"unfinished": "Quagga"}, **answers))
    assert readers_of(by, "Quagga") == readers


def test_a_phone_does_not_answer_for_another_player(stored):
    with pytest.raises(ForbiddenError):
        reflecting.answer(replace(stored(MATCH), actor=BEN), Answers(2, {"now": "Fine"}, author=1))


def test_talking_through_every_step_records_nothing(stored, client, db):
    stored(evenings.WON)
    before = sessions.view(db, HOST, 1)
    for step in range(1, 8):
        page = client.post(f"/s/1/reflect/{step}", data={"to": step + 1}, follow_redirects=True)
        assert "<textarea" not in page.text
    assert "Thank you for playing" in page.text
    assert sessions.view(db, HOST, 1).records == before.records


def test_the_table_and_each_phone_go_on_where_they_left_off(stored, client):
    by = stored(MATCH)
    reflecting.go_to(by, 4)
    reflecting.go_to(replace(by, actor=BEN), 2)
    progress = reflecting.progress(by.db, HOST, 1)
    assert [progress.step_of(actor) for actor in (HOST, SECRETARY, ANA, BEN)] == [4, 4, 0, 2]
    assert "Go on with “Thanks”" in client.get("/s/1/reflect").text


def test_when_each_writes_the_next_player_is_offered(stored, client):
    stored(MATCH)
    client.post("/s/1/reflect", data={"way": "each"})
    answer = {"unfinished.author": 1, "unfinished.text": "Tired", "to": 2}
    page = client.post("/s/1/reflect/2", data=answer, follow_redirects=True).text
    assert "Saved, in private." in page
    assert 'name="unfinished.author" value="2" checked' in page
    assert 'name="need.author" value="1" checked' in page


@pytest.mark.parametrize("choices", [{}, {"author": 1}], ids=["today's form", "a released form"])
def test_a_box_belongs_to_the_player_whom_its_prompt_addresses(stored, client, db, choices):
    stored(SHIP, "/scene", "/solve Ana for Cy: It was an egg.")
    client.post("/s/1/reflect", data={"way": "each"})
    assert "Cy’s answer" in client.get("/s/1/reflect/3").text
    form = {"solved-3.text": "Quagga", "own-2.text": "Okapi", "own-2.shared": "on", **choices}
    client.post("/s/1/reflect/3", data=form)
    *_, cys, bens = sessions.view(db, HOST, 1).entries()
    assert (cys.author, cys.private, bens.author, bens.private) == (3, {"text": 3}, 2, {})


@pytest.mark.parametrize(("step", "to", "status"), [(99, 1, 404), (0, 1, 404), (2, 99, 422)])
def test_there_is_no_going_to_or_from_a_step_that_there_is_not(
    stored, client, db, step, to, status
):
    stored(TABLE)
    response = client.post(f"/s/1/reflect/{step}", data={"now.text": "Fine", "to": to})
    assert (response.status_code, sessions.view(db, HOST, 1).records) == (status, [])


def test_aboard_the_ship_the_plan_is_passed_over_and_can_still_be_made(stored, client):
    stored(evenings.ESCAPED)
    assert "Next: Keep and wish" in client.get("/s/1/reflect/5").text
    assert 'name="plan.text"' in client.get("/s/1/reflect/6").text


def test_a_corrected_card_is_offered_to_the_deck_again(stored, keep, client, db):
    by = stored(MATCH, "/support Ana to Ben -3 fear new: We walk.")
    keep(by, "We walk.")
    assert "In the deck" in client.get("/s/1/reflect/7").text
    mending.edit(by, 2, 1, {"effects": ["-3 guilt"]})
    page = client.get("/s/1/reflect/7").text
    assert ("In the deck" in page, "Update the deck" in page) == (False, True)
    client.post("/s/1/reflect/7", data={"support-2.keep": "update"})
    assert [str(kept.item.effects[0]) for kept in deck.listing(db, HOST, "deck")] == ["−3 Guilt"]
    assert "In the deck" in client.get("/s/1/reflect/7").text


def test_an_answer_that_is_refused_keeps_its_words(stored, client):
    stored(MATCH)
    client.post("/s/1/reflect", data={"way": "group"})
    page = client.post("/s/1/reflect/2", data={"unfinished.text": "<b>" + "x" * 200_000})
    assert page.status_code >= 400
    assert "&lt;b&gt;" + "x" * 200_000 in page.text


def test_the_leaders_choice_reaches_the_steps_and_the_recap_by_key_alone(stored, client, data, run):
    stored(evenings.WON)
    client.post("/s/1/reflect/swap", data={"prompt": "won"})
    client.post("/s/1/reflect/add", data={"prompt": "Quagga"})
    exported = run("export", 1, "--format", "markdown", "-o", "-").output
    for text in (
        client.get("/s/1/reflect/2").text,
        client.post("/s/1/recap", data={"format": "html"}).text,
        exported,
    ):
        assert "One word is enough." in text
        assert "now that it is quiet" not in text
    assert files_holding("Quagga", data) == []


def test_only_whoever_leads_changes_the_prompts(stored):
    with pytest.raises(ForbiddenError):
        reflecting.pick(replace(stored(MATCH), actor=ANA), "drop", "voice")


@pytest.mark.parametrize(
    ("log", "marked"),
    [
        (evenings.WON + "\n/support Ana to Ben -3 fear private: Quagga", "Turning point"),
        (SHIP + "/scene\n/clue Ben for Ana\n/dream Ana private: Quagga", "The first clue to Ana"),
    ],
    ids=["pile", "scenes"],
)
def test_the_leaves_mark_turning_points_and_hold_no_private_words(stored, client, log, marked):
    stored(log)
    page = client.get("/s/1/reflect/3").text
    assert marked in page
    assert "Quagga" not in page


@pytest.mark.parametrize("evening", ["WON", "LOST", "STOPPED", "ESCAPED", "ALL_DEAD"])
def test_the_reflection_is_offered_when_play_ends(stored, client, evening):
    stored(getattr(evenings, evening))
    assert "Reflect together" in client.get("/s/1").text
