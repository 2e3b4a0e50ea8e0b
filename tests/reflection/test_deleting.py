"""A session is first set aside, and then erased from every byte of the data folder."""

import pytest

from journal.core.errors import ConflictError, NotFoundError
from journal.games import GAMES
from journal.service import (
    deck,
    deleting,
    erasing,
    mending,
    recording,
    reflecting,
    remembered,
    sessions,
)
from journal.service.access import HOST
from journal.service.writing import Write
from tests.disk import files_holding
from tests.logs import MATCH

pytestmark = pytest.mark.slow

OWN = ("Zorilla", "Tapir", "Numbat", "Dugong", "Gharial")
TAKEN = ("Okapi", "Quagga", "Pangolin", "Axolotl")


@pytest.fixture
def evening(stored, keep, db):
    """Session 1, with a card and its Shadow kept. Session 2 played the card. Both are backed up."""
    by = stored(
        "/game mind-shadows\n/title: Zorilla\n/player Tapir\n/player Ben",
        "/shadow emotion pain: Pangolin",
        "/field 4 +5 fear: Quagga",
        "/support Tapir to Ben -3 fear new: Okapi",
        "/support Ben to Tapir -3 anger: Axolotl",
        "/reflect Ben: Numbat",
        "Dugong",
    )
    mending.edit(by, 6, 1, {"text": ["Gharial"]})
    reflecting.go_to(by, 3)
    card, _ = keep(by, "Okapi", "Pangolin")
    recording.add(stored(MATCH), [{"kind": ["narrate"], "copy": [card.copy]}])
    db.back_up()
    return by


def on_disk(data):
    return {word for word in OWN + TAKEN if files_holding(word, data)}


def suggested(db):
    cards = remembered.recall(db, HOST, GAMES["mind-shadows"]).cards
    return {card.text for found in cards.values() for card in found}


def test_a_deleted_session_is_out_of_sight_and_comes_back_whole(evening, db, client):
    before = sessions.view(db, HOST, 1, history=True)
    assert "Zorilla" in client.post("/s/1/delete", follow_redirects=True).text
    assert "Zorilla" not in client.get("/").text
    assert client.get("/s/1").status_code == 404
    assert suggested(db) == {"Okapi"}
    with pytest.raises(NotFoundError):
        recording.add_line(evening, "Too late.")
    client.post("/deleted/1/back")
    assert sessions.view(db, HOST, 1, history=True) == before
    assert suggested(db) == {"Okapi", "Axolotl"}


def test_only_a_deleted_session_can_be_erased(evening, db, data):
    with pytest.raises(ConflictError):
        deleting.erase(db, HOST, 1, keep=False)
    assert on_disk(data) == {*OWN, *TAKEN}


def test_the_question_counts_what_would_go_with_it(evening, db):
    deleting.delete(db, HOST, 1)
    reach = deleting.reach(db, HOST, 1)
    assert (reach.items, reach.suggestions, reach.copies) == (2, 1, 1)


def test_erasing_takes_along_whatever_came_from_it(evening, db, data, client):
    client.post("/s/1/delete")
    assert len(files_holding("Zorilla", data)) > 1
    client.post("/deleted/1")
    assert on_disk(data) == suggested(db) == set()
    assert [entry.text for entry in sessions.view(db, HOST, 2).entries()] == [
        "The Empty Calendar",
        "",
    ]
    assert client.post("/deleted/1/back").status_code == 404


def test_unless_that_is_kept(evening, db, data, client):
    client.post("/s/1/delete")
    client.post("/deleted/1", data={"keep": "on"})
    assert on_disk(data) == set(TAKEN)
    assert suggested(db) == {"Okapi", "Axolotl"}
    assert "From a deleted session" in client.get("/deck").text


def test_what_was_kept_can_be_erased_later(evening, db, data):
    deleting.delete(db, HOST, 1)
    deleting.erase(db, HOST, 1, keep=True)
    for kept in deck.listing(db, HOST, "shelf") + deck.listing(db, HOST, "suggestions"):
        erasing.erase(Write(db, HOST), erasing.DeckItem(kept.id))
    assert on_disk(data) == {"Okapi"}


def test_its_number_is_not_used_again(stored, db):
    deleting.delete(db, HOST, stored(MATCH).number)
    deleting.erase(db, HOST, 1, keep=False)
    assert stored(MATCH).number == 2
