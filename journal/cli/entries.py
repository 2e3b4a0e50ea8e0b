"""The commands about single entries."""

import click

from journal.cli.common import journal, tell


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("number", type=int)
@click.argument("line")
def add(number: int, line: str) -> None:
    """Append one log line to a session, and print the entry's id."""
    from journal.service.access import COMMAND_LINE
    from journal.service.editing import recording
    from journal.service.editing.writing import Write

    saved = recording.add_line(Write(journal(), COMMAND_LINE, number), line)
    if saved.entry_id is None:
        tell(saved.message)
        return
    click.echo(saved.entry_id)
    if saved.message:
        tell(f"Warning: {saved.message}")
    for hint in saved.played.step(saved.entry_id).hints:
        tell(f"Hint: {hint}")


@click.command()
@click.argument("number", type=int)
@click.argument("entry_id", type=int, metavar="ENTRY-ID")
def erase(number: int, entry_id: int) -> None:
    """Erase an entry's words for good. What it did to the boards stays."""
    from journal.service.access import COMMAND_LINE
    from journal.service.editing import mending
    from journal.service.editing.writing import Write

    mending.erase(Write(journal(), COMMAND_LINE, number), entry_id)
    tell("Erased. Files that were already exported, and backups that you made, are out of reach.")


COMMANDS = (add, erase)
