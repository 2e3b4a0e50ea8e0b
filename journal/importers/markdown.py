"""Markdown as Obsidian and other editors save it."""

import binascii
import re
import unicodedata
from base64 import b64decode
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from html import escape
from itertools import count, pairwise
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, reference, table
from markdown_it.rules_block.table import escapedSplit, getLine
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline

from journal.core import limits
from journal.core.errors import LimitError
from journal.importers.blocks import Note, private
from journal.importers.front_matter import split_front_matter
from journal.importers.markup import TAGS, read_blocks
from journal.importers.pictures import is_picture
from journal.notation.lexer import quote

_LINE_END = re.compile(r"\r\r?\n|[\r\v\f\x85\u2028\u2029]")
_INVISIBLE = re.compile(
    r"[\ufeff\x1a\x01\x02]|\x1b\[[0-9;]{0,20}m"
)  # the last: a terminal's colours
# After `#` or `-` it would hide the markup. Beside French punctuation it is meant.
_NO_BREAK = re.compile(r"(?<!«)\u00a0(?![?!:;»])")
_EMBEDDED = re.compile(r"data:image/([a-z]{3,4});base64,([A-Za-z0-9+/=]++)")
_FENCE_OR_COMMENT = re.compile(
    r"""^[ \t>]*+(?:[-*+][ ]++)?(?P<fence>`{3,}+(?![^\n`]*+`)|~{3,}+).*?
            (?:\n[ \t>]*+(?P=fence)[`~]*+[ \t]*+$|\Z)
      | `(?:%%|<!--)`
      | %%(?P<obsidian>.*?)(?:%%|(?P<unclosed>\Z))
      | <!--(?P<html>.*?)(?:-->|(?P<unclosed_html>\Z))""",
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)
_COMMENT_IN_FENCE = re.compile(r"%%([^\n]{1,2000}?)%%")
# A comment is taken out before the Markdown is read. No text file holds these control characters.
_PLACE_OF_COMMENT = re.compile(r"\x01(\d+)\x02")
_WIKI_LINK = re.compile(r"(!?)\[\[([^\[\]\n]{1,500})\]\]")
_ATTRIBUTE = r"""\s+(?:[\w-]+=(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+)|open)"""
_HTML_TAG = re.compile(rf"</?([a-zA-Z][a-zA-Z0-9]{{0,10}})(?:{_ATTRIBUTE}){{0,20}}\s*/?>")
_HIGHLIGHT = re.compile(r"(?<!=)==([^\s=](?:[^=\n]{0,500}[^\s=])?)==(?!=)")
_FOOTNOTE = re.compile(r"\[\^([^\[\]\s]{1,40})\]:?|\^\[([^\[\]\n]{1,2000})\]")
_HASH_TAGS = re.compile(r"(?<!\S)(?:#[^\W\d][\w/-]{0,80}[ \t]*){1,20}")
_LAST_TAGS = re.compile(r"(?<=\S) ((?:#[^\W\d][\w/-]{0,80} ?){1,20})\Z")
_BLOCK_NAME = re.compile(r"(?<!\S)\^[a-zA-Z0-9-]{1,40}(?=\n|\Z)")
# Each would be tried as the start of a link, at a cost that grows with the nesting.
_MANY_BRACKETS = re.compile(r"!?\[(?=(?:[^\[\]]{0,200}+\[){4})")
_DEFINITION = re.compile(r"""\[[^^\]][^\]]*\]:\s*<?[^\s"']*[/.#:]\w""")
# The parser can take any number of these in one step.
_COSTLY = "\n|*_~>["


class TooMuchMarkdownError(LimitError):
    """The note is too long or too intricate to be parsed in a few seconds. See `as_lines`."""


