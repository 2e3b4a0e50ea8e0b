"""`journal serve`, and `journal` alone."""

import gc
import os
import queue
import re
import signal

import pytest

from journal.cli import serving as command
from journal.export.pdf_worker import PdfWorker
from journal.web import server
from tests.cli.process import serving
from tests.disk import files_holding


@pytest.fixture
def opened(monkeypatch):
    """The addresses that a browser was sent to. The app stops as soon as it has started."""
    addresses = queue.SimpleQueue()
    monkeypatch.setattr("webbrowser.open", addresses.put)
    monkeypatch.setattr(server.Listener, "wait", lambda _: None)
    monkeypatch.setattr(PdfWorker, "warm", lambda _: None)
    threshold = gc.get_threshold()
    yield addresses
    gc.set_threshold(*threshold)


def test_the_server_sweeps_up_sooner_than_a_short_command(run, opened):
    in_a_command, *_ = gc.get_threshold()
    run("serve", "--port", 0, "--no-browser")
    assert gc.get_threshold()[0] == command.SWEEP_AFTER < in_a_command


def test_with_no_command_it_serves_and_opens_the_app(run, opened, monkeypatch):
    [port] = (option for option in command.serve.params if option.name == "port")
    monkeypatch.setattr(port, "default", 0)
    result = run()
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/host/[\w-]{43}\n", result.stdout)
    assert "/host/" not in opened.get(timeout=60)  # other users can read a browser's arguments


def test_while_it_runs_journal_opens_the_running_one_until_that_is_killed(run, opened, data):
    with serving() as first:
        again = run()
        assert (again.exit_code, again.stdout) == (0, f"{first.url}\n")
        assert opened.get(timeout=60) == (page := data / "open.html").as_uri()
        assert f'url={first.url}"' in page.read_text()
        assert os.name != "posix" or page.stat().st_mode & 0o077 == 0
    assert "already" not in run("serve", "--port", 0, "--no-browser").stderr
    assert not page.exists()


def test_shared_it_prints_the_hosts_own_address_and_a_warning(run, opened):
    result = run("serve", "--port", 0, "--no-browser", "--share", "--host", "127.0.0.1")
    assert (result.exit_code, "/host/" in result.stdout) == (0, True)
    assert "unencrypted" in result.stderr
    assert opened.empty()


@pytest.mark.skipif(os.name != "posix", reason="Uses signals.")
def test_ctrl_c_stops_it_quietly_with_the_last_words_backed_up(ship, data):
    with serving(preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as app:
        assert app.process.stderr.readline() == "Shadow Journal is running. Ctrl+C stops it.\n"
        assert app.ask(f"/s/{ship}/line", {"line": "A marigold."})[0] == 200
        app.process.send_signal(signal.SIGINT)
        assert app.process.communicate() == ("", "")
        assert app.process.returncode == 0
    assert files_holding("marigold", data / "backups")
