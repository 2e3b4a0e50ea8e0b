"""The commands about the whole journal: its backups and its lock."""

import sys
from pathlib import Path

import click

from journal.cli.common import cipher_for, journal, say, tell
from journal.service.access import COMMAND_LINE

_FILE = click.argument("file", type=click.Path(path_type=Path, readable=False))


@click.command()
@_FILE
def backup(file: Path) -> None:
    """Write the whole journal to one file."""
    from journal.service import backups

    db = journal()
    if missing := backups.save(db, COMMAND_LINE, file):
        tell(f"Warning: {missing}")
    locked = "locked with the journal's passphrase" if db.cipher else "not encrypted"
    tell(f"Backed up to {file}. It is {locked}.")
    tell("It holds every private word, and later erasures do not reach it.")


@click.command()
@_FILE
@click.option("--earlier", is_flag=True, help="Also add earlier states of what is here, as copies.")
@click.pass_obj
def restore(folder: Path, file: Path, earlier: bool) -> None:
    """Merge a backup into the journal. What is there stays."""
    from journal.service import backups
    from journal.store import lock
    from journal.store.backup import salvage
    from journal.store.failures import DamagedError, explained

    with explained(folder / "journal.db"):
        if own := lock.keyring_in(folder):  # Its keys open its backups under any passphrase.
            cipher_for(own, "The journal")
    with backups.opened(file, str(file), lambda keyring: cipher_for(keyring, str(file))) as backup:
        try:
            report = backups.restore(journal(restoring=True), COMMAND_LINE, backup, earlier=earlier)
        except DamagedError:
            click.get_current_context().close()
            tell(f"The journal was damaged, and is set aside as {salvage.set_aside(folder)}.")
            tell("Erasure cannot reach that file. Delete it once you miss nothing.")
            report = backups.restore(journal(restoring=True), COMMAND_LINE, backup, earlier=earlier)
    for line in backups.report(report, "restore again with --earlier"):
        say(line)


@click.group(subcommand_metavar="ACTION")
def passphrase() -> None:
    """Lock the journal with a passphrase, or take the lock off."""


@passphrase.command("set")
def set_() -> None:
    """Lock the journal, or change its passphrase, and print the recovery code.

    If standard input is no terminal, its first line is the new passphrase.
    """
    from journal.service import locking

    db = journal()
    if sys.stdin and sys.stdin.isatty():
        new = click.prompt("New passphrase", hide_input=True, confirmation_prompt=True, err=True)
    else:
        line = sys.stdin.buffer.readline() if sys.stdin else b""
        new = line.decode("utf-8-sig", "surrogateescape").rstrip("\r\n")
    click.echo(locking.set_passphrase(db, COMMAND_LINE, new))
    tell("The journal is locked. Keep that recovery code on paper, away from this computer.")
    tell("Backups that you saved earlier are as they were.")


@passphrase.command()
def remove() -> None:
    """Take the lock off."""
    from journal.service import locking

    locking.remove_passphrase(journal(), COMMAND_LINE)
    tell("The journal has no passphrase, and is not encrypted.")


COMMANDS = (backup, restore, passphrase)
