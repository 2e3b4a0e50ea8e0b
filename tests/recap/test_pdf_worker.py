"""The child process that makes PDFs, and the one PDF that is made ahead."""

import os
import select
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from types import SimpleNamespace

import pytest

from journal.core.errors import ConflictError, LimitError, UnavailableError
from journal.export import pango
from journal.export.pdf import Job, Pdf
from journal.export.pdf_worker import PdfWorker
from journal.service import printing
from journal.service.printing import PdfCache
from tests.logs import SHIP
from tests.recap.reading import made, text_of

pytestmark = pytest.mark.slow

JOB = Job("<html lang=en><p>Hello", "a5")
posix = pytest.mark.skipif(os.name != "posix", reason="Uses signals and process priorities.")


class CountingWorker:
    def __init__(self):
        self.jobs = []

    def typeset(self, job):
        self.jobs.append(job)
        if not job.html:
            raise UnavailableError("No.")
        return Pdf(job.html.encode(), 1, [])


@posix
def test_the_child_is_kept_at_its_parents_priority_and_is_replaced_if_it_dies():
    worker = PdfWorker()
    try:
        assert text_of(worker.typeset(JOB).content, "pdf") == "Hello"
        first = worker.pid
        assert os.getpriority(os.PRIO_PROCESS, first) == os.nice(0)
        with pytest.raises(UnavailableError, match="could not be made"):
            worker.typeset(Job("", "a5", ("recap/missing.css",)))
        assert worker.pid == first
        os.kill(first, signal.SIGKILL)
        assert worker.typeset(JOB).pages == 1
        assert worker.pid != first
    finally:
        worker.close()


@posix
def test_the_child_does_not_outlive_a_killed_parent():
    """The child inherits a pipe, which reads as ended only when nobody is left to write."""
    watch, held = os.pipe()
    script = (
        "import functools, os, subprocess; from journal.export.pdf_worker import PdfWorker;"
        f"subprocess.Popen = functools.partial(subprocess.Popen, pass_fds=[{held}]);"
        "worker = PdfWorker(); worker.warm(); os.kill(os.getpid(), 9)"
    )
    parent = subprocess.run([sys.executable, "-c", script], pass_fds=[held], check=False)
    os.close(held)
    assert parent.returncode == -signal.SIGKILL
    assert select.select([watch], [], [], 120)[0] == [watch]
    os.close(watch)


def test_a_pdf_made_ahead_is_used_until_the_next_write():
    db, worker = SimpleNamespace(on_write=[]), CountingWorker()
    cache = PdfCache(db, worker)
    ahead = cache.make_ahead(JOB).result()
    assert cache.typeset(JOB) is ahead
    for listener in db.on_write:
        listener()
    assert cache.typeset(JOB) is not ahead
    assert cache.typeset(Job("Other", "a5")).content == b"Other"
    assert len(worker.jobs) == 3


def test_a_failure_is_not_kept():
    worker = CountingWorker()
    cache = PdfCache(SimpleNamespace(on_write=[]), worker)
    for _ in range(2):
        with pytest.raises(UnavailableError):
            cache.typeset(Job("", "a4"))
    assert len(worker.jobs) == 2


@pytest.mark.parametrize(
    ("platform", "command"), [("linux", "apt-get"), ("darwin", "brew"), ("win32", "pacman")]
)
def test_without_pango_only_the_pdf_fails(monkeypatch, tmp_path, capsys, platform, command):
    (tmp_path / "weasyprint.py").write_text("print('advice'); raise OSError('no libpango')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "weasyprint", raising=False)
    monkeypatch.setattr(pango, "weasyprint", pango.weasyprint.__wrapped__)
    monkeypatch.setattr(pango, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(pango, "os", SimpleNamespace(environ={}))
    with pytest.raises(UnavailableError, match=rf"\AA PDF needs the Pango.*{command}.*\Z"):
        made(SHIP, "pdf")
    assert capsys.readouterr().out == ""
    assert made(SHIP, "html").content.startswith(b"<!doctype html>")


def test_importing_the_service_loads_no_renderer():
    script = "import sys, journal.service.exporting; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    assert not {b"weasyprint", b"jinja2", b"markdown"} & set(loaded.split())


def test_the_warm_up_is_short_but_has_a_drawing_and_prompts_of_each_game():
    printing.print_samples(worker := CountingWorker())
    assert len(worker.jobs) == 2
    for job in worker.jobs:
        assert "<figure" in job.html
        assert 'class="prompt"' in job.html
        assert job.html.count('class="passage') < 30


def test_a_long_job_shows_its_progress_and_can_be_cancelled():
    worker = PdfWorker()
    long = Job("<html lang=en>" + "<p style='break-after: page'>Hello</p>" * 3_000, "a5")
    with closing(worker), ThreadPoolExecutor() as threads:
        making = threads.submit(worker.typeset, long)
        while worker.page < 2:
            assert not wait([making], timeout=0.05).done
        worker.cancel()
        with pytest.raises(ConflictError, match="cancelled"):
            making.result()
        assert (worker.page, worker.typeset(JOB).pages) == (0, 1)


def test_a_recap_that_would_exhaust_memory_is_refused_in_one_line():
    with pytest.raises(LimitError, match=r"\A[^\n]* times as much as one PDF can hold[^\n]*\Z"):
        made("/game notes\n" + f"{'A long evening. ' * 1_000}\n" * 160, "pdf", as_typed=True)
