"""Making a PDF, beside pandoc with WeasyPrint, and beside ourselves at a tenth of the size."""

import re
import secrets
import shutil
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.speed import journals, servers
from benchmarks.speed.journals import EVENING, MIND, SHIP
from benchmarks.speed.timing import Row, command, milliseconds
from journal.core.session import Session
from journal.export.fonts import font_faces
from journal.recap.story import RecapOptions
from journal.service import exporting

ROUNDS = 5
PREVIEW_SECONDS = 3
_SAME_FONTS_AND_PAPER = """
@page { margin: 25mm 22mm 24mm 26mm; size: A4 }
html { font: 10.25pt/1.48 "Recap Serif" }
h1, h2, h3 { font-family: "Recap Sans" }
"""


def sample_pdfs(folder: Path) -> Iterator[Row]:
    if not shutil.which("pandoc"):
        sys.exit("The baseline for PDFs needs pandoc.")
    for name, sample in (("aboard the ship", SHIP), ("Mind Shadows", MIND)):
        journal = journals.store(folder / sample.game.slug, [sample])
        rounds = [
            (_unprepared(journal), _after_a_preview(journal), _pandoc(folder, sample))
            for _ in range(ROUNDS)
        ]
        made, waited, theirs = map(median, zip(*rounds, strict=True))
        yield Row(f"Sample PDF, not made ahead, {name}", made, theirs, 0.85)
        yield Row(f"Sample PDF after 3 s of preview, {name}", waited, theirs, 0.1)


def long_pdf(folder: Path) -> Iterator[Row]:
    usual = journals.store(folder / "usual", [journals.under_way(SHIP, EVENING)])
    long = journals.store(folder / "long", [journals.under_way(SHIP, 10 * EVENING)])
    rounds = [(*_with_memory(usual), *_with_memory(long)) for _ in range(3)]
    usual_ms, usual_worker, _, long_ms, long_worker, server = map(median, zip(*rounds, strict=True))
    yield Row("PDF of a 1,500-entry session", long_ms, usual_ms, 10)
    yield Row("PDF process memory at 1,500 entries", long_worker, usual_worker, 10, "MB")
    yield Row("Server memory, after that PDF", server, None, 120, "MB")


def _unprepared(journal: Path) -> float:
    """Each PDF is the first of a newly started app, as it is on most evenings."""
    return _with_memory(journal)[0]


def _with_memory(journal: Path) -> tuple[float, float, float]:
    with servers.ours(journal) as app:
        app.ask("GET", "/s/1")
        return milliseconds(lambda: app.pdf(1)), app.peak_of_worker(), app.peak()


def _after_a_preview(journal: Path) -> float:
    with servers.ours(journal) as app:
        answers = _as_they_are(app.ask("GET", "/s/1/print"))
        app.ask("POST", "/s/1/recap/choices", key=secrets.token_hex(), **answers)
        app.ask("GET", "/s/1/print")
        time.sleep(PREVIEW_SECONDS)
        return milliseconds(lambda: app.pdf(1))


def _as_they_are(page: bytes) -> dict[str, str]:
    """Answer the page's question about each Shadow."""
    return dict.fromkeys(re.findall(r'name="(subject-\d+)"', page.decode()), "as-is")


def _pandoc(folder: Path, sample: Session) -> float:
    markdown, css = folder / "recap.md", folder / "recap.css"
    markdown.write_bytes(exporting.render(sample, "markdown", RecapOptions()).content)
    css.write_text(font_faces() + _SAME_FONTS_AND_PAPER, encoding="utf-8")
    engine = f"--pdf-engine={Path(sys.executable).with_name('weasyprint')}"
    words = ("pandoc", markdown, "--css", css, engine, "-o", folder / "recap.pdf")
    return milliseconds(lambda: command(*words))
