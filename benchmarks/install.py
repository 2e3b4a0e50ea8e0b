"""The size of an installed copy, and the time from nothing to its first page.

python -m benchmarks.install
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from uv import find_uv_bin

from journal import paths


def first_page(journal: Path, environment: dict[str, str]) -> float:
    began = time.perf_counter()
    serve = [str(journal), "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(
        serve, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as app:
        try:
            assert app.stdout
            browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
            browser.open(app.stdout.readline().strip()).close()
            return time.perf_counter() - began
        finally:
            app.terminate()


def measure(folder: Path) -> None:
    """As the README says, from a wheel, with nothing in uv's cache."""
    uv = [find_uv_bin(), "--quiet"]
    subprocess.run([*uv, "build", "--wheel", "-o", folder, paths.PACKAGE.parent], check=True)
    places = ("UV_TOOL_DIR", "UV_TOOL_BIN_DIR", "UV_CACHE_DIR", "JOURNAL_DATA")
    environment = os.environ | {name: str(folder / name) for name in places}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    install = [*uv, "tool", "install", "--python", sys.executable, str(next(folder.glob("*.whl")))]
    began = time.perf_counter()
    subprocess.run(install, env=environment, cwd=folder, check=True)
    print(f"Installing: {time.perf_counter() - began:.1f} s")
    for start in ("first", "next"):
        seconds = first_page(folder / "UV_TOOL_BIN_DIR" / "journal", environment)
        print(f"From the {start} start to a page: {seconds:.1f} s")
    files = (path for path in (folder / "UV_TOOL_DIR").rglob("*") if path.is_file())
    print(f"On disk, without Python: {sum(path.lstat().st_size for path in files) / 1e6:.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        measure(Path(temporary))
