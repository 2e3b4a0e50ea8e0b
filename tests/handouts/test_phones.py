"""The recap that the host hands to the phones, and printing without Pango."""

import pytest

from journal.export.pango import NoPangoError
from journal.service import sessions
from tests.privacy.conftest import phone
from tests.recap.test_privacy import MIND

__all__ = ["phone"]


@pytest.fixture
def by(stored):
    return stored(MIND)


def saved(device):
    return device.post("/s/1/recap/ready/file", data={"format": "html", "private": "on"})


def test_a_phone_gets_it_once_it_is_ready_with_its_names_and_nothing_private(by, client, phone):
    ana = phone(1)
    assert saved(ana).status_code == 404
    assert "Tea." not in ana.get("/s/1/recap/ready").text
    client.post("/s/1/recap/choices", data={"depth": "story", "player-2": "Kim"})
    client.post("/s/1/recap/ready", data={"private": "on"})
    client.post("/s/1/recap/choices", data={"depth": "story"})
    assert "The recap is ready" in ana.get("/s/1").text
    page = saved(ana).text
    assert ("Tea." in page, "Kim" in page, "Ben" in page) == (True, True, False)
    assert "secret" not in page.lower()


@pytest.mark.parametrize("way", ["cut", "erasure", "command", "host"])
def test_it_is_taken_back(by, client, phone, run, way):
    ana = phone(1)
    client.post("/s/1/recap/ready")
    uid = sessions.head(by.db, by.actor, 1).uid
    assert saved(ana).status_code == 200
    match way:
        case "cut":
            client.post("/s/1/pause")
            client.post("/s/1/resume", data={"pause": by.db.pauses.of(uid)})
        case "erasure":
            client.post("/s/1/entries/1/erase")
        case "command":
            run("erase", 1, 1)
        case "host":
            client.post("/s/1/recap/ready", data={"back": "on"})
    assert saved(ana).status_code == 404
    assert "The recap is ready" not in ana.get("/s/1").text


@pytest.mark.parametrize(
    ("url", "form", "words"),
    [
        ("/s/1/recap", {"format": "pdf"}, "Tea."),
        ("/s/1/recap", {"format": "booklet"}, "booklet setting"),
        ("/s/1/reflect/print", {"player": 2}, "Tea."),
        ("/season/1/book", {}, "Who was there"),
    ],
)
def test_without_pango_the_browser_prints_the_same(by, app, client, monkeypatch, url, form, words):
    def lacking(job):
        raise NoPangoError("A PDF needs the Pango library.")

    monkeypatch.setattr(app.extensions["journal"].pdfs.worker, "typeset", lacking)
    page = client.post(url, data=form)
    assert (page.status_code, page.mimetype) == (200, "text/html")
    assert words in page.text
    assert "print_button.js" in page.text
