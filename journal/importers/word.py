"""Word's .docx files. Mammoth reads them, once their XML says what Word shows."""

import io
import re
import zipfile
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement
from xml.parsers.expat import ExpatError

import mammoth

from journal.core import limits
from journal.core.errors import InputError
from journal.importers.blocks import Note, private, untold
from journal.importers.formats import unzip
from journal.importers.markup import read_blocks

_STYLES = """
    p.Title => h0:fresh
    p[style-name='Title'] => h0:fresh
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
    br[type='page'] => br
    br[type='column'] => br
    highlight[color='hidden'] => private
    comment-reference => template
"""
_TEXT_PART = re.compile(r"word/(document|footnotes|endnotes|header|footer)\d*\.xml")
_KNOWN_AS = {"dstrike": "strike", "ptab": "tab", "cr": "br"} | dict.fromkeys(
    ("fldSimple", "dir", "bdo", "ruby", "rubyBase"), "smartTag"
)
"""Elements that Mammoth skips, and one that it reads in their place. A smartTag only wraps."""
_NOT_READ = {"chart": "chart", "relIds": "diagram", "altChunk": "document", "OLEObject": "object"}
# A note that was converted from Obsidian still has its comments, as typed.
_COMMENT = re.compile(r"%%((?:[^%<]|%(?!%)|<(?!/p>)){0,2000}+)%%")
_DAMAGE = (ExpatError, SyntaxError, OSError, ValueError, LookupError, AttributeError, TypeError)


def read_word(data: bytes) -> Note:
    limits.check(len(data), limits.FILE_BYTES, "bytes in a file")
    parts = unzip(data, limits.WORD_BYTES, "Word file")
    markup = [part for part in parts.values() if b"<" in part[:4] or part[:1].isspace()]
    limits.check(sum(map(len, markup)), limits.WORD_MARKUP, "bytes of XML in a Word file")
    try:
        if any(b"<!ENTITY" in part.replace(b"\0", b"") for part in markup):
            raise ValueError  # Word writes none, and they can make a small part huge.
        return _read(parts)
    except _DAMAGE:
        raise InputError("The Word file is damaged. Open it in Word, and save it again.") from None


def _read(parts: dict[str, bytes]) -> Note:
    styles = ElementTree.fromstring(parts.get("word/styles.xml", "<styles/>"))
    trees = {name: ElementTree.fromstring(parts[name]) for name in parts if _TEXT_PART.match(name)}
    for name, tree in trees.items():
        _Shown(tree, styles).rewrite(tree, is_hidden=False)
        parts[name] = ElementTree.tostring(tree)
    note, read = Note(), set[str]()

    def keep_picture(image: Any) -> dict[str, str]:
        address = f"picture {len(note.pictures) + 1}"
        crop, _, caption = (image.alt_text or "").partition("|")
        note.crops[address] = [max(0, float(share)) for share in crop.split()]
        with image.open() as file:
            note.pictures[address] = file.read() if len(note.pictures) < limits.PHOTOS else b""
        return {"src": address, "alt": caption}

    def note_texts(document: Any) -> Any:
        texts = mammoth.transforms.get_descendants_of_type(document, mammoth.documents.Text)
        read.update(text.value for text in texts)
        return document

    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    converted = mammoth.convert_to_html(
        file,
        style_map=_STYLES,
        convert_image=mammoth.images.img_element(keep_picture),
        transform_document=note_texts,
        include_embedded_style_map=False,
    )
    limits.check(len(converted.value), limits.NOTE, "characters in a note")
    html = converted.value.replace("<time>", "<p>Date: ").replace("</time>", "</p>")
    note.blocks = read_blocks(_COMMENT.sub(_as_private, html))
    margins = (_shown_words(tree) for tree in trees.values() if _name(tree) in ("hdr", "ftr"))
    note.blocks += map(untold, dict.fromkeys(margins))
    for body in (tree for tree in trees.values() if _name(tree) == "document"):
        _name_what_is_not_read(body, read, note)
    if any("w:sym" in each.message for each in converted.messages):
        note.warnings.append("A character in a symbol font was not read.")
    note.warnings += (
        f"Its picture “{name.rpartition('/')[2]}” was not used."
        for name, part in parts.items()
        if "media/" in name and part not in note.pictures.values()
    )
    return note


def _as_private(comment: re.Match[str]) -> str:
    """Mark each piece between tags by itself, since a tag that closes would end the mark."""
    return re.sub(r"(<[^<>]*>)|[^<]+", lambda s: s[1] or f"<private>{s[0]}</private>", comment[1])


