"""Telling a file's format, unpacking zip files, and what to say about a format that is not read."""

import io
import re
import zipfile
import zlib

from journal.core import limits
from journal.core.errors import InputError

_ZIP = b"PK\x03\x04"
_AS_WORD = "and save it as a Word document (.docx)"
_COPY = "Copy its text, and paste it into the app or a .txt file"
_SHEET = "Copy its cells into a Word document (.docx), or paste them into the app"
_REFUSED = {
    ".doc": ("an old Word file (.doc)", f"Open it in Word, {_AS_WORD}"),
    ".docx": ("a Word file that is locked or damaged", "Save it again, with no password"),
    ".odt": ("an OpenDocument text (.odt)", f"Open it in LibreOffice, {_AS_WORD}"),
    ".pages": ("a Pages document", "In Pages, export it to Word (.docx)"),
    ".pdf": ("a PDF", f"{_COPY}, or save what it was made from as .docx"),
    ".xlsx": ("an Excel workbook (.xlsx)", _SHEET),
    ".xls": ("an Excel workbook (.xls)", _SHEET),
    ".ods": ("an OpenDocument spreadsheet (.ods)", _SHEET),
}
_PAGE = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)[\s>]", re.IGNORECASE)
_MARKDOWN = re.compile(r"(?m)^ {0,3}(?:#{1,6}[ \t\u00a0]+\S|```|~~~\w+$)|\S *\n={3,} *$")
"""A heading or a fence. Tildes alone are more often a line that divides."""
_LINE_END = re.compile(r"\r\r?\n|[\r\v\f\x85\u2028\u2029]")
_INVISIBLE = re.compile(r"[\ufeff\x1a\x01\x02]|\x1b\[[0-9;]{0,20}m")
"""A byte-order mark, DOS's end of file, the marks of `comments`, and a terminal's colours."""


def is_zip(data: bytes) -> bool:
    return data.startswith(_ZIP)


def is_word(data: bytes, suffix: str) -> bool:
    return data.startswith(_ZIP) and (suffix == ".docx" or b"word/document" in data)


def is_json(text: str, suffix: str) -> bool:
    return suffix == ".json" or bool(re.match(r'\s*\{\s*"\w+"\s*:', text))


def is_web_page(text: str, suffix: str) -> bool:
    return suffix in (".html", ".htm") or bool(_PAGE.match(text))


def has_heading_or_fence(text: str) -> bool:
    return bool(_MARKDOWN.search(text))


def with_plain_line_ends(text: str) -> str:
    """Return the text with Unix line ends, and without the codes that no editor shows."""
    return _LINE_END.sub("\n", _INVISIBLE.sub("", text))


def unzip(data: bytes, most_bytes: int, what: str) -> dict[str, bytes]:
    """Return the files by their paths. None is read past its stated size, which could be false."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            size = sum(member.file_size for member in members)
            limits.check(size, most_bytes, f"unpacked bytes in a {what}")
            if {m.compress_type for m in members} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
                raise zipfile.BadZipFile
            return {m.filename: archive.open(m).read(m.file_size) for m in members if m.file_size}
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise InputError(f"The {what} is damaged, cut short or locked with a password.") from None


def refuse_unreadable(suffix: str) -> None:
    """Say what to do with a file that is no text, if its name tells what it is."""
    if suffix == ".db":
        raise InputError(
            "This looks like a backup. Bring it in with “Restore a backup” in Settings, "
            "or with `journal restore`."
        )
    if suffix in _REFUSED:
        what, fix = _REFUSED[suffix]
        raise InputError(f"This is {what}, which the journal cannot read. {fix}.")
