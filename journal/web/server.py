"""Serving the app with waitress: on this machine, and on the local network while it is shared."""

import errno
import ipaddress
import logging
import socket
import threading
from contextlib import suppress
from typing import Any

import ifaddr
from flask import Flask
from waitress import wasyncore
from waitress.server import create_server

from journal.core.errors import InputError, UnavailableError
from journal.store.database import Database
from journal.web.app import create_app
from journal.web.site import Site

LOCAL = "127.0.0.1"
# Buffers this large keep all but a large backup in memory, and so out of temporary files.
_BUFFER = 2**29
# A browser holds up to six. A Mac lets a process open 256 files in all.
_MOST_CONNECTIONS = 200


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
            connection_limit=_MOST_CONNECTIONS,
            channel_timeout=120 if address == LOCAL else 20,
            cleanup_interval=5,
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
        self._share_on = _checked(share_on) if share_on else ""
        self.app = create_app(db)
        site: Site = self.app.extensions["journal"]
        assert site.pdfs
        self.worker = site.pdfs.worker
        self.local = Listener(self.app, LOCAL, port)
        self.url = f"http://{LOCAL}:{self.local.port}/host/{site.host_key}"
        """The address that lets a browser in as the host's."""
        self.sharing = site.sharing
        self.sharing.listen, self.sharing.addresses = self._listen, network_addresses
        if share:
            self.sharing.start()

    def close(self) -> None:
        self.sharing.stop()
        self.local.close()
        self.worker.close()

    def _listen(self, address: str, port: int) -> Listener | _SameSocket:
        """Listen where asked, or else at the last address if this machine still has it."""
        last = self.sharing.address if self.sharing.address in network_addresses() else ""
        place = address or self._share_on or last or default_address(), port or self.local.port
        is_open = place == (LOCAL, self.local.port)
        return _SameSocket(self.local) if is_open else Listener(self.app, *place)


def _checked(typed: str) -> str:
    """Return the address that `--host` names. 0.0.0.0 names none."""
    try:
        address = ipaddress.IPv4Address(LOCAL if typed == "localhost" else typed)
    except ValueError:
        raise InputError(f"--host takes an address like 192.168.1.20, not {typed}.") from None
    return "" if address.is_unspecified else str(address)


def network_addresses() -> dict[str, str]:
    """Return this machine's IPv4 addresses on networks, each with the name of its adapter."""
    found = ((ip.ip, each.nice_name) for each in ifaddr.get_adapters() for ip in each.ips)
    own = ("127.", "169.254.")
    return {ip: name for ip, name in found if isinstance(ip, str) and not ip.startswith(own)}


def default_address() -> str:
    """Return the address of the default route, or else any: a hotspot may have no route."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe, suppress(OSError):
        probe.connect(("192.0.2.1", 9))  # This only picks a route. Nothing is sent.
        return str(probe.getsockname()[0])
    for address in network_addresses():
        return address
    raise UnavailableError("This machine is on no network. Join one, or turn on a hotspot.")
