"""The paper pile's page, without scripts."""

import io

import pytest

from journal.core.replay import replay
from journal.service import sessions, undoing
from journal.service.access import HOST
from journal.service.writing import Write
from tests.pictures import marked, photographed, picture

TABLE = "/game mind-shadows\n/player Ana\n/player Ben"
HALF_WAY = "/shadow emotion fear\n/support Ana to Ben -3 anger: Logged"


@pytest.fixture
def post(client):
    def post(path="", **fields):
        form = {n if n in ("to", "first", "photo") else f"entry:{n}": v for n, v in fields.items()}
        return client.post(f"/s/1/paper{path}", data=form, follow_redirects=True)

    return post


def played(db):
    return replay(sessions.view(db, HOST, 1))


def piles(db):
    return [([card.text for card in m.pile], m.outcome) for m in played(db).board.matches]


def test_names_and_perhaps_a_shadow_begin_it(db, client):
    for shadow in ("", "Dusk"):
        form = {"name": ["Ana", "Ben", ""], "entry:text": shadow, "entry:emotion": ""}
        page = client.post("/played/mind-shadows", data=form, follow_redirects=True).text
        assert ("Name the Shadow" in page) == (not shadow)
    assert [entry.text for entry in sessions.view(db, HOST, 2).entries()] == ["Dusk"]
    assert client.get("/played/among-shadows").status_code == 404


def test_it_is_dated_the_day_on_which_it_was_played(db, client):
    refused = client.post("/played/mind-shadows", data={"name": "Ana", "date": "some day"})
    assert 'value="Ana"' in refused.text
    client.post("/played/mind-shadows", data={"name": "Ana", "date": "2026-03-04"})
    assert str(sessions.view(db, HOST, 1).date) == "2026-03-04"


def test_a_pasted_list_makes_a_card_of_each_line_and_is_undone_as_one(db, stored, post):
    stored(TABLE)
    post(sort="event", text="1. Tea\r\n\r\n2) /pile toast\n- 3 walks a week\n")
    assert piles(db) == [(["Tea", "/pile toast", "3 walks a week"], None)]
    undoing.reverse(Write(db, HOST, 1), undoing.choices(db, HOST, 1).undo.id)
    assert piles(db) == [([], None)]


def test_photos_become_cards_in_the_order_in_which_they_were_taken(db, stored, post):
    stored(TABLE)
    files = (photographed(marked((120, 80), n), taken=f"2026:03:01 20:0{n}:00") for n in (2, 0, 1))
    post(sort="support", photo=[(io.BytesIO(file), "card.jpg") for file in files])
    stored_pictures = [db.pictures[photo.id] for photo in played(db).session.photos()]
    assert stored_pictures == [picture(n).content for n in range(3)]


def test_a_match_that_was_given_up_is_finished_from_the_pile(db, stored, post):
    stored(TABLE, HALF_WAY, "/stop")
    post(sort="support", text="c\nb\na")
    for _ in range(2):  # a second tap on the same page
        post("/reverse", first=4)
    post("/closing", result="lost")
    post("/closing", result="won")
    post(sort="super", text="found later")
    assert piles(db) == [(["Logged", "a", "b", "c", "found later"], "won")]
    post("/4", to=2)
    post("/6", to=99)
    assert piles(db) == [(["Logged", "c", "b", "found later", "a"], "won")]


def test_saying_the_same_outcome_again_changes_nothing(db, stored, post):
    stored(TABLE, "/pile support: one")
    for _ in range(2):
        assert post("/closing", result="won").status_code == 200
    assert [record.voided for record in played(db).session.records] == [False, False]


def test_an_earlier_match_takes_cards_and_a_shadow_after_the_next_has_begun(db, stored, post):
    stored(TABLE, "/pile support: one", "/outcome won")
    post("/opening", text="The second")
    post("?match=2", sort="event", text="two")
    post("?match=1", sort="event", text="late")
    post("/opening?match=1", text="The first", emotion="fear")
    post("/closing?match=1", result="stopped")
    assert piles(db) == [(["one", "late"], "stopped"), (["two"], None)]
    assert [m.shadow.card.text for m in played(db).board.matches] == ["The first", "The second"]


def test_a_match_that_its_bars_ended_keeps_its_numbers(db, stored, post):
    stored(TABLE, HALF_WAY, "/set shadow level 0")
    refused = post(sort="support", text="Typed with care")
    assert (refused.status_code, "Typed with care" in refused.text) == (409, True)
    assert played(db).state()["shadow"]["level"] == 0


def test_a_faulty_effect_is_refused_with_the_words_kept(stored, post):
    stored(TABLE)
    refused = post(sort="support", text="Typed with care", effects="fear")
    assert (refused.status_code, "Typed with care" in refused.text) == (422, True)


def test_a_cards_own_page_leads_back_to_the_pile(stored, client):
    stored(TABLE, "/pile support: one")
    assert 'href="/s/1/entries/1?pile=1"' in client.get("/s/1/paper").text
    assert 'value="/s/1/paper?match=1#card-1"' in client.get("/s/1/entries/1?pile=1").text


@pytest.mark.parametrize(
    ("log", "after"),
    [
        ("/pile event: Post", [(["Post", "Late"], "won")]),
        (HALF_WAY, [(["Logged"], "won"), (["Late"], None)]),
    ],
)
def test_a_late_card_from_the_plain_form_joins_a_pile_that_was_read(db, stored, client, log, after):
    stored(TABLE, log, "/outcome won")
    earlier = piles(db)
    card = {"entry:kind": "pile", "entry:sort": "support", "entry:text": "Late"}
    client.post("/s/1/entries", data=card)
    assert piles(db) == after
    undoing.reverse(Write(db, HOST, 1), undoing.choices(db, HOST, 1).undo.id)
    assert piles(db) == earlier
