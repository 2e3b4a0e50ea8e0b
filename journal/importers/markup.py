"""The blocks of a note, from the HTML that its file was turned into.

Emphasis is written as a player would type it. Two tags are the importers' own: `private` holds
hidden words, and `h0` the title.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser
from itertools import groupby

from journal.core import limits
from journal.importers.blocks import (
    Address,
    Block,
    Draft,
    Fence,
    Heading,
    Image,
    Paragraph,
    private,
    untold,
)

STRUCK_OUT = " (struck out)"
_EMPTY = ("br", "hr", "img", "input", "col", "wbr", "source")
_HEADINGS = {f"h{level}": level for level in range(7)}
_MARKS = {"em": "*", "i": "*", "cite": "*", "strong": "**", "b": "**", "mark": "**"}
_STRUCK = ("s", "del", "strike")
_INLINE = (
    *(*_MARKS, *_STRUCK, "a", "br", "code", "font", "img", "ins"),
    *("kbd", "small", "span", "sub", "sup", "u", "abbr", "time", "q", "tt", "big", "wbr"),
)
_GROUPS = (
    *("p", "div", "center", "details", "summary", "figure", "figcaption", "hr"),
    *("caption", "li", "thead", "tbody", "tfoot", "tr", "th", "td"),
)
TAGS = frozenset([*_HEADINGS, *_INLINE, *_GROUPS, "blockquote", "aside", "ul", "ol", "table"])
"""Those that an author may write into a note. Anything else in angle brackets is words."""

_CALLOUT = re.compile(r"\[!([^\]|]{1,40})(?:\|[^\]]{0,40})?\][+-]?\s*(.*)")
_NUMBER = re.compile(r"[0-9]{1,9}")
_PICTURE_SIZE = re.compile(r"(?:^|\|)\d+(?:x\d+)?$")
_Run = tuple[str, str]
"""Some text, and the mark of its emphasis."""


@dataclass(slots=True)
class _Element:
    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    children: "list[_Element | str]" = field(default_factory=list)

    @property
    def text(self) -> str:
        texts = (child if isinstance(child, str) else child.text for child in self.children)
        return "".join(texts) + "\n" * (self.tag in ("p", "br"))


class _Tree(HTMLParser):
    """An end tag closes whatever was left open inside it. One that closes nothing is skipped."""

    def __init__(self) -> None:
        super().__init__()
        self.open = [_Element("div")]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        element = _Element(tag, {name: value or "" for name, value in attrs})
        self.open[-1].children.append(element)
        if tag not in _EMPTY:
            if len(self.open) > limits.NOTE_DEPTH:
                raise limits.exceeded(limits.NOTE_DEPTH, "levels of nesting in a note")
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        for depth in reversed(range(1, len(self.open))):
            if self.open[depth].tag == tag:
                del self.open[depth:]
                return

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(data)


def read_blocks(html: str) -> list[Block]:
    tree = _Tree()
    tree.feed(html)
    tree.close()
    return _blocks(tree.open[0].children)


def unmarked(text: str) -> str:
    """Without the stars of its emphasis."""
    return re.sub(r"(?<![\w*])(\*\*?)([^\s*][^*]{0,500})\1(?![\w*])", r"\2", text)


def _blocks(nodes: Iterable[_Element | str]) -> list[Block]:
    found: list[Block] = []
    for is_inline, group in groupby(nodes, _is_inline):
        if is_inline:
            apart: list[Block] = []
            lines = _lines([run for node in group for run in _runs(node, "", apart)])
            found += [Paragraph([*filter(None, lines)]), *apart] if any(lines) else apart
        else:
            found += (b for node in group if isinstance(node, _Element) for b in _block(node))
    return found


def _is_inline(node: _Element | str) -> bool:
    return isinstance(node, str) or node.tag in (*_INLINE, "private", "template")


def _block(element: _Element) -> list[Block]:
    match element.tag:
        case "ul" | "ol":
            return _list(element)
        case "table":
            return _table(element)
        case "blockquote" | "aside":
            return _quotation(element)
        case "pre":
            hidden: list[Block] = []
            text = "".join(text for node in element.children for text, _ in _runs(node, "", hidden))
            return [Fence(element.attributes.get("lang", ""), text.strip("\n")), *hidden]
        case "dl" if comments := _word_comments(element):
            return comments
        case tag if tag in _HEADINGS:
            texts, apart = _flattened(_blocks(element.children))
            text = unmarked(" ".join(" ".join(texts).split()))
            return [Heading(_HEADINGS[tag], text), *apart] if text else apart
        case _:
            return _blocks(element.children)


def _word_comments(element: _Element) -> list[Block]:
    """Mammoth lists a Word file's comments as definitions."""
    parts = [child for child in element.children if isinstance(child, _Element)]
    if not any(part.attributes.get("id", "").startswith("comment-") for part in parts):
        return []
    return [private(part.text.replace("↑", "").strip()) for part in parts if part.tag == "dd"]


