"""What is kept private on a phone: a player's reflection, and the lines of a secretary."""

import pytest

from journal.export.session_json import read_json
from journal.service import erasing, mending, plans, sessions
from journal.service.access import COMMAND_LINE, HOST
from journal.service.writing import Write
from tests.disk import files_holding
from tests.logs import MATCH
from tests.web.test_guards import every_request

SECRET = "quagga by the river"


@pytest.fixture
def ben(stored, phone):
    """Ben's phone, on which entry 2 is his private plan."""
    stored(MATCH)
    ben = phone(2)
    ben.post("/s/1/line", data={"line": f"/reflect Ben step 6: {SECRET}"})
    return ben


@pytest.mark.slow
@pytest.mark.usefixtures("ben")
def test_no_page_of_the_hosts_has_it_but_the_session_files(app, client):
    pages = {url for _, method, url in every_request(app, 1) if method == "GET"}
    pages |= {"/s/1/entries/2", "/s/1/reflect/6"}
    holding = {url for url in pages if b"quagga" in client.get(url).data}
    assert holding == {"/s/1/file/json"}
    form = {"text": "river", "q": "river", "private": "on"}
    assert "quagga" not in client.post("/search", data=form, follow_redirects=True).text


def test_it_opens_on_any_phone_of_that_player_and_on_the_command_line(ben, phone, run):
    readers = (ben, phone(2), phone(1, secretary=True))
    assert [SECRET in each.get("/s/1/entries/2").text for each in readers] == [True, True, False]
    assert "quagga" in run("search", "river", "--include-private").stdout
    recap = run("export", 1, "--format", "markdown", "--include-private", "-o", "-").stdout
    assert "by the river" in recap


@pytest.mark.usefixtures("ben")
def test_it_stays_closed_after_a_trip_through_json(db, client):
    copy = sessions.store(db, HOST, read_json(client.get("/s/1/file/json").text))
    said = [sessions.view(db, who, copy).record(2).entry.text for who in (HOST, COMMAND_LINE)]
    assert said == ["", SECRET]


def test_only_its_author_shares_it_or_has_it_brought_up(ben, client, db, stored):
    for change in (
        {"entry:text-owner": "shared"},
        {"entry:remind": "True"},
        {"entry:text": SECRET},
    ):
        assert client.post("/s/1/entries/2", data=change | {"revision": 1}).status_code == 403
    ben.post("/s/1/entries/2", data={"entry:remind": "True", "revision": 1})
    by = stored(MATCH)
    [plan] = plans.due(db, HOST, sessions.view(db, HOST, 2))
    assert plan.record.entry.text == SECRET
    settled = plans.settle(by, 2, again=True, went={plan.key: "Well."})
    assert settled.session.records[-1].withheld == {"text"}
    ben.post("/s/1/entries/2", data={"entry:text-owner": "shared", "revision": 3})
    assert SECRET in client.get("/s/1/entries/2").text


@pytest.mark.usefixtures("ben")
def test_the_host_erases_it_unseen(db, data):
    erasing.erase(Write(db, HOST, 1), 2)
    assert not files_holding("quagga", data)


def test_a_guess_that_the_host_erases_is_matched_only_on_the_authors_phone(ben, client, db):
    client.post("/s/1/line", data={"line": SECRET})
    assert erasing.erase(Write(db, HOST, 1), 3).leftovers == []
    assert not erasing.has_offers(db, HOST)
    assert "Erased words still stand" in ben.get("/s/1").text


def test_an_answer_that_the_host_took_down_is_shared_if_its_author_agrees(stored, client):
    stored(MATCH, f"/reflect Ben: {SECRET}")
    page = client.get("/s/1/entries/2").text
    assert (SECRET in page, "Does Ben agree to share this answer" in page) == (True, True)


def test_a_secretary_who_does_not_play_reads_their_own_private_lines(stored, phone, client, db):
    stored(MATCH, "/private Okapi")
    secretary, others = phone(secretary=True), (phone(1), phone())
    secretary.post("/s/1/line", data={"line": f"/private {SECRET}"})
    assert '<option value="-1" selected>' in secretary.get("/s/1/entries/3").text
    mending.edit(Write(db, HOST, 1), 3, 1, {"text": [f"{SECRET}!"]})
    shown = [SECRET in each.get("/s/1/entries/3").text for each in (secretary, client, *others)]
    assert shown == [True, True, False, False]
    assert "Okapi" not in secretary.get("/s/1/entries/2").text


def test_what_it_said_before_it_was_reworded_and_shared_stays_its_authors(ben, client, db):
    milder = {"entry:text": "A walk", "entry:text-owner": "shared", "revision": 1}
    ben.post("/s/1/entries/2", data=milder)
    page = client.get("/s/1/entries/2").text
    assert ("A walk" in page, SECRET in page) == (True, False)
    assert SECRET in ben.get("/s/1/entries/2").text
    client.post("/s/1/line", data={"line": SECRET})
    assert erasing.erase(Write(db, HOST, 1), 3).leftovers == []
