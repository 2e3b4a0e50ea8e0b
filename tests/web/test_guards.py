"""Who gets in. Every route in the URL map is tried as each kind of device."""

import logging
import re

import pytest

from journal.service import recording, sessions
from journal.service.access import HOST
from journal.web.app import create_app
from tests.browsers import joined, stranger
from tests.logs import MATCH

pytestmark = pytest.mark.slow

ANYONE = {
    *("static", "assets.font", "assets.look", "assets.book_fonts"),
    *("phones.ask_to_join", "phones.join", "phones.wait"),
}
PLAYERS = ANYONE | {
    *("sending.handed_out", "sending.save"),
    *("home.home", "manual.page", "manual.image"),
    *("table.play", "table.pulse", "table.choose_kind", "table.new_entry", "table.add"),
    *("table.add_line", "table.preview_line", "table.offers", "table.reverse", "table.dialogs"),
    *("mending.entry", "mending.edit"),
    *("mending.void", "mending.numbers"),
    *("cut.pause", "cut.resume", "cut.stop", "cut.recent", "cut.erase", "cut.erased"),
    *("cut.watch", "cut.find", "cut.outcome", "cut.settle", "cut.looked_again"),
    *("reflection.overview", "reflection.begin", "reflection.ask", "reflection.answer"),
    *("story.read", "story.leave_out"),
    *("story.retellings", "story.retell"),
    *("photos.picture", "photos.listing", "photos.prepared", "photos.add", "photos.change"),
    *("photos.remove", "photos.erase"),
    *("reflection.done", "reflection.print_sheet"),
}
SECRETARIES = PLAYERS | {
    *("setup.setup", "setup.save"),
    *("story.retitle", "story.summarise"),
    *("story.add_line", "story.move", "story.choose_kind"),
    *("story.change_kind", "story.pick", "story.proofread", "story.correct"),
    *("sending.page", "sending.choose", "sending.download", "reflection.write_prompt"),
    *("paper.cards", "paper.add", "paper.reverse", "paper.change"),
    *("paper.open_match", "paper.close_match"),
    *("mending.match_the_table", "reflection.pick", "cut.erase_title"),
}
OPEN_TO = {
    "stranger": ANYONE,
    "removed": ANYONE,
    "watcher": PLAYERS - {"table.add_line"},
    "player": PLAYERS,
    "secretary": SECRETARIES,
}
HIDDEN = ("Worstword", "Hostword", "Feelword", "Reflectword", "Otherword")
SAMPLE_VALUES = {
    "way": "send",
    "entry_id": 8,
    "slug": "mind-shadows",
    "kind": "narrate",
    "player": 2,
}


@pytest.fixture
def host(app, stored):
    """The host's browser, and session 1, whose private words are not Ben's."""
    stored(
        MATCH,
        *("/field 4 +5 sorrow: Worstword", "/attack Ben field 4", "/narrate private: Hostword"),
        '/support Ben to Ana -2 fear +1 joy feeling "Feelword": Openword',
        *("/reflect Ana step 6 remind: Reflectword", "/stop"),
    )
    stored(MATCH, "/title: Otherword", "/support Ana to Ben -3 fear: Otherword")
    return app.test_client()


def device(app, host, who):
    if who == "stranger":
        return stranger(app)
    phone = joined(app, None if who == "watcher" else 2, secretary=who in ("secretary", "removed"))
    phone.post("/s/1/line", data={"line": "/support Ben to Ana -3 guilt"})
    if who == "removed":
        host.post("/phones/1/remove")
    return phone


def every_request(app, number):
    for rule in app.url_map.iter_rules():
        choices = dict(re.findall(r"any\('?([\w-]+)[^)]*\):(\w+)", rule.rule)).items()
        values = dict.fromkeys(rule.arguments, 1) | {name: first for first, name in choices}
        values |= {
            name: v for name, v in (SAMPLE_VALUES | {"number": number}).items() if name in values
        }
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
            yield rule, method, rule.build(values)[1]


@pytest.mark.parametrize("who", OPEN_TO)
def test_every_route_as_each_kind_of_device(app, host, db, who):
    phone, reached = device(app, host, who), set()
    before = sessions.view(db, HOST, 1).records
    for rule, method, url in every_request(app, 1):
        response = phone.open(url, method=method, data={"revision": 1, "line": "A line."})
        assert response.status_code < 500, url
        if response.status_code != 403:
            reached.add(rule.endpoint)
        shown = response.get_data().decode(errors="replace")
        assert [word for word in HIDDEN if word in shown] == [], url
        assert "Openword" not in shown or OPEN_TO[who] != ANYONE, url
    assert reached | {"phones.wait"} == OPEN_TO[who]
    assert who in ("player", "secretary") or sessions.view(db, HOST, 1).records == before


