"""Web pages, as browsers, word processors and note-taking programs save them."""

import re
from contextlib import suppress
from urllib.parse import unquote
from xml.etree import ElementTree

import cssselect2
import tinyhtml5

from journal.core import limits
from journal.importers.blocks import Note
from journal.importers.comments import HIDING_STYLE
from journal.importers.markdown import take_pictures
from journal.importers.markup import read_blocks

_NOT_READ = "script, style, template, noscript, svg, iframe, object, select, dialog, nav, [hidden]"
_CSS_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_HIDES = re.compile(HIDING_STYLE, re.IGNORECASE)


def read_web_page(text: str) -> Note:
    """Read the body. Its menus, and what its attributes or own style sheets hide, are left out."""
    note = Note()
    text = take_pictures(text, note)
    limits.check(len(text), limits.NOTE, "characters in a note")
    root = tinyhtml5.parse(text, namespace_html_elements=False)
    if root.find(".//link[@rel='stylesheet']") is not None:
        note.warnings.append("Its linked style sheets are not read. Look for words that they hid.")
    for element in _hidden(root):
        element.tag, element.text, element[:] = "template", "", []
    as_typed = {inner for block in root.iter("pre") for inner in block.iter()}
    for element in root.iter():
        if element.tag == "img":
            element.set("src", unquote(element.get("src", "")))
        if element not in as_typed:  # elsewhere a line end is a space
            element.text = (element.text or "").replace("\n", " ")
            element.tail = (element.tail or "").replace("\n", " ")
    note.blocks = read_blocks(ElementTree.tostring(root[-1], "unicode", method="html"))
    return note


def _hidden(root: ElementTree.Element) -> list[ElementTree.Element]:
    css = _CSS_COMMENT.sub("", "".join(sheet.text or "" for sheet in root.iter("style")))
    rules = (rule.split("{")[-2:] for rule in css.split("}") if "{" in rule)
    hiding = (selector.rpartition(";")[2] for selector, style in rules if _HIDES.search(style))
    found = [element for element in root.iter() if _HIDES.search(element.get("style", ""))]
    page = cssselect2.ElementWrapper.from_html_root(root)
    for selector in (_NOT_READ, *hiding):
        with suppress(cssselect2.SelectorError):
            found += (each.etree_element for each in page.query_all(selector))
    return found
