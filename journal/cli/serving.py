"""The command that runs the app."""

import contextlib
import gc
import threading
import webbrowser

import click

from journal.cli.common import journal, tell

PORT = 5151
SWEEP_AFTER = 10_000
"""New objects. A short command lets five times as many pile up, which would stall a save."""


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=PORT, show_default=True, metavar="N")
@click.option("--no-browser", is_flag=True, help="Do not open the app.")
@click.option("--share", is_flag=True, help="Let phones on the local network join.")
@click.option("--host", metavar="ADDRESS", help="With --share: this machine's address there.")
def serve(port: int, no_browser: bool, share: bool, host: str | None) -> None:
    """Serve the app on 127.0.0.1, and open it."""
    from journal.service import backups, printing
    from journal.web.server import Server

    if host and not share:
        raise click.UsageError("--host goes with --share.")
    db = journal(may_be_locked=True)
    with (
        contextlib.closing(Server(db, port, host, share=share)) as server,
        backups.kept_up(db, lambda problem: tell(f"Warning: {problem}")),
    ):
        gc.set_threshold(SWEEP_AFTER)
        click.echo(server.url)
        server.worker.warm()
        threading.Thread(target=printing.print_samples, args=[server.worker], daemon=True).start()
        if listener := server.sharing.listener:
            tell(f"Shared on {listener.address}, unencrypted: use a network that you trust.")
            tell("Keep the address above to yourself. Invite others from Phones, in a session.")
        tell("Shadow Journal is running. Ctrl+C stops it.")
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        with contextlib.suppress(KeyboardInterrupt):
            server.local.wait()


COMMANDS = (serve,)
