"""A journal in a temporary folder, and the ways to reach it: services, commands and pages."""

import gc
import shutil
from contextlib import closing

import pytest
from click.testing import CliRunner
from flask import Flask
from hypothesis import is_hypothesis_test
from jinja2 import FileSystemBytecodeCache

from journal import paths
from journal.cli import main
from journal.service import locking, sessions
from journal.service.access import HOST
from journal.service.writing import Write
from journal.store import lock
from journal.web.app import create_app
from tests.browsers import HostsBrowser
from tests.logs import session_of

MARKED_FOLDERS = {"browser": "browser", "cli": "slow", "install": "slow", "trust": "slow"}
Flask.test_client_class = HostsBrowser


@pytest.fixture(autouse=True)
def _away_from_the_checkout(tmp_path, monkeypatch):
    """No test touches the journal in instance/, or writes to exports/."""
    monkeypatch.setenv("JOURNAL_DATA", str(tmp_path / "data"))
    monkeypatch.setattr(paths, "exports_folder", lambda: tmp_path)


@pytest.fixture(autouse=True)
def _cheap_passphrases(monkeypatch):
    monkeypatch.delenv("JOURNAL_PASSPHRASE", raising=False)
    monkeypatch.setattr(lock, "MEMORY", 2**16)


@pytest.fixture(autouse=True, scope="session")
def _compiled_once(tmp_path_factory):
    """Each test has an app of its own, which would spend most of its time on templates."""
    templates = FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Flask, "jinja_options", {"bytecode_cache": templates})
        yield


@pytest.fixture(scope="session")
def empty_journal(tmp_path_factory):
    """A data folder to copy, which is quicker than running the migrations."""
    folder = tmp_path_factory.mktemp("empty") / "data"
    with closing(sessions.open_journal(folder)) as db:
        locking.say_alone(db, HOST)
    return folder


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def db(data, empty_journal):
    if not data.exists():
        shutil.copytree(empty_journal, data)
    with closing(sessions.open_journal(data)) as db:
        yield db


@pytest.fixture
def stored(db):
    """Stores log lines as a session, and gives the host's way of writing to it."""
    return lambda *lines: Write(db, HOST, sessions.store(db, HOST, session_of(*lines)))


@pytest.fixture
def app(db):
    return create_app(db)


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture
def run():
    """Runs a command on the same journal."""
    return lambda *words: CliRunner().invoke(main, [*map(str, words)], catch_exceptions=False)


def pytest_sessionstart():
    """As the `journal` command does: most objects here live on, and are not worth searching."""
    gc.set_threshold(50_000)


def pytest_collection_modifyitems(items):
    """Whole folders, and tests of properties, are marked here. Any other marks itself."""
    for item in items:
        if marker := MARKED_FOLDERS.get(item.path.parent.name):
            item.add_marker(marker)
        elif is_hypothesis_test(item.function):
            item.add_marker("slow")
