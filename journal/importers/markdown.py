"""Markdown as Obsidian and other editors save it."""

import binascii
import re
import unicodedata
from base64 import b64decode
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from html import escape
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, reference, table
from markdown_it.rules_block.table import escapedSplit, getLine
from markdown_it.rules_inline import StateInline

from journal.core import limits
from journal.core.errors import LimitError
from journal.importers.blocks import Note, private
from journal.importers.comments import PLACE, take_comments
from journal.importers.headers import split_front_matter
from journal.importers.markup import TAGS, read_blocks
from journal.importers.pictures import is_picture

# After `#` or `-` it would hide the markup. Beside French punctuation it is meant.
_NO_BREAK = re.compile(r"(?<!«)\u00a0(?![?!:;»])")
_EMBEDDED = re.compile(r"data:image/([a-z]{3,4});base64,([A-Za-z0-9+/=]++)")
_WIKI_LINK = re.compile(r"(!?)\[\[([^\[\]\n]{1,500})\]\]")
_ATTRIBUTE = r"""\s+(?:[\w-]+=(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+)|open)"""
_HTML_TAG = re.compile(rf"</?([a-zA-Z][a-zA-Z0-9]{{0,10}})(?:{_ATTRIBUTE}){{0,20}}\s*/?>")
_HIGHLIGHT = re.compile(r"(?<!=)==([^\s=](?:[^=\n]{0,500}[^\s=])?)==(?!=)")
_FOOTNOTE = re.compile(r"\[\^([^\[\]\s]{1,40})\]:?|\^\[([^\[\]\n]{1,2000})\]")
_STAR_IN_A_WORD = re.compile(r"(?<=[0-9A-Za-z])\*(?=[0-9A-Za-z])")
_BLOCK_NAME = re.compile(r"(?<!\S)\^[a-zA-Z0-9-]{1,40}(?=\n|\Z)")
# Each would be tried as the start of a link, at a cost that grows with the nesting.
_MANY_BRACKETS = re.compile(r"!?\[(?=(?:[^\[\]]{0,200}+\[){4})")
_DEFINITION = re.compile(r"""\[[^^\]][^\]]*\]:\s*<?[^\s"']*[/.#:]\w""")
# The parser can take any number of these in one step.
_COSTLY = "\n|*_~>["


class TooMuchMarkdownError(LimitError):
    """The note is too long or too intricate to be parsed in a few seconds."""


def read_markdown(text: str) -> Note:
    note = Note()
    text = take_pictures(text, note)
    if len(text) > limits.NOTE:
        raise TooMuchMarkdownError(f"This note has over {limits.NOTE:,} characters")
    text = _NO_BREAK.sub(" ", unicodedata.normalize("NFC", text))
    text, comments, note.warnings = take_comments(text, is_markdown=True)
    unplaced = dict(enumerate(comments))
    text = split_front_matter(text, note)

    def hidden(found: re.Match[str]) -> str:
        if not found[1]:  # a tag, in whose attributes nothing can stand
            return PLACE.sub("", found[0])
        return f"<private>{escape(unplaced.pop(int(found[1]), ''))}</private>"

    html = _parser().render(text, {"steps": sum(map(text.count, _COSTLY)) + len(comments)})
    html = re.sub(rf"{PLACE.pattern}|<[^<>]*>", hidden, html)
    note.blocks += [*read_blocks(html), *(private(each.strip()) for each in unplaced.values())]
    return note


def take_pictures(text: str, note: Note) -> str:
    """Move the pictures that are written out in the text into the note."""

    def address(found: re.Match[str]) -> str:
        name = f"picture-{len(note.pictures) + 1}.{found[1]}"
        note.pictures[name] = b""
        with suppress(binascii.Error):  # it is then named as a picture that cannot be read
            note.pictures[name] = b64decode(found[2])
        return name

    return _EMBEDDED.sub(address, text)


@cache
def _parser() -> MarkdownIt:
    # Past its own limit the parser drops text. Ours is lower, and refuses the note.
    options = {"html": False, "maxNesting": limits.NOTE_DEPTH + 10, "inline_definitions": True}
    parser = MarkdownIt("commonmark", options).enable(["table", "strikethrough"])
    parser.disable("code")  # in notes, indented text is prose
    vars(parser).update(normalizeLink=unquote, validateLink=lambda _: True)  # none is followed
    parser.block.ruler.at("table", _whole_table, {"alt": ["paragraph", "reference"]})
    parser.block.ruler.at("reference", _link_definition)
    interrupted = ["paragraph", "reference", "blockquote", "list"]
    parser.block.ruler.before("table", "step", _step, {"alt": interrupted})
    parser.inline.ruler.before("text", "step", _step)
    parser.inline.ruler.before("emphasis", "extras", _extras)
    parser.inline.ruler.before("link", "highlight", _highlight)
    parser.add_render_rule("fence", _fence)
    parser.add_render_rule("definition", _definition)
    parser.add_render_rule("image", _image)
    parser.add_render_rule("list_item_open", _list_item)
    return parser


