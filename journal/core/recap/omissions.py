"""What a recap leaves out, for the preview to say."""

from collections.abc import Iterator

from journal.core.game import game_of
from journal.core.recap.story import Depth, RecapOptions
from journal.core.session import Session
from journal.core.text import counted, listed

_BY_DEPTH: dict[Depth, str] = {
    "story": "The numbers and the bookkeeping.",
    "keepsake": "All but the cast, the turning points and the ending. Long words are cut short.",
}


def omissions(session: Session, options: RecapOptions) -> Iterator[str]:
    """Sentences that quote none of what is left out."""
    private = [e for e in session.entries() if e.private.keys() & e.words().keys()]
    if private and not options.include_private:
        kinds = listed(dict.fromkeys(entry.title for entry in private))
        yield f"The private words of {counted(len(private), 'entry', 'entries')}: {kinds}."
    for subject in game_of(session).subjects(session):
        if subject.id in options.unnamed:
            yield f"{subject.stand_in}’s name."
        if subject.id in options.unquoted:
            yield f"{subject.stand_in}’s words."
    if voided := sum(record.voided for record in session.records):
        yield f"{counted(voided, 'voided entry', 'voided entries')}."
    if options.depth in _BY_DEPTH:
        yield _BY_DEPTH[options.depth]
