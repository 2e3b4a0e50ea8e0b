"""The commands that add, erase, find and correct entries."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from journal.cli.common import ENCODING_OPTION, journal, printable, say, standard_input, tell
from journal.core.text import counted
from journal.games import GAMES
from journal.notation.decoding import read_text
from journal.service.access import COMMAND_LINE

if TYPE_CHECKING:
    from journal.service.writing import Saved, Write


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("number", type=int)
@click.argument("line", required=False)
@ENCODING_OPTION
def add(number: int, line: str | None, encoding: str) -> None:
    """Append a log line to a session, and print the entry's id.

    With no LINE, append the lines of standard input, all or none.
    """
    from journal.service import recording

    by = _write_to(number)
    if line is not None:
        saved = recording.add_line(by, line)
        _report(saved, saved.entry_id, saved.message)
        return
    text, _, guessed = read_text(standard_input(), encoding)
    saved, added = recording.add_lines(by, text)
    if guessed:
        tell(f"Warning: {guessed}")
    for each in added:
        _report(saved, each.entry_id, each.message, f"Line {each.number}: ")


@click.command()
@click.argument("number", type=int)
@click.argument("entry_id", type=int, metavar="ENTRY-ID")
@click.option("--everywhere", is_flag=True, help="Also erase the other places that hold the words.")
def erase(number: int, entry_id: int, everywhere: bool) -> None:
    """Erase an entry's words and photos for good. What it did to the boards stays.

    One-tap copies go with them. Other places that hold the words are named, and stay.
    """
    from journal.service import erasing

    by = _write_to(number)
    done = erasing.erase(by, entry_id)
    found = erasing.entries_left_by(by, entry_id)
    found += [leftover for leftover in done.leftovers if leftover.place.holder != "entry"]
    if everywhere and found:
        erasing.erase(by, erasing.Leftovers(found))
    tell("Erased. Files that were already exported, and backups that you made, are out of reach.")
    for remark in done.remarks():
        tell(remark)
    for leftover in found:
        tell(f"{'Also erased' if everywhere else 'The words are still'} in {leftover}.")
    in_entries = [leftover.place.holder == "entry" for leftover in found if not everywhere]
    if any(in_entries):
        tell("To erase them in those entries too, repeat this with --everywhere.")
    if not all(in_entries):
        tell("What is not an entry can be erased or changed in the app.")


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

    by = _write_to(number)
    sessions.view(by.db, by.actor, number).record(entry_id)  # before the slow part
    pictures = [photos.prepare_file(Path(file)) for file in files]
    photos.attach(by, entry_id, pictures, private=private)
    tell(f"Added {counted(len(pictures), 'photo')} to entry {entry_id}.")


@click.command()
@click.argument("words", nargs=-1)
@click.option("--kind", default="", metavar="KIND", help="Only entries of this kind, such as clue.")
@click.option("--player", default="", metavar="NAME", help="Only entries that name this player.")
@click.option("--game", type=click.Choice(list(GAMES), False), help="Only sessions of this game.")
@click.option("--include-private", is_flag=True, help="Search private words too, and print them.")
def search(
    words: tuple[str, ...], kind: str, player: str, game: str | None, include_private: bool
) -> None:
    """Find the entries and sessions that hold all the words, whatever their case and accents."""
    from journal.service import search as searching

    if not (words or kind or player):
        raise click.UsageError("Give some words to look for, or --kind or --player.")
    query = searching.Query(printable(" ".join(words)), kind, player, game or "", include_private)
    found = searching.find(journal(), COMMAND_LINE, query)
    for session in found.sessions:
        say(session.number, 0, session.date or "-", "Session", session.title)
    for hit in found.hits:
        session, entry = hit.session, hit.entry
        said = " | ".join(reversed(entry.words().values()))
        say(session.number, hit.id, session.date or "-", entry.headline(session.roster), said)
    if not (found.hits or found.sessions):
        tell("Nothing was found.")


@click.command()
@click.argument("number", type=int)
@click.option("--apply", is_flag=True, help="Take the corrections that can mean nothing else.")
def proofread(number: int, apply: bool) -> None:
    """List the slips in a session's words: the entry, as typed, and as offered."""
    from journal.recap.language import language_of
    from journal.service import sessions, writing_up

    by = _write_to(number)
    session = sessions.view(by.db, by.actor, number)
    offers = writing_up.proofread(COMMAND_LINE, session)
    for offer in offers:
        say(offer.source.entry, offer.typed, offer.offered)
    if not offers:
        is_read = language_of(session).is_english
        tell("No slips were found." if is_read else "Only English is proofread.")
    elif apply:
        sure = {offer.key for offer in offers if offer.is_sure}
        tell(writing_up.correct(by, sure).message)


def _write_to(number: int) -> "Write":
    from journal.service.writing import Write

    return Write(journal(), COMMAND_LINE, number)


def _report(saved: "Saved", entry_id: int | None, message: str, where: str = "") -> None:
    if entry_id is None:
        tell(where + message)
        return
    click.echo(entry_id)
    if message:
        tell(f"Warning: {where}{message}")
    for hint in saved.played.step(entry_id).hints:
        tell(f"Hint: {where}{hint}")


COMMANDS = (add, erase, attach, search, proofread)
