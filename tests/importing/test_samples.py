"""Small files as other programs save them. All are fiction."""

import io

import pytest
from PIL import Image

from journal.core import pictures
from journal.core.errors import InputError
from journal.games import PLAIN_NOTES
from journal.recap.story import RecapOptions
from journal.service.exporting import render
from journal.service.importing import Choices, File, review
from tests.importing.files import NOTES, imported, opened, picture, recap, understood, zipped


def sample(name, **choices):
    return opened(NOTES / name, **choices).readings[0].session


def texts(session):
    return [entry.text for entry in session.entries() if not entry.private]


@pytest.mark.parametrize(("name", "title"), [("", ""), ("Night one.txt", "Night one")])
def test_plain_lines_are_told_as_typed(name, title):
    text = (NOTES / "pasted.txt").read_text("utf-8")
    session = imported(text, name)
    assert (texts(session), session.roster.players, session.title) == (text.splitlines(), {}, title)


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_short_lines_do_not_run_together_in_the_story(name):
    told = recap(imported("we go in\n\nit is dark\n\nouch", name))
    assert "We go in.\n\nIt is dark.\n\nOuch." in told


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman"])
def test_a_session_file_in_a_code_page_is_read_only_when_that_is_named(encoding):
    session = imported("Zoë’s café is empty.", "a.txt")
    saved = render(session, "json", RecapOptions()).content.decode().encode(encoding)
    with pytest.raises(InputError, match="not Unicode") as refusal:
        imported(saved, "")
    assert refusal.value.field == "encoding"
    assert texts(imported(saved, "", encoding=encoding)) == ["Zoë’s café is empty."]


def test_a_cyrillic_file_from_notepad_needs_no_flag():
    assert texts(sample("notepad-cyrillic.txt"))[0].startswith("Корабль пуст")


@pytest.mark.parametrize("game", [None, PLAIN_NOTES], ids=["as it is", "with a game"])
@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("link-comment.md", ["We met."]),
        ("hidden-style.docx", ["We met at the ferry.", "The pilot smiled."]),
        ("hidden-footnote.docx", ["We met. The end."]),
        ("header.docx", ["We met at the ferry.", "Night one", "2"]),
    ],
)
def test_what_was_hidden_is_not_told(name, told, game):
    assert texts(sample(name, game=game)) == told


@pytest.mark.parametrize("game", [None, PLAIN_NOTES], ids=["as it is", "with a game"])
def test_a_comment_beside_a_slash_line_is_private(game):
    told = recap(sample("comment-and-slash.md", game=game), depth="full")
    assert ("Orla counts" in told, "SECRETWORD" in told) == (True, False)


def test_what_was_cropped_off_a_picture_is_gone():
    [content] = sample("cropped.docx").pictures.values()
    reds = Image.open(io.BytesIO(content)).getchannel("R")
    assert (reds.width, reds.getextrema()[1] < 100) == (reds.height, True)


def test_word_loses_no_words():
    read = opened(NOTES / "lost-words.docx")
    assert read.all_warnings == []
    assert texts(read.readings[0].session)[1:] == [
        "Written by Ana Berg that night.",
        "She said shalom and 影 (kage).",
        "the end\nMorning came",
        "Ben died (struck out) lived.",
    ]


@pytest.mark.parametrize("path", ["joplin", "joplin/Games/Night.md"])
def test_joplins_note_has_its_map_and_no_coordinates(path):
    session = sample(path)
    whole = recap(session, depth="full", include_private=True)
    assert (session.title, len(session.photos())) == ("Night one", 2)
    assert [word for word in ("59.3", "18.0", "itude", "nbsp") if word in whole] == []


@pytest.mark.parametrize("is_wrapped", [False, True])
def test_notions_export(is_wrapped):
    export = (NOTES / "notion-export.zip").read_bytes()
    read = understood(zipped({"Part-1.zip": export}) if is_wrapped else export, "Export.zip")
    session = read.readings[0].session
    cast = [(player.name, player.character) for player in session.roster.players.values()]
    assert (cast, str(session.date)) == ([("Ana", ""), ("Ben", "")], "2026-09-12")
    assert [e.text for e in session.entries() if e.kind == "quote"] == [
        "💡 The pilot never sleeps."
    ]
    assert (session.title, len(session.photos()), read.all_warnings) == ("Night three", 1, [])


def test_each_note_in_a_zip_file_finds_its_own_picture_and_the_rest_is_named():
    files = {"a/n.md": "![](x.png)", "a/x.png": picture(), "b/x.png": b"?", ".trash/n.md": "Old."}
    read = review([File("notes.zip", zipped(files))], Choices())
    assert [len(session.photos()) for session in read.sessions()] == [1]
    assert read.warnings == ["“b/x.png” came along, and was not used."]


def test_a_panorama_with_no_end_marker_is_accepted():
    assert pictures.prepare((NOTES / "no-end-marker.jpg").read_bytes()).height == 640


@pytest.mark.parametrize("file_format", ["html", "markdown"])
def test_brackets_stay_in_a_line_that_has_emphasis(file_format):
    told = recap(imported((NOTES / "emphasis-and-brackets.txt").read_bytes()), file_format)
    assert told.replace("\\", "").count("[3](aft) and saw it![sic](twice)") == 2
