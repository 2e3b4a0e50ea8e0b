"""A story as a page: one self-contained file for a screen, or a job for the press."""

from journal import paths
from journal.core.story import Paper, Story
from journal.export.pdf import Job
from journal.export.templating import fill

FEWEST_FOR_A_COVER = 40
"""A story of fewer blocks than this starts on its first page, with no cover and no contents."""


def write_html(story: Story) -> str:
    """It uses the reader's own fonts, and so stays small and fetches nothing."""
    sheets = ("recap/base.css", "recap/screen.css", *_design(story))
    css = "\n".join((paths.TEMPLATES / sheet).read_text(encoding="utf-8") for sheet in sheets)
    return _page(story, css)


def print_job(story: Story, paper: Paper) -> Job:
    most_pages = 2 if story.depth == "keepsake" else None
    return Job(_page(story, ""), paper, ("recap/book.css", *_design(story)), most_pages)


def _design(story: Story) -> list[str]:
    """A game's own look, if it has one."""
    sheet = f"recap/{story.design}/design.css"
    return [sheet] if (paths.TEMPLATES / sheet).is_file() else []


def _page(story: Story, css: str) -> str:
    blocks = sum(len(chapter.blocks) for chapter in story.chapters)
    is_book = story.depth != "keepsake" and blocks >= FEWEST_FOR_A_COVER
    return fill("recap/book.html", story=story, css=css, is_book=is_book)
