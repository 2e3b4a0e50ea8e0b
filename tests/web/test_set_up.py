"""The set-up's form, as a browser without scripts, a stale page and version 1.0 post it."""

import re
from dataclasses import replace
from html import unescape
from itertools import pairwise

import pytest

from journal.core.errors import ForbiddenError
from journal.service import erasing, mending, recording, sessions, set_up, undoing
from journal.service.access import HOST, Actor, Role
from tests.logs import MATCH, SHIP, TABLE, session_of


def entries(by):
    return list(sessions.view(by.db, HOST, by.number).entries())


def test_only_a_field_that_was_changed_counts(stored, client):
    by = stored(SHIP, "/card Ana role: Set on another phone")
    form = {"role 1": "", "was:role 1": "", "fate 1": "Stays behind", "was:fate 1": ""}
    assert client.post("/s/1/setup?step=crew", data=form).location == "/s/1/setup?step=crew"
    assert [entry.text for entry in entries(by)] == ["Set on another phone", "Stays behind"]


def test_two_phones_that_change_one_card_have_their_words_merged(stored, client):
    by = stored(SHIP, "/card Ana role: teh ships cook")
    for typed in ("the ships cook", "teh ships doctor"):
        client.post("/s/1/setup", data={"role 1": typed, "was:role 1": "teh ships cook"})
    assert [entry.text for entry in entries(by)] == ["the ships doctor"]


def test_a_stale_page_brings_no_erased_words_back(stored, client):
    by = stored(SHIP, "/card Ana role: Quagga")
    erasing.erase(by, 1)
    assert (
        client.post(
            "/s/1/setup", data={"role 1": "Quaggas", "was:role 1": "Quagga", "erasures": 0}
        ).status_code
        == 410
    )
    assert [entry.text for entry in entries(by)] == [""]


def test_the_lines_of_a_list_are_filled_and_emptied_in_any_order(stored, client):
    by = stored(TABLE)
    typing = [(2, "", "Kind"), (1, "", "Calm"), (2, "Kind", "Kinder"), (1, "Calm", "")]
    for line, was, now in [*typing, (1, "", "Brave")]:
        key = f"power 1 from 2 {line}"
        client.post("/s/1/setup", data={key: now, f"was:{key}": was})
    assert [entry.text for entry in entries(by)] == ["Kinder", "Brave"]


def test_the_worst_goes_to_whoever_is_made_the_voice_afterwards(stored):
    by = stored(TABLE)
    set_up.save(by, {"match 1 emotion": "pain", "match 1 field 4": "Nobody notices."})
    set_up.save(by, {"match 1 voice": "2"})
    meant = session_of(TABLE, "/shadow emotion pain voice Ben", "/field 4: Nobody notices.")
    assert entries(by) == list(meant.entries())


def test_a_secretarys_phone_neither_takes_nor_overwrites_anothers_secret(stored):
    by = stored(MATCH, "/field 4: Nobody notices.")
    phone = replace(by, actor=Actor(Role.SECRETARY, "phone", by.number, 2))
    set_up.save(phone, {"match 1 voice": "2", "match 1 field 4 effect": "+5 sorrow"})
    for guess in ("Something else", "Nobody notices.", ""):
        with pytest.raises(ForbiddenError):
            set_up.save(phone, {"match 1 field 4": guess})
    assert (entries(by)[1].text, entries(by)[1].private) == ("Nobody notices.", {"text": 1})


def test_no_form_offers_the_room_of_an_undone_scene(stored, client):
    mending.void(stored(SHIP, "/scene in Galley", "/scene in Hold"), 2)
    for path in ("", "/new/scene", "/entries/1", "/setup?step=rooms"):
        page = client.get(f"/s/1{path}").text
        assert ("Galley" in page, ">Hold<" in page or '"Hold"' in page) == (True, False), path
    assert ">Hold<" in client.get("/s/1/entries/2").text


def chosen(page):
    return re.findall(r"<option [^>]* selected>(.*?)<", page.text)


def test_merging_starts_on_two_spellings_of_a_room_or_else_on_none(stored, client):
    stored(SHIP, "/scene in Med bay", "/scene in The Medbay", "/scene in Hold")
    stored(SHIP, "/scene in Med bay", "/scene in Hold")
    assert chosen(client.get("/s/1/setup?step=rooms")) == ["The Medbay", "Med bay"]
    assert chosen(client.get("/s/2/setup?step=rooms")) == []
    unchosen = client.post("/s/2/setup?step=rooms", data={"merge": "on", "room": "", "into": ""})
    assert "Choose the two rooms" in unchosen.text


def test_a_players_own_link_opens_their_cards(stored, client):
    stored(SHIP)
    link = re.search(r'href="([^"]*)"><span dir="auto">Name and', bens_dialog(client))[1]
    page = client.get(unescape(link)).text
    assert re.findall(r'<details class="group" open>.*?aria-label="(\w+)"', page, re.S) == ["Ben"]


def bens_dialog(client):
    return client.get("/s/1").text.partition('<template data-dialog="crew-2">')[2]


@pytest.mark.parametrize(
    ("effects", "listed"),
    [(["+2 fear", "+3 fear"], ["Ana, Fear: 4 → 6"]), (["+2 fear", "+1 fear"], [])],
)
def test_the_next_page_lists_what_fields_that_saved_themselves_moved(
    stored, client, effects, listed
):
    stored(MATCH, "/field 1 +1 fear", "/attack Ana field 1")
    for was, effect in pairwise(["+1 fear", *effects]):
        form = {"match 1 field 1 effect": effect, "was:match 1 field 1 effect": was}
        assert client.post("/s/1/setup", data=form, headers={"X-In-Place": "1"}).status_code == 200
    changes = re.findall(r">([^<>]+)</a>(: \d+ → \d+)", client.get("/s/1").text)
    assert ["".join(change) for change in changes] == listed


def test_a_corrected_super_power_is_corrected_where_it_was_played_with_a_tap(stored):
    by = stored(MATCH, "/gift Ben to Ana: lsitens")
    gift = sessions.view(by.db, HOST, 1).records[-1].id
    card = {"kind": ["super"], "giver": ["1"], "target": ["2"], "effects": ["+5 joy"]}
    recording.add(by, [card | {"copy": [f"1.{gift}"]}, card | {"text": ["lsitens"]}])
    saved = set_up.save(by, {"power 1 from 2 1": "listens"})
    assert [entry.text for entry in entries(by)[-3:]] == ["listens", "listens", "lsitens"]

    undoing.reverse(by, saved.to_undo.id, redo=False)
    assert [entry.text for entry in entries(by)[-3:]] == ["lsitens"] * 3
