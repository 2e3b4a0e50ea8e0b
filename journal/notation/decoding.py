"""A file's bytes as text, whichever editor saved it."""

import codecs
from typing import NamedTuple

from journal.core import limits
from journal.core.errors import InputError
from journal.core.text import shorten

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


class Decoded(NamedTuple):
    text: str
    encoding: str
    """Its name, as it is shown."""
    warning: str = ""
    """For the command line. It names the encoding, if that is a guess."""


def read_text(data: bytes, encoding: str = "") -> Decoded:
    """Decode a file in the given encoding, or else in the one that chardet detects.

    One choice serves several files, so a code page is not applied to those that are Unicode.
    """
    import chardet

    if len(data) > limits.FILE_BYTES:
        raise limits.exceeded(limits.FILE_BYTES, "bytes in a file")
    chosen = encoding and checked_encoding(encoding)
    found = chardet.detect(data, max_bytes=limits.FILE_BYTES, compat_names=False)["encoding"] or ""
    is_unicode = found.startswith("utf")
    used = found if not chosen or (is_unicode and not chosen.startswith("utf")) else chosen
    try:
        text = data.decode(used).removeprefix("\ufeff")
        if "\0" in text:
            raise UnicodeError
    except (UnicodeError, LookupError) as error:
        where = f": byte {error.start + 1:,} is not {used}" if hasattr(error, "start") else ""
        fix = "If it is text, choose its encoding in the app, or name it with --encoding."
        raise InputError(f"The file is binary or damaged{where}. {fix}", "encoding") from None
    name = ENCODINGS.get(used.removesuffix("-sig"), used.upper())
    if chosen or is_unicode or used == "ascii":
        return Decoded(text, name)
    fix = "If its letters look wrong, name another, as in --encoding windows-1252."
    return Decoded(text, name, f"The text was read as {name}. {fix}")


def checked_encoding(name: str) -> str:
    """Python's own name for an encoding of text."""
    try:
        "a".encode(name)
        return codecs.lookup(name).name
    except (LookupError, ValueError):
        fix = "Some are utf-8, windows-1250, windows-1251 and shift-jis."
        raise InputError(f"There is no encoding “{shorten(name)}”. {fix}", "encoding") from None
