"""A session as a recap. The exports are imported on use, so that other commands start quickly."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, get_args

from journal.core.recap.book import write_story
from journal.core.recap.story import RecapOptions
from journal.core.session import Session
from journal.export.pdf import Job, Pdf, typeset

Format = Literal["pdf", "html", "markdown"]
FORMATS: tuple[Format, ...] = get_args(Format)


@dataclass(frozen=True, slots=True)
class Recap:
    content: bytes
    warnings: list[str] = field(default_factory=list)
    pages: int | None = None
    """How many pages a PDF has."""


def render(
    session: Session,
    format: Format,  # noqa: A002
    options: RecapOptions,
    worker: Callable[[Job], Pdf] = typeset,
) -> Recap:
    """The recap of a whole session. What the options leave out is absent from the file."""
    if format == "pdf":
        pdf = worker(print_job(session, options))
        return Recap(pdf.content, pdf.warnings, pdf.pages)

    from journal.export import commonmark, html

    write = html.write_html if format == "html" else commonmark.write_markdown
    return Recap(write(write_story(session, options)).encode())


def print_job(session: Session, options: RecapOptions) -> Job:
    from journal.export import html

    return html.print_job(write_story(session, options), options.paper)
