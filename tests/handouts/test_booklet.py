"""A booklet is printed, stacked and folded, and then read."""

import re

import pypdfium2
import pytest

from journal.export.formats import FORMATS, Export
from journal.recap.story import RecapOptions
from tests.logs import session_of

pytestmark = pytest.mark.slow
SHEETS = {"a4": (842, 595), "letter": (792, 612)}


def folded(content):
    """Each page's text as a reader meets it: in through the stack, and out again."""
    sides = []
    for side in pypdfium2.PdfDocument(content):
        (width, height), text = side.get_size(), side.get_textpage()
        halves = (text.get_text_bounded(x, 0, x + width / 2, height) for x in (0, width / 2))
        sides.append(tuple(halves))
    inwards, outwards = [], []
    for front, back in zip(sides[::2], sides[1::2], strict=True):
        inwards += [front[1], back[0]]
        outwards += [front[0], back[1]]
    return inwards + outwards[::-1]


@pytest.mark.parametrize(
    ("paper", "lines", "pages"), [("a4", 3, 4), ("letter", 90, 8), ("a4", 410, 20)]
)
def test_the_folded_sheets_tell_the_story_in_order(paper, lines, pages):
    session = session_of("/game notes", "/title: Tides", *(f"Line{n}." for n in range(lines)))
    options = RecapOptions(paper=paper, without=frozenset({"contents", "prompts", "summary"}))
    booklet = FORMATS["pdf"].write(Export(session, options, booklet=True)).content
    cover, *inside, back = read = folded(booklet)
    assert tuple(map(round, pypdfium2.PdfDocument(booklet)[0].get_size())) == SHEETS[paper]
    assert len(read) == pages
    assert "Tides" in cover
    assert "flipped on the short edge" in back
    assert re.findall(r"Line(\d+)", " ".join(inside)) == [*map(str, range(lines))]
    assert all("Line" in page or page.strip() == "Notes" for page in inside)


def test_the_command_says_how_to_print_it(run, stored, tmp_path):
    stored("/game notes", "The tide turns.")
    result = run("export", 1, "--format", "pdf", "--booklet", "-o", tmp_path / "fold.pdf")
    assert "Print on both sides" in result.stderr
    assert "The tide turns." in "".join(folded((tmp_path / "fold.pdf").read_bytes()))


@pytest.mark.parametrize("words", [("--format", "html"), ("--format", "pdf", "--paper", "a5")])
def test_a_booklet_is_a_pdf_on_whole_sheets(run, words):
    assert run("export", 1, "--booklet", *words).exit_code == 2
