"""What a recap leaves out, for the preview to say."""

from collections.abc import Iterator
from typing import Any

from journal.core.accounts import Account
from journal.core.game import game_of
from journal.core.replay import Played, PlayedEntry
from journal.core.session import Session
from journal.core.text import counted, listed
from journal.recap.redact import redact
from journal.recap.story import Depth, RecapOptions

_BY_DEPTH: dict[Depth, str] = {
    "story": "The numbers and the bookkeeping.",
    "keepsake": "All but the cast, the turning points and the ending. Long words are cut short.",
}


def omissions(session: Session, options: RecapOptions) -> Iterator[str]:
    """Sentences that quote none of what is left out."""
    private = [entry for entry in session.entries() if entry.has_private_words()]
    if private and not options.include_private:
        kinds = listed(dict.fromkeys(entry.title for entry in private))
        yield f"The private words of {counted(len(private), 'entry', 'entries')}: {kinds}."
    for subject in game_of(session).subjects(session):
        if subject.id in options.unnamed:
            yield f"{subject.stand_in}’s name."
        if subject.id in options.unquoted:
            yield f"{subject.stand_in}’s words."
    yield from _photos(session, options)
    if omitted := sum(entry.omitted for entry in session.entries()):
        yield f"{counted(omitted, 'line')} that you left out."
    if held := sum(isinstance(entry, Account) and entry.held for entry in session.entries()):
        what = counted(held, "retelling or summary", "retellings or summaries")
        yield f"{what}, held back until someone has looked again."
    if voided := sum(record.voided for record in session.records):
        yield f"{counted(voided, 'voided entry', 'voided entries')}."
    if options.depth in _BY_DEPTH:
        yield _BY_DEPTH[options.depth]


def _photos(session: Session, options: RecapOptions) -> Iterator[str]:
    secret = sum(photo.is_private for photo in session.photos())
    if secret and not options.include_private:
        yield f"{counted(secret, 'private photo')}."
    if not options.keeps_photos and (asked := redact(session, options).photos_in_question):
        yield f"{counted(asked, 'photo')}, which may show a name."


def private_entries(played: Played[Any]) -> list[PlayedEntry]:
    """The entries whose words, or some of them, a recap has only on request."""
    return [step for step in played.steps if step.entry.has_private_words()]
