"""A session of a game that this version does not know is listed, and harms no other page."""

import pytest
from sqlalchemy import text

from journal.service import sessions
from journal.service.access import HOST
from tests.logs import MATCH, SHIP


@pytest.fixture(autouse=True)
def _later_game(db, stored):
    stored(SHIP, "The lantern goes out.")
    stored(MATCH, "The lantern is lit.")
    with db.writing() as tx:
        tx.connection().execute(text("UPDATE session SET game = 'lanterns' WHERE number = 1"))


@pytest.mark.parametrize(
    "page", ["/s/2", "/s/2/reflect", "/new/mind-shadows", "/deck", "/settings"]
)
def test_other_pages_answer(client, page):
    assert client.get(page).status_code == 200


def test_it_is_listed_as_such_and_says_why_it_does_not_open(client, run):
    assert "An unknown game" in client.get("/").text
    assert "lanterns" in run("list").stdout
    refusal = client.get("/s/1")
    assert refusal.status_code == 404
    assert "a game that this version does not know, “lanterns”" in refusal.text


def test_search_finds_the_others(run):
    found = run("search", "lantern").stdout
    assert "is lit" in found
    assert "goes out" not in found


def test_a_backup_carries_it(run, db, tmp_path):
    backup, other = tmp_path / "backup.db", tmp_path / "other"
    assert run("backup", backup).exit_code == 0
    assert run("--data", other, "restore", backup).exit_code == 0
    entries = {row.session.game.slug: row.entries for row in sessions.listing(db, HOST)}
    assert f"lanterns\t{entries['lanterns']} entr" in run("--data", other, "list").stdout


def test_an_unknown_format_is_refused(client):
    refusal = client.post("/s/2/recap", data={"format": "docx"})
    assert refusal.status_code == 422
    assert "The format can be pdf, html" in refusal.text
