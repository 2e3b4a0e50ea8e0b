"""Gathering the evenings of a season's book."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from journal.core import limits
from journal.core.errors import InputError
from journal.core.session import Session
from journal.recap.season import Evening
from journal.recap.story import RecapOptions
from journal.service import deck, sessions
from journal.service.access import Actor
from journal.service.printing import choices
from journal.store.database import Database

MOST_EVENINGS = 100


def stored_evening(db: Database, actor: Actor, session: Session, options: RecapOptions) -> Evening:
    """With the cards that were kept from it, and are still in play."""
    kept = [
        (candidate.offer.entry, card.item)
        for candidate in deck.candidates(db, actor, session.number)
        if (card := candidate.kept)
        if card.session == session.number and card.kind.home == "deck" and not card.retired
    ]
    return Evening(session, options, kept)


def as_chosen(
    db: Database, actor: Actor, numbers: Sequence[int], in_short: Collection[int]
) -> list[Evening]:
    """Each by the choices of its own recap, but as a story alone or else in short."""
    if not numbers:
        raise InputError("Choose the sessions for the book.")
    limits.check(len(numbers), MOST_EVENINGS, "sessions in a book")
    evenings = []
    for number in dict.fromkeys(numbers):
        session = sessions.view(db, actor, number)
        own = choices.options_of(db, actor, session)
        options = replace(
            own,
            depth="keepsake" if number in in_short else "story",
            without=own.without - {"cover", "contents"},
        )
        evenings.append(stored_evening(db, actor, session, options))
    return evenings


def with_photos(evenings: Sequence[Evening]) -> list[Evening]:
    """The same evenings with their photos as they are, whatever names those may show."""
    return [replace(each, options=replace(each.options, keeps_photos=True)) for each in evenings]
