"""Serving the app with waitress: on this machine, and on the local network while it is shared."""

import errno
import ipaddress
import logging
import socket
import threading
from contextlib import suppress
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.server import create_server

from journal.core.errors import InputError, UnavailableError
from journal.export.pdf_worker import PdfWorker
from journal.service import devices
from journal.service.access import HOST
from journal.store.database import Database
from journal.web.app import create_app
from journal.web.invitations import Sharing

LOCAL = "127.0.0.1"
# Buffers this large keep all but a large backup in memory, and so out of temporary files.
_BUFFER = 2**29


class Listener:
    """The app on one address, in threads of its own."""

    def __init__(self, app: Flask, address: str, port: int) -> None:
        self._sockets: dict[int, Any] = {}
        try:
            bound = socket.create_server((address, port))
        except OSError as error:
            taken = error.errno == errno.EADDRINUSE
            cause = "it is taken. Choose another with --port" if taken else error.strerror
            raise UnavailableError(f"Cannot serve on port {port} of {address}: {cause}.") from None
        self.address, self.port = address, int(bound.getsockname()[1])
        self._server: Any = create_server(
            app,
            map=self._sockets,
            sockets=[bound],
            threads=8,
            ident="Shadow Journal",
            inbuf_overflow=_BUFFER,
            outbuf_overflow=_BUFFER,
            # A request is held whole before any guard sees it. Only the host sends backups.
            max_request_body_size=2**40 if address == LOCAL else 2**28,
        )
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def wait(self) -> None:
        while self._thread.is_alive():
            self._thread.join(1)  # with a timeout, so that Ctrl+C is heard on Windows too

    def close(self) -> None:
        """The loop is woken through a pipe, also by the workers, so that is closed last."""
        if self._closing.is_set():
            return
        self._closing.set()
        self._server.pull_trigger()
        self._thread.join()
        for connection in list(self._server.active_channels.values()):
            connection.handle_close()
        self._server.task_dispatcher.shutdown(timeout=1)
        self._server.close()

    def _serve(self) -> None:
        while not self._closing.is_set():
            wasyncore.loop(timeout=1, map=self._sockets, count=1)


class _SameSocket:
    """Sharing on 127.0.0.1, where the app already listens."""

    def __init__(self, local: Listener) -> None:
        self.address, self.port = local.address, local.port

    def close(self) -> None:
        """The host goes on using it."""


class Server:
    def __init__(
        self, db: Database, port: int, share_on: str | None = None, *, share: bool = False
    ) -> None:
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self.app = create_app(db)
        self.sharing: Sharing = self.app.extensions["journal"].sharing
        self.worker: PdfWorker = self.app.extensions["pdf_cache"].worker
        self.sharing.ever_shared = share  # before the first request, or it would be the host's
        self.local = Listener(self.app, LOCAL, port)
        self._db = db
        self.sharing.listen = lambda: self._listen(share_on) if share_on else self._listen_again()
        if share:
            self.sharing.start()

    @property
    def url(self) -> str:
        """Where the host opens the app. Once it is shared, that takes the host's secret."""
        secret = f"host/{self.sharing.host_secret}" if self.sharing.ever_shared else ""
        return f"http://{LOCAL}:{self.local.port}/{secret}"

    def close(self) -> None:
        self.sharing.stop()
        self.local.close()
        self.worker.close()

    def _listen_again(self) -> Listener | _SameSocket:
        """Where the joined phones expect it, if this machine still has that address."""
        if self.sharing.address and (self._db.is_locked or devices.joined(self._db, HOST)):
            with suppress(UnavailableError):
                return self._listen(self.sharing.address)
        return self._listen(None)

    def _listen(self, chosen: str | None) -> Listener | _SameSocket:
        try:
            address = ipaddress.IPv4Address(LOCAL if chosen == "localhost" else chosen or 0)
        except ValueError:
            raise InputError(f"--host takes an address like 192.168.1.20, not {chosen}.") from None
        if str(address) == LOCAL:
            return _SameSocket(self.local)
        named = network_address() if address.is_unspecified else str(address)
        return Listener(self.app, named, self.local.port)


def network_address() -> str:
    """This machine's address on the local network."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            # Connecting a datagram socket only picks a route. Nothing is sent.
            probe.connect(("192.0.2.1", 9))
        except OSError:
            raise UnavailableError(
                "This machine is on no network. Join one, or name its address with --host."
            ) from None
        return str(probe.getsockname()[0])
