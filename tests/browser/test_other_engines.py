"""A short evening in WebKit, which is Safari's engine, and in Firefox."""

import queue

import pytest
from PIL import Image

from journal.service import sessions
from journal.service.access import HOST
from scripts.bootstrap import OTHER_BROWSERS
from tests.browser.engines import PATIENCE, Player, launched
from tests.logs import MATCH, SHIP, last_entry, session_of, spelled_out

ABOARD = ("/clue Ben for Ana: A warm boot.", "The lights fail.")
FIELD = "/field 1 +2 sorrow: Nobody rings."
AT_THE_TABLE = ("/attack Ana field 1", "/support Ana to Ben -3 fear: I bring soup.")


@pytest.fixture
def downloads(served):
    """The type of each file that the app sends for saving."""
    sent = queue.SimpleQueue()

    @served.server.app.after_request
    def note(response):
        if response.headers.get("Content-Disposition", "").startswith("attachment"):
            sent.put(response.mimetype)
        return response

    return sent


@pytest.mark.parametrize("engine", OTHER_BROWSERS)
def test_both_games_a_draft_cut_a_photo_and_a_download(
    engine, served, db, stored, downloads, tmp_path
):
    stored(SHIP)
    stored(MATCH, FIELD)
    with launched(engine, tmp_path) as driver:
        driver.set_window_size(500, 900)
        driver.get(served.server.url)
        ana = Player(driver, served.url)

        ana.open("/s/1")
        ana.tap_in("Clue for Ana", "Ben", words="A warm boot.")
        ana.find("#line").send_keys("The lights")
        driver.refresh()
        ana.until(lambda: ana.find("#line").get_property("value") == "The lights")
        ana.line(" fail.")
        assert spelled_out(sessions.view(db, HOST, 1)) == spelled_out(session_of(SHIP, *ABOARD))
        assert "old browser" not in ana.shown()

        ana.press("Cut")
        ana.until(
            lambda: "Paused" in served.server.app.test_client().get("/s/1/story?numbers=on").text
        )
        assert "warm boot" not in ana.shown()
        ana.press("Resume")
        ana.sees("warm boot")

        Image.new("RGB", (640, 480), "teal").save(photo := tmp_path / "photo.jpg")
        ana.press("Add a photo")
        ana.find("dialog[open] [type=file][multiple]").send_keys(str(photo))
        ana.sees("1 photo")
        ana.until(lambda: sessions.view(db, HOST, 1).records[-1].entry.photos)

        ana.open("/s/2")
        ana.tap_in("Shadow", "Ana", "Field 1")
        ana.tap_in(
            "Players",
            "Ana",
            f"Ben: {last_entry(MATCH, AT_THE_TABLE[1]).effects[0]}",
            words="I bring soup.",
        )
        played = session_of(MATCH, FIELD, *AT_THE_TABLE)
        assert spelled_out(sessions.view(db, HOST, 2)) == spelled_out(played)

        ana.open("/s/2/print")
        ana.press("Go on")
        ana.sees("Print the book")
        ana.press("Print")
        assert downloads.get(timeout=PATIENCE) == "application/pdf"
        if engine == "firefox":  # WebKit's test browser asks where to, in a window out of reach
            ana.until(
                lambda: any(f.read_bytes().startswith(b"%PDF") for f in tmp_path.glob("*.pdf"))
            )
        ana.until(lambda: "Making" not in ana.shown())
        assert "not answering" not in ana.shown()
