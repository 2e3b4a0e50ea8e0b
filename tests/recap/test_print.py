"""The pages: none blank, no heading stranded, nothing past the edge."""

import re
from functools import cache

import pypdfium2
import pytest

from journal import samples
from tests.logs import MATCH, SHIP, TABLE, hints, play, session_of, worked_log
from tests.recap.reading import FORMATS, made, pdf_pages, squeezed, text_of

pytestmark = pytest.mark.slow

WORD = "W" * 200
LONG = ("The corridor goes on and on. " * 200)[:5000]
SIZES = {"a4": (595, 842), "letter": (612, 792), "a5": (420, 595)}
RIGHT_MARGIN = {"a4": 62, "letter": 70, "a5": 36}
BOTTOM_MARGIN = {"a4": 68, "letter": 62, "a5": 48}
HARD = {
    "empty": "/game among-shadows",
    "empty match": TABLE,
    "long aboard": f"""/game among-shadows\n/title: {WORD}\n/player {WORD}: {WORD}\n/player Ben
/card W role: {LONG}\n/card W mystery: {WORD}\n/scene in {WORD}: {LONG}\n{WORD}
/clue Ben for W: {LONG}\n/dream W: {WORD}\n/death W close {WORD}: {LONG}""",
    "long match": f"""{TABLE}/gift Ana to Ben: {WORD}\n/shadow emotion pain: {WORD}
/field 1 +2 fear: {LONG}\n/attack Ben field 1\n/support Ana to Ben -3 fear new: {LONG} {WORD}""",
}


@cache
def sample(index, kind):
    return made(samples.logs()[index], kind, as_typed=True)


def check_pages(content, paper):
    document = pypdfium2.PdfDocument(content)
    pages = pdf_pages(content)
    assert all(page.strip() for page in pages)
    for page in document:
        width, height = page.get_size()
        assert (round(width), round(height)) == SIZES[paper]
        text = page.get_textpage()
        for n in range(text.count_rects()):
            left, bottom, right, top = text.get_rect(n)
            assert left > 35
            assert right < width - RIGHT_MARGIN[paper] + 4
            assert top < height - 15
            is_folio = text.get_text_bounded(left, bottom, right, top).strip().isdigit()
            assert bottom > (15 if is_folio else BOTTOM_MARGIN[paper] - 4)
    for mark in document.get_toc():
        title, page = squeezed(mark.get_title().replace(":", "")), mark.get_dest().get_index()
        assert not squeezed(pages[page]).replace(":", "").endswith(title)


@pytest.mark.parametrize(
    ("name", "paper"),
    [*((name, "a5") for name in HARD), ("long aboard", "letter"), ("long match", "a4")],
)
def test_hard_cases_stay_on_their_pages(name, paper):
    content = made(HARD[name], "pdf", paper=paper).content
    check_pages(content, paper)
    assert text_of(content, "pdf").count("corridor") >= HARD[name].count("corridor")


def test_fifteen_hundred_entries():
    scene = "/scene in Room {0}: Open {0}.\n" + "Line.\n/challenge Ana to Ben: So.\nOn.\n" * 8
    content = made(SHIP + "".join(map(scene.format, range(60))), "pdf").content
    check_pages(content, "a4")
    text = text_of(content, "pdf")
    assert text.count("Line.") == text.count("So.") == text.count("On.") == 480


def test_a_short_game_makes_a_short_document():
    recap = made(f"{MATCH}/attack Ben destruction fear: Rain.", "pdf")
    assert recap.pages <= 3
    assert "Contents" not in text_of(recap.content, "pdf")


@pytest.mark.parametrize("name", ["hurried-ship", "hurried-mind"])
def test_a_hurried_game_has_at_most_four_pages_and_every_typed_word(name):
    recap = made(worked_log(name), "pdf", without={"prompts"})
    assert recap.pages <= 4
    check_pages(recap.content, "a4")
    text = " ".join(re.findall(r"\w+", text_of(recap.content, "pdf").lower()))
    typed = (t for entry in session_of(worked_log(name)).entries() for t in entry.words().values())
    assert [t for t in typed if " ".join(re.findall(r"\w+", t.lower())) not in text] == []


