"""Reading a recap back, as someone who was handed the file would."""

import ctypes
import re
from html.parser import HTMLParser

import pypdfium2
import pytest
from markdown_it import MarkdownIt
from pypdfium2 import raw

from journal.recap.story import RecapOptions
from journal.service.exporting import render
from tests.logs import session_of

FORMATS = (pytest.param("pdf", marks=pytest.mark.slow), "html", "markdown")
_INLINE = ("em", "strong", "cite", "span", "b", "a")


class Page(HTMLParser):
    """The text and the tags of an HTML page."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self._parts = [], [], []
        self.feed(re.sub(r"<style>.*?</style>", "", html, count=1, flags=re.DOTALL))
        self.text = " ".join("".join(self._parts).split())

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes += attrs
        self.handle_endtag(tag)

    def handle_endtag(self, tag):
        self._parts.append("" if tag in _INLINE else " ")

    def handle_data(self, data):
        self._parts.append(data)


def made(log, kind="markdown", **options):
    return render(session_of(log), kind, RecapOptions(**options))


def told(log, kind="markdown", **options):
    """The recap's text on one line."""
    return text_of(made(log, kind, **options).content, kind)


def text_of(content, kind):
    if kind == "pdf":
        return " ".join(" ".join(pdf_pages(content)).split())
    return page_of(content, kind).text


def page_of(content, kind):
    source = content.decode()
    if kind == "markdown":
        source = MarkdownIt("commonmark").render(source.split("\n---\n", 1)[1])
    return Page(source)


def pdf_pages(content):
    """Each page's text, without its running heads and its number."""
    pages = []
    for page in pypdfium2.PdfDocument(content):
        width, height = page.get_size()
        edge = 14 / 25.4 * 72 if height < 600 else 19 / 25.4 * 72
        text = page.get_textpage().get_text_bounded(0, edge, width, height - edge)
        pages.append(text.replace("\x02", "-").replace("\ufffe", "-"))
    return pages


def everything_in(content, kind):
    """Whatever a search of the file could find: text, bookmarks, metadata and descriptions."""
    if kind != "pdf":
        return content.decode() + text_of(content, kind)
    pdf = pypdfium2.PdfDocument(content)
    found = [page.get_textpage().get_text_range() for page in pdf]
    found += [mark.get_title() for mark in pdf.get_toc()]
    found += (text for page in pdf for text in alternative_texts(page))
    return " ".join([*found, *pdf.get_metadata_dict().values()])


def alternative_texts(page):
    """What a screen reader says in the place of a page's pictures."""

    def within(element):
        for read in (raw.FPDF_StructElement_GetAltText, raw.FPDF_StructElement_GetActualText):
            buffer = ctypes.create_string_buffer(read(element, None, 0))
            read(element, buffer, len(buffer))
            yield buffer.raw.decode("utf-16-le").rstrip("\0")
        for index in range(raw.FPDF_StructElement_CountChildren(element)):
            if child := raw.FPDF_StructElement_GetChildAtIndex(element, index):
                yield from within(child)

    tree = raw.FPDF_StructTree_GetForPage(page)
    count = raw.FPDF_StructTree_CountChildren(tree)
    roots = (raw.FPDF_StructTree_GetChildAtIndex(tree, index) for index in range(count))
    texts = [text for root in roots if root for text in within(root) if text]
    raw.FPDF_StructTree_Close(tree)
    return texts


def squeezed(text):
    """For comparing across line breaks and emphasis."""
    return re.sub(r"[\s*]", "", text)
