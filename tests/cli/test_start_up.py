"""What `journal add` loads, which is nearly all of its time."""

import re
import sys

import pytest

from tests.cli.process import call
from tests.logs import MATCH, SHIP

HEAVY = {
    *("alembic", "babel", "chardet", "flask", "fontTools", "jinja2", "mammoth", "markdown"),
    *("markdown_it", "PIL", "pillow_heif", "pypdfium2", "segno", "waitress", "weasyprint", "yaml"),
}
UNUSED = re.compile(
    r"journal\.(export|importers|web|games\.\w+\.(recap|reflection)|.*\.(screen|story)$)"
)
LISTING = """
import atexit, sys
from journal.__main__ import run
atexit.register(lambda: print(*sys.modules))
run()
"""


@pytest.mark.parametrize(
    ("log", "line"),
    [
        (SHIP + "/language sv", "/clue Ben for Ana: A boot."),
        (MATCH, "/support Ana to Ben -3 fear: Soup."),
    ],
)
def test_adding_a_line_loads_no_heavy_library_screen_or_recap(stored, log, line):
    stored(log)
    entry_id, *loaded = call("add", 1, line, journal=(sys.executable, "-c", LISTING)).stdout.split()
    assert (entry_id.isdigit(), "sqlmodel" in loaded) == (True, True)
    assert [name for name in loaded if name in HEAVY or UNUSED.match(name)] == []