def _name_what_is_not_read(body: Element, read: set[str], note: Note) -> None:
    names = dict.fromkeys(_NOT_READ[name] for name in map(_name, body.iter()) if name in _NOT_READ)
    note.warnings += (f"An embedded {name} was not read." for name in names)
    if missed := [t.text for t in body.iterfind(".//{*}t") if t.text and t.text not in read]:
        note.blocks.append(private(" ".join(missed)))
        note.warnings.append("Words in an equation or a shape are kept apart, as a private note.")


def _shown_words(part: Element) -> str:
    """Return the words of a header, a footer or a ruby's reading, on one line."""
    lines = (
        "".join(run.findtext("{*}t", " ") for run in line.findall(".//{*}r") if not _is_marked(run))
        for line in part.findall(".//{*}p") or [part]
    )
    return " ".join(" ".join(dict.fromkeys(lines)).split())


class _Shown:
    """Rewrites a part, so that Mammoth reads what Word shows and can tell what it hides."""

    def __init__(self, part: Element, styles: Element) -> None:
        self.w = part.tag.removesuffix(_name(part))
        self.styles = {style.get(f"{self.w}styleId"): style for style in styles}

    def rewrite(self, element: Element, *, is_hidden: bool) -> None:
        name = _name(element)
        if name in ("tbl", "p", "r"):
            style = self._value(element, f"{{*}}{name}Pr/{{*}}{name}Style")
            is_hidden = self._hides(element, is_hidden or self._style_hides(style))
        element[:] = [child for child in element if not _is_gone(child)]
        if name == "r" and is_hidden:
            self._mark_as_hidden(element)
            return
        for child in element:
            self.rewrite(child, is_hidden=is_hidden)
        if name == "hyperlink" and _is_marked(element):
            element.attrib.clear()
        elif name == "ruby":  # the word, and then its reading
            *_, reading, word = element
            element[:] = [word, self._run(f" ({_shown_words(reading)})")]
        elif (about := element.find("{*}docPr")) is not None:
            _write_crop(element, about)
        if name in _KNOWN_AS:
            element.tag = self.w + _KNOWN_AS[name]

    def _style_hides(self, style_id: str | None) -> bool:
        if style_id is None or (style := self.styles.get(style_id)) is None:
            return False
        return self._hides(style, self._style_hides(self._value(style, "{*}basedOn")))

    def _hides(self, element: Element, inherited: bool) -> bool:
        value = self._value(element, "{*}rPr/{*}vanish")
        return inherited if value is None else value not in ("0", "false", "off")

    def _value(self, element: Element, path: str) -> str | None:
        found = element.find(path)
        return None if found is None else found.get(f"{self.w}val", "")

    def _mark_as_hidden(self, run: Element) -> None:
        """Keep its words, under a highlight. Its footnotes, links and pictures go."""
        marks = Element(f"{self.w}rPr")
        SubElement(marks, f"{self.w}highlight", {f"{self.w}val": "hidden"})
        run[:] = [marks, *(c for c in run if _name(c) in ("t", "tab", "br", "fldChar"))]

    def _run(self, text: str) -> Element:
        run = Element(f"{self.w}r")
        SubElement(run, f"{self.w}t").text = text
        return run


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _is_marked(element: Element) -> bool:
    """Whether it holds text that is marked as hidden."""
    return any("hidden" in mark.attrib.values() for mark in element.iterfind(".//{*}highlight"))


def _is_gone(element: Element) -> bool:
    match _name(element):
        case "del" | "moveFrom":  # an empty one only marks its paragraph
            return len(element) > 0
        case "imagedata":  # a picture in the older form, whose crop cannot be passed on
            return any(name.startswith("crop") for name in element.attrib)
        case "checkbox":  # so that its character stays
            return True
    return element.find("{*}trPr/{*}del") is not None


def _write_crop(picture: Element, about: Element) -> None:
    """Write the crop in front of the description, which is all that Mammoth passes on."""
    cut = next((each.attrib for each in picture.iterfind(".//{*}srcRect")), {})
    amounts = (cut.get(side, "0") for side in "ltrb")
    shares = (float(each.rstrip("%")) / (100 if "%" in each else 100_000) for each in amounts)
    caption = about.get("descr") or about.get("title", "")
    about.set("descr", f"{' '.join(map(str, shares))}|{caption}")
