"""Making PDFs ahead, while the table plays or reads the preview."""

import threading
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from dataclasses import replace

from journal import samples
from journal.core.errors import JournalError
from journal.export.pdf import Job, Pdf
from journal.export.pdf_worker import PdfWorker
from journal.notation.reader import read_log
from journal.recap.story import RecapOptions, Section, Story
from journal.store.database import Database


class PdfCache:
    """Holds one PDF, known by the very HTML that it is made of, so it is never a stale one."""

    def __init__(self, db: Database, worker: PdfWorker) -> None:
        self.worker = worker
        self._held: tuple[Job, Future[Pdf]] | None = None
        self._changing = threading.RLock()
        self._making = threading.Lock()
        db.on_write.append(self.drop)

    def make_ahead(self, job: Job) -> Future[Pdf]:
        """Start on a job. One that was still waiting for its turn is cancelled."""
        with self._changing:
            if self._held is None or self._held[0] != job or _failed(self._held[1]):
                self.drop()
                self._held = (job, Future())
                threading.Thread(target=self._make, args=self._held, daemon=True).start()
            return self._held[1]

    def wait_for(self, job: Job) -> Pdf | None:
        """The job's PDF, or None if another job or a write came before its turn."""
        try:
            return self.make_ahead(job).result()
        except CancelledError:
            return None

    def typeset(self, job: Job) -> Pdf:
        """The PDF that was made ahead, if it is this one; otherwise it is made now."""
        return self.wait_for(job) or self.worker.typeset(job)

    def drop(self) -> None:
        with self._changing:
            if self._held:
                self._held[1].cancel()
            self._held = None

    def _make(self, job: Job, making: Future[Pdf]) -> None:
        with self._making:
            if making.set_running_or_notify_cancel():
                try:
                    making.set_result(self.worker.typeset(job))
                except JournalError as error:
                    making.set_exception(error)


def _failed(making: Future[Pdf]) -> bool:
    return making.done() and making.exception() is not None


def print_samples(worker: PdfWorker) -> None:
    """Print a little of each and drop it, so that no real recap waits for what that loads."""
    from journal.export.html import print_job
    from journal.recap.book import write_story

    for log in samples.logs():
        story = write_story(read_log(log).session, RecapOptions())
        with suppress(JournalError):  # such as having no Pango, which a real recap reports
            worker.typeset(print_job(_one_of_each(story), "a4"))


def _one_of_each(story: Story) -> Story:
    """One block of each kind and style, since each may need a face or a library of its own."""
    kinds = {
        (type(block), getattr(block, "style", "")): block
        for block in story.blocks()
        if not isinstance(block, Section)
    }
    return replace(story, sections=[replace(story.sections[0], blocks=[*kinds.values()])])
