"""A build on a loopback server, and a Chromium that opens it as a phone would."""

import base64
import os
import shutil
import signal
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import BrowserType, Frame, Page

from scripts.bootstrap import find_chromium

PATH = "/someone/journal/"
START_MS = 180_000
_NEXT = "[data-state=running] iframe, [data-state=ready] [data-goes-on]:visible, #cause:visible"
"""The frame is known by the state, since it is visible and empty until the styles have come."""
_POST = """async ([url, body, type]) => {
  const headers = { "Content-Type": type, "X-In-Place": "table" };
  const answer = await fetch(url, { method: "POST", body: Uint8Array.fromBase64(body), headers });
  return [answer.status, (await answer.bytes()).toBase64()];
}"""
_BLOCKS = """async (name) => {
  const result = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
  const db = await result(indexedDB.open(name));
  const store = db.transaction("blocks").objectStore("blocks");
  const [keys, blocks] = await Promise.all([store.getAllKeys(), store.getAll()].map(result));
  db.close();
  return keys.map(([path], index) => [path, blocks[index].toBase64()]);
}"""  # noqa: E501


class _Files(SimpleHTTPRequestHandler):
    def translate_path(self, path: str) -> str:
        return super().translate_path(path[len(PATH) :] if path.startswith(PATH) else "/nothing")

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def published(site: Path, port: int = 0) -> Iterator[str]:
    """Serve a build under a sub-path, and give its address."""
    with ThreadingHTTPServer(("127.0.0.1", port), partial(_Files, directory=site)) as server:
        server.socket.listen(128)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{PATH}"
        finally:
            server.shutdown()


class Phone:
    """A browser with a profile on disk, which can be closed or killed and started again."""

    def __init__(self, chromium: BrowserType, profile: Path, url: str) -> None:
        self._chromium, self._profile, self.url = chromium, profile, url

    def launch(self) -> Page:
        self.context = self._chromium.launch_persistent_context(
            self._profile,
            executable_path=find_chromium(),
            args=["--disable-background-networking"],
            viewport={"width": 360, "height": 640},
            has_touch=True,
            is_mobile=True,
        )
        assert self.context.browser
        found = self.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
        (self._pid,) = (each["id"] for each in found["processInfo"] if each["type"] == "browser")
        self.page = self.context.pages[0]
        return self.page

    def open(self) -> Frame:
        self.page.goto(self.url)
        return self.app()

    def app(self) -> Frame:
        """Wait until the journal runs, going on past the first start's questions."""
        while True:
            shown = self.page.wait_for_selector(_NEXT, timeout=START_MS)
            assert shown
            if frame := shown.content_frame():
                return frame
            if shown.get_attribute("id") == "cause":
                raise RuntimeError(shown.inner_text())
            shown.click()

    def post(
        self, path: str, body: str | bytes, kind: str = "application/x-www-form-urlencoded"
    ) -> tuple[int, bytes]:
        """Post as the play screen's script does, and return the status and the body."""
        url = f"{self.url}app{path.removeprefix(f'{PATH}app')}"
        sent = base64.b64encode(body.encode() if isinstance(body, str) else body).decode()
        status, content = self.page.evaluate(_POST, [url, sent, kind])
        return status, base64.b64decode(content)

    def restore(self, app: Frame, backup: Path) -> None:
        app.goto(f"{self.url}app/settings")
        app.get_by_text("Restore a backup").click()
        app.get_by_label("A backup that you saved").set_input_files(backup)
        with app.expect_navigation(timeout=START_MS):
            app.get_by_role("button", name="Restore this file").click()

    def copy_storage(self, folder: Path) -> Path:
        """Write the files that IndexedDB gives back, as a data folder."""
        files: dict[str, bytes] = defaultdict(bytes)
        for path, block in self.page.evaluate(_BLOCKS, self.url):
            files[path.removeprefix("/data/")] += base64.b64decode(block)
        shutil.rmtree(folder, ignore_errors=True)
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        return folder

    def kill(self) -> None:
        """Send SIGKILL to the process group that Playwright made for it. Any thread may call."""
        os.killpg(os.getpgid(self._pid), signal.SIGKILL)

    def close(self) -> None:
        self.context.close()
