"""A file's bytes as text, whichever editor saved it."""

import codecs
import re
from typing import NoReturn

from journal.core import limits
from journal.core.errors import InputError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]|\A%PDF-")
_UTF8_LETTER = re.compile(rb"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}")


def decode(data: bytes) -> str:
    """UTF-8 or UTF-16 with or without a mark, UTF-32 with one, or else Windows-1252."""
    limits.check(len(data), limits.FILE_BYTES, "bytes in a file")
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        text = _as_windows_1252(data, error) if encoding == "utf-8" else _give_up(data, error)
    if _BINARY.search(text):
        raise InputError("This is a binary file, not a log or JSON file.")
    return text


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 gives itself away by the zero half of every space and slash.
    even, odd = data[0:4000:2].count(0), data[1:4000:2].count(0)
    if odd > 8 * even and odd > len(data[:4000]) / 40:
        return "utf-16-le"
    if even > 8 * odd and even > len(data[:4000]) / 40:
        return "utf-16-be"
    return "utf-8"


def _as_windows_1252(data: bytes, error: UnicodeDecodeError) -> str:
    """Unless the text before the fault is plainly UTF-8: that would garble it without a word."""
    if len(_UTF8_LETTER.findall(data[: min(error.start, 100_000)])) > 1:
        _give_up(data, error)
    try:
        return data.decode("cp1252")
    except UnicodeDecodeError:
        _give_up(data, error)


def _give_up(data: bytes, error: UnicodeDecodeError) -> NoReturn:
    if error.encoding == "utf-8" and b"\0" in data[:4000]:
        raise InputError("This is a binary file, not a log or JSON file.")
    raise InputError(
        f"The file is binary or damaged: byte {error.start + 1:,} is not {error.encoding} text."
    )
