"""Finding the system's Pango, which WeasyPrint loads, and saying how to install it."""

import contextlib
import io
import os
import sys
from functools import cache
from typing import Any

from journal.core.errors import UnavailableError

INSTALL_PANGO = {
    "linux": "sudo apt-get install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0",
    "darwin": "brew install pango",
    "win32": "winget install MSYS2.MSYS2\n"
    r"C:\msys64\usr\bin\pacman -S mingw-w64-ucrt-x86_64-pango",
}
"""A command to a line, because cmd.exe and PowerShell share no way of joining two."""

FOLDERS = {
    "darwin": ("/opt/homebrew/lib", "/usr/local/lib", "/opt/local/lib", "/usr/lib"),
    "win32": (
        r"C:\msys64\ucrt64\bin",
        r"C:\msys64\mingw64\bin",
        r"C:\Program Files\GTK3-Runtime Win64\bin",
    ),
}
"""Where package managers put it, on the systems that do not look there by themselves."""


class NoPangoError(UnavailableError):
    """The app then has the browser print, where the command line can only give the advice."""


@cache
def weasyprint() -> Any:
    """The module, which is slow to load."""
    _name_the_folders()
    try:
        with contextlib.redirect_stdout(io.StringIO()):  # It prints its own advice if it fails.
            import weasyprint
    except OSError:
        commands = INSTALL_PANGO.get(sys.platform, INSTALL_PANGO["linux"]).splitlines()
        advice = " and then ".join(f"`{command}`" for command in commands)
        raise NoPangoError(f"A PDF needs the Pango library. Install it with {advice}.") from None
    from PIL import ImageFile

    ImageFile.LOAD_TRUNCATED_IMAGES = False  # WeasyPrint turns it on, for the whole process.
    return weasyprint


def _name_the_folders() -> None:
    """Both variables are read by Python code, so they take effect in a process that is running.

    Setting the one for macOS earlier would not do: its shell drops it on the way to a script.
    """
    if sys.platform == "darwin":
        folders = [os.environ.get("DYLD_FALLBACK_LIBRARY_PATH"), *FOLDERS["darwin"]]
        os.environ["DYLD_FALLBACK_LIBRARY_PATH"] = ":".join(filter(None, folders))
    elif sys.platform == "win32":
        os.environ.setdefault("WEASYPRINT_DLL_DIRECTORIES", ";".join(FOLDERS["win32"]))
