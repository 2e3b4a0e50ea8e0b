"""Word files, Rich Text and web pages, and the formats that are not read."""

import re

import pytest

from journal.core.errors import InputError
from journal.games import GAMES
from tests.importing.files import (
    PARTY,
    imported,
    lines,
    paragraph,
    part,
    recap,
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
    typed = word_file(*map(paragraph, log.split("\n")), paragraph("Dock", style="Heading 1"))
    assert imported(typed, "a.docx") == session_of(log, "# Dock")
    notation = PARTY.split("```\n")[1]
    typed = word_file(*map(paragraph, notation.splitlines()))
    assert imported(typed, "note.docx") == imported(notation, "note.md")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.doc", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0", r"old Word file.*\.docx"),
        ("a.docx", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0", "no password"),
        ("a.odt", zipped({"content.xml": ""}), r"OpenDocument.*\.docx"),
        ("a.pdf", b"%PDF-1.7\n", "a PDF.*paste"),
        ("a.xlsx", zipped({"xl/workbook.xml": ""}), r"Excel.*\.docx"),
        ("a.docx", word_file(paragraph("Words."))[:-30], "Word file is damaged"),
        ("a.db", b"SQLite format 3\0\x10\0\1\1\0@  \0\0", "Restore a backup"),
    ],
    ids=["doc", "locked", "odt", "pdf", "xlsx", "damaged", "backup"],
)
def test_a_format_that_is_refused_is_named_with_a_way_out(name, content, cause):
    with pytest.raises(InputError, match=cause):
        understood(content, name)


def test_rich_text_is_read_without_its_hidden_and_deleted_words():
    read = understood(
        r"{\rtf1\ansi\ansicpg1252 Caf\'e9 {\v SECRET\u1046?{\footnote\plain SECRET}}open"
        r"\v  SECRET\v0 .{\deleted SECRET}\par 2*3 \u-10180?\u-8430?}",
        "Night.rtf",
    )
    session = read.readings[0].session
    assert (session.title, [e.text for e in session.entries()]) == (
        "Night",
        ["Café open.", "2*3 🌒"],
    )
    assert "footnotes are not read" in read.all_warnings[0]


@pytest.mark.parametrize(
    "struck", [r"{\strike Bob}", r"\strike Bob\strike0 ", r"{\striked1 B\'6fb}{\strike\v Hush}"]
)
def test_struck_rich_text_is_marked(struck):
    assert lines(rf"{{\rtf1 {struck} Rob paid.}}", "a.rtf") == ["Bob (struck out) Rob paid."]


def test_a_comment_that_starts_inside_emphasis_is_private_to_its_end():
    file = word_file(paragraph(run("Seen %% SECRET", "<w:i/>"), run(" SECRET %% too.")))
    told = recap(imported(file, "a.docx"), depth="full")
    assert ("too." in told, "SECRET" in told) == (True, False)


def test_a_web_page_is_read_as_a_browser_shows_it():
    page = """<!DOCTYPE html><meta charset=utf-8><title>Tab</title>
        <style><!-- /* notes */ p.gm, #x > b {color: red; display: none} --></style>
        <nav>Home</nav><header><h1>Night</h1></header><p>We met
        at <b>dusk</b>.<br>It rained.<span style="display:none">SECRET</span><!-- SECRET -->
        <p class=gm>SECRET<p hidden>SECRET<img src=SECRET.png><p><script>SECRET</script>
        <ul><li>rope<li>lamp</ul><dl><dt>Wick<dd>A pilot</dl>"""
    markdown = "# Night\nWe met at **dusk**.\nIt rained.\n- rope\n- lamp\n\nWick\n\nA pilot"
    assert imported(page, "note.html") == imported(markdown)


def test_a_style_sheet_that_is_not_read_is_named():
    read = understood("<link rel=stylesheet href=a.css><p>We met.", "a.html")
    assert "style sheets are not read" in read.all_warnings[0]


PICTURE = '<w:r><w:pict><v:shape><v:imagedata r:id="picture" {}/></v:shape></w:pict></w:r>'


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_choosing_a_game_keeps_the_title_date_players_and_pictures(game):
    word = word_file(
        paragraph("Night one", style="Title"),
        paragraph("Date: 2026-09-12"),
        paragraph("Players: Ana (Wick), Ben"),
        paragraph("The stair.", PICTURE.format(""), run("Hush", "<w:vanish/>")),
    )
    session = imported(word, "a.docx", game=game)
    assert (session.game, session.title, str(session.date)) == (game, "Night one", "2026-09-12")
    assert [p.character for p in session.roster.players.values()] == ["Wick", ""]
    assert [(p.size, p.id in session.pictures) for p in session.photos()] == [((30, 20), True)]
    assert next(entry.text for entry in session.entries()) == "The stair."
    assert "Hush" not in recap(session, depth="full")


def test_what_is_not_read_is_named_and_its_words_are_kept():
    odd = f"<w:shape>{run('In a shape')}</w:shape><w:altChunk/>"
    read = understood(word_file(paragraph("Words.", odd)), "a.docx")
    assert [e.text for e in read.readings[0].session.entries()] == ["Words.", "In a shape"]
    assert re.search("embedded document.*equation or a shape", " ".join(read.all_warnings))


def test_a_hidden_link_or_picture_or_one_cropped_in_the_older_form_leaves_nothing():
    link = f'<w:hyperlink w:anchor="SECRET">{run("Hush", "<w:vanish/>")}</w:hyperlink>'
    picture = PICTURE.format("").replace("<w:r>", "<w:r><w:rPr><w:vanish/></w:rPr>")
    cropped = PICTURE.format('cropright=".5"')
    assert lines(word_file(paragraph("Seen.", link, picture, cropped)), "a.docx") == [
        "Seen.",
        "/narrate private: Hush",
    ]


def test_a_note_that_was_converted_to_word_keeps_its_date_and_comment():
    file = word_file(
        paragraph("Night", style="Title"),
        paragraph("2026-10-09T19:30:00", style="Date"),
        paragraph("Night", style="Heading 1"),
        paragraph("At Ben’s. %% Cy went quiet %%"),
    )
    session = imported(file, "note.docx")
    assert (session.title, str(session.date)) == ("Night", "2026-10-09")
    told = [(entry.text, bool(entry.private)) for entry in session.entries()]
    assert told == [("At Ben’s.", False), ("Cy went quiet", True)]
