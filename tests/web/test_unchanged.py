"""The answer to a save leaves out what the screen shows already, and nothing else."""

import re

from tests.logs import SHIP

START = SHIP, "/scene Ana in Primary Airlock: The door is open.", "The lamps go out."
IN_PLACE = {"X-In-Place": "1"}


def answer(client, line):
    shown = re.findall(r'data-digest="(\w+)"', client.get("/s/1", headers=IN_PLACE).text)
    headers = IN_PLACE | {"X-Shown": ",".join(shown)}
    return client.post("/s/1/line", data={"line": line}, headers=headers).text


def left_out(page):
    return re.findall(r'id="(\w+)" data-digest="\w+" data-unchanged></', page)


def test_what_is_the_same_has_an_empty_stand_in(client, stored):
    stored(*START)
    page = answer(client, "Something <b>knocks</b>.")
    assert left_out(page) == ["board", "e1", "e2"]
    assert "The door is open." not in page
    assert "Something &lt;b&gt;knocks&lt;/b&gt;." in page


def test_a_board_that_changed_is_sent(client, stored):
    stored(*START)
    page = answer(client, "/clue Ana for Ben")
    assert left_out(page) == ["e1", "e2"]
    assert "1 clue" in page


def test_a_screen_that_names_nothing_is_sent_everything(client, stored):
    stored(*START)
    page = client.post("/s/1/line", data={"line": "A knock."}, headers=IN_PLACE).text
    assert left_out(page) == []
    assert "The door is open." in page