def read_markdown(text: str) -> Note:
    note, comments = Note([]), list[str]()
    text = _EMBEDDED.sub(lambda found: _embedded(found, note), text)
    if len(text) > limits.NOTE:
        raise TooMuchMarkdownError(f"This note has over {limits.NOTE:,} characters")
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    text = _LINE_END.sub("\n", _NO_BREAK.sub(" ", text))
    text = _with_places_for_comments(text, comments, note)
    unplaced = dict(enumerate(comments))
    text = split_front_matter(text, note, lambda front: _PLACE_OF_COMMENT.sub("", front))

    def aside(found: re.Match[str]) -> str:
        if not found[1]:  # a tag, in whose attributes nothing can stand
            return _PLACE_OF_COMMENT.sub("", found[0])
        return f"<aside>{escape(unplaced.pop(int(found[1]), ''))}</aside>"

    html = _parser().render(text, {"steps": sum(map(text.count, _COSTLY)) + len(comments)})
    html = re.sub(rf"{_PLACE_OF_COMMENT.pattern}|<[^<>]*>", aside, html)
    note.blocks += [*read_blocks(html), *(private(each.strip()) for each in unplaced.values())]
    return note


def as_lines(text: str) -> str:
    """The note as a log, with its markup as it stands. Only its comments are read: as private."""
    found_so_far = count(1)

    def hidden(words: str) -> str:
        lines = filter(str.strip, words.splitlines())
        return "".join(f"\n/narrate private text {quote(line.strip())}\n" for line in lines)

    def shown(found: re.Match[str]) -> str:
        if next(found_so_far) > limits.LINES:
            raise limits.exceeded(limits.LINES, "comments and fences in a note")
        return _without_comment(found, hidden)

    if sum(map(text.count, "\n\r")) > 2 * limits.LINES:
        return text  # which the log's reader refuses
    return _FENCE_OR_COMMENT.sub(shown, _LINE_END.sub("\n", text))


def _embedded(found: re.Match[str], note: Note) -> str:
    address = f"picture-{len(note.pictures) + 1}.{found[1]}"
    note.pictures[address] = b""
    with suppress(binascii.Error):  # it is then named as a picture that cannot be read
        note.pictures[address] = b64decode(found[2])
    return address


def _with_places_for_comments(text: str, comments: list[str], note: Note) -> str:
    def taken(words: str) -> str:
        comments.append(words)
        return f"\x01{len(comments) - 1}\x02"

    def shown(found: re.Match[str]) -> str:
        if found["unclosed"] is not None or found["unclosed_html"] is not None:
            note.warnings.append("A comment is never closed, so all that follows it is private.")
        return _without_comment(found, taken)

    return _FENCE_OR_COMMENT.sub(shown, text)


def _without_comment(found: re.Match[str], taken: Callable[[str], str]) -> str:
    if found["fence"]:
        return _COMMENT_IN_FENCE.sub(lambda inner: taken(inner[1]), found[0])
    return found[0] if found[0][0] == "`" else taken(found["obsidian"] or found["html"] or "")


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
    parser.core.ruler.before("inline", "tags of headings", _tags_of_headings)
    parser.inline.ruler.before("text", "step", _step)
    parser.inline.ruler.before("link", "extras", _extras)
    parser.inline.ruler.before("link", "highlight", _highlight)
    parser.add_render_rule("fence", _fence)
    parser.add_render_rule("definition", _definition)
    parser.add_render_rule("image", _image)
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


def _tags_of_headings(state: StateCore) -> None:
    """Tags that end a heading file the note, as a line of them does, and are no words of it."""
    for opening, words in pairwise(state.tokens):
        if opening.type == "heading_open" and (found := _LAST_TAGS.search(words.content)):
            words.content = f"{words.content[: found.start()]}\n{found[1]}"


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


def _hash_tags(found: re.Match[str]) -> str:
    """In a sentence a tag is one of its words. A line of nothing else is for filing the note."""
    before, after = found.string[found.start() - 1 : found.start()], found.string[found.end() :][:1]
    if before in ("", "\n") and after in ("", "\n"):
        return _link("", found[0])
    return escape(found[0].replace("#", ""))


_WIKI = (_WIKI_LINK, _wiki_link)
_NOTE = (_FOOTNOTE, lambda found: escape(f"[{found[1]}]" if found[1] else f" ({found[2]})"))
_BRACKETS = (_MANY_BRACKETS, lambda found: found[0])
_EXTRAS = {
    "!": [_WIKI, _BRACKETS],
    "[": [_WIKI, _NOTE, _BRACKETS],
    "^": [_NOTE, (_BLOCK_NAME, lambda found: _link("", found[0]))],
    "<": [(_HTML_TAG, lambda found: found[0] if found[1].lower() in TAGS else "")],
    "#": [(_HASH_TAGS, _hash_tags)],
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
