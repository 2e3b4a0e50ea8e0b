"""A file's bytes as text, whichever editor saved it."""

import codecs
import re
from contextlib import suppress

from journal.core import limits
from journal.core.errors import InputError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_SAMPLE = 100_000


def decode(data: bytes) -> str:
    """UTF-8 or UTF-16 with or without a mark, UTF-32 with one, or else Windows-1252."""
    if len(data) > limits.FILE_BYTES:
        raise limits.exceeded(limits.FILE_BYTES, "bytes in a file")
    mark, encoding = next((m for m in _MARKS if data.startswith(m[0])), (b"", _unmarked(data)))
    try:
        text = str(memoryview(data)[len(mark) :], encoding)
    except UnicodeDecodeError as error:
        fault = len(mark) + error.start
    else:
        return _unless_binary(text)
    if not mark and encoding == "utf-8" and not _is_mostly_utf_8(data, fault):
        with suppress(UnicodeDecodeError):
            return _unless_binary(data.decode("cp1252"))
    raise InputError(f"The file is binary or damaged: byte {fault + 1:,} is not {encoding} text.")


def _unmarked(data: bytes) -> str:
    """Without a mark, UTF-16 gives itself away by the zero half of every space and line end."""
    sample = data[:4000]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    for encoding, high, low in (("utf-16-le", odd, even), ("utf-16-be", even, odd)):
        is_lopsided = high > max(8 * low, len(sample) / 40)
        if is_lopsided and re.search(r"[ \n]", sample.decode(encoding, "ignore")):
            return encoding
    return "utf-8"


def _is_mostly_utf_8(data: bytes, fault: int) -> bool:
    """Damaged UTF-8 would pass for Windows-1252, with every accent silently garbled."""
    sample = data[max(0, fault - _SAMPLE) : fault + _SAMPLE].decode("utf-8", "replace")
    broken = sample.count("\ufffd")
    sound = sum(not character.isascii() for character in sample) - broken
    return sound > broken


def _unless_binary(text: str) -> str:
    if text.startswith("%PDF-") or _CONTROL.search(text):
        raise InputError("This is a binary file, not a log or JSON file.")
    return text
