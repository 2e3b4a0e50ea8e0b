"""How phones get in, and what they are told when they are out."""

import re
from contextlib import closing
from types import SimpleNamespace

import pytest

from journal.service import devices
from journal.service.access import HOST, Role
from journal.service.devices import Seat
from journal.web import lobby, server
from journal.web.app import create_app
from journal.web.views import phones
from tests.logs import MATCH

SCRIPT = {"X-In-Place": "1"}


def started(app, address="192.168.1.20"):
    """The host's browser. The network is a mock, which notes when it is closed."""
    sharing = app.extensions["journal"].sharing
    app.closed = []
    sharing.listen = lambda: SimpleNamespace(
        address=address, port=5151, close=lambda: app.closed.append(address)
    )
    browser = app.test_client()
    browser.get("/")
    return browser


@pytest.fixture
def host(app, stored):
    stored(MATCH, "Openword")
    return started(app)


def code_in(response):
    return re.search(r'class="code">([\w-]+)<', response.text)[1]


@pytest.fixture
def table(host):
    return code_in(host.post("/s/1/phones/table", follow_redirects=True))


def apply(phone, code, player, key="k"):
    form = {"code": code, "player": player, "key": key}
    return re.search(r"· (\d+)<", phone.post("/join", data=form, follow_redirects=True).text)[1]


@pytest.fixture
def ben(app, host, table):
    phone = app.test_client()
    host.post(f"/s/1/phones/{apply(phone, table, 2)}/admit")
    return phone


def seats(db):
    return list(devices.joined(db, HOST).values())


def test_one_code_seats_the_table_once_the_host_agrees(app, db, host, table):
    ana, ben, scribe = (app.test_client() for _ in range(3))
    names = ana.post("/join", data={"code": table.lower()}, follow_redirects=True).text
    assert ("Ana" in names, "Ben" in names, "Openword" in names) == (True, True, False)
    tickets = [apply(ana, table, 1, "a"), apply(ben, table, 2, "b"), apply(scribe, table, "", "c")]
    assert [phone.get("/s/1").status_code for phone in (ana, ben, scribe)] == [403] * 3
    assert f"Ben</bdi> · {tickets[1]}" in host.get("/s/1/phones").text

    for ticket, role in zip(tickets, ("secretary", "player", "secretary"), strict=True):
        host.post(f"/s/1/phones/{ticket}/admit", data={"role": role})
    assert [phone.get("/waiting").location for phone in (ana, ben, scribe)] == ["/s/1"] * 3
    roles = [(seat.role, seat.player) for seat in seats(db)]
    assert roles == [(Role.SECRETARY, 1), (Role.PLAYER, 2), (Role.SECRETARY, None)]


def test_of_two_that_claim_a_name_the_host_turns_one_away(app, host, table):
    ben, other = app.test_client(), app.test_client()
    his, theirs = apply(ben, table, 2, "a"), apply(other, table, 2, "b")
    host.post(f"/s/1/phones/{theirs}/refuse")
    host.post(f"/s/1/phones/{theirs}/admit")
    assert "was not let in" in other.get("/waiting").text
    assert (his in ben.get("/waiting").text, "Refresh" in ben.get("/waiting").headers) == (1, 1)


def test_a_phone_that_changes_its_name_is_not_let_in_by_the_old_button(app, db, host, table):
    phone = app.test_client()
    as_ben = apply(phone, table, 2)
    assert apply(phone, table, 2) == as_ben
    as_ana = apply(phone, table, 1, "after Back")
    host.post(f"/s/1/phones/{as_ben}/admit")
    assert seats(db) == []
    assert re.findall(r'id="waiting-(\d+)', host.get("/s/1/phones").text) == [as_ana]


def test_a_phone_that_goes_back_and_taps_its_name_again_keeps_its_seat(db, host, table, ben):
    again = ben.post("/join", data={"code": table, "player": 2, "key": "after Back"})
    assert (again.location, seats(db)) == ("/s/1", [Seat(1, Role.PLAYER, 2)])
    assert "is waiting" not in host.get("/s/1").text


def test_only_the_host_is_told_that_a_phone_is_waiting(app, host, table, ben):
    apply(app.test_client(), table, 1, "late")
    assert ["is waiting" in each.get("/s/1").text for each in (host, ben)] == [True, False]


