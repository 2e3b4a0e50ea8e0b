"""Making PDFs in a child process that stays warm, so that the screens never wait for one.

Jobs and PDFs travel through pipes and never touch the disk. The child ends when its pipe closes,
which it does however the parent ends. It keeps its parent's priority: at a lower one, a busy
machine never gives it a turn.
"""

import contextlib
import gc
import os
import pickle
import subprocess
import sys
import threading
from typing import IO

from journal.core.errors import ConflictError, JournalError, UnavailableError
from journal.export.pdf import Job, Pdf, typeset

_WARM_UP = Job("<html lang=en><h1>a</h1><p>a <em>a</em>", "a4", ("recap/book.css",))


class PdfWorker:
    """One job at a time. A child that has died is replaced."""

    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None
        self._is_closed = False
        self._turn = threading.Lock()
        self._cancellings = 0
        self.page = 0
        """The last page that the job in hand has reached, or 0."""

    @property
    def pid(self) -> int | None:
        return self._child.pid if self._child else None

    def warm(self) -> None:
        """Start the child now, so that the first PDF does not wait for it to load."""
        with self._turn, contextlib.suppress(OSError):
            self._running()

    def typeset(self, job: Job) -> Pdf:
        asked_at = self._cancellings
        with self._turn:
            answer = self._ask(job, asked_at) or self._ask(job, asked_at)
            self.page = 0
        if isinstance(answer, Pdf):
            return answer
        raise answer or UnavailableError("The PDF could not be made. The HTML recap still can.")

    def cancel(self) -> None:
        """End the job in hand and those that wait. The next one gets a new child."""
        self._cancellings += 1
        if self._turn.locked() and (child := self._child):
            child.kill()

    def close(self) -> None:
        """End the child for good, without waiting for a PDF that it is making."""
        self._is_closed = True
        if (child := self._child) and child.stdin:
            with contextlib.suppress(OSError):
                child.stdin.close()
        with self._turn:
            self._stop()

    def _ask(self, job: Job, asked_at: int) -> Pdf | JournalError | None:
        if asked_at != self._cancellings:
            return ConflictError("The printing was cancelled.")
        if self._is_closed:
            return None
        try:
            child = self._running()
            assert child.stdin
            assert child.stdout
            child.stdin.write(pickle.dumps(job))
            child.stdin.flush()
            while isinstance(message := pickle.load(child.stdout), int):
                self.page = max(self.page, message)
            answer: Pdf | JournalError = message
        except (OSError, ValueError, EOFError, pickle.UnpicklingError):
            self._stop()
            return None
        return answer

    def _running(self) -> "subprocess.Popen[bytes]":
        if self._child is None:
            self._child = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,  # A traceback could quote a player.
            )
        return self._child

    def _stop(self) -> None:
        child, self._child = self._child, None
        if child:
            with contextlib.suppress(OSError), child:
                pass  # Leaving the block closes its pipes, and waits for it to end.


def _serve() -> None:
    """The work is done in threads, so that this one hears at once when the parent has gone."""
    jobs, answers = _take_over(0, "rb"), _take_over(1, "wb")
    work = threading.Thread(target=_warm_up, daemon=True)
    with contextlib.suppress(EOFError):
        while True:
            work.start()
            work = threading.Thread(target=_answer, args=[pickle.load(jobs), answers], daemon=True)


def _take_over(standard: int, mode: str) -> IO[bytes]:
    """Move a pipe out of the reach of libraries, which find the null device in its place.

    On Windows a DLL looks at standard input as it loads, and hangs while a thread is reading that.
    """
    pipe = open(os.dup(standard), mode, closefd=False)  # noqa: SIM115
    with open(os.devnull, mode) as null:  # noqa: PTH123
        os.dup2(null.fileno(), standard)
    return pipe


def _warm_up() -> None:
    with contextlib.suppress(JournalError):
        typeset(_WARM_UP)


def _answer(job: Job, parent: IO[bytes]) -> None:
    def send(message: Pdf | JournalError | int) -> None:
        pickle.dump(message, parent)
        parent.flush()

    gc.disable()  # Layout makes millions of objects. Sweep once, after the PDF has gone out.
    try:
        send(typeset(job, send))
    except JournalError as error:
        send(error)
    except Exception as error:
        send(UnavailableError(f"The PDF could not be made ({type(error).__name__})."))
    gc.collect()


if __name__ == "__main__":
    _serve()
