"""Only a person ends a pause, and while it lasts no page shows the session's words."""

import html
import re
from contextlib import closing

import pytest
from flask import Blueprint

from journal.service import recording, sessions
from journal.service.access import HOST
from journal.web import pausing
from journal.web.app import create_app
from tests.logs import MATCH, TABLE
from tests.pictures import photographed
from tests.privacy.forms import form_of, press
from tests.store.journals import backup_of

pytestmark = pytest.mark.slow

WORD = "Quagga"
IN_PLACE = {"X-In-Place": "table"}
EVENING = (
    *(TABLE, f"/title {WORD} night", f"/shadow emotion pain voice Ana: {WORD} shadow"),
    *(
        f"/support Ana to Ben -3 fear new: {WORD} card",
        f"/support Ben to Ana -3 fear: {WORD} print",
    ),
    *(f"{WORD} told", f"/reflect Ana step 6 remind shared: {WORD} plan", "/date 2026-01-01"),
)


def is_paused(client, path="/s/1"):
    return "data-alone" in client.get(path).text


def cut(client):
    return press(client, client.get("/s/1"), "Cut")


@pytest.fixture
def evening(stored, keep, db):
    by = stored(*EVENING)
    keep(by, f"{WORD} card", f"{WORD} shadow")
    return by


def every_request(app, db):
    """One for each rule and method, with values that lead to something of session 1."""
    values = {"number": 1, "entry_id": 2, "slug": "mind-shadows", "kind": "narrate", "step": 6}
    values["photo_id"] = sessions.view(db, HOST, 1).photos()[0].id
    for rule in app.url_map.iter_rules():
        choices = {
            name: one for one, name in re.findall(r"any\(\W?([\w-]+)[^)]*\):(\w+)", rule.rule)
        }
        given = {name: (values | choices).get(name, 1) for name in rule.arguments}
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
            yield rule.endpoint, method, rule.build(given)[1]


def test_every_page_in_the_url_map_hides_the_words(app, client, db, evening, run, tmp_path):
    (tmp_path / "photo.jpg").write_bytes(photographed())
    assert run("attach", 1, 2, tmp_path / "photo.jpg").exit_code == 0
    requests = sorted(every_request(app, db), key=lambda request: request[1])
    pages = [url for _, method, url in requests if method == "GET" and "recap" not in url]
    assert sum(WORD in client.get(url).text for url in pages if "photos/" not in url) >= 10

    # These would end the pause, take the words away, make a PDF or open a port.
    skipped = re.compile(r"resume|erase|delete|print|proof|phones|booklet")
    form = {"text": WORD[:4], "line": "/support Ana to Ben -3 fear: Q", "format": "markdown"}
    showing = set()
    cut(client)
    for endpoint, method, url in requests:
        for headers in () if method == "POST" and skipped.search(url) else ({}, IN_PLACE):
            data = form if endpoint.startswith(("search", "recaps", "table.preview")) else {}
            answer = client.open(url, method=method, headers=headers, data=data)
            assert answer.status_code < 500, url
            is_a_file = answer.status_code == 200 and not answer.mimetype.startswith("text/")
            if answer.is_json and "to" in answer.json:  # a script's redirect
                is_a_file = bool(answer.json.get("page"))
            is_wordless = pausing.mode_of(endpoint) is pausing.InAPause.WORDLESS
            if WORD.encode() in answer.data or (is_a_file and not is_wordless):
                showing.add(endpoint)
    assert showing == {"cut.recent", "settings.download"}
    assert is_paused(client)


def test_the_exceptions_name_real_views(app):
    known = {part for name in app.view_functions for part in (name, name.split(".")[0])}
    assert {*pausing.WORDLESS, *pausing.UNTITLED, *pausing.OPEN} <= known


def test_a_new_view_is_hidden_without_asking_for_it(app, client, stored):
    stored(MATCH)
    later = Blueprint("later", __name__)
    later.get("/later")(lambda: WORD)
    app.register_blueprint(later)
    assert client.get("/later").text == WORD
    cut(client)
    assert WORD not in client.get("/later").text
    assert client.get("/later", headers=IN_PLACE).status_code == pausing.LOCKED


