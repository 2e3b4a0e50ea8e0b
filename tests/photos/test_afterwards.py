"""The reflection and the deck after a paper pile."""

import re

import pytest

from journal.recap.reflection.choosing import prompts, sheet
from journal.recap.reflection.steps import UNCHANGED
from journal.recap.reflection.take_home import take_home
from journal.service import deck, deleting, exporting, photos, sessions
from journal.service.access import HOST
from tests.logs import play, session_of
from tests.pictures import picture

TABLE = "/game mind-shadows\n/player Ana\n/player Ben"
TYPED = """/pile support by Ben for Ana new: I bring soup on Sunday.
/pile event: The letter came at last.
/pile support for Ben: We walk it off.
/pile super by Ana: You make us all laugh."""
NUMBERS = re.compile(r"Resistance|Significance|\blevel\b|\bturn \d|first turn|strongest")


def asked(*lines):
    return {prompt.key: prompt.text for prompt in prompts(play(TABLE, *lines))}


def test_a_prompt_says_what_was_entered_of_a_card_and_no_more():
    found = asked(TYPED, "/outcome won")
    assert found["pile-given-1"].startswith(
        "Ben played this for you, Ana: “I bring soup on Sunday.”"
    )
    assert found["pile-given-2"].startswith("Ben, card 3 of the pile was played for you.")
    assert "says: “You make us all laugh.”" in found["pile-last"]
    assert "won" in found
    assert not {"trophy", "shelve"} & found.keys()  # no Shadow was named


def test_a_pile_of_photos_alone_is_asked_about_too():
    played = play(TABLE, *["/pile support"] * 30, "/outcome lost")
    assert {"lost", "pile-stays", "pile-thanks", "pile-coping"} <= {p.key for p in sheet(played)}


def test_no_prompt_claims_a_number_of_a_match_that_was_given_up_half_way():
    books = "/shadow emotion fear\n/attack Ana devastation fear\n/support Ben to Ana -99 resistance"
    assert any(map(NUMBERS.search, asked(books).values()))
    late = "/support Ana to Ben -3 anger new: Tea and a blanket."
    assert not any(map(NUMBERS.search, asked(books, TYPED, late, "/outcome won").values()))


def test_a_player_takes_home_the_cards_that_were_for_them():
    page = take_home(session_of(TABLE, TYPED), 2, UNCHANGED)
    assert [(item.text, item.caption) for item in page.take_home_items] == [
        ("We walk it off.", ""),
        ("I bring soup on Sunday.", ""),
    ]


@pytest.fixture
def kept(db, pile):
    return deck.keep(db, HOST, 1, {"support-2": "support", "super-3": "super"})


def test_a_kept_card_keeps_its_handwriting_after_its_session_is_erased(db, client, kept):
    deleting.delete(db, HOST, 1)
    deleting.erase(db, HOST, 1, keep=True)
    urls = re.findall(r'src="(/deck/\d+\.jpg)', client.get("/deck").text)
    assert {client.get(url).data for url in urls} == {picture(2).content, picture(3).content}


def test_it_prints_with_it_unless_the_photo_has_turned_private(db, pile, kept):
    def printed(**private):
        return exporting.deck_cards(db, HOST, "a4", 0, **private).html.count("data:image/jpeg")

    assert printed(private=False) == 2
    photos.change(pile, sessions.view(db, HOST, 1).photos()[0].id, photos.Change(is_private=True))
    assert (printed(private=False), printed(private=True)) == (1, 2)
