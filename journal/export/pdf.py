"""HTML to PDF, in the journal's own fonts and paper sizes. Nothing is ever fetched.

To print a template of your own, extend `recap/page.html` and hand it to `printout`:

    job = printout("print/cards.html", language, "a4", ("print/cards.css",), cards=cards)
    pdf = typeset(job)  # or `PdfWorker.typeset(job)`, which does it in a warm child process

It is styled by `recap/base.css`, `recap/print.css` (page margins and numbers), the paper's sheet
and then `styles`. The font families are "Recap Serif" and "Recap Sans". For prompts with room to
write, use the macro `prompts(list, lines=3)` of `recap/prompts.html`.
"""

import atexit
import contextlib
import logging
import re
import threading
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from journal import paths
from journal.core.errors import LimitError
from journal.core.text import listed
from journal.export import pango
from journal.export.fitting import fitted, without_a_stub
from journal.export.fonts import font_faces
from journal.recap.language import Language
from journal.recap.story import Paper

LARGEST_JOB = 2_400_000
"""In the units of `Job.size`. It keeps a PDF's making under 800 MB."""

_MOST_NAMED = 12
# WeasyPrint parses a `font` that holds a variable anew for each element and each of its parts.
_FAMILIES = {"var(--serif)": '"Recap Serif", serif', "var(--sans)": '"Recap Sans", sans-serif'}
_ONE_AT_A_TIME = threading.Lock()


@dataclass(frozen=True, slots=True)
class Job:
    html: str
    paper: Paper
    styles: tuple[str, ...] = ()
    """Style sheets under `templates/`."""
    most_pages: int | None = None
    """The size of the type is chosen so that it fits, and fills its last page: see `fitting`."""
    ending: str = ""
    """For a booklet to fold, the HTML of a page for notes and of the back cover."""
    as_picture: bool = False
    """Whether the first page is wanted as a PNG."""

    @property
    def sheets(self) -> tuple[str, ...]:
        """Every style sheet that it is set with, in order."""
        return ("recap/base.css", "recap/print.css", f"recap/{self.paper}.css", *self.styles)

    @property
    def size(self) -> int:
        """A measure of the memory that setting it takes: about 250 bytes for each unit."""
        characters = len(re.sub(r"<[^>]*>", "", self.html))
        return characters + 128 * self.html.count("</") + len(self.html) // 64

    def check_size(self) -> None:
        if (size := self.size) > LARGEST_JOB:
            raise LimitError(
                f"This is {size / LARGEST_JOB:.1f} times as much as one PDF can hold. "
                "Make it shorter, or take it as HTML and print that from a browser."
            )


@dataclass(frozen=True, slots=True)
class Pdf:
    content: bytes
    pages: int
    warnings: list[str]


def design_styles(design: str) -> list[str]:
    """List the style sheet of a game's own look, if it has one."""
    sheet = f"recap/{design}/design.css"
    return [sheet] if (paths.TEMPLATES / sheet).is_file() else []


def printout(
    template: str, language: Language, paper: Paper, styles: tuple[str, ...], **context: object
) -> Job:
    """The job that prints a template under `templates/`."""
    from journal.export.templating import fill

    return Job(fill(template, language, **context), paper, styles)


def typeset(job: Job, on_page: Callable[[int], None] = lambda _: None) -> Pdf:
    """Make the PDF in this process. The first call loads WeasyPrint and the fonts."""
    job.check_size()
    with _ONE_AT_A_TIME, _missing_glyphs() as missing, _pages_reported(on_page):
        sheets = [_fonts()[1], *map(_style_sheet, job.sheets)]
        document = _fitted(job, sheets)
        _list_pages_once()
        content, pages = document.write_pdf(pdf_tags=True), len(document.pages)
        if job.ending or job.as_picture:
            from journal.export import pdf_pages

            if job.as_picture:
                content = pdf_pages.picture(content)
            else:
                content, pages = pdf_pages.fold(content, _lay_out(job.ending, sheets).write_pdf())
    return Pdf(content, pages, _no_font_for(missing))


