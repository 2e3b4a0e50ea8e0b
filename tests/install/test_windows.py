"""Windows cannot be run here. Each test imposes what its documents say that it does."""

import io
import mimetypes
import os
import sqlite3
import subprocess
import sys
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace
from urllib.parse import unquote, urlsplit

import click
import pytest
from PIL import Image

from journal import cli, paths
from journal.core.errors import UnavailableError
from journal.export import pango
from journal.service import sessions
from journal.service.access import HOST
from journal.store.backup import salvage
from journal.store.folder import disk, layout
from journal.web.app import create_app
from scripts import bootstrap
from tests.logs import MATCH

STATIC = paths.PACKAGE / "web" / "static"


def test_the_registry_does_not_decide_what_a_static_file_is(db):
    files = {path.suffix: path.name for path in STATIC.glob("*.*") if path.is_file()}
    for suffix in files:
        mimetypes.add_type("text/plain", suffix)
    client = create_app(db).test_client()
    types = {suffix: client.get(f"/static/{name}").mimetype for suffix, name in files.items()}
    assert types[".js"] == "text/javascript"
    assert "text/plain" not in types.values()


def typed_on_windows(monkeypatch, *words):
    """Click expands the process's own arguments if `os.name` is "nt"."""
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr(cli, "sys", SimpleNamespace(**vars(sys) | {"platform": "win32"}))
    monkeypatch.setattr(sys, "argv", ["journal", *words])
    cli.main(standalone_mode=False)


@pytest.mark.parametrize("line", ["*", "????", "It costs $HOME", "~"])
def test_a_line_is_not_taken_for_a_pattern_or_a_variable(db, stored, monkeypatch, tmp_path, line):
    stored(MATCH)
    monkeypatch.chdir(tmp_path)  # which holds "data"
    typed_on_windows(monkeypatch, "add", "1", line)
    assert sessions.view(db, HOST, 1).records[-1].entry.text == line


def test_a_pattern_for_files_is_still_expanded(db, stored, monkeypatch, tmp_path):
    stored(MATCH)
    for name, colour in (("a [1].png", "red"), ("b [1].png", "blue"), ("c 1.png", "green")):
        Image.new("RGB", (8, 8), colour).save(tmp_path / name)
    typed_on_windows(monkeypatch, "attach", "1", "1", str(tmp_path / "* [1].png"))
    assert len(sessions.view(db, HOST, 1).record(1).entry.photos) == 2


def test_piped_output_is_utf8_whatever_the_code_page(stored, monkeypatch):
    stored(MATCH, "Тень над Łódź")
    monkeypatch.setattr(sys, "stdout", pipe := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    cli.main(["search", "тень"], standalone_mode=False)
    assert "Тень над Łódź" in pipe.buffer.getvalue().decode()


def test_pango_is_installed_for_ucrt64_and_looked_for_there(monkeypatch):
    monkeypatch.setattr(pango, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(pango, "os", SimpleNamespace(environ={}))
    pango._name_the_folders()
    first = pango.os.environ["WEASYPRINT_DLL_DIRECTORIES"].split(";")[0]
    assert PureWindowsPath(first).as_posix() in bootstrap.PANGO_FOLDERS
    assert first == r"C:\msys64\ucrt64\bin"
    assert "mingw-w64-ucrt-x86_64-pango" in pango.INSTALL_PANGO["win32"]
    assert not {";", "&"} & set(pango.INSTALL_PANGO["win32"])


A_DLL_LOADS = """
import os, stat
from journal.export import pdf_worker

def load(job):
    is_pipe = [stat.S_ISFIFO(os.fstat(standard).st_mode) for standard in (0, 1)]
    os.write(2, repr(is_pipe).encode() + b"\\n")
    raise pdf_worker.UnavailableError

pdf_worker._warm_up = lambda *job: load(job)
pdf_worker._serve()
"""


@pytest.mark.slow
def test_a_dll_that_loads_does_not_find_the_pipe_that_the_worker_waits_on():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", A_DLL_LOADS], **pipes) as worker:
        assert worker.stderr.readline() == b"[False, False]\n"


@pytest.mark.parametrize(
    ("path", "opened"),
    [
        (r"\\attic\games\50% #1?\journal.db", "//attic/games/50% #1?/journal.db"),
        (r"C:\Users\Zoë\journal.db", "/C:/Users/Zoë/journal.db"),
    ],
)
def test_a_database_on_a_share_has_a_uri_without_a_host(path, opened):
    uri = urlsplit(layout.sqlite_uri(PureWindowsPath(path), "mode=ro"))
    assert (uri.netloc, unquote(uri.path), uri.query) == ("", opened, "mode=ro")


def test_a_restore_stops_if_a_backup_that_may_know_of_erasures_cannot_be_opened(
    db, stored, monkeypatch
):
    def refuse(*_, **__):
        error = sqlite3.OperationalError("unable to open database file")
        error.sqlite_errorcode = sqlite3.SQLITE_CANTOPEN
        raise error

    stored(MATCH)
    db.back_up()
    monkeypatch.setattr(sqlite3, "connect", refuse)
    with pytest.raises(UnavailableError, match="Nothing was restored"):
        salvage.gather(db)


def test_a_protected_folder_is_tried_once(tmp_path, monkeypatch):
    """`os.access` calls it writable, on which `mkstemp` would try name after name."""
    tries = []

    def deny(name, *_):
        tries.append(name)
        assert len(tries) == 1
        raise PermissionError

    with monkeypatch.context() as windows:
        windows.setattr("tempfile._os", SimpleNamespace(**vars(os) | {"name": "nt", "open": deny}))
        windows.setattr(os, "open", deny)
        windows.delattr(os, "O_TMPFILE", raising=False)
        with pytest.raises(PermissionError):
            disk.write_whole(tmp_path / "recap.pdf", b"")
    assert [Path(name).parent for name in tries] == [tmp_path]


def test_ctrl_c_leaves_the_journal_time_for_its_last_backup(monkeypatch):
    """It is sent to every process of the console."""
    waits = []

    def wait():
        waits.append(1)
        if len(waits) < 3:
            raise KeyboardInterrupt
        return 0

    journal = SimpleNamespace(wait=wait)  # with no way to kill it
    monkeypatch.setattr(bootstrap, "subprocess", SimpleNamespace(Popen=lambda _: journal))
    monkeypatch.setattr(bootstrap, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(bootstrap, "make_environment", lambda *_: None)
    monkeypatch.setattr(bootstrap, "has_pango", lambda: True)
    assert (bootstrap.start([]), len(waits)) == (0, 3)
