"""How phones get in, and what they are told when they are out."""

import re
import socket
from contextlib import closing

import pytest

from journal.service import devices
from journal.service.access import HOST, Role
from journal.web import server
from journal.web.app import create_app
from journal.web.views import phones
from tests.browsers import mock_network, seat, stranger
from tests.logs import MATCH
from tests.store.journals import sql

SCRIPT = {"X-In-Place": "1"}


@pytest.fixture
def host(app, client, stored):
    stored(MATCH, "Openword")
    app.closed = mock_network(app)
    return client


@pytest.fixture
def table(host):
    page = host.post("/s/1/phones", follow_redirects=True).text
    return re.search(r'class="code">([\w-]+)<', page)[1]


def apply(phone, code, player, key="k"):
    """Ask for a seat, and give the number that the phone then shows."""
    form = {"code": code, "player": player, "key": key}
    page = phone.post("/join", data=form, follow_redirects=True).text
    return re.search(r"· phone (\d+)<", page)[1]


@pytest.fixture
def ben(app, host, table):
    phone = stranger(app)
    host.post(f"/phones/{apply(phone, table, 2)}/admit")
    return phone


def seats(db):
    return [(phone.role, phone.player) for phone in devices.joined(db, HOST)]


def test_one_code_seats_the_table_once_the_host_agrees(app, db, host, table):
    ana, *_ = everyone = [stranger(app) for _ in range(4)]
    names = ana.post("/join", data={"code": table.lower()}, follow_redirects=True).text
    assert ("Ana" in names, "Ben" in names, "Openword" in names) == (True, True, False)
    wanted = [(Role.SECRETARY, 1), (Role.PLAYER, 2), (Role.SECRETARY, None), (Role.PLAYER, None)]
    for phone, (role, player) in zip(everyone, wanted, strict=True):
        number = apply(phone, table, player or "", key=role.name)
        assert phone.get("/s/1").status_code == 403
        assert f"· phone {number}" in host.get("/s/1/phones").text
        host.post(f"/phones/{number}/admit", data={"secretary": "on"} if role > 1 else {})
        assert "Openword" in phone.get("/waiting", follow_redirects=True).text
    assert seats(db) == wanted


def test_a_second_phone_for_a_name_is_warned_of_and_told_apart(app, host, table, ben):
    other = stranger(app)
    assert apply(other, table, 2, "b") == "2"
    assert "Phone 1 is already in under this name" in host.get("/s/1/phones").text
    assert "This is phone 1" in ben.get("/s/1").text
    assert "Refresh" in other.get("/waiting").headers
    host.post("/phones/2/remove")
    host.post("/phones/2/admit")
    assert "was not let in" in other.get("/waiting").text


def test_a_phone_that_changes_its_name_is_not_let_in_by_the_old_button(app, db, host, table):
    phone = stranger(app)
    as_ben = apply(phone, table, 2)
    assert apply(phone, table, 2) == apply(stranger(app), table, 2) == as_ben  # a double tap
    as_ana = apply(phone, table, 1)
    host.post(f"/phones/{as_ben}/admit")
    assert seats(db) == []
    assert re.findall(r'id="waiting-(\d+)', host.get("/s/1/phones").text) == [as_ana]


def test_a_phone_that_goes_back_and_taps_its_name_again_keeps_its_seat(db, host, table, ben):
    form = {"code": table, "player": 2, "key": "after Back"}
    assert "Openword" in ben.post("/join", data=form, follow_redirects=True).text
    assert (seats(db), "is waiting" in host.get("/s/1").text) == ([(Role.PLAYER, 2)], False)


def test_only_the_host_is_told_that_a_phone_is_waiting(app, host, table, ben):
    apply(stranger(app), table, 1, "late")
    assert ["is waiting" in each.get("/s/1").text for each in (host, ben)] == [True, False]


def test_only_the_code_and_a_player_of_the_session_get_a_place_and_only_so_many(app, table):
    def ask(player, code=table):
        form = {"code": code, "player": player}
        return stranger(app).post("/join", data=form, follow_redirects=True).status_code

    assert (ask(9), ask(1, "wrông")) == (422, 403)
    assert [ask(1) for _ in range(devices.MOST_WAITING + 1)][-2:] == [200, 413]


@pytest.mark.parametrize(
    ("action", "standing", "told"),
    [
        ("/phones/1/remove", "removed", "has removed this phone"),
        ("/phones/stop", "sharing-off", "turned sharing off"),
    ],
)
def test_a_phone_is_told_why_it_is_out(host, ben, action, standing, told):
    host.post(action)
    answer = ben.get("/s/1/pulse", headers=SCRIPT)
    assert (answer.status_code, answer.json["standing"]) == (403, standing)
    page = ben.post("/s/1/line", data={"line": "Quagga"}).text
    assert (told in page, "Quagga" in page, "Openword" in page) == (True, True, False)


