"""Opening and closing the app's socket."""

import socket
import threading
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from journal.web.guards import open_to
from journal.web.server import LOCAL, Listener


def test_closing_holds_when_the_loop_wakes_before_it_is_told_to(app, monkeypatch):
    """As it does when a request ends just then."""
    listener = Listener(app, LOCAL, 0)
    trigger = listener._server.trigger
    wake = trigger._physical_pull

    def wake_late():
        wake()
        listener._thread.join()
        wake()

    monkeypatch.setattr(trigger, "_physical_pull", wake_late)
    listener.close()
    listener.close()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection((LOCAL, listener.port))


@pytest.mark.slow
def test_a_request_that_outlasts_the_listener_ends_quietly(app, caplog):
    begun, may_end, workers = threading.Event(), threading.Event(), []

    @app.get("/slow")
    @open_to(None)
    def slow():
        workers.append(threading.current_thread())
        begun.set()
        may_end.wait(60)
        return "late"

    listener = Listener(app, LOCAL, 0)
    with closing(HTTPConnection(LOCAL, listener.port)) as browser:
        browser.request("GET", "/slow")
        assert begun.wait(60)
        listener.close()
        may_end.set()
        workers[0].join(60)
        with pytest.raises(ConnectionError):
            browser.getresponse()
    assert [record for record in caplog.records if record.exc_info] == []


def test_a_hundred_idle_connections_do_not_shut_a_phone_out(app):
    with closing(Listener(app, LOCAL, 0)) as listener, ExitStack() as idle:
        for _ in range(100):
            idle.enter_context(socket.create_connection((LOCAL, listener.port)))
        with closing(HTTPConnection(LOCAL, listener.port, timeout=30)) as phone:
            phone.request("GET", "/join")
            assert phone.getresponse().status == 200
