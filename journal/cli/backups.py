"""The commands about the whole journal as one file."""

from pathlib import Path

import click

from journal.cli.common import journal, tell

_FILE = click.argument("file", type=click.Path(path_type=Path, readable=False))


@click.command()
@_FILE
def backup(file: Path) -> None:
    """Write the whole journal to one file."""
    from journal.service import backups
    from journal.service.access import COMMAND_LINE

    backups.save(journal(), COMMAND_LINE, file)
    tell(f"Backed up to {file}. It is not encrypted, and later erasures do not reach it.")


@click.command()
@_FILE
@click.option("--earlier", is_flag=True, help="Also add earlier states of what is here, as copies.")
@click.pass_obj
def restore(folder: Path, file: Path, earlier: bool) -> None:
    """Merge a backup into the journal. What is there stays."""
    from journal.service import backups
    from journal.service.access import COMMAND_LINE
    from journal.store.failures import DamagedError

    with backups.checked(backups.read_file(file), str(file)) as snapshot:
        try:
            merged = backups.restore(journal(), COMMAND_LINE, snapshot, earlier=earlier)
        except DamagedError:
            click.get_current_context().close()
            aside = backups.set_aside(folder)
            tell(f"The journal was damaged, and is set aside as {aside}.")
            tell("Erasure cannot reach that file. Delete it once you miss nothing.")
            merged = backups.restore(journal(), COMMAND_LINE, snapshot, earlier=earlier)
    for line in backups.report(merged, "restore again with --earlier"):
        click.echo(line)


COMMANDS = (backup, restore)
