"""Searching all sessions: from the service, the screen and the command line."""

import pytest

from journal.core.errors import ForbiddenError, InputError
from journal.service import deleting, erasing, mending
from journal.service.access import HOST, Actor, Role
from journal.service.search import Query, find
from tests.logs import MATCH, SHIP


@pytest.fixture(autouse=True)
def journal(stored):
    aboard = stored(
        SHIP + "/player Åsa: Juno\n/date 2026-11-14\n/title: The Quiet Deck",
        "/scene in Galley: The Café is dark.",
        "/clue Åsa for Ben: A cold cafe in Łódź, 100% empty.",
        "/dream Ana private: The cafe of my childhood.",
    )
    stored(MATCH, '/support Ana to Ben -3 fear note "Straße" feeling "Warm": We go to the CAFÉ.')
    return aboard


def found(db, *args, **kwargs):
    return [(hit.session.number, hit.id) for hit in find(db, HOST, Query(*args, **kwargs)).hits]


@pytest.mark.parametrize("text", ["cafe", "CAFÉ", "cafe\u0301", "af"])
def test_case_and_accents_are_ignored_and_the_newest_session_comes_first(db, text):
    assert found(db, text) == [(2, 2), (1, 1), (1, 2)]


@pytest.mark.parametrize(
    ("query", "hits"),
    [
        ({"text": "lodz cold"}, [(1, 2)]),
        ({"text": "strasse"}, [(2, 2)]),
        ({"text": "%"}, [(1, 2)]),
        ({"text": "c_fe"}, []),
        ({"text": "cafe", "kind": "/Clue"}, [(1, 2)]),
        ({"text": "cafe", "game": "mind-shadows"}, [(2, 2)]),
        ({"text": "cafe", "player": "ben"}, [(2, 2), (1, 2)]),
        ({"player": "asa"}, [(1, 2)]),
        ({"player": "Juno"}, [(1, 2)]),
        ({"kind": "scene"}, [(1, 1)]),
        ({"text": '"cold cafe"'}, [(1, 2)]),
        ({"text": "“cold café” empty"}, [(1, 2)]),
        ({"text": '"cafe cold"'}, []),
        ({"text": '"lodz 100"'}, [(1, 2)]),
        ({"text": '"cold cafe'}, [(1, 2)]),
        ({"text": "cold, empty"}, [(1, 2)]),
        ({"text": "empty,cold?"}, [(1, 2)]),
        ({"text": ","}, [(1, 2)]),
        ({"text": "galley"}, [(1, 1)]),
        ({"text": "juno"}, [(1, 2)]),
        ({"text": "juno dark"}, []),
        ({"text": "quiet dark"}, [(1, 1)]),
        ({"text": "quiet"}, []),
    ],
    ids=str,
)
def test_every_word_and_every_filter_must_hold(db, query, hits):
    assert found(db, **query) == hits


@pytest.mark.parametrize(
    ("query", "numbers"),
    [
        (Query('"quiet deck"'), [1]),
        (Query("galley, juno"), [1]),
        (Query("ben"), [2, 1]),
        (Query("ben", game="mind-shadows"), [2]),
        (Query("quiet", kind="clue"), []),
        (Query("quiet dark"), []),
    ],
)
def test_a_session_is_found_by_its_title_players_characters_and_rooms(db, query, numbers):
    assert [session.number for session in find(db, HOST, query).sessions] == numbers


def test_the_screen_and_the_command_name_a_session_that_is_found(client, run):
    assert "The Quiet Deck" in client.post("/search", data={"text": "quiet"}).text
    assert run("search", "quiet").stdout == "1\t0\t2026-11-14\tSession\tThe Quiet Deck\n"


def test_a_name_does_not_open_private_words_to_a_search(db):
    assert found(db, "ana childhood") == found(db, "quiet childhood") == []


def test_private_words_are_searched_only_on_request(db):
    assert found(db, "childhood") == found(db, "warm") == []
    assert found(db, "childhood", private=True) == [(1, 3)]
    assert found(db, "warm cafe", private=True) == [(2, 2)]


def test_nor_do_they_come_along_with_another_hit(db):
    assert "Warm" not in repr(find(db, HOST, Query("cafe")).hits)
    assert "childhood" not in repr(find(db, HOST, Query(kind="dream")).hits)


def test_an_edit_is_followed_and_what_is_voided_erased_or_deleted_is_not_found(db, journal):
    mending.void(journal, 1)
    erasing.erase(journal, 3)
    mending.edit(journal, 2, 1, {"text": ["A bakery."]})
    deleting.delete(db, HOST, 2)
    assert (found(db, "cafe", private=True), found(db, "bakery")) == ([], [(1, 2)])


@pytest.mark.parametrize(
    ("query", "message"), [(Query(" "), "Give some words"), (Query(kind="cleu"), "mean clue")]
)
def test_a_faulty_query_is_explained(db, query, message):
    with pytest.raises(InputError, match=message):
        find(db, HOST, query)


def test_only_the_host_searches(db):
    with pytest.raises(ForbiddenError):
        find(db, Actor(Role.SECRETARY, "phone", 1), Query("cafe"))


def test_a_hit_leads_to_its_entry_in_its_scene(client):
    page = client.post("/search", data={"text": "lodz"}).text
    assert "<mark>Łódź,</mark>" in page
    assert 'href="/s/1/story?at=2#e2"' in page
    log = client.get("/s/1/story?at=2").text
    assert log.index("Scene 1") < log.index('id="e2"')


def test_what_was_typed_stays_text(stored, client):
    stored(SHIP, "<script>alert(1)</script>")
    page = client.post("/search", data={"text": "<script>alert"}).text
    assert "<mark>&lt;script&gt;alert(1)" in page
    assert "<script>alert" not in page


def test_the_command_prints_a_line_for_each_hit(run):
    assert run("search", "cafe", "--game", "among-shadows", "--player", "Åsa").stdout == (
        "1\t2\t2026-11-14\tÅsa gives a clue for Ben\tA cold cafe in Łódź, 100% empty.\n"
    )


def test_the_command_needs_to_be_asked_for_private_words(run):
    assert run("search", "childhood").stdout == ""
    assert "my childhood" in run("search", "childhood", "--include-private").stdout


def test_the_command_needs_something_to_look_for(run):
    assert run("search").exit_code == 2


def test_every_entry_about_a_person_or_a_thread_is_found_by_the_name(db, stored):
    stored(
        "/person Tollkeeper: Weary.",
        '/say as "Tollkeeper": Pay up.',
        "/thread Who is the okapi?",
        "/thread Who is the okapi?: A hoof.",
        "/thread Where is the quagga? private",
        "/thread Where is the quagga?: A stripe.",
    )
    assert found(db, "tollkeeper") == [(3, 1), (3, 2)]
    assert found(db, "okapi hoof") == [(3, 4)]
    assert found(db, "quagga") == []
    assert found(db, "quagga", private=True) == [(3, 5), (3, 6)]
