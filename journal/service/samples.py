"""The sample games. They are fiction, so nothing in them is remembered for a real group."""

from journal import samples
from journal.notation.reader import read_log
from journal.service.access import Actor, Role
from journal.store import preferences, sessions
from journal.store.database import Database

SAMPLES = "samples"
"""The preference that holds the game of each stored sample, by its uid."""


def store_samples(db: Database, actor: Actor) -> dict[str, int]:
    """The number of each game's sample. One that the journal already holds is not added again."""
    actor.require(Role.HOST)
    with db.writing() as tx:
        known = preferences.recall(tx, SAMPLES)
        stored = (row.session for row in sessions.listing(tx))
        numbers = {session.game.slug: session.number for session in stored if session.uid in known}
        for session in (read_log(log).session for log in samples.logs()):
            if (slug := session.game.slug) not in numbers:
                numbers[slug] = sessions.create(tx, session)
                known[sessions.head(tx, numbers[slug]).uid] = slug
        preferences.remember(tx, SAMPLES, known)
    return numbers
