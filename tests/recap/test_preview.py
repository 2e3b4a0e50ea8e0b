"""The preview's switches and downloads, through the app."""

import pytest

from journal.core.errors import UnavailableError
from journal.export.pdf import typeset
from tests.logs import MATCH
from tests.recap.reading import text_of

pytestmark = pytest.mark.slow

LOG = f"""{MATCH}/title: After The Empty Calendar
/field 1 +2 fear: Nobody rang.
/field 4 +5 sorrow: A secret year.
/attack Ben field 1
/support Ana to Ben -3 fear: I ring Ben, and Grandma.
"""
SHADOW = 1
RECAP = "/s/1/recap"


class OwnPress:
    """Makes PDFs in this process, and counts them."""

    def __init__(self):
        self.made = 0
        self.error = None

    def typeset(self, job):
        if self.error:
            raise self.error
        self.made += 1
        return typeset(job)


@pytest.fixture
def press():
    return OwnPress()


@pytest.fixture
def client(app, stored, press):
    stored(LOG)
    app.extensions["pdf_cache"].worker = press
    return app.test_client()


def shown(client, **form):
    return client.post(RECAP, data={"format": "html", **form}).text


def test_the_preview_asks_before_it_names_a_shadow(client):
    assert "Is Ana happy for the recap to name it?" in client.get(RECAP).text
    assert "Calendar" not in shown(client)
    assert "The Empty Calendar" in shown(client, **{f"named-{SHADOW}": "on"})
    renamed = shown(client, **{f"subject-{SHADOW}": "The Gap", f"unquoted-{SHADOW}": "on"})
    assert "The Gap" in renamed
    assert "Calendar" not in renamed
    assert "Nobody rang." not in renamed


def test_the_switches_reach_the_recap(client):
    assert "secret" not in shown(client)
    assert "A secret year." in shown(client, private="on", **{f"named-{SHADOW}": "on"})
    assert "I ring Kim, and Nan." in shown(client, old="grandma", new="Nan", **{"player-2": "Kim"})
    assert client.post(RECAP, data={"paper": "a3"}).status_code == 422


def test_the_pdf_is_made_ahead_once_and_dropped_at_a_write(client, press, stored):
    client.get(RECAP)
    pages = client.post(f"{RECAP}/proof").json["pages"]
    download = client.post(RECAP, data={"format": "pdf"})
    assert pages in (2, 3)
    assert "I ring Ben" in text_of(download.data, "pdf")
    assert press.made == 1
    stored(MATCH)
    client.post(RECAP, data={"format": "pdf"})
    assert press.made == 2


@pytest.mark.parametrize(("kind", "suffix"), [("pdf", "pdf"), ("html", "html"), ("markdown", "md")])
def test_a_download_is_named_after_the_game_alone(client, kind, suffix):
    response = client.post(RECAP, data={"format": kind, f"named-{SHADOW}": "on"})
    assert (
        response.headers["Content-Disposition"] == f"attachment; filename=mind-shadows-1.{suffix}"
    )


def test_without_pango_the_pdf_button_says_what_to_do(client, press):
    press.error = UnavailableError("Install it with: brew install pango")
    assert client.get(RECAP).status_code == 200
    assert (
        "brew install" in client.post(f"{RECAP}/proof", headers={"X-In-Place": "1"}).json["message"]
    )
    assert "brew install" in client.post(RECAP, data={"format": "pdf"}).text
    assert client.post(RECAP, data={"format": "html"}).status_code == 200
