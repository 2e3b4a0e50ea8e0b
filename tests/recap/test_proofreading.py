"""Proofreading offers much, and is sure only of what can mean nothing else."""

import pytest

from journal.recap.proofreading import offers
from journal.service import search, sessions, undoing, writing_up
from journal.service.access import HOST
from tests.logs import SHIP, session_of

CREW = SHIP + "/player Dee: Hatch\n"


@pytest.mark.parametrize(
    ("text", "sure", "likely"),
    [
        ("i dont go w smth", "I don't with something", ""),
        ("Dont, he wont", "Don't won't", ""),
        ("ur right, ur going", "", "your you're"),
        ("its charging its cells", "", "it's"),
        ("teh pod adn teh ftl drive", "", "the and the"),
        ("boxes evrywhere", "", "everywhere"),
        ("gave hatch the key to the hatch", "", "Hatch"),
        ("pell runs, pell hides, anas coat", "", "Pell Pell Ana's"),
        ("as is his wont, a u bend, 40 bc, deck W, the colour at x.org/dont lol", "", ""),
        ("/narrate private: dont", "", ""),
        ("/omit dont", "", ""),
    ],
)
def test_what_is_offered(text, sure, likely):
    found = offers(session_of(CREW, text))
    assert " ".join(offer.offered for offer in found if offer.is_sure) == sure
    assert " ".join(offer.offered for offer in found if not offer.is_sure) == likely


def test_one_undo_takes_all_of_it_back(stored, db):
    by = stored(SHIP, "i dont", "w smth")
    saved = writing_up.correct(by, {offer.key for offer in offers(sessions.view(db, HOST, 1))})
    assert [entry.text for entry in saved.session.entries()] == ["I don't", "with something"]
    undone = undoing.reverse(by, saved.to_undo.id).session
    assert [entry.text for entry in undone.entries()] == ["i dont", "w smth"]


def test_the_command_lists_the_offers_and_applies_the_sure_ones(stored, run):
    stored(SHIP, "ur torch dont work")
    assert run("proofread", 1, "--apply").stdout == "1\tur\tyour\n1\tdont\tdon't\n"
    assert run("proofread", 1).stdout == "1\tur\tyour\n"


@pytest.mark.parametrize("wanted", ["dont", "don't", "don’t go"])
def test_a_search_does_not_mind_apostrophes(stored, db, wanted):
    stored(SHIP, "dont go", "Don’t go.", "done")
    assert len(search.find(db, HOST, search.Query(wanted)).hits) == 2
