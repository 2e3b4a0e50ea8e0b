from types import SimpleNamespace

import pytest

from journal.service import devices
from journal.service.access import HOST
from journal.web import guards
from tests.reflection.conftest import keep

__all__ = ["keep"]


@pytest.fixture
def phone(app, client, db):
    """Joins a phone to session 1. `client` stays the host's browser."""
    client.get("/help/")
    sharing = app.extensions["journal"].sharing
    sharing.listen = lambda: SimpleNamespace(address="127.0.0.1", port=5151, close=lambda: None)
    sharing.start()

    def join(player=None, *, secretary=False):
        secret = devices.join(db, devices.offer(db, HOST, 1, secretary=secretary, player=player))
        joined = app.test_client()
        with app.app_context():
            joined.set_cookie(guards._cookie("device"), secret)
        return joined

    return join