def test_a_phone_that_a_restored_journal_does_not_know_is_not_told_to_forget(db, ben):
    sql(db.path, "DELETE FROM device")
    assert ben.get("/s/1/pulse", headers=SCRIPT).json["standing"] == "stranger"


def test_while_the_app_stops_a_phone_is_only_told_to_wait(app, ben):
    app.extensions["journal"].sharing.stop()
    answer = ben.get("/s/1/pulse", headers=SCRIPT)
    assert (answer.status_code, "standing" in answer.json) == (503, False)


def test_the_address_closes_after_the_phones_have_heard(app, host, table, monkeypatch):
    monkeypatch.setattr(phones, "FAREWELL_SECONDS", 600)
    host.post("/phones/stop")
    page = stranger(app).get(f"/join/{table}", headers={"Host": "192.168.1.20:5151"})
    assert ("too old" in page.text, "Ana" in page.text, app.closed) == (True, False, [])
    app.extensions["journal"].sharing._closer.function()
    assert app.closed == ["192.168.1.20"]


def test_the_host_hears_of_a_hotspot_and_chooses_the_address(app, host, table):
    app.extensions["journal"].sharing.addresses = lambda: {
        "192.168.1.20": "vpn",
        "10.0.0.5": "wifi",
    }
    page = host.get("/s/1/phones").text
    assert ("hotspot" in page, "10.0.0.5 (wifi)" in page, "(vpn)" in page) == (True, True, False)
    assert host.post("/s/1/phones", data={"address": "10.9.9.9"}).status_code == 422
    page = host.post("/s/1/phones", data={"address": "10.0.0.5"}, follow_redirects=True).text
    assert ("http://10.0.0.5:5151/join" in page, app.closed) == (True, ["192.168.1.20"])


def test_after_a_restart_the_host_is_offered_to_share_again(db, ben):
    mock_network(again := create_app(db))
    host, ben.application = again.test_client(), again
    assert all("1 phone had joined" in host.get(page).text for page in ("/", "/s/1", "/s/1/phones"))
    page = host.post("/phones/again", follow_redirects=True).text
    assert ("carry on by themselves" in page, "had joined" in page) == (True, False)
    assert (ben.get("/s/1").status_code, ben.get("/deck").status_code) == (200, 403)


def test_sharing_again_takes_the_port_that_the_phones_know_or_says_that_it_cannot(db, stored):
    stored(MATCH)
    seat(db, 1)
    with closing(server.Server(db, 0, server.LOCAL, share=True)) as first:
        known = server.LOCAL, first.local.port
    with socket.create_server(known) as taken, closing(server.Server(db, 0)) as second:
        host = second.app.test_client()
        assert "cannot take now" in host.post("/phones/again", follow_redirects=True).text
        assert (second.sharing.listener, len(seats(db))) == (None, 1)
        taken.close()
        host.post("/phones/again")
        assert (second.sharing.listener.address, second.sharing.listener.port) == known


@pytest.mark.parametrize("kind", ["pile", "support", "gift"])
def test_a_players_form_offers_nobody_else_as_the_one_who_acts(host, ben, kind):
    def givers(browser):
        return re.findall(r'"entry:giver" value="(\d)"', browser.get(f"/s/1/new/{kind}").text)

    assert (givers(ben), givers(host)[:2]) == (["2"], ["1", "2"])


def test_what_a_player_may_not_save_is_refused_beside_its_words(ben):
    card = {"entry:kind": "pile", "entry:sort": "support", "entry:text": "Soup."}
    ben.post("/s/1/entries", data=card)
    own = re.findall(r'/s/1/entries/\d+(?=")', ben.get("/s/1/story?numbers=on").text)[-1]
    for url in ("/s/1/entries", own):
        form = card | {"entry:giver": "1", "entry:text": "Stew.", "revision": "1"}
        refused = ben.post(url, data=form)
        assert refused.status_code == 403
        assert all(said in refused.text for said in ("Ask the secretary.", "Stew.</textarea>"))
    assert (
        "Only the secretary can"
        in ben.post("/s/1/entries/1", data={"revision": "1", "entry:text": "Mine."}).text
    )


def test_a_player_is_led_to_add_a_card_only_where_it_takes_no_numbers_away(host, ben):
    assert "/s/1/new/pile" not in ben.get("/s/1/story").text
    host.post("/s/1/line", data={"line": "/pile event: Post."})
    assert "/s/1/new/pile" in ben.get("/s/1/story").text
