"""Use each library once, through the commands and the app, in whatever versions are installed.

`python scripts/bootstrap.py lowest` runs this with the lowest that pyproject.toml allows.
"""

import io
import os
import tempfile
import zipfile
from contextlib import chdir, closing
from pathlib import Path
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from click.testing import CliRunner
from PIL import Image
from pillow_heif import from_pillow

from journal import paths
from journal.cli import main
from journal.export.formats import FORMATS
from journal.service.access import HOST
from journal.service.locking import say_alone
from journal.service.sessions import open_journal
from journal.web.server import LOCAL, Server

OLDEST_DATABASE = paths.PACKAGE.parent / "tests/fixtures/schema-0001.db"
NO_FONT_HAS = "\U0010fffd"
_WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def run(*words: object) -> str:
    result = CliRunner().invoke(main, [*map(str, words)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def read_every_format() -> None:
    run("restore", OLDEST_DATABASE)
    for sample in sorted((paths.PACKAGE / "samples").glob("*.txt")):
        run("import", sample)
    Path("western.txt").write_bytes("Un café déjà froid, à côté du hublot.".encode("cp1252"))
    Path("notes.md").write_text("---\ntitle: Notes\n---\n# Dusk\n\nA *lantern* swings.", "utf-8")
    with zipfile.ZipFile("notes.docx", "w") as word:
        paragraph = "<w:p><w:r><w:t>A kettle sings.</w:t></w:r></w:p>"
        body = f'<w:document xmlns:w="{_WORD}"><w:body>{paragraph}</w:body></w:document>'
        word.writestr("word/document.xml", body)
    for file, word_in_it in (
        ("western.txt", "déjà"),
        ("notes.md", "lantern"),
        ("notes.docx", "kettle"),
    ):
        run("import", file)
        assert word_in_it in run("search", word_in_it)


def write_every_format() -> None:
    Path("short.txt").write_text(f"/game notes\nA sign reads {NO_FONT_HAS}.", "utf-8")
    number = run("import", "short.txt").strip()
    picture = io.BytesIO()
    from_pillow(Image.new("RGB", (64, 48), "teal")).save(picture)
    Path("photo.heic").write_bytes(picture.getvalue())
    run("attach", number, 1, "photo.heic")
    for name in FORMATS:
        run("export", number, "--format", name, "-o", f"short.{name}")
    run("import", "short.json")
    run("export", 1, "--format", "pdf", "--booklet", "-o", "booklet.pdf")
    assert Path("booklet.pdf").read_bytes().startswith(b"%PDF")


def serve_pages(data: Path) -> None:
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
    with closing(open_journal(data)) as db, closing(Server(db, 0, LOCAL)) as server:
        say_alone(db, HOST)
        browser.open(server.url).close()
        home = urljoin(server.url, "/")
        for page in ("", "s/1", "s/2", "s/1/story", "s/1/reflect", "help/"):
            browser.open(home + page).close()
        line = urlencode({"line": "Saved by a form.", "key": "k"}).encode()
        assert b"Saved by a form." in browser.open(f"{home}s/1/line", line).read()
        assert b"<svg" in browser.open(f"{home}s/1/phones", b"").read()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ["JOURNAL_DATA"] = folder
        read_every_format()
        write_every_format()
        serve_pages(Path(folder))
    print("Every library did its job.")
