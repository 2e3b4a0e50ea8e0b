"""Importing in the app and on the command line, and taking a session out again."""

import io
import re

import pytest

from journal.service import sessions
from journal.service.access import HOST
from tests.cli.test_standard_input import piped
from tests.importing.files import NOTES, PARTY, VAULT, picture
from tests.logs import SHIP

pytestmark = pytest.mark.slow

CYRILLIC = (NOTES / "notepad-cyrillic.txt").read_bytes()


def look(client, text="", **files):
    """Uploads files, named with _ for the dot, and gives the address of the look."""
    sent = [(io.BytesIO(content), name.replace("_", ".")) for name, content in files.items()]
    return client.post("/import/look", data={"file": sent, "text": text}).location


def titles(db):
    return [row.session.title for row in reversed(sessions.listing(db, HOST))]


def test_the_look_stores_nothing_and_shows_no_comment(client, db):
    address = look(client, note_md=VAULT.encode())
    page = client.get(address).text
    for shown in ("The Lighthouse: night one", "2026-10-09", "Scene: 2", "“stair.jpg” is missing"):
        assert shown in page
    assert ("went quiet" in page, "note" in address, titles(db)) == (False, False, [])
    client.post(address, data={"do": "cancel"})
    assert (client.get(address).status_code, titles(db)) == (404, [])


def test_a_picture_uploaded_with_the_note_comes_along(client, db):
    client.post(look(client, note_md=VAULT.encode(), stair_jpg=picture()))
    assert [photo.size for photo in sessions.view(db, HOST, 1).photos()] == [(30, 20)]


def test_the_encoding_can_be_changed(client, db):
    address, chosen = look(client, a_txt=CYRILLIC), {"encoding": "cp1252"}
    page = client.get(address).text
    assert ("Корабль пуст" in page, "Plain lines · Windows-1251" in page) == (True, True)
    assert re.search(
        r'<details ><summary>[^<]*</summary>\s*<label.*\s*<select name="encoding"', page
    )
    again = client.post(address, data={"do": "look", **chosen}, follow_redirects=True).text
    assert ("Êîðàáëü" in again, "--encoding" in page) == (True, False)
    client.post(address, data=chosen)
    assert sessions.view(db, HOST, 1).records[0].entry.text.startswith("Êîðàáëü")


def test_one_tap_reads_pasted_lines_as_markdown_and_no_encoding_is_offered(client, db):
    address = look(client, "- rope\n- lamp")
    page = client.get(address).text
    assert ("Plain lines" in page, 'name="encoding"' in page) == (True, False)
    page = client.get(re.search('href="([^"]*)">Read it as Markdown', page)[1]).text
    assert ("Read it as plain lines" in page, 'name="switched" value="0"' in page) == (True, True)
    client.post(address, data={"switched": "0"})
    assert [entry.kind for entry in sessions.view(db, HOST, 1).entries()] == ["list"]


def test_a_photo_alone_is_told_where_photos_go_and_an_unused_one_is_named(client):
    page = client.get(look(client, card_jpg=picture())).text
    assert ("camera on the play screen" in page, "ncoding" in page) == (True, False)
    page = client.get(look(client, "We met.", card_jpg=picture())).text
    assert "“card.jpg” came along, and was not used" in page


def test_pasted_text_can_be_split_or_given_a_game(client, db):
    address = look(client, PARTY)
    assert "Split at the session" in client.get(address).text
    client.post(address, data={"split": "on"})
    assert titles(db) == ["Salt Road, Session 1", "Salt Road, Session 2"]
    client.post(look(client, "/creature: Soot."), data={"game": "among-shadows"})
    assert sessions.view(db, HOST, 3).records[0].entry.kind == "creature"


def test_a_refused_file_is_named_beside_the_others_and_none_is_stored(client, db):
    address = look(client, a_md=b"# Kept", b_pdf=b"%PDF-1.7")
    page = client.get(address).text
    assert ("Kept" in page, "This is a PDF" in page, 'value="import"' in page) == (
        True,
        True,
        False,
    )
    assert (client.post(address).status_code, titles(db)) == (422, [])


@pytest.mark.parametrize("file_format", ["json", "log", "zip"])
def test_a_session_is_downloaded_and_imported_again(client, db, stored, file_format):
    stored(SHIP, "/title: Ours", "/dream Ana private: The stair.")
    assert f'href="/s/1/file/{file_format}"' in client.get("/s/1/send").text
    client.post(look(client, file=client.get(f"/s/1/file/{file_format}").data))
    first, second = (sessions.view(db, HOST, number) for number in (1, 2))
    assert (second.title, [*second.entries()]) == ("Ours", [*first.entries()])


def test_the_command_takes_several_files_and_standard_input(db):
    result = piped(
        "# Piped", "import", NOTES / "vault-note.md", "-", NOTES / "party-log.md", "--split"
    )
    assert result.stdout == "1\n2\n3\n4\n"
    assert titles(db)[:3] == ["The Lighthouse: night one", "Piped", "Salt Road, Session 1"]
    assert "Warning: vault-note.md: The picture “stair.jpg”" in result.stderr


def test_the_command_stores_all_files_or_none(run, db, tmp_path):
    result = run("import", NOTES / "vault-note.md", tmp_path / "missing.md")
    assert (result.exit_code, result.stdout, titles(db)) == (1, "", [])


def test_a_log_is_split_at_its_session_headings(db):
    log = f"{SHIP}# Session 1\n/date 2026-09-12\nOne.\n# Session 2\n/date 2026-09-19\n// No.\n/clew"
    assert "Line 11: /clew" in piped(log, "import", "-", "--split").stderr
    second = sessions.view(db, HOST, 2)
    assert (second.title, str(second.date), len(second.records)) == ("Session 2", "2026-09-19", 1)
    assert (second.game.slug, len(second.roster.players)) == ("among-shadows", 3)


def test_the_table_lists_an_imported_scene_by_its_title(client):
    client.post(look(client, VAULT))
    assert "The lamp room" in client.get("/s/1").text.partition('id="latest"')[2]


def test_the_rows_of_a_list_and_a_table_are_told_apart(client):
    address = look(client, "# Kit\n- rope\n- lamp\n\nWho | What\n--|--\nAna | key")
    page = client.get(address).text
    assert ("- rope\n- lamp" in page, "Who | What\nAna | key" in page) == (True, True)
    client.post(address)
    page = client.get("/s/1").text
    assert ("rope; lamp" in page, "Who | What; Ana | key" in page) == (True, True)


def test_home_and_search_give_the_games_own_name_unless_it_is_private(client):
    log = '/game notes\n/playing: Old\n/playing: Starfall\n/playing private text "Hush"\nA lamp.'
    client.post(look(client, log))
    for page in (client.get("/").text, client.post("/search", data={"text": "lamp"}).text):
        assert ("Starfall" in page, "Hush" in page) == (True, False)
