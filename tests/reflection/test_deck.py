"""The deck and the shelf: what can be kept, and how it comes back into play."""

import datetime
import re
from dataclasses import replace

import pytest

from journal.core.deck import is_near_copy
from journal.core.errors import ConflictError, ForbiddenError, InputError
from journal.core.merging import Typed
from journal.service import deck, erasing, exporting, recording, sessions
from journal.service.access import HOST, Actor, Role
from journal.service.writing import Write
from tests.disk import files_holding
from tests.logs import MATCH, TABLE, session_of
from tests.reflection import evenings

pytestmark = pytest.mark.slow

EVENING = MATCH + (
    "/date 2026-11-17\n"
    "/field 3 +2 fear: It rings twice.\n"
    "/field 4 +4 sorrow: Quagga\n"
    "/gift Ben to Ana new: Hums off key\n"
    "/support Ana to Ben -3 fear new: We walk the okapi.\n"
)
WALK = "We walk the okapi."


def held(db, home="deck"):
    return [(kept.item.kind, kept.item.text) for kept in deck.listing(db, HOST, home)]


def play_kept(by, kept):
    card = {"kind": "support", "giver": "1", "target": "2", "effects": "-3 fear", "copy": kept.copy}
    return recording.add(by, [{name: [value] for name, value in card.items()}])


def test_a_match_offers_its_written_cards_its_shadow_and_two_of_its_fields(stored, db):
    offers = [candidate.offer for candidate in deck.candidates(db, HOST, stored(EVENING).number)]
    assert [(o.item.kind, o.item.text, *map(str, o.item.effects)) for o in offers] == [
        ("super", "Hums off key"),
        ("support", WALK, "−3 Fear"),
        ("trophy", "The Empty Calendar"),
        ("destruction", "It rings twice.", "+3 Fear"),
        ("devastation", "Quagga", "+5 Sorrow"),
    ]


def test_a_kept_card_remembers_where_it_came_from_and_is_kept_once(stored, keep, db):
    by = stored(EVENING)
    [kept] = keep(by, WALK)
    assert (kept.session, kept.date) == (1, datetime.date(2026, 11, 17))
    assert keep(by, WALK) == keep(stored(EVENING.replace(WALK, WALK.upper())), WALK.upper()) == []
    assert held(db) == [("support", WALK)]


def test_the_split_of_points_does_not_go_into_the_deck(stored, keep):
    [kept] = keep(stored(MATCH, f"/support Ana to Ben -2 fear +1 joy new: {WALK}"), WALK)
    assert kept.item.effects == ()


def test_field_4_becomes_a_card_only_on_a_yes_of_its_own_and_stays_private(stored, client, db):
    stored(EVENING)
    page = client.get("/s/1/reflect/7").text
    assert "Yes, its Voice agrees" in page
    assert not re.search(r'type="checkbox"[^>]*\.keep"[^>]*checked', page)
    client.post(
        "/s/1/reflect/7", data={"trophy-1.keep": "trophy", "destruction-2.keep": "destruction"}
    )
    assert held(db) == [("destruction", "It rings twice.")]
    client.post("/s/1/reflect/7", data={"devastation-3.keep": "devastation"})
    assert deck.listing(db, HOST, "deck")[0].item.private
    stored(MATCH)
    assert "Quagga" not in client.get("/s/2").text


def test_a_card_is_edited_without_changing_its_session(stored, keep, db):
    [kept] = keep(stored(EVENING), WALK)
    deck.edit(db, HOST, kept.id, {"text": Typed(" We run. ", WALK), "effect": Typed("+3 joy")})
    card = deck.find(db, HOST, kept.id).item
    assert (card.text, *map(str, card.effects)) == ("We run.", "+3 Joy")
    assert sessions.view(db, HOST, 1).records[-1].entry.text == WALK


