"""Typed text stays as typed, in every format and script."""

import json
import re
import shutil
import subprocess

import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from journal.core.entries import Narration
from journal.core.session import Record
from journal.export import pdf
from journal.export.drawings import as_seen
from journal.recap.story import RecapOptions
from journal.service.exporting import render
from tests.logs import SHIP, session_of
from tests.recap.reading import FORMATS, made, page_of, squeezed, text_of, told
from tests.strategies import seeded

AWKWARD = (
    *("2515. The year", "#3 airlock", "# Not a heading", "-3 Fear", "- a dash", "+ 1", "1) one"),
    *("[Mira]: dies", "<unknown>", "<script>alert(1)</script>", "R&D", "&amp; &#65;", "> so"),
    *("[notes](file:///notes.txt)", "![map](file:///map.png)", '<img src="file:///map.png">'),
    *("2*3*4", "snake_case_name", "f**k", "`tick`", "a\\b\\", "---", "===", "~~~", "{{ 7*7 }}"),
)
NAMES = "Åsa Öberg, Łucja Żółć, Nguyễn Thị Ánh, Νίκος Ψαρράς, Юлия Щукина"


def with_narration(*texts):
    session = session_of(SHIP)
    session.records += [Record(n, Narration(text=text)) for n, text in enumerate(texts, 1)]
    return session


@pytest.mark.parametrize("kind", FORMATS)
def test_awkward_text_is_printed_as_typed(kind):
    content = render(with_narration(*AWKWARD), kind, RecapOptions(as_typed=True)).content
    assert " ".join(AWKWARD) in text_of(content, kind)
    if kind != "pdf":
        page = page_of(content, kind)
        assert not {"script", "img", "code", "ol", "pre"} & set(page.tags)
        assert all(value.startswith("#") for name, value in page.attributes if name == "href")


@pytest.mark.parametrize("kind", FORMATS)
def test_names_and_titles_are_only_text(kind):
    name = "<b>*A*&amp;[x]"
    log = f'/game among-shadows\n/title: {name}\n/player "{name}"\n/scene in "{name}"\n/death'
    text = told(f'{log} "{name}"', kind, as_typed=True)
    assert f"{name} dies" in text
    assert text.count(name) >= 5


@pytest.mark.parametrize("kind", ["html", "markdown"])
def test_emphasis_and_paragraphs_are_kept(kind):
    session = with_narration("It is *so* **very** <_cold_>.\nStill.\n\nLater.")
    content = render(session, kind, RecapOptions(depth="story")).content
    assert "It is so very <cold>. Still. Later." in text_of(content, kind)
    tags = page_of(content, kind).tags
    assert "p em strong em br p" in " ".join(tags)


@pytest.mark.slow
@seeded(80)
@given(st.text("ab1 \n\t*_\\`#>-+=.)([]!<&;|~:\"'“é", min_size=1, max_size=24))
def test_markdown_and_html_tell_any_text_alike(text):
    def between(kind):
        content = render(
            with_narration("START", text, "END"), kind, RecapOptions(as_typed=True)
        ).content
        return text_of(content, kind).partition("START")[2].partition("END")[0]

    assert between("markdown") == between("html")
    assert squeezed(between("html")).replace("_", "") == squeezed(text).replace("_", "")


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pandoc"), reason="pandoc is not installed.")
def test_pandoc_finds_only_text():
    title = "$x$ and ![a](b) @c"
    lists = ("iv. four", "IV.  Four", "xviii) so", "(a) so", "A.  so", "#. so", "(@) so", "% so")
    session = with_narration(*lists, ": so", "| so", "a\n~ b", "$y$", "x^2^", "<b>", "[^1]: so")
    session.title = title
    session.roster.seat("*Dee* $z$")
    source = render(session, "markdown", RecapOptions(as_typed=True, without={"prompts"})).content
    tree = subprocess.run(
        ["pandoc", "--from=markdown", "--to=json"], input=source, capture_output=True, check=True
    ).stdout.decode()
    text_and_structure = {"Str", "Space", "LineBreak", "Para", "Header", "HorizontalRule"}
    assert set(re.findall(r'"t":"(\w+)"', tree)) <= text_and_structure | {"MetaInlines", "MetaList"}
    words = json.loads(tree)["meta"]["title"]["c"]
    assert "".join(word.get("c", " ") for word in words) == title


@pytest.mark.slow
def test_a_page_cannot_bring_in_a_file(tmp_path):
    (tmp_path / "own.css").write_text("p::after { content: 'fetched' }")
    (tmp_path / "own.txt").write_text("attached")
    html = (
        f'<html lang="en"><link rel="stylesheet" href="{(tmp_path / "own.css").as_uri()}">'
        f'<link rel="attachment" href="{(tmp_path / "own.txt").as_uri()}"><p>Text</p>'
    )
    content = pdf.typeset(pdf.Job(html, "a4")).content
    assert text_of(content, "pdf") == "Text"
    assert pypdfium2.PdfDocument(content).count_attachments() == 0


@pytest.mark.slow
def test_five_alphabets_print_in_every_style_in_the_embedded_fonts():
    styles = f"{NAMES} *{NAMES}* **{NAMES}**"
    recap = made(
        f"/game among-shadows\n/title: {NAMES}\n/player Ana: {NAMES}\n/card Ana mystery: {NAMES}\n"
        f'/scene in "{NAMES}": {styles}\n/creature: {styles}\n/clue Ana for Ana: {styles}',
        "pdf",
    )
    assert recap.warnings == []
    assert squeezed(text_of(recap.content, "pdf")).count(squeezed(NAMES)) >= 14
    document = pypdfium2.PdfDocument(recap.content)
    texts = (each for page in document for each in page.get_objects(filter=[1]))
    assert all("Recap-S" in each.get_font().get_base_name() for each in texts)


@pytest.mark.slow
def test_right_to_left_text_runs_from_the_right():
    log = f"{SHIP}/say Ana: שלום עולם"
    assert ("dir", "rtl") in page_of(made(log, "html").content, "html").attributes
    recap = made(log, "pdf")
    if recap.warnings:
        pytest.skip("This machine has no Hebrew font.")
    page = pypdfium2.PdfDocument(recap.content)[0].get_textpage()
    letters = [page.get_text_range(n, 1) for n in range(page.count_chars())]
    first, second = (page.get_charbox(letters.index(letter))[0] for letter in "שע")
    assert first > second > 300


def test_the_journals_own_sentence_runs_from_the_left_after_any_name():
    content = made("/game among-shadows\n/player דנה\n/say דנה: Hello.", "html").content
    assert ("dir", "rtl") not in page_of(content, "html").attributes


@pytest.mark.parametrize(
    ("label", "from_the_left"),
    [
        ("Deck 12", "Deck 12"),
        ("חדר 12", "12 רדח"),
        ("Deck חדר 12", "Deck רדח 12"),
        ("باب", "\ufe8f\ufe8e\ufe91"),
    ],
)
def test_a_label_in_a_printed_picture_runs_the_right_way(label, from_the_left):
    assert as_seen(label) == from_the_left


@pytest.mark.slow
def test_a_character_with_no_font_is_named():
    (warning,) = made(f"{SHIP}A rune: \U0010fffd", "pdf").warnings
    assert "U+10FFFD" in warning
