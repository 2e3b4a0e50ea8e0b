"""Several sessions as one book."""

import re
from dataclasses import replace

import pypdfium2
import pytest

from journal.service import deck, recap_choices
from journal.service.access import HOST
from tests.logs import MATCH, SHIP
from tests.recap.reading import everything_in, text_of
from tests.recap.test_privacy import ABOARD, MIND, NAMED

PELL = '/scene\n/say as "Pell": Hush.\n'
KINDS = [pytest.param("pdf", marks=pytest.mark.slow), "html", "markdown"]


def keep_all(by):
    offers = [each.offer for each in deck.candidates(by.db, HOST, by.number)]
    deck.keep(by.db, HOST, by.number, {offer.key: offer.item.kind for offer in offers})


def book(client, kind, *numbers, **form):
    return client.post("/season", data={"session": [*numbers], "format": kind, **form}).data


@pytest.mark.parametrize("kind", KINDS)
def test_it_has_each_evening_in_the_order_given_and_who_came_back(run, stored, tmp_path, kind):
    stored(SHIP, PELL, "/title: First Light")
    stored(MATCH, "/title: Warm Soup")
    stored(SHIP, PELL, '/say as "Once": Hello.', "/title: Last Light")
    path = tmp_path / "book"
    assert run("export", 3, 2, 1, "--title", "Winter", "--format", kind, "-o", path).exit_code == 0
    text = text_of(path.read_bytes(), kind)
    assert list(dict.fromkeys(re.findall("Winter|First Light|Warm Soup|Last Light", text))) == [
        *("Winter", "Last Light", "Warm Soup", "First Light")
    ]
    assert text.count("Contents") == text.count("Akitsushima") == 1
    cast = text.rpartition("Who was there")[2]
    assert "Pell Evenings 1 and 3" in cast
    assert "Once" not in cast
    if kind == "pdf":
        marks = [m.get_title() for m in pypdfium2.PdfDocument(path).get_toc() if m.level == 0]
        assert marks[1:4] == [
            "Evening 1: Last Light",
            "Evening 2: Warm Soup",
            "Evening 3: First Light",
        ]


@pytest.mark.parametrize("kind", KINDS)
def test_it_holds_nothing_private_and_no_card_of_another_session(client, stored, kind):
    keep_all(stored(MIND))
    stored(ABOARD)
    keep_all(stored(MATCH, "/support Ana to Ben -3 fear new: Elsewhere."))
    found = everything_in(book(client, kind, 1, 2, private="on"), kind)
    assert "Tea." in text_of(book(client, kind, 1, 2), kind).rpartition("The deck as it grew")[2]
    assert not re.search("secret|elsewhere", found, re.IGNORECASE)


@pytest.mark.slow
def test_its_booklet_holds_nothing_private(client, stored):
    keep_all(stored(MIND))
    found = everything_in(book(client, "pdf", 1, booklet="on"), "pdf")
    assert "Tea." in found
    assert "secret" not in found.lower()


def test_a_name_that_one_session_replaces_or_withholds_is_so_throughout(client, stored):
    first = stored(NAMED)
    recap_choices.choose(first, lambda _, chosen: replace(chosen, players={1: "Kim"}))
    keep_all(stored(MATCH, "/support Ana to Ben -3 fear new: Ana visits The Old House."))
    text = text_of(book(client, "html", 1, 2, title="Ana’s year"), "html")
    assert "Kim’s year" in text
    assert text.lower().count("kim visits the shadow") >= 2
    assert not re.search(r"\bana\b|old house", text, re.IGNORECASE)


def test_an_evening_can_be_in_short(client, stored):
    stored(SHIP, "/scene", *(f"Line{n}" for n in range(60)))
    assert book(client, "html", 1).count(b"Line") >= 60
    assert book(client, "html", 1, **{"length-1": "short"}).count(b"Line") < 30


def test_the_home_screen_tells_untitled_sessions_apart_and_leads_to_the_book(client, stored):
    stored(SHIP, "/date 2026-12-04")
    stored(SHIP, "/date 2026-12-11")
    home = client.get("/").text
    assert "Cy, 4 December 2026" in home
    assert "Cy, 11 December 2026" in home
    assert 'name="session" value="2"' in home
    assert "Choose the sessions" in client.get("/season").text
    plan = client.get("/season?session=2&session=1").text
    assert plan.index(", 4 December") < plan.index(", 11 December")


def test_only_a_recap_can_hold_several(run):
    assert run("export", 1, 2, "--format", "json").exit_code == 2
