"""journal.db is deleted, moved or replaced while the app runs."""

import shutil

import pytest

from journal.service import backups
from tests.store.journals import CARD, backup_of, contents

pytestmark = pytest.mark.slow


def test_every_way_in_says_so_and_leaves_no_file(db, client):
    db.path.unlink()
    answers = (
        client.get("/s/3"),
        client.post("/s/3/line", data={"line": "Quagga", "key": "k"}),
        client.post("/backups/download"),
    )
    assert {(page.status_code, "journal.db is gone" in page.text) for page in answers} == {
        (503, True)
    }
    assert "Quagga" in answers[1].text
    warnings = []
    with backups.kept_up(db, warnings.append):
        pass
    assert {"is gone" in warning for warning in warnings} == {True}
    assert not db.path.exists()


def test_the_running_app_restores_it_and_the_next_start_works(db, client, run):
    name, whole = db.back_up().name, contents(db.path)
    db.path.unlink()
    assert name in client.get("/settings").text
    page = client.post(
        "/backups/restore", data={"automatic": name, "key": "k"}, follow_redirects=True
    )
    assert "Restored: 4 sessions." in page.text
    assert contents(db.path) == whole
    client.post("/lock/alone")
    assert CARD in client.get("/s/3/story?numbers=on").text
    assert run("list").exit_code == 0


@pytest.mark.parametrize("put_back", [shutil.move, shutil.copy])
def test_it_can_be_put_back(db, client, run, tmp_path, put_back):
    away = db.path.rename(tmp_path / "away.db")
    assert client.get("/s/3").status_code == 503
    put_back(away, db.path)
    assert client.post("/s/3/line", data={"line": "Quagga"}).status_code == 303
    assert "Quagga" in run("search", "quagga").stdout


def test_the_app_follows_a_restore_from_the_command_line(db, client, run, tmp_path):
    (file := tmp_path / "backup.db").write_bytes(backup_of(db))
    db.path.unlink()
    run("restore", file)
    run("add", 3, "Quagga")
    client.post("/lock/alone")
    assert "Quagga" in client.get("/s/3/story?numbers=on").text


def test_one_that_is_emptied_is_called_damaged(db, client):
    db.path.write_bytes(b"")
    page = client.get("/s/3")
    assert (page.status_code, "is damaged" in page.text) == (503, True)
