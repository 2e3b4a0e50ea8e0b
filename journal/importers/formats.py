"""Telling a file's format, and what to say about one that is not understood."""

import re

from journal.core.errors import InputError

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_AS_WORD = "and save it as a Word document (.docx)"
_COPY = "Copy its text, and paste it into the app or a .txt file"
_SHEET = "Copy its cells into a Word document (.docx), or paste them into the app"
_REFUSED = {
    ".doc": ("an old Word file (.doc), or one with a password", f"Open it in Word, {_AS_WORD}"),
    ".odt": ("an OpenDocument text (.odt)", f"Open it in LibreOffice, {_AS_WORD}"),
    ".pages": ("a Pages document", "In Pages, export it to Word (.docx)"),
    ".pdf": ("a PDF", f"{_COPY}, or save what it was made from as .docx"),
    ".xlsx": ("an Excel workbook (.xlsx)", _SHEET),
    ".xls": ("an Excel workbook (.xls)", _SHEET),
    ".ods": ("an OpenDocument spreadsheet (.ods)", _SHEET),
}
_RAW = {
    ".rtf": ("Rich Text (.rtf)", f"Open it in a word processor, {_AS_WORD}"),
    ".html": ("a web page (.html)", f"Open it in a word processor, {_AS_WORD}"),
    ".csv": ("a table of values (.csv)", _SHEET),
}
_OTHER_SUFFIXES = {".htm": ".html", ".tsv": ".csv"}
_MARKUP = re.compile(r"%%|<!--|\[(?:N|Thread):")
_PAGE = re.compile(r"\s*<(?:!doctype html|html)[\s>]", re.IGNORECASE)


def is_zip(data: bytes) -> bool:
    return data.startswith(_ZIP)


def is_word(data: bytes, suffix: str) -> bool:
    return data.startswith(_ZIP) and (suffix == ".docx" or b"word/document" in data)


def refuse_unreadable(data: bytes, suffix: str) -> None:
    """Name a binary format that is known. What the file holds counts for more than its name."""
    if data.startswith(b"%PDF-"):
        suffix = ".pdf"
    elif data.startswith(_OLD_OFFICE):
        suffix = ".xls" if suffix in (".xls", ".xlsx") else ".doc"
    elif not data.startswith(_ZIP):
        return
    elif b"opendocument.text" in data[:200]:
        suffix = ".odt"
    elif b"xl/workbook" in data:
        suffix = ".xlsx"
    if suffix in _REFUSED:
        what, fix = _REFUSED[suffix]
        raise InputError(f"This is {what}, which the journal cannot read. {fix}.")


def markup_warning(text: str) -> str:
    """For notes that are read line by line, although they hold what only Markdown would hide."""
    if not _MARKUP.search(text):
        return ""
    return (
        "This is read line by line, so its comments and other markup are printed as they stand. "
        "To have it read as notes, save it as .md, with no line that starts with a /kind, "
        "and choose no game."
    )


def raw_text_warning(text: str, suffix: str) -> str:
    """For a format that is text, but whose codes are not understood. Otherwise empty."""
    if text.startswith("{\\rtf"):
        suffix = ".rtf"
    elif _PAGE.match(text):
        suffix = ".html"
    what, fix = _RAW.get(_OTHER_SUFFIXES.get(suffix, suffix), ("", ""))
    return what and f"This is {what}, which comes in as raw text, with all its codes. {fix}."