def test_two_pages_that_edit_one_card_keep_both_changes(stored, keep, client, db):
    [kept] = keep(stored(EVENING), WALK)
    page = client.get(f"/kept/{kept.id}").text
    was = dict(re.findall(r'name="(was:\w+)" value="(.*?)"', page))
    shown = was | {name.removeprefix("was:"): value for name, value in was.items()}

    def save(**typed):
        client.post(f"/kept/{kept.id}", data=shown | typed)
        card = deck.find(db, HOST, kept.id).item
        return card.text, *map(str, card.effects), card.private

    save(text=f"Today: {WALK}", effect="+3 joy", private=["", "on"])
    assert save(text=f"{WALK} Slowly.") == (f"Today: {WALK} Slowly.", "+3 Joy", True)
    assert save(text="We run.")[0] == f"Today: {WALK} Slowly. / We run."
    assert save(**{"was:private": "on"})[-1] is False


@pytest.mark.parametrize(
    ("text", "effect"),
    [(" ", ""), ("a", "fear"), ("a", "-3"), ("a", "-3 fear +1 joy"), ("a", ": b")],
)
def test_a_faulty_edit_changes_nothing(stored, keep, db, text, effect):
    [kept] = keep(stored(EVENING), WALK)
    with pytest.raises(InputError):
        deck.edit(db, HOST, kept.id, {"text": Typed(text, WALK), "effect": Typed(effect)})
    assert deck.find(db, HOST, kept.id) == kept


def test_a_card_is_offered_until_it_is_retired_and_says_if_it_was_played(stored, keep, client, db):
    [kept] = keep(stored(EVENING), WALK)
    later = stored(MATCH)

    def is_offered():
        return f"copy={kept.copy}" in client.get("/s/2").text

    assert is_offered()
    client.post(f"/kept/{kept.id}/retire")
    assert not is_offered()
    client.post(f"/kept/{kept.id}/unretire")
    assert is_offered()
    assert play_kept(later, kept).session.records[-1].entry.text == WALK
    assert "−3 Fear · played" in client.get("/s/2").text


@pytest.mark.parametrize(
    ("other", "is_near"),
    [
        ("we WALK the ókapi", True),
        ("We walk an okapi!", True),
        ("We feed the cat.", False),
        ("…", False),
    ],
)
def test_near_copies(other, is_near):
    assert is_near_copy(WALK, other) is is_near


def test_a_near_copy_is_saved_with_a_hint_that_only_the_host_gets_in_full(stored, keep):
    keep(stored(EVENING), WALK)
    later, line = stored(MATCH), "/support Ben to Ana -3 fear new: We walk an okapi"
    phone = replace(later, actor=Actor(Role.PLAYER, "phone", 2, 2))
    assert recording.add_line(later, line).message.endswith(f"much like this one: “{WALK}”")
    assert recording.add_line(phone, line).message.endswith("much like this one.")
    assert recording.add_line(later, line.replace(" new", "")).message == ""


def test_a_joined_device_has_no_way_into_the_deck(stored, keep, db):
    [kept] = keep(stored(EVENING), WALK)
    later = replace(stored(MATCH), actor=Actor(Role.SECRETARY, "phone", 2))
    with pytest.raises(ForbiddenError):
        deck.listing(db, later.actor, "deck")
    with pytest.raises(ForbiddenError):
        play_kept(later, kept)


def test_erasing_an_entry_reaches_the_kept_card_and_its_later_plays(stored, keep, db, data):
    by = stored(EVENING)
    [kept] = keep(by, WALK)
    deck.edit(db, HOST, kept.id, {"text": Typed("We walk the okapi home.", kept.item.text)})
    play_kept(stored(MATCH), kept)
    assert files_holding("okapi", data)
    erasing.erase(by, 5)
    assert (held(db), files_holding("okapi", data)) == ([], [])


def test_erasing_a_field_reaches_the_deck_and_the_shelf(stored, keep, db, data):
    by = stored(EVENING)
    keep(by, "The Empty Calendar", "Quagga")
    erasing.erase(by, 3)
    assert files_holding("Quagga", data) == []
    assert (held(db), held(db, "shelf")) == ([], [("trophy", "The Empty Calendar")])


