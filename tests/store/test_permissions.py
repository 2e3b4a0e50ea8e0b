"""Only its owner can read a journal."""

import os
import stat

import pytest

from journal.service import sessions
from tests.store.journals import place

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Uses POSIX permissions.")


@pytest.fixture(autouse=True)
def _generous_umask():
    before = os.umask(0)
    yield
    os.umask(before)


def open_to_others(*paths):
    return [path.name for path in paths if path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO)]


def test_a_new_journal(data):
    sessions.open_journal(data).close()
    assert open_to_others(data, data / "journal.db") == []


def test_a_journal_that_was_copied_in_and_the_files_made_beside_it(db, app, data):
    backup = db.back_up()
    assert open_to_others(data, *data.iterdir(), backup) == []


def test_a_folder_that_holds_other_things_is_left_as_it_is(data):
    database = place("0002", data)
    (data / "letter.txt").touch()
    sessions.open_journal(data).close()
    assert open_to_others(data, database) == ["data"]


def test_backups_and_exports(db, run, tmp_path):
    run("backup", tmp_path / "backup.db")
    run("export", 1, "--format", "json", "-o", tmp_path / "session.json")
    assert open_to_others(tmp_path / "backup.db", tmp_path / "session.json") == []