def test_another_session_goes_on_without_the_paused_ones_cards_and_plans(client, stored, evening):
    stored(MATCH, "/date 2026-02-02", "/support Ana to Ben -3 fear", "Its own story")
    stored(TABLE)
    paths = ("/s/2", "/s/3/setup?step=shadow", "/s/2/dialogs", "/s/2/entries/2/offers")

    def offered():
        return set(re.findall(rf"{WORD} (\w+)", "".join(client.get(path).text for path in paths)))

    assert offered() >= {"card", "print", "plan", "shadow"}
    cut(client)
    assert offered() == set()
    assert "Its own story" in client.get("/s/2").text


def test_stop_for_today_leaves_the_pause_on(client, evening):
    assert 'href="/s/1/stop"' in cut(client).text
    stopped = client.get("/s/1/stop")
    assert is_paused(client)
    assert press(client, stopped, "Resume, and reflect").request.path == "/s/1/reflect"
    assert not is_paused(client)


def test_a_restart_leaves_the_pause_on_and_its_end_leaves_no_trace(client, evening, db, data):
    def traces():
        return {path: path.read_bytes() for path in data.iterdir()}, data.stat().st_mtime_ns

    before = traces()
    paused = cut(client)
    assert b"paused" not in backup_of(db)
    with closing(sessions.open_journal(data)) as reopened:
        restarted = create_app(reopened).test_client()
        assert is_paused(restarted)
        assert WORD in press(restarted, paused, "Resume").text
    assert traces() == before


@pytest.mark.parametrize("resumed_between", [True, False])
def test_a_late_resume_does_not_end_a_later_cut(client, evening, resumed_between):
    stale_table = client.get("/s/1")
    first = cut(client)
    if resumed_between:
        press(client, first, "Resume")
    second = press(client, stale_table, "Cut")
    press(client, first, "Resume")
    assert is_paused(client)
    press(client, second, "Resume")
    assert not is_paused(client)


def test_a_cut_that_is_sent_twice_is_one_pause(client, evening):
    url, fields = form_of(client.get("/s/1"), "Cut")
    first = client.post(url, data=fields, follow_redirects=True)
    client.post(url, data=fields)
    press(client, first, "Resume")
    assert not is_paused(client)


def test_cut_holds_on_a_disk_that_cannot_be_written(client, evening, monkeypatch):
    def refuse(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("pathlib.Path.touch", refuse)
    assert WORD not in cut(client).text


def test_what_arrives_in_a_pause_is_saved_and_not_shown(client, evening, db):
    cut(client)
    answer = client.post("/s/1/line", data={"line": "Typed before the Cut"}, headers=IN_PLACE)
    assert (answer.status_code, answer.json["page"], answer.json["entry"]) == (200, "", 6)
    assert sessions.view(db, HOST, 1).record(6).entry.text == "Typed before the Cut"


def test_an_erasure_leads_on_to_the_rest_of_what_was_found(client, evening, app):
    for line in ("Okapi first", "Then an okapi", "Last okapi", "Something else"):
        recording.add_line(evening, line)
    cut(client)
    page = press(client, client.get("/s/1/recent"), "Find", words="okapi")
    for left in (["Okapi first", "Then an okapi"], ["Okapi first"]):
        erased = press(client, page, "Erase for good", text="Gentler")
        onward = re.search(r'href="([^"]*)">Go on<', erased.text)[1]
        page = client.get(html.unescape(onward))
        assert re.findall(r'class="words"[^>]*>([^<]*)', page.text) == left[::-1]
    assert not app.extensions["journal"].searches


def test_any_words_can_be_found_and_erased_without_ending_the_pause(client, evening, db):
    for number in range(25):
        recording.add_line(evening, f"Line {number}")
    cut(client)
    latest = client.get("/s/1/recent")
    assert f"{WORD} shadow" not in latest.text
    assert f"{WORD} shadow" in client.get("/s/1/recent?skip=20").text
    found = press(client, latest, "Find", words="SHÁDOW quag")
    assert "quag" not in found.request.url
    assert "erased for good" in press(client, found, "Erase for good").text
    assert "erased for good" in press(client, latest, "Erase the title").text
    session = sessions.view(db, HOST, 1)
    assert (session.record(1).entry.text, session.title, is_paused(client)) == ("", "", True)


def test_a_phone_hears_only_of_its_own_sessions_pause(client, evening, stored, phone):
    stored(MATCH)
    ben = phone(2)
    client.post("/s/2/pause")
    assert ben.get("/watch", headers=IN_PLACE).headers["X-Pauses"] == ""
    cut(ben)
    assert re.fullmatch(r"1:\w+", ben.get("/s/1/pulse", headers=IN_PLACE).headers["X-Pauses"])
    assert is_paused(client)
