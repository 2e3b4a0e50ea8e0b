"""Every format that a session can be exported in.

A format's module is imported when it is first asked for, so that other commands start quickly.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from journal.core import session_photos
from journal.core.errors import InputError
from journal.core.recap.story import RecapOptions, Story
from journal.core.session import Session
from journal.core.text import counted, listed, shorten
from journal.export.pdf import Job, Pdf, typeset


@dataclass(frozen=True, slots=True)
class Export:
    """What is to be written."""

    session: Session
    options: RecapOptions = field(default_factory=RecapOptions)
    typeset: Callable[[Job], Pdf] = typeset
    folder: str = "photos"
    """The name of the folder beside the file, for a format that cannot hold its photos."""

    def story(self) -> Story:
        from journal.core.recap.book import write_story

        return write_story(self.session, self.options)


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
    is_whole: bool = False
    """Whether it holds the session itself, private words and all. The others are recaps."""


def _pdf(export: Export) -> Exported:
    from journal.export.html import print_job

    story = export.story()
    pdf = export.typeset(print_job(story, export.options.paper))
    return Exported(pdf.content, [*story.warnings, *pdf.warnings], pdf.pages)


def _html(export: Export) -> Exported:
    from journal.export.html import write_html

    story = export.story()
    return Exported(write_html(story).encode(), [*story.warnings])


def _markdown(export: Export) -> Exported:
    from journal.export import photos
    from journal.export.commonmark import write_markdown

    story = export.story()
    jpegs = photos.fitted(photos.in_story(story), story.pictures)
    beside = {f"{photo_id}.jpg": jpeg for photo_id, jpeg in jpegs.items()}
    return Exported(write_markdown(story, export.folder).encode(), [*story.warnings], beside=beside)


def _json(export: Export) -> Exported:
    from journal.export.session_json import write_json

    return Exported(write_json(export.session).encode(), _left_behind(export.session))


def _log(export: Export) -> Exported:
    from journal.notation.printer import write_log

    return Exported(write_log(export.session).encode(), _left_behind(export.session))


def _zip(export: Export) -> Exported:
    from journal.export.session_zip import write_zip

    return Exported(write_zip(export.session), session_photos.lost(export.session))


def _left_behind(session: Session) -> list[str]:
    if not (photos := session_photos.ids(session)):
        return []
    return [f"This file leaves {counted(len(photos), 'photo')} behind. A zip file carries them."]


FORMATS = {
    each.name: each
    for each in (
        Format("pdf", "PDF", ".pdf", _pdf),
        Format("html", "HTML", ".html", _html),
        Format("markdown", "Markdown", ".md", _markdown),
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