def _fitted(job: Job, sheets: list[Any]) -> Any:
    def scaled(scale: float) -> Any:
        size = f"html {{ font-size: calc({scale} * var(--size)) }}"
        return _lay_out(job.html, [*sheets, pango.weasyprint().CSS(string=size)])

    return fitted(scaled, job.most_pages) if job.most_pages else without_a_stub(scaled)


def _lay_out(html: str, sheets: list[Any]) -> Any:
    page = pango.weasyprint().HTML(string=html, url_fetcher=_fetcher(allowed=("data",)))
    for numbered in page.etree_element.iterfind(".//ol[@start]"):  # which WeasyPrint ignores
        numbered.set("style", f"counter-reset: list-item {int(numbered.get('start')) - 1}")
    return page.render(stylesheets=sheets, font_config=_fonts()[0], pdf_tags=True)


def _fetcher(allowed: tuple[str, ...]) -> Any:
    return pango.weasyprint().URLFetcher(allowed_protocols=allowed)


@cache
def _fonts() -> tuple[Any, Any]:
    """The font configuration and its style sheet, which alone may read a file."""
    configuration = pango.weasyprint().text.fonts.FontConfiguration()
    atexit.register(configuration.__del__)  # Removes its temporary copies of the fonts.
    css = pango.weasyprint().CSS(
        string=font_faces(), font_config=configuration, url_fetcher=_fetcher(("file",))
    )
    return configuration, css


@cache
def _list_pages_once() -> None:
    """WeasyPrint has every page listed anew for each tag, which grows with a book's square."""
    document = pango.weasyprint().pdf.pydyf.PDF
    list_pages = document.page_references.fget

    def listed_pages(pdf: Any) -> Any:
        if len(vars(pdf).setdefault("listed_pages", ())) != pdf.pages["Count"]:
            pdf.listed_pages = list_pages(pdf)
        return pdf.listed_pages

    document.page_references = property(listed_pages)


@cache
def _style_sheet(name: str) -> Any:
    css = (paths.TEMPLATES / name).read_text(encoding="utf-8")
    for variable, families in _FAMILIES.items():
        css = css.replace(variable, families)
    return pango.weasyprint().CSS(string=css, url_fetcher=_fetcher(allowed=()))


@contextlib.contextmanager
def _missing_glyphs() -> Iterator[set[str]]:
    """Note the characters that WeasyPrint has no font for. Its log may quote words: drop it."""
    missing: set[str] = set()

    def note(record: logging.LogRecord) -> None:
        if str(record.msg).startswith(".notdef") and isinstance(record.args, tuple):
            missing.add(str(record.args[0]))

    with _log_taken("weasyprint", logging.WARNING, note):
        yield missing


def _pages_reported(on_page: Callable[[int], None]) -> contextlib.AbstractContextManager[None]:
    def note(record: logging.LogRecord) -> None:
        if str(record.msg).endswith("Page %d") and isinstance(record.args, tuple):
            on_page(int(str(record.args[0])))

    return _log_taken("weasyprint.progress", logging.INFO, note)


@contextlib.contextmanager
def _log_taken(name: str, level: int, take: Callable[[logging.LogRecord], None]) -> Iterator[None]:
    """Hand a logger's records to `take`, and to nobody else."""

    def dropped(record: logging.LogRecord) -> bool:
        take(record)
        return False

    logger = logging.getLogger(name)
    logger.setLevel(level)
    logger.addFilter(dropped)
    try:
        yield
    finally:
        logger.removeFilter(dropped)


def _no_font_for(characters: set[str]) -> list[str]:
    named = [
        f"{letter} (U+{ord(letter):04X} {unicodedata.name(letter, 'unnamed')})"
        for letter in sorted(characters)[:_MOST_NAMED]
    ]
    if len(characters) > _MOST_NAMED:
        named.append(f"{len(characters) - _MOST_NAMED} more")
    advice = "Install a font that has them, such as Noto, or use the HTML recap."
    return [f"No font on this machine has {listed(named, 'or')}. {advice}"] if named else []
