"""`journal export`: its formats, and where the file goes."""

import os
from pathlib import Path

import pypdfium2
import pytest

from journal.core.errors import UnavailableError
from tests.cli.process import call
from tests.logs import GAMES, WORKED
from tests.recap.reading import FORMATS, text_of

MIND = GAMES / "mind-shadows.txt"
WORST = "A whole year passes"


def exported(run, source, file_format, *options):
    result = run("export", source, "--format", file_format, "-o", "-", *options)
    assert result.exit_code == 0
    assert result.stderr in ("", "Warning: This file holds private words.\n")
    return result.stdout_bytes


@pytest.mark.parametrize("file_format", FORMATS)
def test_a_recap_has_private_parts_only_on_request(run, data, file_format):
    shown = text_of(exported(run, MIND, file_format), file_format)
    assert "I bring pancakes" in shown
    assert WORST not in shown
    assert WORST in text_of(exported(run, MIND, file_format, "--include-private"), file_format)
    assert not data.exists()


@pytest.mark.parametrize(("paper", "width"), [(None, 595), ("letter", 612), ("a5", 420)])
def test_paper(run, tmp_path, paper, width):
    (notes := tmp_path / "notes.txt").write_text("It was open.")
    pdf = pypdfium2.PdfDocument(exported(run, notes, "pdf", *(["--paper", paper] if paper else [])))
    assert round(pdf[0].get_width()) == width


@pytest.mark.parametrize("game", WORKED)
@pytest.mark.parametrize("file_format", ["json", "log"])
def test_the_session_itself_imports_to_the_same_state_and_recap(run, tmp_path, game, file_format):
    run("import", GAMES / f"{game}.txt")
    result = run("export", 1, "--format", file_format, "-o", file := tmp_path / "session")
    assert (result.exit_code, result.stdout) == (0, "")
    assert run("import", file).stdout == "2\n"
    assert run("state", 2, "--json").stdout == run("state", 1, "--json").stdout
    recaps = {exported(run, source, "markdown", "--include-private") for source in (1, 2, file)}
    assert len(recaps) == 1


def test_without_a_place_it_never_writes_over_a_file(run, ship, tmp_path):
    (mine := tmp_path / "among-shadows-2026-11-14.md").write_text("Mine.")
    written = [Path(run("export", ship, "--format", "markdown").stdout.strip()) for _ in range(2)]
    assert written == [mine.with_stem(f"{mine.stem}-{n}") for n in (2, 3)]
    assert mine.read_text() == "Mine."
    assert {path.read_bytes() for path in written} == {exported(run, ship, "markdown")}


def test_a_named_file_is_replaced(run, ship, tmp_path):
    (file := tmp_path / "recap.md").write_text("Older.")
    run("export", ship, "--format", "markdown", "-o", file)
    assert file.read_bytes() == exported(run, ship, "markdown")


def test_without_pango_all_but_the_pdf_works(tmp_path, run, ship, monkeypatch):
    (tmp_path / "weasyprint.py").write_text("print('advice'); raise OSError('no libpango')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    pdf = call("export", ship, "--format", "pdf", "-o", file := tmp_path / "recap.pdf")
    assert (pdf.returncode, pdf.stdout, file.exists()) == (1, "", False)
    [line] = pdf.stderr.splitlines()
    assert "needs the Pango library. Install it with `" in line
    assert "The Warm Ship" in call("export", ship, "--format", "html", "-o", "-").stdout


def test_without_pango_the_demo_writes_html(run, monkeypatch):
    def missing():
        raise UnavailableError("A PDF needs the Pango library.")

    monkeypatch.setattr("journal.export.pango.weasyprint", missing)
    result = run("demo")
    assert (result.exit_code, "Pango" in result.stderr) == (0, True)
    assert [Path(line).suffix for line in result.stdout.splitlines()] == [".html"] * 2
