"""The commands about single entries."""

from typing import TYPE_CHECKING

import click

from journal.cli.common import ENCODING_OPTION, journal, standard_input, tell

if TYPE_CHECKING:
    from journal.service.writing import Saved


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("number", type=int)
@click.argument("line", required=False)
@ENCODING_OPTION
def add(number: int, line: str | None, encoding: str) -> None:
    """Append a log line to a session, and print the entry's id.

    With no LINE, append the lines of standard input, all or none.
    """
    from journal.service import recording
    from journal.service.access import COMMAND_LINE
    from journal.service.writing import Write

    by = Write(journal(), COMMAND_LINE, number)
    if line is not None:
        saved = recording.add_line(by, line)
        _report(saved, saved.entry_id, saved.message)
        return
    from journal.notation.decoding import read_text
    from journal.service import recording

    text, _, guessed = read_text(standard_input(), encoding)
    saved, added = recording.add_lines(by, text)
    if guessed:
        tell(f"Warning: {guessed}")
    for each in added:
        _report(saved, each.entry_id, each.message, f"Line {each.number}: ")


def _report(saved: "Saved", entry_id: int | None, message: str, where: str = "") -> None:
    if entry_id is None:
        tell(where + message)
        return
    click.echo(entry_id)
    if message:
        tell(f"Warning: {where}{message}")
    for hint in saved.played.step(entry_id).hints:
        tell(f"Hint: {where}{hint}")


@click.command()
@click.argument("number", type=int)
@click.argument("entry_id", type=int, metavar="ENTRY-ID")
@click.option("--everywhere", is_flag=True, help="Also erase the other places that hold the words.")
def erase(number: int, entry_id: int, everywhere: bool) -> None:
    """Erase an entry's words and photos for good. What it did to the boards stays.

    One-tap copies go with them. Other places that hold the words are named, and stay.
    """
    from journal.service import erasing
    from journal.service.access import COMMAND_LINE
    from journal.service.writing import Write

    by = Write(journal(), COMMAND_LINE, number)
    done = erasing.erase(by, entry_id)
    found = erasing.entries_left_by(by, entry_id)
    found += [leftover for leftover in done.leftovers if leftover.place.holder != "entry"]
    if everywhere and found:
        erasing.erase(by, erasing.Leftovers(found))
    tell("Erased. Files that were already exported, and backups that you made, are out of reach.")
    if done.same_photos:
        tell(done.about_photos)
    for leftover in found:
        tell(f"{'Also erased' if everywhere else 'The words are still'} in {leftover}.")
    in_entries = [leftover.place.holder == "entry" for leftover in found if not everywhere]
    if any(in_entries):
        tell("To erase them in those entries too, repeat this with --everywhere.")
    if not all(in_entries):
        tell("What is not an entry can be erased or changed in the app.")


COMMANDS = (add, erase)
