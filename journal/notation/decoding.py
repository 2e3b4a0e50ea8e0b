"""A file's bytes as text, whichever editor saved it."""

import codecs
import re
from typing import NamedTuple

from journal.core import limits
from journal.core.errors import InputError
from journal.core.text import shorten

# With more code pages to choose from, Western text is often taken for one of the others.
_GUESSES = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "utf-16-le": "Unicode (UTF-16, little-endian)",
    "utf-16-be": "Unicode (UTF-16, big-endian)",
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
_HOW_TO_CHOOSE = "with --encoding, such as --encoding {}, or under Encoding in the app"
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


class Decoded(NamedTuple):
    text: str
    encoding: str
    warning: str = ""
    """Names the encoding, if it is a guess that may be wrong."""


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
            f"If it is text, name its encoding {_HOW_TO_CHOOSE.format('windows-1251')}.",
            "encoding",
        ) from None
    if text.startswith("%PDF-") or _CONTROL.search(text):
        raise InputError(
            "This is a binary file, not text. "
            f"If it is UTF-16 with no byte-order mark, say so {_HOW_TO_CHOOSE.format('utf-16-le')}."
        )
    return Decoded(text, used, "" if encoding else _doubt(text, used))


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

    padded = _padded(data)
    found = chardet.detect(
        padded, max_bytes=len(padded), include_encodings=_GUESSES, compat_names=False
    )["encoding"]
    return found if found and found.startswith("utf") else chosen or found or "cp1252"


def _padded(data: bytes) -> bytes:
    """The file behind a neutral start, since no option stops chardet from judging by the start.

    It takes text that begins `BM` or `MZ` for a binary format. In UTF-16 it prefers the byte order
    with more letters among the first 500, which for Hindi or Thai is the wrong one, and it
    overlooks a very short file. U+8888 is a letter in either order, and the sample is 4,096 bytes.
    """
    if data.startswith(_MARKS):
        return data
    return b"\x88" * 1000 + data * max(1, 3096 // len(data)) if 0 in data else b" " * 1000 + data


def _doubt(text: str, guess: str) -> str:
    """The warning about a guess. In the wrong byte order, a text has no space or line end."""
    if guess == "cp1252" and not text.isascii():
        cause, other = "is not Unicode", "windows-1251"
    elif guess in ("utf-16-le", "utf-16-be") and not re.search("[ \n]", text):
        cause, other = "has no byte-order mark", "utf-16-be" if "le" in guess else "utf-16-le"
    else:
        return ""
    fix = f"If its letters look wrong, choose another {_HOW_TO_CHOOSE.format(other)}."
    return f"The text {cause}, and was read as {ENCODINGS[guess]}. {fix}"