def test_the_lobby_takes_only_players_of_the_session_and_only_so_many(app, table):
    def ask(player):
        return app.test_client().post("/join", data={"code": table, "player": player}).status_code

    assert ask(9) == 422
    assert [ask(1) for _ in range(lobby.MOST_WAITING + 1)][-2:] == [303, 413]


def test_a_secretary_who_is_not_playing_needs_no_chip_changed(app, db, host):
    code = code_in(
        host.post("/s/1/phones", data={"role": ["player", "secretary"]}, follow_redirects=True)
    )
    app.test_client().post("/join", data={"code": code})
    assert seats(db) == [Seat(1, Role.SECRETARY, None)]


def test_a_double_tap_on_join_lets_the_phone_in_though_the_first_answer_is_lost(app, db, host):
    code = code_in(host.post("/s/1/phones", data={"player": 1}, follow_redirects=True))
    form, phone = {"code": code, "key": "k"}, app.test_client()
    app.test_client().post("/join", data=form)
    assert "Openword" in phone.post("/join", data=form, follow_redirects=True).text
    after_back = phone.post("/join", data=form | {"key": "new"}, follow_redirects=True)
    assert ("stays joined" in after_back.text, len(seats(db))) == (True, 1)
    host.post("/phones/1/remove")
    assert phone.post("/join", data=form).status_code == 403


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


def test_while_the_app_stops_a_phone_is_only_told_to_wait(app, ben):
    app.extensions["journal"].sharing.stop()
    answer = ben.get("/s/1/pulse", headers=SCRIPT)
    assert (answer.status_code, "standing" in answer.json) == (503, False)


def test_the_address_closes_after_the_phones_have_heard(app, host, table, monkeypatch):
    sharing = app.extensions["journal"].sharing
    monkeypatch.setattr(phones, "FAREWELL_SECONDS", 600)
    host.post("/phones/stop")
    page = app.test_client().get(f"/join/{table}", headers={"Host": "192.168.1.20:5151"})
    assert (page.status_code, "Ana" in page.text, app.closed) == (200, False, [])
    host.post("/s/1/phones/table")
    monkeypatch.setattr(phones, "FAREWELL_SECONDS", 0.001)
    host.post("/phones/stop")
    sharing._closer.join()
    assert app.closed == ["192.168.1.20"]


def test_after_a_restart_the_host_is_offered_to_share_again(db, ben):
    again = create_app(db)
    host, ben.application = started(again), again
    assert all("1 phone had joined" in host.get(page).text for page in ("/", "/s/1/phones"))
    page = host.post("/phones/again", follow_redirects=True).text
    assert ("carry on by themselves" in page, "had joined" in page) == (True, False)
    assert (ben.get("/s/1").status_code, ben.get("/deck").status_code) == (200, 403)


def test_at_another_address_they_have_to_join_anew(db, ben):
    host = started(create_app(db), "192.168.7.7")
    assert "another address" in host.post("/phones/again", follow_redirects=True).text
    assert seats(db) == []


def test_sharing_again_takes_the_address_that_the_phones_know(db, stored, monkeypatch):
    monkeypatch.setattr(server, "network_address", lambda: pytest.fail("It looked for another."))
    stored(MATCH)
    server.Server(db, 0, "127.0.0.1", share=True).close()
    devices.join(db, Seat(1, Role.PLAYER, 1))
    with closing(server.Server(db, 0)) as plain:
        assert plain.sharing.listener is None
        plain.app.test_client().post("/phones/again")
        assert plain.sharing.listener.address == "127.0.0.1"


@pytest.mark.parametrize("kind", ["pile", "support", "gift"])
def test_a_players_form_offers_nobody_else_as_the_one_who_acts(host, ben, kind):
    def givers(browser):
        return re.findall(r'"entry:giver" value="(\d)"', browser.get(f"/s/1/new/{kind}").text)

    assert (givers(ben), givers(host)[:2]) == (["2"], ["1", "2"])


def test_what_a_player_may_not_save_is_refused_beside_its_words(ben):
    card = {"entry:kind": "pile", "entry:sort": "support", "entry:text": "Soup."}
    ben.post("/s/1/entries", data=card)
    own = re.findall(r'/s/1/entries/\d+(?=")', ben.get("/s/1/log").text)[-1]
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
    assert "/s/1/new/pile" not in ben.get("/s/1/pile").text
    host.post("/s/1/line", data={"line": "/pile event: Post."})
    assert "/s/1/new/pile" in ben.get("/s/1/pile").text
