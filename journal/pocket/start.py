"""Starting the app under Pyodide."""

import gc
import sys
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from journal.pocket.app import Pocket

COMPILED_TEMPLATES = Path(__file__).parent / "compiled"
"""The build fills it."""


def start(folder: str, address: str) -> "Pocket":
    """Open the journal in a folder, as the app at an address."""
    gc.disable()  # Nearly all that the imports make is kept, so collecting would be wasted.
    from jinja2 import FileSystemBytecodeCache

    from journal.pocket import pictures

    sys.modules["journal.core.pictures"] = pictures
    from journal.pocket.app import Pocket

    pocket = Pocket(folder, address)
    pocket.app.jinja_env.bytecode_cache = FileSystemBytecodeCache(str(COMPILED_TEMPLATES))
    gc.freeze()
    gc.enable()
    return pocket