@pytest.mark.parametrize(
    ("log", "paper"),
    [(0, "a4"), (0, "a5"), (1, "letter"), ("hurried-ship", "a4"), ("hurried-mind", "a4")],
)
def test_a_keepsake_fills_two_pages_or_is_one(log, paper):
    log = worked_log(log) if isinstance(log, str) else samples.logs()[log]
    recap = made(log, "pdf", depth="keepsake", paper=paper)
    check_pages(recap.content, paper)
    last = pypdfium2.PdfDocument(recap.content)[recap.pages - 1]
    lower_third = last.get_textpage().get_text_bounded(bottom=48, top=last.get_height() / 3)
    assert recap.pages == 1 or (recap.pages == 2 and "Shadow Journal" in lower_third)


def test_a_keepsake_of_six_wordy_players_still_has_two_pages():
    seats = [f"P{n}" for n in range(6)]
    log = "/game among-shadows\n" + "".join(f"/player {p}\n/card {p} fate: {LONG}\n" for p in seats)
    log += "".join(f"/scene in {p} room\n/fate {p}: {LONG}\n/ending {p}: {LONG}\n" for p in seats)
    assert made(log, "pdf", depth="keepsake", paper="a5").pages == 2


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("index", [0, 1])
def test_a_sample_tells_its_entries_in_order(index, kind):
    text, position = squeezed(text_of(sample(index, kind).content, kind)), 0
    entries = list(session_of(samples.logs()[index]).entries())
    for entry, following in zip(entries, [*entries[1:], None], strict=True):
        is_on_a_card = entry.kind in (
            "card",
            "bond",
            "gift",
            "field",
            "shadow",
            "person",
            "summary",
            "ending",  # which is told with its character's escape
        )
        if not (is_on_a_card or entry.private or getattr(following, "replaces", False)):
            position = text.index(squeezed(entry.text), position) + len(squeezed(entry.text))
    assert position > len(text) / 2
    assert "fiction" in text


def test_the_samples_are_whole_games_by_the_rules():
    ship, mind = samples.logs()
    assert hints(ship) == hints(mind) == []
    assert play(ship).board.finished
    assert [match.outcome for match in play(mind).board.matches] == ["won", "stopped"]


@pytest.mark.parametrize("index", [0, 1])
def test_contents_and_bookmarks_lead_to_the_chapters(index):
    content = sample(index, "pdf").content
    check_pages(content, "a4")
    document, pages = pypdfium2.PdfDocument(content), pdf_pages(content)
    chapters = [mark for mark in document.get_toc() if mark.level == 0][2:]
    assert len(chapters) > 4
    for mark in chapters:
        page = mark.get_dest().get_index()
        title = squeezed(mark.get_title().replace(":", ""))
        assert title in squeezed(pages[page])
        assert re.sub(r"·[^:]*:|:", "", squeezed(mark.get_title())) + str(page + 1) in squeezed(
            pages[1]
        )
    assert document.is_tagged()


def test_a_case_file_names_the_scene_of_each_clue():
    pages = [squeezed(page) for page in pdf_pages(sample(0, "pdf").content)]
    clue = squeezed("The twentieth says DANFIELD.")
    told_on, filed_on = (n for n, page in enumerate(pages) if clue in page)
    assert squeezed("Scene 1") in pages[told_on].partition(clue)[0]
    assert clue + squeezed("Scene 1 Clue") in pages[filed_on]


def test_the_html_recap_is_one_small_file():
    content = sample(0, "html").content
    assert len(content) < 100_000
    assert not re.search(rb"url\(|src=|<link|<script", content)
