"""A session as a file to read or to keep."""

from collections.abc import Callable

from journal.core.recap.story import RecapOptions
from journal.core.session import Session
from journal.export.formats import Export, Exported, find_format
from journal.export.pdf import Job, Pdf, typeset


def render(
    session: Session,
    format: str,  # noqa: A002
    options: RecapOptions,
    worker: Callable[[Job], Pdf] = typeset,
) -> Exported:
    """A session in one of `export.formats`. What the options leave out of a recap is absent."""
    return find_format(format).write(Export(session, options, worker))


def print_job(session: Session, options: RecapOptions) -> Job:
    from journal.export import html

    return html.print_job(Export(session, options).story(), options.paper)
