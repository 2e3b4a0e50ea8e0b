"""A journal with a passphrase: its files, its commands, its backups and its screens."""

import io
import os
import re
import shutil
from contextlib import closing

import pytest
from click.testing import CliRunner

from journal.cli import main
from journal.service import erasing, locking, photos, recording, sessions
from journal.service.access import HOST
from journal.service.writing import Write
from journal.store import lock
from journal.web.app import create_app
from journal.web.views import lock as views
from tests.disk import files_holding
from tests.logs import session_of
from tests.pictures import picture
from tests.privacy.conftest import phone
from tests.privacy.forms import press
from tests.store.journals import CARD, backup_of, contents, every_byte, place, restore_backup

__all__ = ["phone"]

pytestmark = pytest.mark.slow

PASSPHRASE = "thé kettle is on"
JPEG_MARK = "\0\x10JFIF\0"  # Its four letters alone turn up in encrypted bytes by chance.
SCRIPT = {"X-In-Place": "1"}


def command(*words, secret=None, typed=None):
    env = {"JOURNAL_PASSPHRASE": secret}
    return CliRunner().invoke(main, [*map(str, words)], typed, env, catch_exceptions=False)


def is_unreadable(folder):
    signs = (CARD, "kitchen table", JPEG_MARK, "SQLite")
    return not any(files_holding(sign, folder) for sign in signs)


@pytest.fixture
def used(db, data):
    """With a photo, a backup, a damaged backup and stray files."""
    photos.attach(Write(db, HOST, 2), 16, [picture(1)])
    backup = db.back_up()
    backup.with_name("2020-01-01-000000Z.db").write_bytes(backup.read_bytes()[:-5000])
    shutil.copy(db.path, data / "damaged-1.db")
    (data / "old").mkdir()
    (data / "old" / "notes.txt").write_text(CARD * 40_000)
    return db


@pytest.fixture
def code(used):
    return locking.set_passphrase(used, HOST, PASSPHRASE)


def test_locking_leaves_nothing_readable_and_removing_brings_every_file_back(used, data):
    before, whole, [automatic, _] = every_byte(data), contents(used.path), used.backups.listing()
    in_backup, made = contents(automatic.path), automatic.path.stat().st_mtime_ns
    done = command("passphrase", "set", typed=f"{PASSPHRASE}\r\n")
    assert re.fullmatch(r"(\w{4}-){5}\w{4}\n", done.stdout)
    assert is_unreadable(data)
    assert every_byte(data).keys() == {*before, data / "journal.keyring"}
    assert used.is_locked
    assert "pancakes" in command("search", "pancakes", secret=PASSPHRASE).stdout
    assert command("passphrase", "remove", secret=done.stdout.lower().strip()).exit_code == 0
    changed = {path for path, content in every_byte(data).items() if before[path] != content}
    assert changed <= {used.path, automatic.path}
    assert (contents(used.path), contents(automatic.path)) == (whole, in_backup)
    assert (automatic.path.stat().st_mtime_ns, used.is_locked) == (made, False)


@pytest.mark.parametrize(("secret", "said"), [(None, "JOURNAL_PASSPHRASE"), ("no", "is wrong")])
def test_a_command_without_the_passphrase_changes_nothing(code, data, secret, said):
    before = every_byte(data)
    for words in (("list",), ("passphrase", "remove"), ("passphrase", "set")):
        refused = command(*words, secret=secret, typed="other\n")
        assert (refused.exit_code, refused.stdout, said in refused.stderr) == (1, "", True)
    assert every_byte(data) == before


def test_what_is_written_and_erased_while_locked_is_encrypted_and_scrubbed(used, code, data):
    photos.attach(Write(used, HOST, 1), 1, [picture(2)])
    recording.add_line(Write(used, HOST, 1), "Quagga at the kitchen table")
    used.back_up()
    assert is_unreadable(data)
    erasing.erase(Write(used, HOST, 2), 16)
    assert [*used.pictures.values()] == [picture(2).content]
    locking.remove_passphrase(used, HOST)
    assert sorted(files_holding(CARD, data)) == ["damaged-1.db", "notes.txt"]


