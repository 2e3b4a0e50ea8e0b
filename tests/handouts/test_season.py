"""Several sessions as one book."""

import re
from dataclasses import replace

import pypdfium2
import pytest

from journal.export import pdf, photos
from journal.service import deck, recap_choices, recording, seasons
from journal.service.access import HOST
from journal.service.photos import attach
from tests.logs import MATCH, SHIP
from tests.privacy.test_invariants import small_picture
from tests.recap.reading import everything_in, text_of
from tests.recap.test_privacy import ABOARD, MIND, NAMED

PELL = '/scene\n/say as "Pell": Hush.\n'
KINDS = [pytest.param("pdf", marks=pytest.mark.slow), "html", "markdown"]


def keep_all(by):
    offers = [each.offer for each in deck.candidates(by.db, HOST, by.number)]
    deck.keep(by.db, HOST, by.number, {offer.key: offer.item.kind for offer in offers})


def book(client, kind, *numbers, **form):
    for number in numbers[1:]:
        client.post(f"/season/{numbers[0]}/evenings", data={"in": number})
    return client.post(f"/season/{numbers[0]}/book", data={"format": kind, **form}).data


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
    assert "Once Evening 1" in cast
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
    assert book(client, "html", 1, short="on").count(b"Line") < 30


def test_the_home_screen_tells_untitled_sessions_apart(client, stored):
    stored(SHIP, "/date 2026-12-04")
    stored(SHIP, "/date 2026-12-11")
    home = client.get("/").text
    assert "Cy, 4 December 2026" in home
    assert "Cy, 11 December 2026" in home


def test_it_tells_each_thread_once_and_ends_with_the_people_and_what_is_open(client, stored, db):
    by = stored("/playing: Lanterns", "/person Baron: The villain.", "/thread Who rings?: A rope.")
    for lines in (
        "/thread Who rings: A hand.\n/thread Who paid?",
        "/thread Who rings closed: Pell.",
    ):
        by = replace(by, number=seasons.start_next(db, HOST, by.number))
        recording.add_lines(by, lines)
    last = stored("/date 2999-01-01", "/thread Who paid?: A coin.")
    text = book(client, "markdown", 2, last.number).decode()
    assert re.findall("^##? (.*)", text, re.MULTILINE) == [
        *("Lanterns", "Contents", "Evening 1", "Evening 2", "Evening 3", "Evening 4"),
        *("The threads", "Who was there", "Open questions"),
    ]
    assert (text.count("A thread opens"), text.count("The villain.")) == (2, 1)
    assert text.count("The evening in short") == 1
    threads, _, still_open = text.rpartition("## The threads")[2].partition("## Open questions")
    assert "1:** A rope.\n- **Evening 2:** A hand.\n- **Answer:** Pell." in threads
    assert "Who paid?" in still_open.partition("**Evening 4:** A coin.")[0]


def test_a_name_hidden_by_another_evening_is_settled_on_the_books_page(client, stored):
    stored("/player Will", "/replace Will: Sam")
    keep_all(stored(MATCH, "/support Ana to Ben -3 fear new: You will leave someone behind."))
    assert "You Sam" not in (text := book(client, "markdown", 1, 2).decode())
    assert "You will" not in text
    [field] = {*re.findall('name="(doubt-[^"]+)"', client.get("/season/1").text)}
    client.post("/s/2/recap/choices", data={field: "kept"})
    assert book(client, "markdown", 1).count(b"You will leave someone behind.") >= 2


def test_a_book_too_long_for_a_pdf_is_refused_before_any_photo_is_scaled(
    client, stored, monkeypatch
):
    attach(stored("A long night."), 1, [small_picture(8)])
    monkeypatch.setattr(pdf, "LARGEST_JOB", 100)
    monkeypatch.delattr(photos, "fitted")
    assert b"as much as one PDF can hold" in book(client, "pdf", 1)


def test_only_a_recap_can_hold_several(run):
    assert run("export", 1, 2, "--format", "json").exit_code == 2