def test_erasing_a_card_leaves_its_session_alone(stored, keep, db, data):
    [kept] = keep(stored(EVENING), WALK)
    deck.edit(db, HOST, kept.id, {"text": Typed("Zebu", kept.item.text)})
    erasing.erase(Write(db, HOST), erasing.DeckItem(kept.id))
    assert files_holding("Zebu", data) == []
    assert sessions.view(db, HOST, 1).records[-1].entry.text == WALK


def test_a_shadows_name_is_folded_away_wherever_the_shelf_is_shown(stored, keep, client):
    [kept] = keep(stored(evenings.WON), "The Empty Calendar")
    stored(TABLE)
    for path in ("/deck", f"/kept/{kept.id}", "/s/2/setup?step=shadow"):
        page = client.get(path).text
        folded = re.search(r'<details class="shelved">.*?</details>', page, re.DOTALL)[0]
        assert "A Shadow of Pain" in page
        assert page.count("The Empty Calendar") == folded.count("The Empty Calendar") == 1


def test_a_trophy_can_become_one_to_face_again_but_not_a_card(stored, keep, db):
    [kept] = keep(stored(EVENING), "The Empty Calendar")
    deck.reshelve(db, HOST, kept.id, "replay")
    with pytest.raises(ConflictError):
        deck.reshelve(db, HOST, kept.id, "support")
    assert held(db, "shelf") == [("replay", "The Empty Calendar")]


def test_a_shelved_shadow_comes_back_with_its_own_group_and_is_not_kept_twice(
    stored, keep, client, db
):
    [kept] = keep(stored(EVENING), "The Empty Calendar")
    stored("/game mind-shadows", "/player Yusuf", "/player Zoe")
    names = re.findall(r'name="name" value="(\w+)"', client.get(f"/kept/{kept.id}").text)
    assert names == ["Ana", "Ben"]
    started = client.post(f"/kept/{kept.id}/play", data={"name": names})
    assert started.location == "/s/3/setup?step=powers"
    offered = [c for c in deck.candidates(db, HOST, 3) if c.offer.item.kind == "trophy"]
    assert [candidate.kept.id for candidate in offered] == [kept.id]
    deck.keep(db, HOST, 3, {offered[0].offer.key: "trophy"})
    assert held(db, "shelf") == [("trophy", "The Empty Calendar")]


def test_a_shelved_shadow_takes_the_place_of_what_was_chosen_so_far(stored, keep, client, db):
    [kept] = keep(stored(EVENING), "The Empty Calendar")
    stored(
        TABLE, "/shadow emotion fear voice Ben: Half made", "/field 3 +1 guilt", "/field 1 +1 pain"
    )
    client.post("/s/2/setup", data={"shelved": kept.id})
    assert list(sessions.view(db, HOST, 2).entries()) == list(
        session_of(
            TABLE,
            "/carried /shadow emotion pain voice Ben: The Empty Calendar",
            "/field 3 +2 fear: It rings twice.",
            "/field 4 +4 sorrow: Quagga",
        ).entries()
    )


def test_a_kept_super_power_is_printed_with_its_effect(stored, keep, db):
    keep(stored(EVENING), "Hums off key")
    assert "5 on one, or 4 on all" in exporting.deck_cards(db, HOST, "a4", 0, private=False).html


def test_nothing_kept_from_a_paused_session_is_offered_in_another(stored, keep, client):
    keep(stored(EVENING), "The Empty Calendar", WALK)
    stored(MATCH)
    pages = {"/s/2": WALK, "/s/2/dialogs": WALK, "/s/2/setup?step=shadow": "A Shadow of Pain"}
    assert all(words in client.get(path).text for path, words in pages.items())
    client.post("/s/1/pause")
    assert not any(words in client.get(path).text for path, words in pages.items())


def test_a_shadow_of_no_emotion_is_named_in_whole_sentences(stored, keep, client):
    keep(stored(TABLE, "/shadow: The Exam", "/pile support: Tea", "/outcome won"), "The Exam")
    assert "<h3>A Shadow</h3>" in client.get("/deck").text
    assert re.search("<p>The Shadow: <a [^>]*>on the shelf", client.get("/s/1/reflect/7").text)
