"""The backups that the journal makes by itself, their rotation, and erasure in them."""

import queue
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from journal.core.errors import UnavailableError
from journal.service import backups, deck, deleting, erasing, mending, recording, sessions
from journal.service.access import HOST
from journal.service.writing import Write
from journal.store import erasure
from journal.store.database import Database
from journal.store.folder import disk
from journal.store.words.texts import Tombstone
from tests.disk import files_holding
from tests.store.journals import CARD, contents, place, sql

pytestmark = pytest.mark.slow

NOON = datetime(2026, 11, 14, 12, tzinfo=UTC)


def write_and_back_up(db, now, words="More."):
    recording.add_line(Write(db, HOST, 1), words)
    return db.back_up(now)


@pytest.fixture
def made(db):
    return [write_and_back_up(db, NOON + timedelta(hours=hours)) for hours in range(3)]


def test_one_is_made_only_if_there_is_something_new(db, elsewhere):
    assert elsewhere.back_up() is None
    assert contents(db.back_up(NOON)) == contents(db.path)
    assert db.back_up() is None
    deck.retire(db, HOST, 1)
    assert contents(db.back_up()) == contents(db.path)


def test_the_latest_are_kept_with_the_last_of_recent_days_and_months(db):
    days = ("03-01", "05-01", "06-01", "07-01", "07-02", "11-01", "11-02", "11-03", "11-04")
    times = [f"{day} 12" for day in days] + [f"11-14 {hour}" for hour in range(10, 16)]
    for time in times:
        write_and_back_up(db, datetime.fromisoformat(f"2026-{time}:00Z"))
    assert [f"{backup.made:%m-%d %H}" for backup in db.backups.listing()] == [
        *("11-14 15", "11-14 14", "11-14 13", "11-14 12"),
        *("11-04 12", "11-03 12", "11-02 12"),
        *("07-02 12", "06-01 12", "05-01 12"),
    ]


def test_rotation_spares_the_one_from_before_a_migration_and_other_files(data):
    place("0001", data)
    with closing(sessions.open_journal(data)) as db:
        (db.backups.folder / "mine.db").write_text("Not the journal's.")
        spared = set(db.backups.folder.iterdir())
        for months in range(1, 7):
            write_and_back_up(db, datetime.now(UTC) + timedelta(days=31 * months))
        assert len(db.backups.listing()) == 4 + 1
    assert spared < set(db.backups.folder.iterdir())


def test_one_is_kept_though_the_clock_was_set_back(db):
    for months in range(5):
        write_and_back_up(db, NOON + timedelta(days=31 * months))
    assert write_and_back_up(db, NOON - timedelta(days=400)).exists()


def test_those_from_a_clock_that_was_ahead_neither_push_out_nor_pass_for_newer(db):
    for months in range(5):
        write_and_back_up(db, NOON + timedelta(days=3650 + 31 * months))
    real = [db.back_up(NOON)]  # though nothing has changed since
    real += [write_and_back_up(db, NOON + timedelta(days=days)) for days in (1, 2, 3)]
    assert [backup.path for backup in db.backups.listing()[:4]] == real[::-1]
    assert db.back_up(NOON + timedelta(days=4)) is None


def test_nor_does_a_clock_that_is_behind_push_any_out(db, made):
    late = [write_and_back_up(db, NOON - timedelta(days=9000 - 31 * n)) for n in range(6)]
    assert [backup.path for backup in db.backups.listing()] == [*late[:1:-1], *made[::-1]]
    assert write_and_back_up(db, NOON + timedelta(days=1)) == db.backups.listing()[0].path


def test_a_damaged_journal_does_not_push_sound_backups_out(db, made):
    sql(db.path, "UPDATE entry SET payload = '{' WHERE session = 2")
    with pytest.raises(UnavailableError, match="is damaged"):
        write_and_back_up(db, NOON + timedelta(days=1))
    assert sorted(backup.path for backup in db.backups.listing()) == made


def test_the_app_backs_up_as_it_starts_while_it_runs_and_as_it_stops(db, monkeypatch):
    taken, take = queue.SimpleQueue(), db.backups.take
    monkeypatch.setattr(db.backups, "take", lambda *given: taken.put(take(*given)))
    with backups.kept_up(db, pytest.fail):
        assert taken.get(timeout=60)
        recording.add_line(Write(db, HOST, 1), "The last words of the evening.")
    assert contents(taken.get_nowait()) == contents(db.path)
    with backups.kept_up(db, pytest.fail, every=0):
        assert [taken.get(timeout=60) for _ in range(3)] == [None] * 3


def test_the_app_warns_once_that_it_cannot_back_up(db):
    db.backups.folder.write_text("A file is in the way.")
    warnings = []
    with backups.kept_up(db, warnings.append):
        pass
    [warning] = warnings
    assert warning.startswith("No automatic backup was made.")


def test_erasing_an_entry_reaches_them_and_takes_nothing_else(db, data, made):
    assert len(files_holding(CARD, data)) == 4
    erasing.erase(Write(db, HOST, 2), 16)
    assert files_holding(CARD, data) == []
    assert contents(made[-1]) == contents(db.path)


def test_it_reaches_words_that_were_edited_away_since(db, data, made):
    mending.edit(Write(db, HOST, 1), 47, 2, {"text": ["Other words."]})
    erasing.erase(Write(db, HOST, 1), 47)
    assert files_holding("Snake Doctor go out", data) == []


def test_erasing_a_session_reaches_them(db, data, made):
    deleting.delete(db, HOST, 2)
    assert len(files_holding("kitchen table", data)) == 4
    deleting.erase(db, HOST, 2, keep=False)
    for words in ("kitchen table", "The Empty Calendar", CARD):
        assert files_holding(words, data) == []
    assert all(sql(path, "SELECT number FROM session") == [(1,), (3,), (4,)] for path in made)


def test_erasure_reaches_the_one_from_before_a_migration(data):
    place("0001", data)
    with closing(sessions.open_journal(data)) as db:
        assert len(files_holding(CARD, data)) == 2
        erasing.erase(Write(db, HOST, 2), 16)
        assert files_holding(CARD, data) == []
        assert contents(db.backups.listing()[0].path) == contents(db.path)


def test_their_times_do_not_tell_when_something_was_erased(db, made):
    paths = (*made, db.backups.folder)
    before = [path.stat().st_mtime_ns for path in paths]
    erasing.erase(Write(db, HOST, 2), 16)
    assert [path.stat().st_mtime_ns for path in paths] == before


def test_one_that_is_damaged_or_half_written_is_removed_by_an_erasure(db, data, made):
    made[0].write_bytes(made[0].read_bytes()[100:])
    made[1].rename(made[1].with_name(f".{16 * '0'}{disk.DRAFT}"))
    erasing.erase(Write(db, HOST, 2), 16)
    assert files_holding(CARD, data) == []
    assert [backup.path for backup in db.backups.listing()] == made[2:]


def test_an_interrupted_erasure_is_finished_when_the_journal_is_next_opened(db, data, made):
    [(uid,)] = sql(db.path, "SELECT uid FROM entry WHERE session = 2 AND id = 16")
    with closing(Database(data)) as crashed, crashed.writing() as tx:
        erasure.adopt(tx, {Tombstone(uid, until=2)})
    assert files_holding(CARD, data)
    sessions.open_journal(data).close()
    assert files_holding(CARD, data) == []
