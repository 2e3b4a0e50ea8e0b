"""Getting ready to print, while the table is still playing."""

from contextlib import suppress
from dataclasses import replace

from journal import samples
from journal.core.errors import JournalError
from journal.core.recap.story import RecapOptions
from journal.export.pdf_worker import PdfWorker
from journal.notation.reader import read_log
from journal.service.printing import recaps

_OPENING_ENTRIES = 12


def print_samples(worker: PdfWorker) -> None:
    """Print the start of each and drop it, so that no real recap waits for what that loads."""
    for log in samples.logs():
        sample = read_log(log).session
        opening = replace(sample, records=sample.records[:_OPENING_ENTRIES])
        with suppress(JournalError):  # such as having no Pango, which a real recap reports
            worker.typeset(recaps.print_job(opening, RecapOptions(without=frozenset({"prompts"}))))
