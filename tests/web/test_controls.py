"""Buttons are written outside Jinja, and so do their own escaping."""

from xml.etree.ElementTree import fromstring

import pytest

from journal.core.screen import Opener, Tap
from journal.web.controls import button
from tests.logs import SHIP, last_entry

TYPED = '<i>\'&amp;" onclick="x'
WORDS = {"note": TYPED, "spoken": TYPED}
BUTTONS = [Tap(TYPED, (last_entry(SHIP, "/event"),), **WORDS), Opener(TYPED, "clue", **WORDS)]


@pytest.mark.parametrize("item", BUTTONS, ids=["tap", "opener"])
def test_typed_words_stay_text_in_a_button(item):
    drawn = fromstring(button(item))
    assert [part.tag for part in drawn.iter()][1:] == ["span", "small"]
    assert "".join(drawn.itertext()) == f"{TYPED} {TYPED}"
    assert drawn.get("aria-label") == TYPED
    assert fromstring(button(item, inside=TYPED)).text == TYPED
