"""The command that proofreads a session."""

import click

from journal.cli.common import journal, say, tell


@click.command()
@click.argument("number", type=int)
@click.option("--apply", is_flag=True, help="Take the corrections that can mean nothing else.")
def proofread(number: int, apply: bool) -> None:
    """List the slips in a session's words: the entry, as typed, and as offered."""
    from journal.recap.language import language_of
    from journal.service import proofreading, sessions
    from journal.service.access import COMMAND_LINE
    from journal.service.writing import Write

    db = journal()
    session = sessions.view(db, COMMAND_LINE, number)
    offers = proofreading.offers(COMMAND_LINE, session)
    for offer in offers:
        say(offer.source.entry, offer.typed, offer.offered)
    if not offers:
        is_read = language_of(session).is_english
        tell("No slips were found." if is_read else "Only English is proofread.")
    elif apply:
        sure = {offer.key for offer in offers if offer.is_sure}
        tell(proofreading.take(Write(db, COMMAND_LINE, number), sure).message)


COMMANDS = (proofread,)
