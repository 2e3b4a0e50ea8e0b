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

from journal.core.errors import JournalError, UnavailableError
from journal.export.pdf import Job, Pdf, typeset

_WARM_UP = Job("<html lang=en><h1>a</h1><p>a <em>a</em>", "a4", ("recap/book.css",))


class PdfWorker:
    """One job at a time. A child that has died is replaced."""

    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None
        self._is_closed = False
        self._turn = threading.Lock()

    @property
    def pid(self) -> int | None:
        return self._child.pid if self._child else None

    def warm(self) -> None:
        """Start the child now, so that the first PDF does not wait for it to load."""
        with self._turn, contextlib.suppress(OSError):
            self._running()

    def typeset(self, job: Job) -> Pdf:
        with self._turn:
            answer = self._ask(job) or self._ask(job)
        if isinstance(answer, Pdf):
            return answer
        raise answer or UnavailableError("The PDF could not be made. The HTML recap still can.")

    def close(self) -> None:
        """End the child for good, without waiting for a PDF that it is making."""
        self._is_closed = True
        if (child := self._child) and child.stdin:
            with contextlib.suppress(OSError):
                child.stdin.close()
        with self._turn:
            self._stop()

    def _ask(self, job: Job) -> Pdf | JournalError | None:
        if self._is_closed:
            return None
        try:
            child = self._running()
            assert child.stdin
            assert child.stdout
            child.stdin.write(pickle.dumps(job))
            child.stdin.flush()
            answer: Pdf | JournalError = pickle.load(child.stdout)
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
    answer: Pdf | JournalError
    gc.disable()  # Layout makes millions of objects. Sweep once, after the PDF has gone out.
    try:
        answer = typeset(job)
    except JournalError as error:
        answer = error
    except Exception as error:
        answer = UnavailableError(f"The PDF could not be made ({type(error).__name__}).")
    pickle.dump(answer, parent)
    parent.flush()
    gc.collect()


if __name__ == "__main__":
    _serve()
