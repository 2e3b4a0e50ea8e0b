"""The command that runs the app."""

import contextlib
import gc
import threading
import webbrowser
from typing import TYPE_CHECKING

import click

from journal.cli.common import journal, tell

if TYPE_CHECKING:
    from journal.store.database import Database

PORT = 5151
SWEEP_AFTER = 10_000
"""New objects. A short command lets five times as many pile up, which would stall a save."""


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=PORT, show_default=True, metavar="N")
@click.option("--no-browser", is_flag=True, help="Do not open the app.")
@click.option("--share", is_flag=True, help="Let phones on the local network join.")
@click.option("--host", metavar="ADDRESS", help="With --share: this machine's address there.")
def serve(port: int, no_browser: bool, share: bool, host: str | None) -> None:
    """Serve the app on 127.0.0.1, and open it. If it is running already, open that one."""
    from journal.web import host_key

    if host and not share:
        raise click.UsageError("--host goes with --share.")
    db = journal(may_be_locked=True)
    # The claim comes after the journal is opened, which refuses a folder that is not one's.
    with host_key.claimed(db.folder) as running:
        if not running:
            _run(db, port, host, share=share, opens=not no_browser)
            return
        click.echo(running)
        tell("Shadow Journal is running already, at the address above.")
        if share:
            tell("To share it, open Phones in a session.")
    if not no_browser:
        webbrowser.open(host_key.for_a_browser(db.folder, running))


def _run(db: "Database", port: int, host: str | None, *, share: bool, opens: bool) -> None:
    from journal.service import backups, printing
    from journal.web import host_key
    from journal.web.server import Server

    with (
        contextlib.closing(Server(db, port, host, share=share)) as server,
        backups.kept_up(db, lambda problem: tell(f"Warning: {problem}")),
    ):
        gc.set_threshold(SWEEP_AFTER)
        host_key.publish(db.folder, server.url)
        click.echo(server.url)
        server.worker.warm()
        threading.Thread(target=printing.print_samples, args=[server.worker], daemon=True).start()
        if listener := server.sharing.listener:
            tell(f"Shared on {listener.address}, unencrypted: use a network that you trust.")
            tell("Keep the address above to yourself. Invite others from Phones, in a session.")
        tell("Shadow Journal is running. Ctrl+C stops it.")
        if opens:
            page = host_key.for_a_browser(db.folder, server.url)
            threading.Thread(target=webbrowser.open, args=[page], daemon=True).start()
        with contextlib.suppress(KeyboardInterrupt):
            server.local.wait()


COMMANDS = (serve,)
