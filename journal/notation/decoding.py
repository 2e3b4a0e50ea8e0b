"""A file's bytes as text, whichever editor saved it."""

import codecs
import re
from typing import NamedTuple

from journal.core import limits
from journal.core.errors import InputError
from journal.core.text import shorten

# With more code pages to choose from, Western text is often taken for one of the others.
_GUESSES = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("utf-32", "utf-32-le", "utf-32-be", "cp1252"),
)
ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Windows-1252 (Western)",
    "cp1250": "Windows-1250 (Central European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1254": "Windows-1254 (Turkish)",
    "cp1255": "Windows-1255 (Hebrew)",
    "cp1256": "Windows-1256 (Arabic)",
    "cp1257": "Windows-1257 (Baltic)",
    "cp1258": "Windows-1258 (Vietnamese)",
    "cp874": "Windows-874 (Thai)",
    "cp932": "Shift JIS (Japanese)",
    "gb18030": "GB 18030 (Simplified Chinese)",
    "cp950": "Big5 (Traditional Chinese)",
    "cp949": "EUC-KR (Korean)",
    "mac-roman": "Mac Roman (Western)",
}
"""Those that the app offers. The command line takes any that Python knows."""
_HOW_TO_CHOOSE = "with --encoding, such as --encoding windows-1251, or under Encoding in the app"
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


class Decoded(NamedTuple):
    text: str
    encoding: str
    warning: str = ""
    """Names the encoding, if it was guessed and is not Unicode."""


def decode(data: bytes, encoding: str = "") -> str:
    """The text alone, for a caller with nobody to warn."""
    return read_text(data, encoding).text


def read_text(data: bytes, encoding: str = "") -> Decoded:
    """Unicode as it is. Other text in the given encoding, or else in Windows-1252."""
    if len(data) > limits.FILE_BYTES:
        raise limits.exceeded(limits.FILE_BYTES, "bytes in a file")
    used = _encoding_of(data, encoding and checked_encoding(encoding))
    try:
        text = data.decode(used).removeprefix("\ufeff")
    except UnicodeError as error:
        byte = getattr(error, "start", 0) + 1
        raise InputError(
            f"The file is binary or damaged: byte {byte:,} is not {used} text. "
            f"If it is text, name its encoding {_HOW_TO_CHOOSE}.",
            "encoding",
        ) from None
    if text.startswith("%PDF-") or _CONTROL.search(text):
        raise InputError("This is a binary file, not text.")
    if encoding or used.startswith(("utf", "ascii")):
        return Decoded(text, used)
    guessed = f"The text is not Unicode, and was read as {ENCODINGS[used]}."
    fix = f"If its letters look wrong, choose another {_HOW_TO_CHOOSE}."
    return Decoded(text, used, f"{guessed} {fix}")


def checked_encoding(name: str) -> str:
    """Python's own name for an encoding of text."""
    try:
        "a".encode(name)
        return codecs.lookup(name).name
    except (LookupError, ValueError):
        fix = "Some are utf-8, windows-1250, windows-1251 and shift-jis."
        raise InputError(f"There is no encoding “{shorten(name)}”. {fix}", "encoding") from None


def _encoding_of(data: bytes, chosen: str) -> str:
    """One choice serves several files, so a code page must not garble those that are Unicode."""
    if chosen.startswith("utf"):
        return chosen
    import chardet

    found = chardet.detect(
        data, max_bytes=limits.FILE_BYTES, include_encodings=_GUESSES, compat_names=False
    )["encoding"]
    return found if found and found.startswith("utf") else chosen or found or "utf-8"
