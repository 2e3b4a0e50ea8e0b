"""How a form that comes twice is told from a new one. test_sent_twice.py tries every route."""

import io
import threading
from concurrent.futures import ThreadPoolExecutor

from journal.service import deleting, sessions
from journal.service.access import HOST
from journal.store import erasure
from journal.store.failures import gone
from journal.web.app import create_app
from tests.logs import MATCH

START = {"key": "drawn-once", "name": "Ana"}


def count(db):
    return len(sessions.listing(db, HOST))


def test_a_repeat_that_overtakes_the_first_waits_for_it(app, db, monkeypatch):
    start, arrived = sessions.start, threading.Barrier(2)

    @app.before_request
    def together():
        arrived.wait(60)

    calls = []
    monkeypatch.setattr(sessions, "start", lambda *a, **k: calls.append(1) or start(*a, **k))
    with ThreadPoolExecutor(2) as pool:
        sent = [pool.submit(app.test_client().post, "/new/notes", data=START) for _ in range(2)]
    assert {answer.result().location for answer in sent} == {"/s/1"}
    assert (len(calls), count(db)) == (1, 1)


def test_a_repeat_after_a_restart_is_known_and_says_so(client, db):
    client.post("/new/notes", data=START)
    page = create_app(db).test_client().post("/new/notes", data=START, follow_redirects=True)
    assert ("That was already done." in page.text, count(db)) == (True, 1)


def test_a_late_repeat_does_not_take_back_what_came_since(client, db, stored):
    stored(MATCH)
    client.post("/s/1/delete", data={"key": "first"})
    client.post("/deleted/1/back", data={"key": "second"})
    client.post("/s/1/delete", data={"key": "first"})
    assert count(db) == 1


def test_a_double_tap_ends_on_what_the_first_had_to_say(client, db, stored):
    deleting.delete(db, HOST, stored(MATCH).number)
    client.post("/deleted/1", data={"key": "k"})
    page = client.post("/deleted/1", data={"key": "k"}, follow_redirects=True)
    assert (page.status_code, page.text.count("is erased for good")) == (200, 1)
    assert "already done" not in page.text


def test_the_same_form_with_other_words_or_another_file_is_new(client, db):
    for name in ("Ana", "Ben", "Ana"):
        client.post("/new/notes", data=START | {"name": name})
    looks = set()
    for words in (b"One.", b"Two.", b"One."):
        file = io.BytesIO(words), "log.txt"
        looks.add(client.post("/import/look", data={"key": "k", "file": file}).location)
    assert (count(db), len(looks)) == (2, 2)


def test_a_form_that_failed_after_writing_runs_again(client, db, stored, monkeypatch):
    def fail(db, *_, **__):
        raise gone(db.path)

    stored(MATCH, "Quagga")
    with monkeypatch.context() as failing:
        failing.setattr(erasure, "scrub", fail)
        assert client.post("/s/1/entries/2/erase", data={"key": "k"}).status_code == 503
    page = client.post("/s/1/entries/2/erase", data={"key": "k"}, follow_redirects=True)
    assert "already done" not in page.text
    assert b"Quagga" not in db.path.read_bytes()


def test_back_returns_to_a_search_by_an_address_without_its_words(client, stored):
    stored(MATCH, "Quagga by the gate")
    address = client.post("/search", data={"key": "k", "text": "quagga"}).location
    assert "quagga" not in address
    assert all("by the gate" in client.get(address).text.replace("\n", "") for _ in range(2))
    client.post("/s/1/entries/2/erase")
    page = client.get(address)
    assert (page.status_code, "quagga" in page.text.lower()) == (200, False)