@pytest.mark.parametrize("who", ["player", "secretary"])
def test_a_joined_device_gets_nothing_of_another_session(app, host, db, who):
    phone = device(app, host, who)
    requests = [(m, url) for rule, m, url in every_request(app, 2) if "number" in rule.arguments]
    assert {phone.open(url, method=method).status_code for method, url in requests} == {403}
    assert sessions.view(db, HOST, 2).version == 0


@pytest.mark.parametrize("who", ["player", "secretary"])
def test_no_entrys_page_shows_anothers_private_words(app, host, who):
    phone = device(app, host, who)
    shown = "".join(phone.get(f"/s/1/entries/{entry_id}").text for entry_id in range(1, 8))
    assert "Openword" in shown
    assert [word for word in (*HIDDEN, "+1 joy", "+1 Joy") if word in shown] == []


def test_a_players_phone_can_keep_words_private_only_for_that_player(app, host):
    form = device(app, host, "player").get("/s/1/new/narrate").text
    assert form.count("Private, for ") == 1
    assert host.get("/s/1/new/narrate").text.count("Private, for ") > 1


def test_the_owner_and_the_host_do_see_them(app, host):
    assert "Worstword" in joined(app, 1).get("/s/1/story?numbers=on").text
    assert all(word in host.get("/s/1/story?numbers=on").text for word in HIDDEN[:4])


def test_no_route_takes_a_post_from_another_site(app, host, db):
    for foreign in (
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://localhost:8000"},
        {"Origin": "null"},
        {"Referer": "http://elsewhere.example/page"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ):
        posts = [url for _, method, url in every_request(app, 1) if method == "POST"]
        statuses = {
            host.post(url, headers=foreign, data={"line": "x"}).status_code for url in posts
        }
        assert statuses == {403}
    assert sessions.view(db, HOST, 1).version == 0
    own = {"Origin": "http://localhost", "Sec-Fetch-Site": "same-origin"}
    assert host.post("/s/1/line", headers=own, data={"line": "x"}).status_code == 303


@pytest.mark.parametrize("name", ["elsewhere.example", "127.0.0.1.example", "192.168.1.20:5151"])
def test_an_unshared_journal_answers_only_to_its_own_names(client, name):
    response = client.get("/", headers={"Host": name})
    assert (response.status_code, response.headers.get("Set-Cookie")) == (403, None)


def test_a_shared_one_answers_to_its_address_too(app, host):
    phone = joined(app, 1)
    assert phone.get("/join", headers={"Host": "192.168.1.20:5151"}).status_code == 200
    assert phone.get("/join", headers={"Host": "elsewhere.example"}).status_code == 403


def test_only_the_address_with_the_key_lets_a_browser_in_and_a_restart_keeps_it_in(app, db, host):
    browser = stranger(app)
    for path in ("/", "/s/1", "/host/guess"):
        page = browser.get(path)
        assert (page.status_code, page.headers.get("Set-Cookie")) == (403, None)
        assert "Start it again as you usually do" in page.text
    cookie = browser.get(f"/host/{app.extensions['journal'].host_key}").headers["Set-Cookie"]
    assert ("HttpOnly" in cookie, "Max-Age=34560000" in cookie) == (True, True)
    browser.application = create_app(db)
    assert browser.get("/s/1").status_code == 200


def test_a_bookmark_of_localhost_leads_to_the_address_that_has_the_cookie(app):
    led = stranger(app).get("/s/1?a=b", headers={"Host": "localhost:5151"})
    assert led.location == "http://127.0.0.1:5151/s/1?a=b"


def test_an_edition_can_say_who_is_asking(db, host):
    page = stranger(create_app(db, lambda: HOST)).get("/s/1", headers={"Host": "any.example"})
    assert page.status_code == 200


def test_an_outbox_meant_for_another_journal_is_not_taken(client, stored):
    stored(MATCH)
    response = client.post("/s/1/line", data={"line": "x"}, headers={"X-Session": "another"})
    assert response.status_code == 409


def test_a_fault_is_logged_without_the_players_words(client, stored, monkeypatch, caplog):
    def fail(by, line):
        raise ValueError(line)

    stored(MATCH)
    monkeypatch.setattr(recording, "add_line", fail)
    with caplog.at_level(logging.DEBUG):
        response = client.post("/s/1/line", data={"line": "Quagga"})
    assert (response.status_code, "Quagga" in response.text) == (500, True)
    assert "ValueError in table.add_line" in caplog.text
    assert "Quagga" not in caplog.text


def test_a_phone_retells_from_the_fragments_that_it_may_read(app, host, db):
    phone = joined(app, 2)
    story, box = (phone.get(f"/s/1/story{page}").text for page in ("", "/retelling?at=3"))
    assert 'aria-label="Retell Turn 1"' in story
    assert "Openword" in box
    assert [word for word in HIDDEN if word in story + box] == []
    phone.post("/s/1/story/retelling", data={"at": 3, "text": "It got better."})
    [told] = (entry for entry in sessions.view(db, HOST, 1).entries() if entry.kind == "retell")
    assert (told.teller, told.text) == (2, "It got better.")
