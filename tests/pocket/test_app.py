"""The phone edition's Python, without a browser."""

import io
import json
import re
from urllib.parse import urlencode

import pytest
from PIL import Image

from journal.core import pictures as pillow
from journal.core.errors import InputError
from journal.pocket import pictures
from journal.pocket.app import Pocket
from tests.logs import SHIP
from tests.pictures import PLACE, marked, photographed

ROOT = "/someone/journal/app"
ADDRESS = f"https://example.org{ROOT}"
DUE = "Some words are in no backup"


@pytest.fixture
def pocket(db, data):
    return Pocket(str(data), ADDRESS)


def asked(path, headers=(), **fields):
    return {
        "url": ADDRESS + path.removeprefix(ROOT),
        "method": "POST" if fields else "GET",
        "headers": {"content-type": "application/x-www-form-urlencoded", **dict(headers)},
        "body": urlencode(fields).encode(),
    }


def page(pocket, path):
    return pocket.answer(asked(path), {})["body"].decode()


def test_no_page_leads_out_of_the_app_or_to_other_phones(pocket, stored):
    stored(SHIP, "The lights fail.")
    links = re.compile(r'(?:href|src|action)="(/[^"#]*)')
    found = {link for path in ("/", "/s/1") for link in links.findall(page(pocket, path))}
    for link in [link for link in found if "." not in link]:
        found.update(links.findall(page(pocket, link)))
    assert len(found) > 30
    assert [link for link in found if not link.startswith(ROOT) or link.endswith("/phones")] == []


def test_a_form_from_another_site_is_refused(pocket, stored):
    stored(SHIP)
    sent = asked("/s/1/line", {"referer": "https://example.com/"}, line="Hello")
    assert pocket.answer(sent, {})["status"] == 403


def test_a_write_that_was_not_stored_is_refused_with_its_words(pocket, stored):
    stored(SHIP)
    as_form = pocket.refuse(asked("/s/1/line", line="The lights fail."))
    assert "The lights fail." in as_form["body"].decode()
    in_place = pocket.refuse(asked("/s/1/line", {"x-in-place": "table"}, line="The lights fail."))
    assert "storage is full" in json.loads(in_place["body"])["message"]
    assert (as_form["status"], in_place["status"]) == (503, 503)


def test_a_backup_is_due_until_one_with_the_last_words_is_saved(pocket, stored):
    def download():
        return pocket.answer(asked("/backups/download", key=""), {})["headers"]["x-when-saved"]

    pocket.answer(asked("/samples/among-shadows", key=""), {})
    assert DUE not in page(pocket, "/")
    number = stored(SHIP).number
    receipt = download()
    assert DUE in page(pocket, "/")
    pocket.answer(asked(receipt, key=""), {})
    assert DUE not in page(pocket, "/")

    receipt = download()
    pocket.answer(asked(f"/s/{number}/line", line="Later words."), {})
    pocket.answer(asked(receipt, key=""), {})
    assert DUE in page(pocket, "/")


@pytest.fixture
def canvas(monkeypatch):
    """Prepares a file as if the browser drew it as the JPEG given."""
    monkeypatch.setattr(pictures, "wanted", {})

    def prepare(content, jpeg):
        with pytest.raises(pictures.NotDrawnYet):
            pictures.prepare(content)
        monkeypatch.setattr(pictures, "drawn", dict.fromkeys(pictures.wanted, jpeg))
        return pictures.prepare(content, "card.jpg")

    return prepare


def test_a_drawn_picture_has_no_metadata_and_both_editions_keep_it_as_it_is(canvas):
    photo = photographed(taken="2026:11:14 20:15:00")
    picture = canvas(photo, photographed(marked((300, 200)), comment=PLACE, icc_profile=b"colours"))
    assert (picture.width, picture.height, picture.taken) == (300, 200, "20261114201500")
    assert PLACE.encode() not in picture.content
    assert Image.open(io.BytesIO(picture.content)).size == (300, 200)
    for edition in (pictures, pillow):
        assert edition.prepare(picture.content).content == picture.content


def test_a_picture_that_the_browser_cannot_read_is_refused_by_name(canvas):
    with pytest.raises(InputError, match=r"card\.jpg: This browser cannot read"):
        canvas(b"not a picture", b"")
