"""The Story screen, as each device gets it."""

import re

import pytest

from journal.service import sessions
from journal.service.access import HOST
from tests.logs import MATCH, SHIP
from tests.recap.reading import Page

pytestmark = pytest.mark.slow

STORY = "/s/1/story"


def book(html):
    """The story alone, without the typed words that the page holds for its editor."""
    return Page(html.partition('id="book"')[2].partition('<div id="edits"')[0]).text


def test_what_the_story_does_not_print_is_marked_and_private_words_are_absent(stored, client):
    stored(SHIP, "/scene: dark", "/omit a slip", "/narrate private: Quagga", "/creature")
    page = client.get(STORY).text
    assert "Dark. Left out: a slip Private Trace of the Creature" in book(page)
    assert "Quagga" not in page


def test_a_link_to_an_entry_turns_the_numbers_on_if_only_they_show_it(stored, client):
    stored(SHIP, "/scene: dark", "/set Ana tokens 5")
    pages = [client.get(f"{STORY}?at={entry}").text for entry in (1, 2)]
    assert ['aria-checked="true"' in page for page in pages] == [False, True]
    assert all(f'id="e{entry}"' in page for entry, page in enumerate(pages, 1))


def test_a_held_retelling_is_shown_until_someone_releases_it(stored, client):
    stored(SHIP, "/scene", "The cook lives.", "/retell held: A quagga cooks.")
    assert re.search("Held back.*quagga.*The cook lives", book(client.get(STORY).text))
    client.post("/s/1/entries/3/looked-again")
    assert re.search("Stands for 2 lines A quagga", book(client.get(STORY).text))


@pytest.mark.parametrize(
    "log",
    [
        SHIP
        + "/card Ana role\n/scene\n/creature\n/clue Ana for Ben\n/fate Cy\n/escape Ana answer yes",
        MATCH + "/field 2 +2 anger\n/support Ana to Ben -3 fear\n/count\n/event negative pain",
        "/game notes\n/player Ana\n/scene\n/say Ana\n/event",
    ],
    ids=["ship", "mind", "notes"],
)
def test_every_wordless_entry_has_one_empty_line(stored, client, db, log):
    stored(log)
    gaps = re.findall(r'data-edit="(\d+) text" data-gap', client.get(STORY).text)
    records = sessions.view(db, HOST, 1).records
    assert [*map(int, gaps)] == [record.id for record in records if HOST.owes_words(record)]


def test_an_edit_is_answered_with_the_story(stored, client):
    stored("# The inn", "we arive late")
    form = {"revision": 1, "was:entry:text": "we arive late", "entry:text": "we arrive late"}
    answer = client.post("/s/1/entries/2", data=form, headers={"X-In-Place": "story"})
    assert "We arrive late." in book(answer.json["page"])


def test_the_menu_has_six_items(stored, client):
    stored(MATCH)
    menu = client.get(STORY).text.partition('id="menu"')[2].partition("</nav>")[0]
    assert re.findall(r">([^<]+)</a>", menu) == [
        "Home",
        "Table",
        "Story",
        "Reflect",
        "Set-up",
        "Phones",
    ]