def _runs(node: _Element | str, mark: str, apart: list[Block]) -> Iterator[_Run]:
    """The text that is told. What is not goes into `apart`."""
    if isinstance(node, str):
        yield node, mark
    elif node.tag == "br":
        yield "\n", ""
    elif node.tag == "private":
        apart.append(private(node.text.strip()))
    elif node.tag == "img":
        described = node.attributes.get("alt") or node.attributes.get("title", "")
        apart.append(Image(node.attributes.get("src", ""), _PICTURE_SIZE.sub("", described)))
    elif node.tag == "code" and re.match(r"iv-[a-z-]+:", node.text):  # Iron Vault's mechanics
        apart.append(untold("".join(t for n in node.children for t, _ in _runs(n, "", apart))))
    elif node.tag != "template" and "-ref-" not in _place_in_note(node):
        if (address := node.attributes.get("href")) and not _place_in_note(node):
            apart.append(Address(f"{address} {node.attributes.get('title', '')}".strip()))
        for child in node.children:
            yield from _runs(child, max(mark, _MARKS.get(node.tag, "")), apart)
        yield STRUCK_OUT if node.tag in _STRUCK else "" if node.tag in _INLINE else " ", mark


def _place_in_note(element: _Element) -> str:
    """A Word file's links to its footnotes, and back from them."""
    address = element.attributes.get("href", "")
    return address if re.fullmatch(r"#(?:foot|end)note-(?:ref-)?\d+", address) else ""


def _lines(runs: list[_Run]) -> list[str]:
    """Emphasis that could not be typed, such as inside a word, is left off."""
    merged = [("".join(t for t, _ in same), mark) for mark, same in groupby(runs, lambda r: r[1])]
    pieces = [""]
    for (text, mark), (following, _) in zip(merged, [*merged[1:], ("", "")], strict=False):
        parts = re.split(r"(\n)", text)
        for number, part in enumerate(parts, 1):
            words = part.strip()
            before, _, after = part.partition(words or "\n")
            around = (pieces[-1] + before)[-1:] + (after + following * (number == len(parts)))[:1]
            fits = words and not re.search(r"[\w*\\]", around) and not re.search(r"[*_\\]", words)
            pieces += filter(None, [f"{before}{mark}{words}{mark}{after}" if fits else part])
    return [re.sub(r"[ \t]+", " ", line).strip() for line in "".join(pieces).split("\n")]


def _flattened(blocks: list[Block]) -> tuple[list[str], list[Block]]:
    """The text of the blocks inside another, and those of them that must stand after it."""
    texts: list[str] = []
    apart: list[Block] = []
    for block in blocks:
        if isinstance(block, Paragraph | Heading):
            texts.append(block.text)
        elif isinstance(block, Draft) and block.is_told:
            texts += filter(None, (block.values.get("heading"), block.text))
        else:
            apart.append(block)
    return texts, apart


def _list(element: _Element) -> list[Block]:
    """An item on each line, and what belongs to it indented below.

    An item keeps the number that was typed, unless that only repeats the first one.
    """
    start = element.attributes.get("start", "1")
    number = int(start) if _NUMBER.fullmatch(start) else 1
    lines: list[str] = []
    apart: list[Block] = []
    for item in element.children:
        texts, others = _flattened(_blocks([item]))
        apart += others
        if texts:
            first, *rest = "\n".join(texts).split("\n")
            typed = item.attributes.get("value", "") if isinstance(item, _Element) else ""
            number = int(typed) if typed != start and _NUMBER.fullmatch(typed) else number
            lines.append(f"{number}. {first}" if element.tag == "ol" else f"- {first}")
            lines += (f"  {line}" for line in rest if line)
            number += 1
    return [Draft("list", "\n".join(lines)), *apart] if lines else apart


def _table(element: _Element) -> list[Block]:
    """A row on each line, with bars between the cells."""
    lines: list[str] = []
    apart: list[Block] = []
    for row in _rows(element):
        cells = []
        for cell in row:
            texts, others = _flattened(_blocks([cell]))
            cells.append(" ".join(" ".join(texts).split()).replace("|", "\\|"))
            apart += others
        if any(cells):
            lines.append(" | ".join(cells))
    return [Draft("table", "\n".join(lines)), *apart] if lines else apart


def _rows(element: _Element) -> Iterator[list[_Element | str]]:
    for child in element.children:
        if isinstance(child, _Element) and child.tag in ("thead", "tbody", "tfoot"):
            yield from _rows(child)
        elif isinstance(child, _Element) and child.tag == "tr":
            yield [c for c in child.children if isinstance(c, _Element) or c.strip()]
        else:
            yield [child]


def _quotation(element: _Element) -> list[Block]:
    """One that starts `[!kind] Title` is a callout, headed by its title or else its kind."""
    blocks, heading = _blocks(element.children), ""
    match blocks:
        case [Paragraph([first, *lines]), *rest] if callout := _CALLOUT.fullmatch(first):
            heading = unmarked(callout[2]) or callout[1].capitalize()
            blocks = [Paragraph(lines), *rest]
    texts, apart = _flattened(blocks)
    text = "\n\n".join(filter(None, texts))
    return [Draft("quote", text, {"heading": heading}), *apart] if text or heading else apart
