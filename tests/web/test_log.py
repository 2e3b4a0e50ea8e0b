"""How the Story lists entries, with its numbers on."""

import re

from journal.service import erasing
from tests.logs import SHIP


def listed(client):
    log = client.get("/s/1/story?numbers=on").text
    parts = re.findall(r'<h2 class="place">(.*?)</h2>|<article id="e(\d+)"', log)
    return [heading or int(entry) for heading, entry in parts]


def test_a_new_room_is_listed_under_its_own_scene_and_a_closing_is_not(client, stored):
    scenes = ("/scene in Hold", "/room Galley from Hold", "/scene in Galley")
    stored(SHIP, *scenes, "/close Hold", "/scene in Hold")
    assert listed(client) == [
        *("Scene 1 · Hold", 1),
        *("Scene 2 · Galley", 2, 3, 4),
        *("Scene 3 · Hold", 5),
    ]


def test_words_that_were_replaced_say_so_and_their_replacement_leads_to_them(client, stored):
    stored(
        SHIP, "/say Ben: Blood.", "/clue Cy for Ana: Soot.", "/different Ana to Ben replaces: Rust."
    )
    spoken, clue, revision = re.findall(
        r"<article.*?</article>", client.get("/s/1/story?numbers=on").text, re.S
    )
    assert ("told another way" in spoken, "told another way" in clue) == (True, False)
    assert re.search(r'In place of the words of <a href="[^"]*#e1">Ben speaks', revision)


def test_the_latest_lines_name_a_speaker_whom_nobody_plays_unless_that_is_private(client, stored):
    stored(SHIP, '/say as "Pell": Hush.', '/say as "Mother" private: Sleep.')
    latest = re.search(r'<section id="latest".*?</section>', client.get("/s/1").text, re.S)[0]
    assert [word for word in ("Pell", "Hush.", "Mother", "Sleep.") if word in latest] == [
        "Pell",
        "Hush.",
    ]


def test_erased_narration_leaves_the_table_and_says_so_in_the_log(client, stored):
    by = stored(SHIP, "/scene in Hold: Dark.", "Quagga", "Okapi")
    erasing.erase(by, 1)
    erasing.erase(by, 2)
    assert re.findall(r'<li id="e(\d+)"', client.get("/s/1").text) == ["1", "3"]
    assert client.get("/s/1/story?numbers=on").text.count("Its words were erased.") == 1
