import pytest

from journal.service import deck
from journal.service.access import HOST


@pytest.fixture
def keep(db):
    """Keeps what a session offers in these words, and gives what was kept."""

    def keep(by, *texts):
        offers = [candidate.offer for candidate in deck.candidates(db, HOST, by.number)]
        chosen = {o.key: o.item.kind for o in offers if o.item.text in texts}
        return deck.keep(db, HOST, by.number, chosen)

    return keep
