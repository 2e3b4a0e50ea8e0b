"""Working on a finished PDF's pages: ordering them for folding, or making a picture of one."""

import io
from collections.abc import Iterator
from contextlib import closing

from pypdfium2 import PdfDocument
from pypdfium2.raw import FPDF_ImportNPagesToOne

PAGES_A_SHEET = 4
PICTURE_SCALE = 96 / 72 * 2
"""Two pixels for each of a style sheet's."""


def fold(story: bytes, ending: bytes) -> tuple[bytes, int]:
    """Sheets to print on both sides, stack and fold, and how many printed sides they have.

    `ending` has a page for notes, which fills the last sheet up, and then the back cover.
    """
    with (
        closing(PdfDocument(story)) as pages,
        closing(PdfDocument(ending)) as last_two,
        closing(PdfDocument.new()) as ordered,
    ):
        notes, back_cover = len(pages), len(pages) + 1
        pages.import_pages(last_two)
        as_read = [*range(notes), *[notes] * (-back_cover % PAGES_A_SHEET), back_cover]
        ordered.import_pages(pages, [as_read[page] for page in _folding_order(len(as_read))])
        width, height = pages[0].get_size()
        # Placing them one by one would embed the fonts anew for each page.
        with closing(
            PdfDocument(FPDF_ImportNPagesToOne(ordered, 2 * width, height, 2, 1))
        ) as sheets:
            sheets.save(file := io.BytesIO())
            return file.getvalue(), len(sheets)


def picture(pdf: bytes) -> bytes:
    """The first page as a PNG, which has no metadata."""
    with closing(PdfDocument(pdf)) as document:
        document[0].render(PICTURE_SCALE).to_pil().save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def _folding_order(pages: int) -> Iterator[int]:
    """The left and right page of each side, counted from 0, from the outermost sheet inwards."""
    for early in range(pages // 2):
        late = pages - 1 - early
        yield from (early, late) if early % 2 else (late, early)
