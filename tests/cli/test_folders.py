"""Which folder holds the journal, and which one gets the recaps."""

from pathlib import Path

import platformdirs

from journal import paths
from journal.paths import exports_folder

CHECKOUT = Path(__file__).resolve().parents[2]


def test_the_option_comes_before_the_variable(run, tmp_path):
    run("--data", tmp_path / "new" / "chosen", "list")
    assert [*tmp_path.rglob("journal.db")] == [tmp_path / "new" / "chosen" / "journal.db"]


def test_the_variable_comes_next(run, tmp_path, monkeypatch):
    monkeypatch.setenv("JOURNAL_DATA", str(tmp_path / "named"))
    run("list")
    assert [*tmp_path.rglob("journal.db")] == [tmp_path / "named" / "journal.db"]


def test_a_tilde_is_a_home_folder_only_if_there_is_one():
    assert paths.data_folder(Path("~/journal")) == Path.home() / "journal"
    assert paths.data_folder(Path("~no such user")).name == "~no such user"


def test_a_checkout_keeps_both_to_itself(tmp_path, monkeypatch):
    monkeypatch.setenv("JOURNAL_DATA", "")
    monkeypatch.chdir(tmp_path)
    assert (paths.data_folder(), exports_folder()) == (CHECKOUT / "instance", CHECKOUT / "exports")


def test_an_installed_copy_uses_the_users_folder_and_the_current_one(tmp_path, monkeypatch):
    monkeypatch.delenv("JOURNAL_DATA")
    monkeypatch.setattr(paths, "IN_CHECKOUT", False)
    monkeypatch.chdir(tmp_path)
    assert paths.data_folder() == platformdirs.user_data_path() / "shadow-journal"
    assert exports_folder() == tmp_path
