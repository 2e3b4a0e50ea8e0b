"""A backup holds everything, and restoring one destroys nothing."""

import io

import pytest

from journal.core.merging import Typed
from journal.service import deck, deleting, erasing, mending, recording, sessions
from journal.service.access import HOST
from journal.service.writing import Write
from journal.store.backup.merging import Fate
from journal.web.app import create_app
from tests.disk import files_holding
from tests.logs import session_of
from tests.store.journals import CARD, backup_of, contents, restore_backup, sql

pytestmark = pytest.mark.slow


@pytest.fixture
def backup(db):
    return backup_of(db)


def restore(db, content, **options):
    """What became of each session, and its number here."""
    merged = restore_backup(db, content, **options)
    return {outcome.theirs: (outcome.fate, outcome.ours) for outcome in merged.sessions}


def last_words(db, number):
    return sessions.view(db, HOST, number).records[-1].entry.text


def cards(db):
    return [kept.item.text for kept in deck.listing(db, HOST, "deck")]


def erase_session(db, number):
    deleting.delete(db, HOST, number)
    deleting.erase(db, HOST, number, keep=False)


def test_the_commands_carry_everything_to_another_journal(db, run, tmp_path):
    file, other = tmp_path / "backup.db", tmp_path / "other"
    assert run("backup", file).exit_code == 0
    assert run("--data", other, "restore", file).stdout.splitlines() == [
        "Restored: 4 sessions.",
        "Session 4 is restored. It is deleted; the app can bring it back.",
        "Restored to the deck and the shelf: 4 cards and Shadows.",
    ]
    assert all(contents(db.path).values())
    assert contents(other / "journal.db") == contents(db.path)


def test_the_app_carries_everything_to_another_journal(db, client, elsewhere):
    download = client.post("/backups/download")
    assert download.headers["Content-Disposition"].startswith("attachment")
    upload = {"file": (io.BytesIO(download.data), "backup.db")}
    other = create_app(elsewhere).test_client()
    page = other.post("/backups/restore", data=upload, follow_redirects=True)
    assert "Restored: 4 sessions." in page.text
    assert contents(elsewhere.path) == contents(db.path)


def test_the_app_restores_an_automatic_backup(db, client):
    name = db.back_up().name
    recording.add_line(Write(db, HOST, 3), "Later.")
    assert name in client.get("/settings").text
    form = {"automatic": name, "earlier": "on"}
    page = client.post("/backups/restore", data=form, follow_redirects=True)
    assert "is added beside it as session 6" in page.text
    assert (last_words(db, 3), last_words(db, 6)) == ("Later.", CARD)


@pytest.mark.parametrize(
    ("form", "status", "cause"),
    [
        ({}, 422, "Choose a backup"),
        ({"file": (b"Dear diary", "notes.txt")}, 422, "notes.txt is not a Shadow Journal backup"),
        ({"automatic": "../journal.db"}, 404, "no longer there"),
    ],
)
def test_the_app_refuses_what_is_no_backup(db, client, form, status, cause):
    before = db.path.read_bytes()
    if "file" in form:
        form = {"file": (io.BytesIO(form["file"][0]), form["file"][1])}
    page = client.post("/backups/restore", data=form, follow_redirects=True)
    assert (page.status_code, cause in page.text) == (status, True)
    assert db.path.read_bytes() == before


def test_a_backup_lets_no_phone_in(db, backup, tmp_path):
    (file := tmp_path / "backup.db").write_bytes(backup)
    assert sql(db.path, "SELECT * FROM device")
    assert sql(file, "SELECT * FROM device") == []


def test_restoring_what_is_here_changes_nothing(db, backup):
    before = contents(db.path)
    assert restore(db, backup, earlier=True) == {n: (Fate.SAME, n) for n in (1, 2, 3, 4)}
    assert contents(db.path) == before


def test_later_work_stays_as_it_is(db, backup):
    recording.add_line(Write(db, HOST, 1), "Later.")
    mending.edit(Write(db, HOST, 2), 16, 1, {"text": ["Waffles."]})
    deck.edit(db, HOST, 1, {"text": Typed("Crumpets.", deck.find(db, HOST, 1).item.text)})
    sessions.store(db, HOST, session_of("A newer session."))
    before = contents(db.path)
    fates = restore(db, backup)
    assert (fates[1], fates[2]) == ((Fate.EARLIER, 1), (Fate.EARLIER, 2))
    assert contents(db.path) == before


