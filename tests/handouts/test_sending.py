"""Send and Print, through the app."""

import re

import pytest

from journal.core.errors import UnavailableError
from journal.export.pdf import typeset
from journal.service import deleting
from journal.service.access import HOST
from tests.browsers import joined
from tests.disk import files_holding
from tests.logs import MATCH, TABLE
from tests.recap.reading import text_of

pytestmark = pytest.mark.slow

LOG = f"""{MATCH}/title: After The Empty Calendar
/field 1 +2 fear: Nobody rang.
/field 4 +5 sorrow: A secret year.
/attack Ben field 1
/support Ana to Ben -3 fear: I ring Ben, and Grandma.
"""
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
    app.extensions["journal"].pdfs.worker = press
    return app.test_client()


def shown(client, **form):
    return client.post(RECAP, data={"format": "html", **form}).text


def choose(client, **form):
    return client.post(f"{RECAP}/choices", data=form, headers={"X-In-Place": "page"})


def test_a_shadow_is_asked_about_first_and_is_hidden_until_then(client):
    assert "Ask Ana: how may it be told?" in client.get("/s/1/send").text
    assert 'value="hidden" checked' in client.get("/s/1/print").text
    assert not re.search("Calendar|Nobody rang", shown(client))
    choose(client, **{"subject-1": "renamed", "subject-1-name": "The Gap"})
    assert "They called it: “The Gap.”" in client.get("/s/1/send").text
    assert re.search("The Gap.*Nobody rang", shown(client), re.S)
    assert "Calendar" not in shown(client)


def test_doubtful_places_are_settled_before_anything_is_offered(client, stored):
    stored(TABLE, "/shadow: work", "/support Ana to Ben -3 fear: we make it work, day by day")
    client.post("/s/2/recap/choices", data={"subject-1": "hidden"})
    page = client.get("/s/2/send").text
    [place] = re.findall(r'name="(doubt-[^"]+)" value="blanked" checked', page)
    assert 'id="send-story"' not in page
    client.post("/s/2/recap/choices", data={place: "kept"})
    assert "We make it work, day by day." in client.get("/s/2/send").text


def test_choices_stay_with_the_session_and_private_notes_do_not(client):
    names = {"player-2": "Kim", "old": "grandma", "new": "Nan", "subject-1": "as-is"}
    choose(client, depth="story", without="prompts", **names)
    assert "A secret year." in shown(client, private="on")
    assert "I ring Kim, and Nan." in shown(client)
    assert not re.search("secret|Ten minutes", shown(client))
    assert (
        "characters in a name"
        in choose(client, depth="story", old="K" * 300, new="x").json["message"]
    )
    assert choose(client, depth="story", paper="a3").status_code == 422


def test_a_stored_name_goes_with_its_session(client, db, data):
    choose(client, depth="story", old="Quagga", new="Okapi")
    assert files_holding("Quagga", data)
    deleting.delete(db, HOST, 1)
    deleting.erase(db, HOST, 1, keep=False)
    assert files_holding("Quagga", data) == files_holding("Okapi", data) == []


def test_send_is_the_story_alone_and_needs_no_maker_of_pdfs(app, client):
    app.extensions["journal"].pdfs = None
    sent = client.post(RECAP, data={"format": "send"}).text
    assert "I ring Ben" in sent
    assert not re.search("give a trouble a name|Ten minutes|Tick whatever|Resistance: Ana", sent)
    choose(client, **{"subject-1": "as-is"})
    assert "Booklet" not in client.get("/s/1/print").text
    assert "print_button.js" in client.post(RECAP, data={"format": "pdf"}).text


def test_the_rules_are_explained_on_a_groups_first_evening_alone(client, stored):
    stored(MATCH)
    second = client.post("/s/2/recap", data={"format": "html"}).text
    assert ["give a trouble a name" in page for page in (shown(client), second)] == [True, False]


def test_the_secretarys_phone_gets_recaps_alone(app, client):
    phone = joined(app, 1, secretary=True)
    phone.post(f"{RECAP}/choices", data={"subject-1": "as-is"})
    assert "/file/" not in phone.get("/s/1/send").text
    assert "Nobody rang." in shown(phone)
    assert "secret" not in shown(phone, private="on")
    assert phone.post(RECAP, data={"format": "json"}).status_code == 422


def test_the_pdf_is_made_ahead_once_and_dropped_at_a_write(client, press, stored):
    choose(client, **{"subject-1": "as-is"})
    client.get("/s/1/print")
    download = client.post(RECAP, data={"format": "pdf"})
    assert "I ring Ben" in text_of(download.data, "pdf")
    assert press.made == 1
    stored(MATCH)
    client.post(RECAP, data={"format": "pdf"})
    assert press.made == 2


@pytest.mark.parametrize(("kind", "suffix"), [("pdf", "pdf"), ("html", "html"), ("markdown", "md")])
def test_a_download_is_named_after_the_game_alone(client, kind, suffix):
    response = client.post(RECAP, data={"format": kind})
    assert (
        response.headers["Content-Disposition"] == f"attachment; filename=mind-shadows-1.{suffix}"
    )


def test_without_pango_the_pdf_button_says_what_to_do(client, press):
    press.error = UnavailableError("Install it with: brew install pango")
    assert "brew install" in client.post(RECAP, data={"format": "pdf"}).text
    assert client.post(RECAP, data={"format": "html"}).status_code == 200
