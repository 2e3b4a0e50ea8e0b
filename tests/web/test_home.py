"""The home page, and starting a game."""

import re

from journal.core.replay import replay
from journal.service import deck, sessions
from journal.service.access import HOST
from tests.logs import MATCH, SHIP


def test_a_new_group_counts_no_tokens_unless_it_says_so_and_a_known_one_keeps_its_way(
    client, stored, db
):
    def counts_tokens(names, *switch):
        page = client.post("/new/among-shadows", data={"name": names.split(), "switch": [*switch]})
        number = int(page.location.rpartition("/")[2])
        return replay(sessions.view(db, HOST, number)).board.keeps_tokens

    stored(SHIP)
    assert not counts_tokens("Di Eli")
    assert counts_tokens("Ana Ben Cy")
    assert not counts_tokens("Di Eli")
    assert counts_tokens("Di Eli", "off", "on")
    assert not counts_tokens("Ana Ben Cy", "off")


def test_the_next_crew_is_offered_the_rooms_and_cards_of_the_last(client, stored):
    stored(SHIP, "/card Ana role: Pilot", "/scene in Galley")
    page = client.post("/new/among-shadows", data={"name": "Di"}, follow_redirects=True).text
    assert {"Pilot", "Galley"} <= {*re.findall(r'<option value="(\w+)"', page)}


def test_the_menu_has_four_places_at_most_and_no_empty_one(client, stored, db):
    def places():
        menu = client.get("/").text.partition('<nav id="menu"')[2].partition("</nav>")[0]
        return re.findall(r">([^<>]+)</a>", menu)

    assert not {"Deck and shelf", "Search"} & {*places()}
    stored(MATCH)
    deck.keep(db, HOST, 1, {"trophy-1": "trophy"})
    assert places() == ["Deck and shelf", "Search", "Settings", "Help"]


def test_a_session_is_deleted_from_its_row_on_the_home_page(client, stored, db):
    stored(SHIP)
    client.post(re.search(r'action="([^"]*/delete)"', client.get("/").text)[1])
    assert sessions.listing(db, HOST) == []
