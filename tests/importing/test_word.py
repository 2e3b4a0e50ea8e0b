"""Word files, and the formats that are not understood."""

import pytest

from journal.core.errors import InputError
from tests.importing.files import (
    PARTY,
    imported,
    lines,
    paragraph,
    part,
    run,
    table,
    understood,
    word_file,
    zipped,
)
from tests.logs import SHIP, session_of


def test_word_gives_the_same_session_as_markdown():
    word = word_file(
        paragraph("Night one", style="Title"),
        paragraph("Players: Ana, Ben"),
        paragraph("The stair", style="Heading 1"),
        paragraph("The boots are ", run("wet ", "<w:b/>"), "again.", run("ask Cy", "<w:vanish/>")),
        paragraph("Steps", style="List Bullet"),
        paragraph("One more", style="List Bullet 2"),
        paragraph("Who wound it?", style="Quote"),
        table(("Who", "Secret"), ("Ana", "Oil")),
    )
    markdown = (
        "# Night one\nPlayers: Ana, Ben\n## The stair\nThe boots are **wet** again. %%ask Cy%%\n"
        "- Steps\n  - One more\n\n> Who wound it?\n\n|Who|Secret|\n|-|-|\n|Ana|Oil|"
    )
    assert imported(word, "note.docx") == imported(markdown)


def test_comments_are_private_and_footnotes_and_footers_are_kept():
    marks = '<w:r><w:commentReference w:id="0"/><w:footnoteReference w:id="2"/></w:r>'
    word = word_file(
        paragraph("Words.", marks),
        comments=part("comments", f'<w:comment w:id="0">{paragraph("Ask Cy")}</w:comment>'),
        footnotes=part("footnotes", f'<w:footnote w:id="2">{paragraph("Or so")}</w:footnote>'),
        footer1=part("ftr", paragraph("Ana &amp; Ben")),
    )
    assert lines(word, "note.docx") == [
        "Words.[1]",
        "/list: 1. Or so",
        "/narrate private: Ask Cy",
        "/aside: Ana & Ben",
    ]


def test_its_pictures_come_along():
    shown = '<w:r><w:pict><v:shape><v:imagedata r:id="picture"/></v:shape></w:pict></w:r>'
    session = imported(word_file(paragraph("The stair.", shown)), "note.docx")
    assert [photo.size for photo in session.photos()] == [(30, 20)]


def test_a_log_or_partylog_typed_in_word_is_read_as_one():
    log = f"{SHIP}/clue Ana for Ben: Soot."
    assert imported(word_file(*map(paragraph, log.split("\n"))), "a.docx") == session_of(log)
    notation = PARTY.split("```\n")[1]
    typed = word_file(*map(paragraph, notation.splitlines()))
    assert imported(typed, "note.docx") == imported(notation)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.doc", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0", r"old Word file.*\.docx"),
        ("a.odt", zipped({"content.xml": ""}), r"OpenDocument.*\.docx"),
        ("a.md", b"%PDF-1.7\n", "a PDF.*paste"),
        ("a", zipped({"xl/workbook.xml": ""}), r"Excel.*\.docx"),
        ("a.docx", word_file(paragraph("Words."))[:-30], "Word file is damaged"),
    ],
    ids=["doc", "odt", "pdf", "xlsx", "damaged"],
)
def test_a_format_that_is_refused_is_named_with_a_way_out(name, content, cause):
    with pytest.raises(InputError, match=cause):
        understood(content, name)


@pytest.mark.parametrize(
    ("name", "text", "named"),
    [
        ("a.doc", r"{\rtf1 Hi}", "Rich Text"),
        ("a.htm", "<p>Hi", "web page"),
        ("a.CSV", "a,b", ".csv"),
    ],
)
def test_a_format_that_comes_in_raw_is_named_too(name, text, named):
    read = understood(text, name)
    assert [entry.text for entry in read.readings[0].session.entries()] == [text]
    assert named in read.all_warnings[0]
    assert ".docx" in read.all_warnings[0]


def test_a_note_that_was_converted_to_word_keeps_its_date_links_and_comment():
    file = word_file(
        paragraph("Night", style="Title"),
        paragraph("2026-10-09T19:30:00", style="Date"),
        paragraph("Night", style="Heading 1"),
        paragraph("At [[People/Ben|Ben’s]]. %% Cy went quiet %%"),
    )
    session = imported(file, "note.docx")
    assert (session.title, str(session.date)) == ("Night", "2026-10-09")
    told = [(entry.text, bool(entry.private)) for entry in session.entries()]
    assert told == [("At Ben’s.", False), ("Cy went quiet", True)]
