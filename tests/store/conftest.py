"""Here `db` is the kept journal of schema 0002, which holds some of everything."""

from contextlib import closing

import pytest

from journal.service import sessions
from tests.store.journals import place_up_to_date


@pytest.fixture
def db(data):
    place_up_to_date(data)
    with closing(sessions.open_journal(data)) as db:
        yield db


@pytest.fixture
def elsewhere(tmp_path):
    """An empty journal, as on another machine."""
    with closing(sessions.open_journal(tmp_path / "elsewhere")) as db:
        yield db
