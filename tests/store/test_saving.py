"""Saving a backup or an export destroys nothing, and hides no loss."""

import tracemalloc

import pytest

from journal.core.photos import Picture
from journal.service import backups, photos, sessions
from journal.service.access import HOST
from journal.service.writing import Write
from journal.web.app import create_app
from tests.logs import session_of
from tests.pictures import picture
from tests.privacy.forms import press
from tests.store.journals import CARD, place

pytestmark = pytest.mark.slow

LOSSES = {
    "missing": lambda path: path.unlink(),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:-300]),
}


@pytest.mark.parametrize("lose", LOSSES.values(), ids=LOSSES)
def test_a_lost_photo_is_named_kept_in_the_backup_and_mended_by_it(db, client, run, tmp_path, lose):
    photos.attach(Write(db, HOST, 2), 16, [picture(1)])
    run("backup", good := tmp_path / "good.db")
    lose(next(db.pictures.folder.glob("*.jpg")))

    assert "Warning" not in run("backup", good).stderr
    assert "entry 16 of session 2" in run("backup", tmp_path / "new.db").stderr
    refused = client.post("/backups/download")
    assert (refused.status_code, "entry 16 of session 2" in refused.text) == (422, True)
    assert press(client, refused, "Download it all the same").data.startswith(b"SQLite")
    for file in (tmp_path / "recap.html", tmp_path / "session.zip"):
        exported = run("export", 2, "--format", file.suffix[1:], "-o", file)
        assert (exported.exit_code, "entry 16" in exported.stderr) == (0, True)
    assert run("import", file).exit_code == 0

    run("restore", good)
    assert [*db.pictures.values()] == [picture(1).content]


def test_a_backup_replaces_only_a_backup_of_this_journal(db, elsewhere, run, tmp_path):
    sessions.store(elsewhere, HOST, session_of("Another journal."))
    backups.save(elsewhere, HOST, theirs := tmp_path / "theirs.db")
    (letter := tmp_path / "letter.txt").write_text("Dear Bo")
    for file, cause in ((theirs, "another journal"), (letter, "not a Shadow Journal backup")):
        before, refused = file.read_bytes(), run("backup", file)
        assert (refused.exit_code, cause in refused.stderr, file.read_bytes()) == (1, True, before)
    ours = place("0002", tmp_path / "old")
    ours.with_name(f"{ours.name}.{'0' * 16}.part").write_text("What a killed backup left.")
    assert run("backup", ours).exit_code == 0
    assert [*ours.parent.iterdir()] == [ours]


def test_an_export_does_not_replace_its_source(run, tmp_path):
    (note := tmp_path / "note.md").write_text("We met at dusk.")
    refused = run("export", note, "--format", "markdown", "-o", tmp_path / "." / "note.md")
    assert (refused.exit_code, note.read_text()) == (1, "We met at dusk.")


def test_memory_does_not_grow_with_the_photos(db, elsewhere, client, tmp_path):
    large = Picture(b"\xff\xd8" + bytes(2**20) + b"\xff\xd9", 1, 1)
    photos.attach(Write(db, HOST, 2), 16, [large] * 30)
    client.get("/settings")
    tracemalloc.start()
    try:
        backups.save(db, HOST, saved := tmp_path / "saved.db")
        with client.post("/backups/download") as download:
            assert sum(map(len, download.response)) == saved.stat().st_size > 30 * 2**20
        with backups.opened(saved, "It", pytest.fail) as backup:
            backups.restore(elsewhere, HOST, backup)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (len(elsewhere.pictures), peak < 10 * 2**20) == (30, True)


@pytest.mark.parametrize("answer", ["Restore it", "Go on without it"])
def test_a_journal_that_is_gone_at_the_start_is_offered_back(db, data, run, answer):
    backup = db.back_up()
    db.close()
    db.path.unlink()
    assert f"journal restore {backup}" in run("list").stderr
    client = create_app(db).test_client()
    if answer == "Restore it":
        press(client, client.get("/"), answer)
        press(client, client.get("/"), "No, only I do")
        assert CARD in client.get("/s/3/entries/3").text
    else:
        assert "/backups/decline" in client.get("/").text
        client.post("/backups/decline")
    assert (run("list").stderr, backup.exists()) == ("", True)
