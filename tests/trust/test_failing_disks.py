"""Processes whose writes the kernel refuses: a clear message, the words kept, nothing harmed."""

import json
import os
import shutil
import sys
from contextlib import contextmanager

import pytest

from tests.cli.process import JOURNAL, call, serving
from tests.disk import files_holding
from tests.logs import GAMES
from tests.store.journals import CARD, contents, every_byte, place, place_up_to_date, sql

resource = pytest.importorskip("resource")
linux = pytest.mark.skipif(sys.platform != "linux", reason="Limits another process.")

# Permissions do not bind root. Without its capabilities it is a user like any other.
_POWERLESS = ("setpriv", "--bounding-set=-all", "--inh-caps=-all")
UNPRIVILEGED = (*_POWERLESS, *JOURNAL) if os.geteuid() == 0 else JOURNAL
WORDS = "A long speech. " * 1300 + "The end."


@pytest.fixture(autouse=True)
def _no_bytecode(monkeypatch):
    """Under a limit on the size of files, Python would cache half of a module."""
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")


@pytest.fixture
def database(data):
    return place_up_to_date(data)


@contextmanager
def read_only(folder):
    folder.chmod(0o500)
    try:
        yield
    finally:
        folder.chmod(0o700)


@contextmanager
def room_for(size, process):
    """No file of the process can reach past this many bytes."""
    before = resource.prlimit(process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, before)


def no_room(size):
    """Options for a process that starts so limited."""
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))}


def cause_of_refusal(app):
    """Send the words as the outbox does, which keeps them on a 503, and as a plain form."""
    form = {"line": WORDS, "key": "key"}
    status, answer = app.ask("/s/1/line", form, {"X-In-Place": "1"})
    assert status == 503
    status, page = app.ask("/s/1/line", form)
    assert (status, WORDS in page.decode()) == (503, True)
    return json.loads(answer)["message"]


def times_stored(app, database):
    assert app.ask("/s/1/line", {"line": WORDS, "key": "key"})[0] == 200
    return len(sql(database, "SELECT id FROM entry WHERE payload LIKE '%A long speech%'"))


def whole(database):
    assert sql(database, "PRAGMA integrity_check") == [("ok",)]
    return contents(database)


def one_line(result):
    assert (result.returncode, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    return line


@linux
def test_the_app_on_a_full_disk(database):
    """It fills at each stage of a write: in the rollback journal, and as the database grows."""
    before, size = whole(database), database.stat().st_size
    with serving() as app:
        for room in (0, 5_000, size // 2, size, size + 5_000):
            with room_for(room, app.process):
                assert "full" in cause_of_refusal(app)
            assert whole(database) == before
        assert times_stored(app, database) == 1


def test_the_app_in_a_read_only_folder(data, database):
    before = whole(database)
    with read_only(data), serving(journal=UNPRIVILEGED) as app:
        assert f"Cannot write to {data}: it is read-only" in cause_of_refusal(app)
        assert b"Does anyone else use this computer?" in app.ask("/s/3")[1]
        app.ask("/lock/alone", {})
        assert CARD in app.ask("/s/3")[1].decode()
        assert whole(database) == before
        data.chmod(0o700)
        assert times_stored(app, database) == 1


def test_an_import_on_a_full_disk(database):
    before = whole(database)
    result = call("import", GAMES / "mind-shadows.txt", **no_room(database.stat().st_size))
    assert "full" in one_line(result)
    assert whole(database) == before


def test_a_backup_on_a_full_disk_leaves_the_last_one(database, tmp_path):
    backup = shutil.copyfile(database, tmp_path / "backup.db")
    before = every_byte(tmp_path)
    assert f"The disk that holds {tmp_path}" in one_line(call("backup", backup, **no_room(5_000)))
    assert every_byte(tmp_path) == before


def test_a_migration_on_a_full_disk_waits_for_room(data, run):
    database = place("0001", data)
    assert "full" in one_line(call("list", **no_room(database.stat().st_size)))
    assert sql(database, "SELECT * FROM alembic_version") == [("0001",)]
    assert len(run("list").stdout.splitlines()) == 2


def test_a_read_only_folder_takes_no_command_but_can_be_backed_up(data, database, tmp_path):
    before = every_byte(data)
    with read_only(data):
        assert "read-only" in one_line(call("add", 1, "Words.", journal=UNPRIVILEGED))
        inside = call("--data", data / "new", "list", journal=UNPRIVILEGED)
        assert "Permission denied" in one_line(inside)
        assert call("backup", tmp_path / "backup.db", journal=UNPRIVILEGED).returncode == 0
    assert every_byte(data) == before
    assert contents(tmp_path / "backup.db") == contents(database)


def test_an_erasure_that_cannot_reach_the_backups_says_so_and_resumes(database, db, data, run):
    db.back_up()
    with read_only(db.backups.folder):
        assert "not yet gone from the disk" in one_line(call("erase", 2, 16, journal=UNPRIVILEGED))
    assert files_holding(CARD, data)
    run("list")
    assert files_holding(CARD, data) == []
