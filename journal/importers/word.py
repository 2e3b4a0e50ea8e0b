"""Word's .docx files."""

import io
import re
import zipfile
import zlib
from html import unescape
from typing import Any
from xml.parsers.expat import ExpatError

import mammoth

from journal.core import limits
from journal.core.errors import InputError
from journal.importers.blocks import Draft, Fence, Heading, Note, Paragraph, untold
from journal.importers.headers import without_links
from journal.importers.markup import read_blocks, unmarked
from journal.notation.lexer import quote
from journal.notation.reader import has_entry_line

_STYLES = """
    p.Title => header:fresh
    p[style-name='Title'] => header:fresh
    p[style-name='Date'] => time:fresh
    p[style-name='Quote'] => blockquote > p:fresh
    p[style-name='Intense Quote'] => blockquote > p:fresh
    p[style-name='Block Text'] => blockquote > p:fresh
    p[style-name='Quotations'] => blockquote > p:fresh
    p[style-name='List Bullet'] => ul > li:fresh
    p[style-name='List Bullet 2'] => ul|ol > li > ul > li:fresh
    p[style-name='List Number'] => ol > li:fresh
    p[style-name='List Number 2'] => ul|ol > li > ol > li:fresh
    p[style-name='Source Code'] => pre:separator('\\n')
    r[style-name='Emphasis'] => em
    highlight[color='hidden'] => aside
    comment-reference => template
"""
# Mammoth would print hidden text like any other, but it can tell a highlight.
_HIDDEN = re.compile(rb'<w:vanish(?: w:val="(?:1|true|on)")? ?/>')
# A note that was converted from Obsidian still has its comments and links, as typed.
_COMMENT = re.compile(r"%%((?:[^%<]|%(?!%)|<(?!/p>)){0,2000}+)%%")
_MARGINS = re.compile(r"word/(?:header|footer)\d*\.xml")
# What the unpacker and the converter can raise over a damaged file.
_GARBAGE = (zipfile.BadZipFile, zlib.error, ExpatError, EOFError, OSError, RuntimeError)
_FAULTY_PARTS = (ValueError, LookupError, AttributeError, TypeError)


def read_word(data: bytes) -> Note:
    limits.check(len(data), limits.FILE_BYTES, "bytes in a file")
    note = Note([])

    def kept(image: Any) -> dict[str, str]:
        address = f"picture {len(note.pictures) + 1}"
        with image.open() as file:
            note.pictures[address] = file.read() if len(note.pictures) < limits.PHOTOS else b""
        return {"src": address}

    try:
        parts = _unpacked(data)
        html = mammoth.convert_to_html(
            _packed(parts),
            style_map=_STYLES,
            convert_image=mammoth.images.img_element(kept),
            include_embedded_style_map=False,
            external_file_access=False,
        ).value
    except RecursionError:
        raise limits.exceeded(limits.NOTE_DEPTH, "levels of nesting in a note") from None
    except (*_GARBAGE, *_FAULTY_PARTS):
        raise InputError("The Word file is damaged. Open it in Word, and save it again.") from None
    limits.check(len(html), limits.NOTE, "characters in a note")
    html = html.replace("<time>", "<p>Date: ").replace("</time>", "</p>")
    html = _COMMENT.sub(r"<aside>\1</aside>", without_links(html))
    margins = (_words_of(part) for name, part in parts.items() if _MARGINS.fullmatch(name))
    note.blocks = [*read_blocks(html), *map(untold, dict.fromkeys(margins))]
    return note


def is_log(note: Note) -> bool:
    paragraphs = (block for block in note.blocks if isinstance(block, Paragraph))
    return has_entry_line("\n".join(unmarked(line) for each in paragraphs for line in each.lines))


def as_lines(note: Note) -> str:
    """The note as a log that was typed in Word. Its comments stay private."""
    lines: list[str] = []
    for block in note.blocks:
        match block:
            case Heading():
                lines.append(f"# {block.text}")
            case Paragraph():
                lines += map(unmarked, block.lines)
            case Draft(text=text) if text and not block.is_told:
                lines.append(f"/narrate private text {quote(text)}")
            case Draft() | Fence():
                lines.append(block.text)
    return "\n".join(lines)


def _unpacked(data: bytes) -> dict[str, bytes]:
    """Each part is read no further than its stated size, so a false one gains nothing."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        limits.check(len(members), limits.WORD_PARTS, "parts in a Word file")
        size = sum(member.file_size for member in members)
        limits.check(size, limits.WORD_BYTES, "unpacked bytes in a Word file")
        parts = {}
        for member in members:
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            with archive.open(member) as file:
                parts[member.filename] = file.read(member.file_size)
    markup = [part for part in parts.values() if b"<" in part[:4] or part[:1].isspace()]
    limits.check(sum(map(len, markup)), limits.WORD_XML, "bytes of XML in a Word file")
    if any(b"<!ENTITY" in part.replace(b"\0", b"") for part in markup):
        raise zipfile.BadZipFile  # Word writes none, and they can make a small part huge.
    return parts


def _packed(parts: dict[str, bytes]) -> io.BytesIO:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, _shown_as_hidden(part) if name.endswith(".xml") else part)
    return file


def _shown_as_hidden(part: bytes) -> bytes:
    return _HIDDEN.sub(b'<w:highlight w:val="hidden"/>', part)


def _words_of(part: bytes) -> str:
    """A header or a footer, which Mammoth does not read."""
    text = re.sub(r"<[^<>]*>", "", part.decode(errors="replace").replace("</w:p>", " "))
    return " ".join(unescape(text).split())
