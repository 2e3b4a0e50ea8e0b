"""The PDF that a preview makes ahead. It lives in memory, and is dropped at the next write."""

import threading
from concurrent.futures import CancelledError, Future

from journal.core.errors import JournalError
from journal.export.pdf import Job, Pdf
from journal.export.pdf_worker import PdfWorker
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
