"""Flask's test clients as the browsers at a table. The network is a mock."""

import secrets
from types import SimpleNamespace

from flask.testing import FlaskClient

from journal.service import devices
from journal.service.access import HOST
from journal.web import guards


class HostsBrowser(FlaskClient):
    """What `app.test_client()` gives: a browser that has opened the address with the key."""

    def __init__(self, app, *args, **options):
        super().__init__(app, *args, **options)
        give_cookie(self, "host", app.extensions["journal"].host_key)


def stranger(app):
    """A browser with no cookie."""
    return FlaskClient(app, app.response_class)


def give_cookie(browser, name, secret):
    with browser.application.app_context():
        browser.set_cookie(guards.cookie_name(name), secret)


def mock_network(app):
    """Have sharing open no socket. Gives the list of the addresses that were closed."""
    sharing, closed = app.extensions["journal"].sharing, []

    def listen(address, port):
        address = address or "192.168.1.20"
        return SimpleNamespace(
            address=address, port=port or 5151, close=lambda: closed.append(address)
        )

    sharing.listen = listen
    return closed


def seat(db, player=None, *, secretary=False, number=1):
    """Let a phone in, and give its secret."""
    devices.ask_to_join(db, number, player, secret := secrets.token_hex())
    devices.let_in(db, HOST, devices.find(db, secret).id, as_secretary=secretary)
    return secret


def joined(app, player=None, *, secretary=False, number=1):
    """A phone that is let in, with sharing on."""
    site, phone = app.extensions["journal"], stranger(app)
    mock_network(app)
    site.sharing.start()
    give_cookie(phone, "device", seat(site.db, player, secretary=secretary, number=number))
    return phone