def _step(state: StateBlock | StateInline, *_: object) -> bool:
    """A rule that is tried first and matches nothing. It counts the parser's work."""
    state.env["steps"] += 1
    if state.env["steps"] + len(state.tokens) > limits.NOTE_STEPS:
        raise TooMuchMarkdownError("This note has more markup than can be read in good time")
    return False


def _whole_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A row with more cells than the head keeps the others in its last one."""
    first = len(state.tokens)
    is_table = table(state, start, end, silent)
    cells: list[str] = []
    last = None
    for token in state.tokens[first:]:
        if token.type == "tr_open" and token.map:
            cells = escapedSplit(getLine(state, token.map[0]).strip().removeprefix("|"))
        elif token.type == "inline":
            last, cells = token, cells[1:]
        elif token.type == "tr_close" and last and any(cells):
            last.content = "|".join([last.content, *cells]).rstrip("| ")
    return is_table


def _link_definition(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """`[Ana]: Hello` is someone speaking, and would be swallowed as a definition."""
    return bool(_DEFINITION.match(getLine(state, start))) and reference(state, start, end, silent)


def _extras(state: StateInline, silent: bool) -> bool:
    """What editors add to Markdown, and the HTML tags that are understood."""
    for pattern, as_html in _EXTRAS.get(state.src[state.pos], ()):
        found = pattern.match(state.src, state.pos, state.posMax)
        if found and (html := as_html(found)):
            if not silent:
                state.push("html_inline", "", 0).content = html
            state.pos = found.end()
            return True
    return False


def _highlight(state: StateInline, silent: bool) -> bool:
    if not (found := _HIGHLIGHT.match(state.src, state.pos, state.posMax)):
        return False
    end = state.posMax
    if not silent:
        state.push("mark_open", "mark", 1)
        state.pos, state.posMax = found.span(1)
        state.md.inline.tokenize(state)
        state.push("mark_close", "mark", -1)
    state.pos, state.posMax = found.end(), end
    return True


def _wiki_link(found: re.Match[str]) -> str:
    """`[[Folder/Page#Part|Words]]` gives its words, or else the page's name."""
    address, _, words = (part.strip("\\ ") for part in found[2].partition("|"))
    if found[1] and is_picture(address):
        return f'<img src="{escape(address)}" alt="{escape(words)}">'
    page, _, part = address.partition("#")
    name = page.rpartition("/")[2].removesuffix(".md") or part
    return _link(words or name, "" if address == (words or name) else address)


def _link(words: str, address: str) -> str:
    return f'<a href="{escape(address)}">{escape(words)}</a>'


_WIKI = (_WIKI_LINK, _wiki_link)
_NOTE = (_FOOTNOTE, lambda found: escape(f"[{found[1]}]" if found[1] else f" ({found[2]})"))
_BRACKETS = (_MANY_BRACKETS, lambda found: found[0])
_EXTRAS: dict[str, list[tuple[re.Pattern[str], Callable[[re.Match[str]], str]]]] = {
    "!": [_WIKI, _BRACKETS],
    "[": [_WIKI, _NOTE, _BRACKETS],
    "^": [_NOTE, (_BLOCK_NAME, lambda found: _link("", found[0]))],
    "<": [(_HTML_TAG, lambda found: found[0] if found[1].lower() in TAGS else "")],
    "*": [(_STAR_IN_A_WORD, lambda found: found[0])],
}
"""By their first character."""


def _fence(_renderer: Any, tokens: Any, index: int, *_: Any) -> str:
    fence = tokens[index]
    return f'<pre lang="{escape(fence.info.strip())}">{escape(fence.content)}</pre>'


def _definition(_renderer: Any, tokens: Any, index: int, *_: Any) -> str:
    meta = tokens[index].meta
    return _link("", " ".join(filter(None, (meta["label"], meta["url"], meta["title"]))))


def _image(_renderer: Any, tokens: Any, index: int, *_: Any) -> str:
    image = tokens[index]
    caption = " ".join(filter(None, (image.content, image.attrs.get("title"))))
    return f'<img src="{escape(image.attrs["src"])}" alt="{escape(caption)}">'


def _list_item(_renderer: Any, tokens: Any, index: int, *_: Any) -> str:
    return f'<li value="{tokens[index].info}">'
