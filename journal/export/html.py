"""A story as a page: one self-contained file for a screen, or a job for the PDF worker."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from journal import paths
from journal.core.photos import Photo
from journal.export import photos
from journal.export.drawings import for_print
from journal.export.pdf import Job, design_styles
from journal.export.templating import fill
from journal.recap.story import Paper, Story

FEWEST_FOR_A_COVER = 200
"""With fewer of the players' words than this, a story has no cover and no contents."""
WORDS_IN_A_PHOTO = 15
"""A photo counts as a card's worth of them."""


@dataclass(frozen=True, slots=True)
class Layout:
    """How the macros of `recap/parts.html` set a story."""

    has_cover: bool = False
    has_contents: bool = False
    prefix: str = ""
    """Goes before every id, so that several stories can share a page."""
    source: Callable[[Photo], str] = lambda _: ""
    """Gives a photo's address."""
    is_short: bool = False
    """Its prompts then get one line each, so that they do not outweigh the story."""


def layout_of(story: Story) -> Layout:
    """A short story starts on its first page."""
    typed = {run.source: len(run.text.split()) for run in story.words()}
    length = sum(typed.values()) + WORDS_IN_A_PHOTO * len([*photos.in_story(story)])
    is_book = story.depth != "keepsake" and length >= FEWEST_FOR_A_COVER
    has_cover, has_contents = (is_book and p not in story.without for p in ("cover", "contents"))
    has_cover |= story.cover is not None and story.depth != "keepsake"
    source = photos.embedded(story)
    return Layout(has_cover, has_contents, source=source, is_short=not is_book)


def write_html(story: Story) -> str:
    """It uses the reader's own fonts, and so stays small and fetches nothing."""
    sheets = (
        "recap/base.css",
        "recap/screen.css",
        "recap/photos.css",
        *design_styles(story.design),
    )
    css = joined_styles((*sheets, "recap/file.css"))
    return fill("recap/book.html", story.language, story=story, layout=layout_of(story), css=css)


def print_job(story: Story, paper: Paper, layout: Layout | None = None) -> Job:
    most_pages = 2 if story.depth == "keepsake" else None
    layout = replace(layout or layout_of(story), source=photos.embedded(story))
    page = fill("recap/book.html", story.language, story=story, layout=layout, css="")
    return Job(
        for_print(page),
        paper,
        ("recap/book.css", "recap/photos.css", *design_styles(story.design)),
        most_pages,
    )


def joined_styles(sheets: Iterable[str]) -> str:
    return "\n".join((paths.TEMPLATES / sheet).read_text(encoding="utf-8") for sheet in sheets)
