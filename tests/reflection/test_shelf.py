"""A Shadow on the shelf remembers when it was faced, and what was offered against it."""

from journal.service import deck, erasing, pausing, recording
from journal.service.access import HOST
from journal.service.writing import Write
from tests.disk import files_holding
from tests.logs import MATCH

WALK, SOUP = "We walk the okapi.", "We make some soup."
FACED = f"""{MATCH}/date 2026-03-01
/support Ana to shadow -3 pain new: {WALK}
/support Ben to shadow -3 pain: {SOUP}
/support Ben to shadow -3 pain private: A secret quagga.
"""


def shelve(by):
    deck.keep(by.db, HOST, by.number, {"trophy-1": "replay", "support-2": "support"})
    return deck.listing(by.db, HOST, "shelf")[0]


def tick(client, now, were=()):
    form = {"coping.offers": "on", "coping.tried": now, "was:coping.tried": [*were]}
    client.post("/s/1/reflect/5", data=form)


def test_a_tick_beside_a_private_note_is_not_called_private(stored, client):
    stored(FACED)
    form = {"coping.offers": "on", "coping.tried": WALK, "coping.text": "For me alone."}
    page = client.post("/s/1/reflect/5", data=form, follow_redirects=True).text
    assert "Saved. What was not shared is private." in page


def test_its_page_has_what_was_offered_and_ticked_and_nothing_private(stored, client, db, data):
    kept = shelve(by := stored(FACED))
    assert f'name="coping.tried" value="{WALK}"' in client.get("/s/1/reflect/5").text
    tick(client, now=[WALK, SOUP, "Never offered."])
    tick(client, now=[WALK], were=[WALK, SOUP])
    assert [each.offered for each in deck.history(db, HOST, kept)] == [{WALK: True, SOUP: False}]
    page = client.get(f"/kept/{kept.id}").text
    order = ("1 March 2026", "worth trying", WALK, SOUP, "Face it again")
    assert sorted(order, key=page.index) == [*order]
    assert "overcom" not in page + client.get("/deck").text
    erasing.erase(by, 2)
    assert files_holding("okapi", data) == []


def test_facing_it_again_shows_that_first_and_asks_what_has_changed(stored, client, db):
    kept = shelve(stored(FACED))
    client.post(f"/kept/{kept.id}/play", data={"name": ["Ana", "Ben"]})
    assert (
        SOUP in client.get("/s/2/setup?step=shadow").text.partition("faced this Shadow before")[2]
    )
    recording.add_line(Write(db, HOST, 2), "/support Ana to shadow -3 pain: We sing it out.")
    assert [[*each.offered] for each in deck.history(db, HOST, kept)][1] == ["We sing it out."]
    asked = ["What has changed" in client.get(f"/s/{n}/reflect/5").text for n in (1, 2)]
    assert asked == [False, True]


def test_the_deck_and_the_shelf_say_that_a_pause_hides_something(stored, client, db):
    shelve(stored(FACED))
    stored(MATCH)
    pages = ("/s/2/dialogs", "/s/2/setup?step=shadow")
    assert not any("session is paused, so" in client.get(page).text for page in pages)
    pausing.cut(db, HOST, 1)
    assert all("session is paused, so" in client.get(page).text for page in pages)