def test_the_code_outlives_a_change_and_opens_earlier_backups_elsewhere(used, code, data, tmp_path):
    command("backup", saved := tmp_path / "saved.db", secret=code)
    assert command("passphrase", "set", secret=PASSPHRASE, typed="new\n").stdout == f"{code}\n"
    automatic = used.backups.listing()[0].path
    for file, secret, opens in (
        *((saved, PASSPHRASE, True), (saved, code, True), (saved, "new", False)),
        *((automatic, "new", True), (automatic, PASSPHRASE, False)),
    ):
        other = ("--data", tmp_path / f"{file.name}-{secret}")
        restored = command(*other, "restore", file, secret=secret)
        assert (restored.exit_code, "is wrong" in restored.stderr) == (int(not opens), not opens)
        if opens:
            assert is_unreadable(other[1])
            assert command(*other, "list").exit_code == 1
            assert len(command(*other, "list", secret=secret).stdout.splitlines()) == 3
    assert "Already here" in command("restore", saved, secret="new").stdout
    assert command("list", secret=PASSPHRASE).exit_code == 1
    assert not any(sign.encode() in saved.read_bytes() for sign in (JPEG_MARK, "pancakes"))


def test_a_damaged_locked_journal_is_called_damaged_and_restored_locked(used, code, data):
    used.close()
    with used.path.open("r+b") as file:
        file.seek(100)
        file.write(b"garbage")
    assert "is damaged" in command("list", secret=PASSPHRASE).stderr
    assert command("restore", used.backups.listing()[0].path, secret=PASSPHRASE).exit_code == 0
    assert "pancakes" in command("search", "pancakes", secret=PASSPHRASE).stdout
    assert is_unreadable(data)


def test_the_database_alone_opens_with_the_code(used, code, tmp_path):
    (alone := tmp_path / "alone").mkdir()
    shutil.copy(used.path, alone)
    assert "is wrong" in command("--data", alone, "list", secret=PASSPHRASE).stderr
    assert len(command("--data", alone, "list", secret=code).stdout.splitlines()) == 3


@pytest.mark.parametrize("change", ["set", "change", "remove"])
def test_stopped_before_any_file_is_replaced_it_opens_whole(used, tmp_path, monkeypatch, change):
    class Stopped(BaseException):
        pass

    if change != "set":
        locking.set_passphrase(used, HOST, PASSPHRASE)
    whole, replace = sessions.view(used, HOST, 2), os.replace
    for allowed in range(20):
        folder, replaced = shutil.copytree(used.folder, tmp_path / str(allowed)), []

        def stopping(*paths, allowed=allowed, replaced=replaced):
            if len(replaced) == allowed:
                raise Stopped
            replaced.append(replace(*paths))

        with closing(sessions.open_journal(folder)) as db, monkeypatch.context() as patch:
            locking.unlock(db, PASSPHRASE)
            patch.setattr(os, "replace", stopping)
            try:
                if change == "remove":
                    locking.remove_passphrase(db, HOST)
                else:
                    locking.set_passphrase(db, HOST, "new")
                break
            except Stopped:
                pass
        with closing(sessions.open_journal(folder)) as db:
            locking.unlock(db, "new" if allowed and change != "remove" else PASSPHRASE)
            assert sessions.view(db, HOST, 2) == whole
            assert [*db.pictures.values()] == [picture(1).content]
            assert is_unreadable(folder) == bool(allowed or change != "set")
    assert 1 < allowed < 19


def test_a_folder_that_is_mostly_someone_elses_is_not_encrypted(db, data):
    for number in range(60):
        (data / f"letter-{number}.txt").write_text("Dear Bo")
    assert "folder of its own" in command("passphrase", "set", typed="secret\n").stderr
    assert (len(files_holding("Dear Bo", data)), db.is_locked) == (60, False)


def test_without_the_libraries_no_lock_is_offered_and_none_is_touched(code, data, monkeypatch):
    monkeypatch.setattr(lock, "find_spec", lambda _: None)
    before = every_byte(data)
    assert "Python 3.11 to 3.14" in command("list", secret=PASSPHRASE).stderr
    assert every_byte(data) == before
    place("0002", other := data.with_name("other"))
    with closing(sessions.open_journal(other)) as plain:
        client = create_app(plain).test_client()
        assert "passphrase</a>" not in client.get("/").text + client.get("/settings").text


def test_the_question_stands_before_a_shadow_until_it_is_answered(db, client, elsewhere):
    question = "Does anyone else use this computer?"
    new = create_app(elsewhere).test_client()
    new.post("/samples/mind-shadows")
    pages = ("/", "/new/among-shadows", "/new/mind-shadows", "/played/mind-shadows")
    assert [question in new.get(page).text for page in pages] == [False, False, True, True]
    answered = press(new, new.get("/new/mind-shadows"), "No, only I do")
    assert (answered.request.path, question in answered.text) == ("/new/mind-shadows", False)
    assert "You said that nobody else" in new.get("/settings").text
    client.get("/lock/passphrase")
    bookmarks = ("/", "/s/3", "/s/3/story", "/s/3/entries/3", "/deck", "/search")
    assert [page for page in bookmarks if question not in client.get(page).text] == []
    assert client.get("/s/3/file/json").is_json


