"""The command that adds photos."""

from pathlib import Path

import click

from journal.cli.common import journal, tell
from journal.core.text import counted


@click.command()
@click.argument("number", type=int)
@click.argument("entry_id", type=int, metavar="ENTRY-ID")
@click.argument(
    "files", metavar="FILE...", nargs=-1, required=True, type=click.Path(readable=False)
)
@click.option("--private", is_flag=True, help="Make them private, whatever the entry's words are.")
def attach(number: int, entry_id: int, files: tuple[str, ...], private: bool) -> None:
    """Add photos to an entry, in the order given: all of them, or none."""
    from journal.service import photos, sessions
    from journal.service.access import COMMAND_LINE
    from journal.service.writing import Write

    db = journal()
    sessions.view(db, COMMAND_LINE, number).record(entry_id)  # before the slow part
    pictures = [photos.prepare_file(Path(file)) for file in files]
    photos.attach(Write(db, COMMAND_LINE, number), entry_id, pictures, private=private)
    tell(f"Added {counted(len(pictures), 'photo')} to entry {entry_id}.")


COMMANDS = (attach,)
