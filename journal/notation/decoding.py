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
_HOW_TO_CHOOSE = "with --encoding, such as --encoding windows-1252, or under Encoding in the app"


class Decoded(NamedTuple):
    text: str
    encoding: str
    """Its name, as it is shown."""
    warning: str = ""
    """Names the encoding, if it is a guess that may be wrong."""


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
    except (UnicodeError, LookupError) as error:
        where = f": byte {error.start + 1:,} is not {used}" if hasattr(error, "start") else ""
        fix = f"If it is text, name its encoding {_HOW_TO_CHOOSE}."
        raise InputError(f"The file is binary or damaged{where}. {fix}", "encoding") from None
    name = ENCODINGS.get(used.removesuffix("-sig"), used.upper())
    if chosen or is_unicode or used == "ascii":
        return Decoded(text, name)
    fix = f"If its letters look wrong, choose another encoding {_HOW_TO_CHOOSE}."
    return Decoded(text, name, f"The text was read as {name}. {fix}")


def checked_encoding(name: str) -> str:
    """Python's own name for an encoding of text."""
    try:
        "a".encode(name)
        return codecs.lookup(name).name
    except (LookupError, ValueError):
        fix = "Some are utf-8, windows-1250, windows-1251 and shift-jis."
        raise InputError(f"There is no encoding “{shorten(name)}”. {fix}", "encoding") from None
