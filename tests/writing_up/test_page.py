"""The story as each device gets it to write in, and the choices that stay with it."""

import re

import pytest

from journal.service import deleting, sessions
from journal.service.access import HOST
from tests.disk import files_holding
from tests.logs import MATCH, SHIP
from tests.recap.reading import Page

pytestmark = pytest.mark.slow

RECAP, WRITING = "/s/1/recap", "/s/1/writing"
IN_PLACE = {"X-In-Place": "writing"}


def book(response):
    """The story alone, without the typed words that the page holds for its boxes."""
    html = response.json["page"] if response.is_json else response.text
    return Page(html.partition('id="book"')[2].partition("<aside aria-label")[0]).text


def markdown(client):
    return client.post(RECAP, data={"format": "markdown"}).text


def test_choices_stay_with_the_session_and_private_parts_do_not(stored, client, run):
    stored(SHIP, "/scene", "Ben opens the door.", "/narrate private: Quagga")
    chosen = {"depth": "story", "paper": "a5", "player-2": "Kim", "without": "prompts"}
    shown = client.post(f"{WRITING}/choices", data={**chosen, "private": "on"}, headers=IN_PLACE)
    assert "Quagga" in book(shown)
    for later in (client.get(RECAP), client.get(f"{RECAP}?private=on")):
        assert "Kim opens the door." in book(later)
        assert 'value="a5" checked' in later.text
        assert "Quagga" not in later.text
    assert "Kim opens" in markdown(client)
    assert "Ten minutes" not in markdown(client)
    assert "Ben opens" in run("export", 1, "--format", "markdown", "-o", "-").output


def test_a_stored_name_goes_with_its_session(stored, client, db, data):
    stored(SHIP)
    client.post(f"{WRITING}/choices", data={"old": "Quagga", "new": "Okapi"})
    assert files_holding("Quagga", data)
    deleting.delete(db, HOST, 1)
    deleting.erase(db, HOST, 1, keep=False)
    assert files_holding("Quagga", data) == files_holding("Okapi", data) == []


def test_a_refused_name_is_a_message_and_changes_nothing(stored, client):
    stored(SHIP, "Ben opens the door.")
    client.post(f"{WRITING}/choices", data={"player-2": "Kim"})
    refusal = client.post(f"{WRITING}/choices", data={"player-2": "K" * 300}, headers=IN_PLACE)
    assert "characters in a name" in refusal.json["message"]
    assert "Kim opens" in markdown(client)


def test_what_is_private_leads_to_its_entry_and_is_shared_in_one_tap(stored, client):
    stored(SHIP, "/scene", "/solve Ana for Ben private: It was an egg.")
    page = client.get(RECAP).text
    assert 'id="private-2" href="/s/1/entries/2"' in page
    assert "an egg" not in page
    assert "an egg" in book(client.post(f"{WRITING}/share", data={"entry": 2}, headers=IN_PLACE))


def test_a_held_retelling_is_shown_until_someone_releases_it(stored, client):
    stored(SHIP, "/scene", "The cook lives.", "/retell held: A quagga cooks.")
    assert "Held back" in book(client.get(RECAP))
    assert "quagga" not in markdown(client)
    [release] = re.findall(
        r'action="([^"]+)"[^>]*>(?:(?!</form>).)*It is fine', client.get(RECAP).text, re.S
    )
    client.post(release)
    assert "A quagga cooks." in markdown(client)


def test_the_draft_of_the_summary_has_the_real_names(stored, client):
    stored(SHIP, "/scene", "/death Ben")
    client.post(f"{WRITING}/choices", data={"player-2": "Kim"})
    draft = client.get(f"{WRITING}/summary").json["text"]
    assert ("Ben" in draft, "Kim" in draft) == (True, False)


@pytest.mark.parametrize("depth", ["story", "margin", "full", "keepsake"])
@pytest.mark.parametrize(
    "log",
    [
        SHIP + "/card Ana role\n/scene\n/creature\n/clue Ana for Ben\n/escape Ana answer yes",
        MATCH + "/field 2 +2 anger\n/support Ana to Ben -3 fear\n/count\n/event negative pain",
    ],
    ids=["ship", "mind"],
)
def test_every_wordless_entry_has_one_faint_place(stored, client, db, log, depth):
    stored(log)
    page = client.post(f"{WRITING}/choices", data={"depth": depth}, headers=IN_PLACE).json["page"]
    places = re.findall(r'class="tool blank" data-entry="(\d+)"', page)
    records = sessions.view(db, HOST, 1).records
    assert sorted(map(int, places)) == [r.id for r in records if HOST.owes_words(r)]


def test_plain_notes_are_written_up_too(stored, client):
    stored("# The inn", "we arive late")
    assert 'data-words="2 text"' in client.get(RECAP).text
    form = {"revision": 1, "was:entry:text": "we arive late", "entry:text": "we arrive late"}
    assert "We arrive late." in book(client.post("/s/1/entries/2", data=form, headers=IN_PLACE))


def test_a_mistyped_line_that_would_print_is_pointed_out(stored, client):
    lines = ("/clu Ana for Ben", "/dev/null hums", "/ and so on")
    stored(SHIP, "/scene", *(f"/narrate: {line}" for line in lines), "/narrate private: /clu Ana")
    assert re.findall(r'data-goes="(\d+)">A line with /', client.get(RECAP).text) == ["2"]
