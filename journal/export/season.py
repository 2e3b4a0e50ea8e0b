"""A season's book as a page, as a job for the PDF worker, and as one story for Markdown."""

from collections import ChainMap
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import cast

from journal.core.photos import Photo
from journal.export import html, photos
from journal.export.drawings import for_print
from journal.export.pdf import Job, design_styles
from journal.export.templating import fill
from journal.recap.season import Season
from journal.recap.story import Block, Line, Paper, Passage, Photos, Section, Story


def write_html(season: Season) -> str:
    sheets = ("recap/base.css", "recap/screen.css", "recap/file.css", *_styles(season))
    return _page(season, html.joined_styles(sheets), photos.embedded(as_one_story(season)))


def print_job(season: Season, paper: Paper) -> Job:
    page = _page(season, "", photos.embedded(as_one_story(season)))
    return Job(for_print(page), paper, ("recap/book.css", *_styles(season)))


def check_size(season: Season) -> None:
    """Refuse a book that is too long for a PDF, before any photo is scaled for it."""
    Job(for_print(_page(season, "", lambda _: "")), "a4").check_size()


def as_one_story(season: Season) -> Story:
    """For a format with one design: each evening is a chapter, and its chapters lie within it."""
    _ = season.whole.language
    sections = [
        Section(story.title, season.kicker(number), blocks=list(_blocks(story)))
        for number, story in enumerate(season.evenings, 1)
    ]
    sections += season.whole.sections
    if "contents" not in season.whole.without:
        titles = Passage("prose", [Line((section.full_title,)) for section in sections])
        sections.insert(0, Section(_("Contents"), blocks=[titles]))
    pictures = ChainMap(*(cast("dict[str, bytes]", story.pictures) for story in season.evenings))
    return replace(season.whole, sections=sections, pictures=pictures)


def _blocks(story: Story) -> Iterator[Block]:
    if about := " · ".join(
        filter(None, (story.game, story.language.date(story.date) if story.date else ""))
    ):
        yield Passage("aside", [Line((about,))])
    if story.cover:
        yield Photos([story.cover])
    yield from story.sections


def _styles(season: Season) -> list[str]:
    designs = dict.fromkeys(story.design for story in season.evenings)
    own = (sheet for design in designs for sheet in design_styles(design))
    return ["recap/photos.css", *own, "handouts/season.css"]


def _page(season: Season, css: str, source: Callable[[Photo], str]) -> str:
    return fill(
        "handouts/season.html",
        season.whole.language,
        season=season,
        story=season.whole,
        css=css,
        layout=lambda prefix="": html.Layout(prefix=prefix, source=source),
    )
