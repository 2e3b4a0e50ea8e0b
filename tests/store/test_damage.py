"""A database that is too new, someone else's, or damaged."""

import re
from pathlib import Path

import pytest

from journal.service import erasing, sessions
from journal.service.access import HOST
from journal.service.writing import Write
from tests.disk import files_holding
from tests.logs import session_of
from tests.store.journals import CARD, FIXTURES, contents, every_byte, place, sql

pytestmark = pytest.mark.slow

PAGE = 4096
BACKUP = FIXTURES / "schema-0002.db"


def overwrite(database, offset, content):
    with database.open("r+b") as file:
        file.seek(offset)
        file.write(content)


def zero_the_entries(database):
    [(page,)] = sql(database, "SELECT rootpage FROM sqlite_master WHERE name = 'entry'")
    overwrite(database, (page - 1) * PAGE, bytes(PAGE))


def garble_some_words(database):
    overwrite(database, database.read_bytes().index(b"Snake Doctor go out"), b"\xff\xfe")


DAMAGE = {
    "emptied": lambda path: path.write_bytes(b""),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[: 5 * PAGE + 100]),
    "header overwritten": lambda path: overwrite(path, 0, b"x" * 100),
    "page zeroed": zero_the_entries,
    "words garbled": garble_some_words,
    "row garbled": lambda path: sql(path, "UPDATE entry SET payload = '{' WHERE id = 9"),
    "schema garbled": lambda path: sql(path, "UPDATE alembic_version SET version_num = '?'"),
}
every_damage = pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
NOT_OURS = {
    "from a newer Shadow Journal": "UPDATE alembic_version SET version_num = '9999'",
    "not a Shadow Journal database": "DROP TABLE alembic_version",
}


@pytest.mark.parametrize("cause", NOT_OURS)
@pytest.mark.parametrize(
    "command", [("list",), ("add", 1, "Words."), ("restore", BACKUP), ("serve", "--no-browser")]
)
def test_a_newer_or_foreign_database_is_refused_untouched(data, run, cause, command):
    sql(place("0002", data), NOT_OURS[cause])
    before = every_byte(data)
    result = run(*command)
    assert (result.exit_code, cause in result.stderr) == (1, True)
    assert every_byte(data) == before


@pytest.mark.parametrize("cause", NOT_OURS)
def test_so_is_such_a_backup(tmp_path, run, cause):
    sql(backup := place("0002", tmp_path / "other"), NOT_OURS[cause])
    before = every_byte(tmp_path)
    result = run("restore", backup)
    assert (result.exit_code, cause in result.stderr) == (1, True)
    assert every_byte(tmp_path) == before


@every_damage
def test_damage_is_reported_with_a_way_back_that_works(db, data, run, damage):
    db.back_up()
    whole = contents(db.path)
    db.close()
    damage(db.path)
    damaged = db.path.read_bytes()

    report = run("state", 1)
    assert report.exit_code == 1
    way_back = re.fullmatch(
        r".* is damaged\. .*`journal (\w+) FILE`.* are in (.+)\.\n", report.stderr
    )
    assert db.path.read_bytes() == damaged

    [automatic] = Path(way_back[2]).glob("*.db")
    assert "set aside as" in run(way_back[1], automatic).stderr
    assert contents(db.path) == whole
    assert (data / "damaged-1.db").read_bytes() == damaged


def test_an_erasure_names_the_damaged_journal_that_it_cannot_reach(stored, data, run):
    stored("The cellar door.", "The attic door.")
    assert "damaged" not in run("erase", 1, 1).stderr
    (data / "damaged-1.db").write_bytes(b"The attic door.")
    assert f"{data / 'damaged-1.db'} may still hold" in run("erase", 1, 2).stderr


@every_damage
def test_a_damaged_backup_is_refused_and_changes_nothing(db, tmp_path, run, damage):
    damage(backup := place("0002", tmp_path / "other"))
    before = every_byte(tmp_path)
    result = run("restore", backup)
    assert (result.exit_code, str(backup) in result.stderr) == (1, True)
    assert every_byte(tmp_path) == before


def test_a_damaged_journal_is_not_backed_up_over_a_sound_backup(db, tmp_path, run):
    backup = place("0002", tmp_path / "other")
    garble_some_words(db.path)
    assert "is damaged" in run("backup", backup).stderr
    assert backup.read_bytes() == BACKUP.read_bytes()


def test_nor_is_an_empty_one(tmp_path, run):
    backup = place("0002", tmp_path / "other")
    result = run("backup", backup)
    assert (result.exit_code, "backup of another journal" in result.stderr) == (1, True)
    assert backup.read_bytes() == BACKUP.read_bytes()


def test_the_app_reports_damage_with_the_way_back(db, client):
    db.close()
    zero_the_entries(db.path)
    page = client.get("/s/1")
    assert (page.status_code, "journal restore FILE" in page.text) == (503, True)


@pytest.mark.parametrize("lose", [zero_the_entries, Path.unlink])
def test_erasures_and_numbers_outlive_the_journal(db, data, run, lose):
    """The backup that is restored is older than both."""
    assert sessions.store(db, HOST, session_of("Newer.")) == 6
    db.back_up()
    erasing.erase(Write(db, HOST, 2), 16)
    db.close()
    lose(db.path)
    assert run("restore", BACKUP).exit_code == 0
    assert files_holding(CARD, data) == []
    assert sessions.store(db, HOST, session_of("Newest.")) == 7


def test_with_no_automatic_backup_they_are_read_from_the_damaged_file(db, data, run):
    assert sessions.store(db, HOST, session_of("Newer.")) == 6
    erasing.erase(Write(db, HOST, 2), 16)
    db.close()
    zero_the_entries(db.path)
    assert run("restore", BACKUP).exit_code == 0
    assert files_holding(CARD, data) == []
    assert sessions.store(db, HOST, session_of("Newest.")) == 7