@pytest.mark.parametrize(("game", "is_asked"), [("mind-shadows", True), ("among-shadows", False)])
def test_the_question_comes_before_a_shadow_is_imported(elsewhere, game, is_asked):
    new, log = create_app(elsewhere).test_client(), f"/game {game}\n/player Ana\nWe begin."
    page = new.post("/import/look", data={"text": log}, follow_redirects=True)
    assert ("Does anyone else" in page.text) == is_asked
    if is_asked:
        assert "We begin." in press(new, page, "No, only I do").text


def test_the_app_sets_changes_and_removes_the_passphrase(db, data, client):
    page, new = client.get("/lock/passphrase?next=/s/2"), {"new": "one", "again": "one"}
    code = re.search(r'class="code recovery">(.*?)<', page.text)[1]
    for wrong in ({"typed": code[:-1]}, {"typed": code, "again": "two"}):
        refused = press(client, page, "Encrypt", **new | wrong)
        assert (refused.status_code, code in refused.text, db.cipher) == (422, True, None)
    assert press(client, page, "Encrypt", typed=code.lower(), **new).request.path == "/s/2"
    assert is_unreadable(data)
    page, new = client.get("/lock/passphrase"), {"new": "two", "again": "two"}
    assert "is wrong" in press(client, page, "Change it", passphrase="", **new).text
    assert "is changed" in press(client, page, "Change it", passphrase=code, **new).text
    assert "is wrong" in press(client, page, "Remove the", passphrase="one").text
    assert "The lock is off" in press(client, page, "Remove the", passphrase="two").text
    assert files_holding(CARD, data)


def test_a_locked_app_answers_no_route_until_it_is_unlocked(app, client, used, code):
    locked = press(client, client.get("/"), "Lock now")
    for rule in app.url_map.iter_rules():
        if not rule.endpoint.startswith(("static", "assets", "lock.unlock", "phones.let_host_in")):
            url = re.sub(r"<any\(\W?([\w-]+).*?>", r"\1", rule.rule)
            for method in rule.methods - {"HEAD", "OPTIONS"}:
                answer = client.open(re.sub("<.*?>", "2", url), method=method, headers=SCRIPT)
                assert (answer.status_code, answer.json["standing"]) == (503, "locked"), url
    assert "is wrong" in press(client, locked, "Unlock", passphrase="no").text
    opened = press(client, client.get("/s/3/entries/3"), "Unlock", passphrase=code).text
    assert (CARD in opened, "sets a new passphrase" in opened) == (True, True)


def test_it_locks_itself_after_an_hour_of_polling_and_not_of_use(app, client, code):
    running = app.extensions["journal"]
    for url, headers, status in (("/s/2", {}, 200), ("/s/2/pulse", SCRIPT, 503)):
        running.last_used -= views.IDLE_SECONDS - 600
        assert client.get(url, headers=headers).status_code == 200
        running.last_used -= 1200
        assert client.get("/s/2").status_code == status


def test_the_app_restores_a_locked_backup_on_a_new_machine(used, code, elsewhere):
    saved, client = backup_of(used), create_app(elsewhere).test_client()
    for secret, said in (("", "is locked"), ("no", "is wrong"), (PASSPHRASE, "is now locked")):
        form = {"file": (io.BytesIO(saved), "backup.db"), "passphrase": secret}
        assert said in client.post("/backups/restore", data=form, follow_redirects=True).text
    assert (dict(elsewhere.pictures), is_unreadable(elsewhere.folder)) == (
        dict(used.pictures),
        True,
    )


def test_a_joined_phone_is_told_to_wait_and_cannot_unlock(db, phone):
    joined = phone(1)
    code = locking.set_passphrase(db, HOST, PASSPHRASE)
    locking.lock_now(db)
    assert joined.get("/s/1/pulse", headers=SCRIPT).json["standing"] == "locked"
    assert "Ask the host to unlock it" in joined.get("/s/1").text
    assert joined.get("/static/base.css").status_code == 200
    joined.post("/unlock", data={"passphrase": code})
    assert db.is_locked
    locking.unlock(db, code)
    assert joined.get("/s/1").status_code == 200


def test_a_locked_backup_locks_a_journal_that_has_sessions_too(used, code, elsewhere):
    sessions.store(elsewhere, HOST, session_of("At the kitchen table."))
    assert restore_backup(elsewhere, backup_of(used), code).took_lock
    assert is_unreadable(elsewhere.folder)
    locking.lock_now(elsewhere)
    locking.unlock(elsewhere, PASSPHRASE)
    assert sessions.view(elsewhere, HOST, 1).record(1).entry.text == "At the kitchen table."
