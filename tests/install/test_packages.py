"""The project, built and installed outside its checkout as the README says.

The dependencies are the locked ones, which uv has in its cache from making this environment.
"""

import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest
from uv import find_uv_bin

from journal import paths
from tests.cli.process import call, serving
from tests.logs import GAMES
from tests.recap.reading import text_of

CHECKOUT = paths.PACKAGE.parent


def uv(*arguments, **settings):
    settings |= {"UV_COMPILE_BYTECODE": "0", "UV_PYTHON_DOWNLOADS": "never"}
    options = {"cwd": CHECKOUT, "env": os.environ | settings, "capture_output": True, "text": True}
    done = subprocess.run([find_uv_bin(), *arguments], check=False, **options)
    assert done.returncode == 0, done.stderr


@pytest.fixture(scope="module")
def used_checkout(tmp_path_factory):
    """A copy in which someone has played, with no .gitignore to keep their files out."""
    copy = tmp_path_factory.mktemp("checkout") / "shadow-journal"
    skipped = shutil.ignore_patterns(".*", "__pycache__", "instance", "exports", "dist")
    shutil.copytree(CHECKOUT, copy, ignore=skipped)
    for file in ("instance/journal.db", "instance/host.key", "exports/ours.md", "exports/ours.pdf"):
        (copy / file).parent.mkdir(exist_ok=True)
        (copy / file).write_text("Private.")
    return copy


@pytest.fixture(scope="module")
def built(used_checkout, tmp_path_factory):
    """The folder with the sdist, and the wheel that is built from it."""
    folder = tmp_path_factory.mktemp("dist")
    uv("build", used_checkout, "--out-dir", folder, VIRTUAL_ENV=sys.prefix)
    return folder


def test_the_sdist_holds_no_database_or_recap(built):
    with tarfile.open(next(built.glob("*.tar.gz"))) as sdist:
        files = [Path(*Path(name).parts[1:]) for name in sdist.getnames()]
    assert Path("templates/screens/base.html") in files
    assert [file for file in files if file.suffix in (".db", ".pdf")] == []
    assert not {"instance", "exports"} & {file.parts[0] for file in files}


def test_an_installed_copy_serves_its_pages_and_exports_a_pdf(built, tmp_path):
    locked = tmp_path / "locked.txt"
    uv("export", "--frozen", "--no-dev", "--no-emit-project", "--no-hashes", "-o", locked)
    uv(
        *("tool", "install", next(built.glob("*.whl"))),
        *("--constraints", locked, "--python", sys.executable),
        UV_TOOL_DIR=str(tmp_path / "tools"),
        UV_TOOL_BIN_DIR=str(tmp_path / "bin"),
    )
    (here := tmp_path / "here").mkdir()
    installed = {"journal": [shutil.which("journal", path=tmp_path / "bin")], "cwd": here}

    exported = call("export", GAMES / "among-shadows.txt", "--format", "pdf", **installed)
    [pdf] = here.iterdir()
    assert (exported.stdout, exported.stderr) == (f"{pdf}\n", "")
    assert "The Warm Ship" in text_of(pdf.read_bytes(), "pdf")

    with serving(**installed) as app:
        assert b"Mind Shadows" in app.ask("/")[1]
        assert app.ask("/samples/mind-shadows", {})[0] == 200
        assert b"journal restore" in app.ask("/help/backups.md")[1]
        for path in ("/static/main.js", "/games/notes.css", "/help/images/recap.png"):
            assert app.ask(path)[0] == 200
