"""A story as a page: one self-contained file for a screen, or a job for the worker."""

from journal import paths
from journal.core.recap.story import Paper, Story
from journal.export.drawings import for_print
from journal.export.pdf import Job
from journal.export.templating import fill

FEWEST_FOR_A_COVER = 40
"""A story of fewer blocks than this starts on its first page, with no cover and no contents."""


def write_html(story: Story) -> str:
    """It uses the reader's own fonts, and so stays small and fetches nothing."""
    sheets = ("recap/base.css", "recap/screen.css", *design_styles(story.design))
    css = "\n".join((paths.TEMPLATES / sheet).read_text(encoding="utf-8") for sheet in sheets)
    return _page(story, css)


def print_job(story: Story, paper: Paper) -> Job:
    most_pages = 2 if story.depth == "keepsake" else None
    page = for_print(_page(story, ""))
    return Job(page, paper, ("recap/book.css", *design_styles(story.design)), most_pages)


def design_styles(design: str) -> list[str]:
    """A game's own look, if it has one."""
    sheet = f"recap/{design}/design.css"
    return [sheet] if (paths.TEMPLATES / sheet).is_file() else []


def _page(story: Story, css: str) -> str:
    blocks = sum(len(chapter.blocks) for chapter in story.chapters)
    is_book = story.depth != "keepsake" and blocks >= FEWEST_FOR_A_COVER
    return fill("recap/book.html", story=story, css=css, is_book=is_book)