def test_earlier_states_come_back_beside_the_present_ones_once(db, backup):
    recording.add_line(Write(db, HOST, 3), "Later.")
    deck.edit(db, HOST, 1, {"text": Typed("Crumpets.", deck.find(db, HOST, 1).item.text)})
    assert restore(db, backup, earlier=True)[3] == (Fate.COPIED, 6)
    assert restore(db, backup, earlier=True)[3] == (Fate.SAME, 6)
    assert (last_words(db, 3), last_words(db, 6)) == ("Later.", CARD)
    assert (cards(db).count("Crumpets."), cards(db).count(CARD)) == (1, 1)


def test_a_session_that_went_on_in_two_journals_is_kept_both_ways(db, backup, elsewhere):
    restore(elsewhere, backup)
    recording.add_line(Write(elsewhere, HOST, 3), "There.")
    for words in ("Here.", "And here."):
        recording.add_line(Write(db, HOST, 3), words)
    assert restore(db, backup_of(elsewhere))[3] == (Fate.COPIED, 6)
    assert (last_words(db, 3), last_words(db, 6)) == ("And here.", "There.")


def test_no_number_of_either_journal_is_used_again(backup, elsewhere):
    for words in ("Mine.", "Erased."):
        sessions.store(elsewhere, HOST, session_of(words))
    erase_session(elsewhere, 2)
    numbers = {theirs: ours for theirs, (_, ours) in restore(elsewhere, backup).items()}
    assert numbers == {1: 6, 2: 7, 3: 3, 4: 4}  # the backup's journal had erased its session 5
    assert last_words(elsewhere, 1) == "Mine."
    assert sessions.store(elsewhere, HOST, session_of("Next.")) == 8


def test_a_restore_that_fails_midway_leaves_nothing(backup, elsewhere):
    sql(
        elsewhere.path,
        "CREATE TRIGGER fails BEFORE INSERT ON keepsake BEGIN SELECT raise(FAIL, 'midway'); END",
    )
    before = contents(elsewhere.path)
    with pytest.raises(Exception, match="midway"):
        restore(elsewhere, backup)
    assert contents(elsewhere.path) == before


def test_a_late_retry_is_not_doubled_after_a_restore(db, elsewhere):
    first = recording.add_line(Write(db, HOST, 3, "key"), "Once.")
    restore(elsewhere, backup_of(db))
    assert recording.add_line(Write(elsewhere, HOST, 3, "key"), "Once.").entry_id == first.entry_id


@pytest.mark.parametrize("earlier", [False, True])
def test_erased_words_do_not_come_back(db, data, backup, earlier):
    assert CARD.encode() in backup
    erasing.erase(Write(db, HOST, 2), 16)
    assert restore(db, backup, earlier=earlier) == {n: (Fate.SAME, n) for n in (1, 2, 3, 4)}
    assert files_holding(CARD, data) == []


def test_the_words_put_in_their_place_are_a_later_state(db, data, backup):
    erasing.erase(Write(db, HOST, 2), erasing.EntryWords(16, instead="Waffles.", voided=True))
    assert restore(db, backup)[2] == (Fate.EARLIER, 2)
    assert restore(db, backup, earlier=True)[2] == (Fate.COPIED, 6)
    assert sessions.view(db, HOST, 2).record(16).entry.text == "Waffles."
    assert files_holding(CARD, data) == []


@pytest.mark.parametrize("earlier", [False, True])
def test_an_erased_session_does_not_come_back(db, data, backup, earlier):
    erase_session(db, 2)
    assert restore(db, backup, earlier=earlier)[2][0] is Fate.ERASED
    for words in (CARD, "The Empty Calendar", "kitchen table"):
        assert words.encode() in backup
        assert files_holding(words, data) == []


def test_an_erased_copy_of_a_session_does_not_come_back(db, backup):
    recording.add_line(Write(db, HOST, 3), "Later.")
    restore(db, backup, earlier=True)
    erase_session(db, 6)
    assert restore(db, backup, earlier=True)[3][0] is Fate.ERASED
    assert last_words(db, 3) == "Later."


def test_an_erasure_reaches_copies_that_only_the_backup_has(db, data, backup, elsewhere):
    restore(elsewhere, backup)
    recording.add(Write(elsewhere, HOST, 1), [{"kind": ["event"], "copy": ["2.16"]}])
    assert last_words(elsewhere, 1) == CARD
    erasing.erase(Write(db, HOST, 2), 16)
    assert restore(db, backup_of(elsewhere))[1] == (Fate.CONTINUED, 1)
    assert files_holding(CARD, data) == []


def test_a_backup_brings_its_erasures_along(db, data, backup, elsewhere):
    restore(elsewhere, backup)
    erasing.erase(Write(elsewhere, HOST, 2), 16)
    db.back_up()
    assert len(files_holding(CARD, data)) == 2
    restore(db, backup_of(elsewhere))
    assert files_holding(CARD, data) == []
