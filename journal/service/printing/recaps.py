"""A session as a file to read or to keep."""

import io
from collections.abc import Callable
from pathlib import PurePath

from journal.core.session import Session
from journal.export.formats import Export, Exported, find_format
from journal.export.pdf import Job, Pdf, typeset
from journal.recap.story import RecapOptions


def render(
    session: Session,
    format: str,  # noqa: A002
    options: RecapOptions,
    worker: Callable[[Job], Pdf] = typeset,
    folder: str = "photos",
) -> Exported:
    """A session in one of `export.formats`. What the options leave out of a recap is absent."""
    return find_format(format).write(Export(session, options, worker, folder))


def as_one_file(recap: Exported, name: str) -> tuple[bytes, str]:
    """Its contents and its name. A recap with photos beside it becomes a zip file of them all."""
    if not recap.beside:
        return recap.content, name
    import zipfile

    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(name, recap.content)
        for each, content in recap.beside.items():
            archive.writestr(f"photos/{each}", content)
    return file.getvalue(), f"{PurePath(name).stem}-with-photos.zip"


def print_job(session: Session, options: RecapOptions) -> Job:
    from journal.export import html

    return html.print_job(Export(session, options).story(), options.paper)
