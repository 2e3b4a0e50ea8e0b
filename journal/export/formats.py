"""Every format that a session can be exported in.

A format's module is imported when it is first asked for, so that other commands start quickly.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from journal.core.errors import InputError
from journal.core.session import Session
from journal.core.text import counted, listed, shorten
from journal.export.pdf import Job, Pdf, typeset
from journal.recap.story import Paper, RecapOptions, Story

if TYPE_CHECKING:
    from journal.recap.season import Season


@dataclass(frozen=True, slots=True)
class Export:
    """What is to be written."""

    session: Session
    options: RecapOptions = field(default_factory=RecapOptions)
    typeset: Callable[[Job], Pdf] = typeset
    folder: str = "photos"
    """The name of the folder beside the file, for a format that cannot hold its photos."""
    booklet: bool = False
    quoted: list[int] | None = None
    """The entries that a message or a picture quotes, if someone has chosen them."""

    def story(self) -> Story:
        from journal.recap.book import write_story

        return write_story(self.session, self.options)


@dataclass(frozen=True, slots=True)
class SeasonExport:
    """As `Export`, for several sessions in one book."""

    season: "Season"
    paper: Paper = "a4"
    typeset: Callable[[Job], Pdf] = typeset
    folder: str = "photos"
    booklet: bool = False


@dataclass(frozen=True, slots=True)
class Exported:
    content: bytes
    warnings: list[str] = field(default_factory=list)
    pages: int | None = None
    """How many pages a PDF has."""
    beside: dict[str, bytes] = field(default_factory=dict)
    """The files for that folder, by name."""


@dataclass(frozen=True, slots=True)
class Format:
    name: str
    title: str
    suffix: str
    write: Callable[[Export], Exported]
    write_season: Callable[[SeasonExport], Exported] | None = None
    is_whole: bool = False
    """Whether it holds the session itself, private words and all. The others are recaps."""


def _pdf(export: Export) -> Exported:
    from journal.export.html import layout_of, print_job

    story, paper = export.story(), export.options.paper
    with_cover = replace(layout_of(story), has_cover="cover" not in story.without)
    job = print_job(story, paper, with_cover if export.booklet else None)
    return _printed(job, story, export)


def _season_pdf(export: SeasonExport) -> Exported:
    from journal.export.season import check_size, print_job

    check_size(export.season)
    return _printed(print_job(export.season, export.paper), export.season.whole, export)


def _printed(job: Job, story: Story, export: Export | SeasonExport) -> Exported:
    from journal.export.booklet import as_booklet

    pdf = export.typeset(as_booklet(job, story) if export.booklet else job)
    return Exported(pdf.content, [*story.warnings, *pdf.warnings], pdf.pages)


def _html(export: Export) -> Exported:
    from journal.export.html import write_html

    story = export.story()
    return Exported(write_html(story).encode(), [*story.warnings])


def _season_html(export: SeasonExport) -> Exported:
    from journal.export.season import write_html

    return Exported(write_html(export.season).encode(), [*export.season.whole.warnings])


def _markdown(export: Export) -> Exported:
    return _as_markdown(export.story(), export.folder)


def _season_markdown(export: SeasonExport) -> Exported:
    from journal.export.season import as_one_story

    return _as_markdown(as_one_story(export.season), export.folder)


def _as_markdown(story: Story, folder: str) -> Exported:
    from journal.export import photos
    from journal.export.commonmark import write_markdown

    jpegs = photos.fitted(photos.in_story(story), story.pictures)
    beside = {f"{photo_id}.jpg": jpeg for photo_id, jpeg in jpegs.items()}
    return Exported(write_markdown(story, folder).encode(), [*story.warnings], beside=beside)


def _chat(export: Export) -> Exported:
    from journal.export.chat import digest, write_chat

    short = digest(export.session, export.options, export.quoted)
    return Exported(write_chat(short).encode(), [*short.story.warnings])


def _png(export: Export) -> Exported:
    from journal.export.chat import digest, picture_job

    short = digest(export.session, export.options, export.quoted)
    picture = export.typeset(picture_job(short))
    return Exported(picture.content, [*short.story.warnings, *picture.warnings])


def _json(export: Export) -> Exported:
    from journal.export.session_json import write_json

    return Exported(write_json(export.session).encode(), _left_behind(export.session))


def _log(export: Export) -> Exported:
    from journal.notation.printer import write_log

    return Exported(write_log(export.session).encode(), _left_behind(export.session))


def _zip(export: Export) -> Exported:
    from journal.export.session_zip import write_zip

    return Exported(write_zip(export.session), export.session.lost_photos())


def _left_behind(session: Session) -> list[str]:
    if not (photos := session.photo_ids()):
        return []
    return [f"This file leaves {counted(len(photos), 'photo')} behind. A zip file carries them."]


FORMATS = {
    each.name: each
    for each in (
        Format("pdf", "PDF", ".pdf", _pdf, _season_pdf),
        Format("html", "HTML", ".html", _html, _season_html),
        Format("markdown", "Markdown", ".md", _markdown, _season_markdown),
        Format("chat", "Chat message", ".txt", _chat),
        Format("png", "Picture", ".png", _png),
        Format("json", "JSON", ".json", _json, is_whole=True),
        Format("log", "Log", ".txt", _log, is_whole=True),
        Format("zip", "Zip", ".zip", _zip, is_whole=True),
    )
}


def find_format(name: str) -> Format:
    if name not in FORMATS:
        known = listed(FORMATS, "or")
        raise InputError(f"There is no format “{shorten(name)}”. It can be {known}.", "format")
    return FORMATS[name]


def export_season(name: str, export: SeasonExport) -> Exported:
    if not (write := find_format(name).write_season):
        able = listed((each.name for each in FORMATS.values() if each.write_season), "or")
        raise InputError(f"Several sessions make a book as {able}, not as {name}.", "format")
    return write(export)
