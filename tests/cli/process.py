"""The command as a process of its own, for what a call within this one cannot show."""

import subprocess
import sys
from contextlib import contextmanager
from urllib.error import HTTPError
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

JOURNAL = (sys.executable, "-m", "journal")


def call(*words, journal=JOURNAL, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.run([*journal, *map(str, words)], text=True, check=False, **pipes | options)


class App:
    def __init__(self, process):
        self.process = process
        self.url = process.stdout.readline().strip()
        assert self.url.startswith("http://127.0.0.1:"), process.stderr.read()
        self._browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        self.ask(self.url)

    def ask(self, path, form=None, headers=()):
        """The status and the body of the answer."""
        body = None if form is None else urlencode(form).encode()
        request = Request(urljoin(self.url, path), body, dict(headers))
        try:
            answer = self._browser.open(request, timeout=120)
        except HTTPError as refusal:
            answer = refusal
        with answer:
            return answer.status, answer.read()


@contextmanager
def serving(*words, journal=JOURNAL, **options):
    """`journal serve` on a free port."""
    command = [*journal, "serve", "--port", "0", "--no-browser", *words]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes | options) as process:
        try:
            yield App(process)
        finally:
            process.kill()
