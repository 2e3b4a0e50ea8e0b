"""Typed words as HTML. Paragraphs and emphasis are kept, and everything else stays text."""

import re
from dataclasses import replace
from html import escape
from unicodedata import bidirectional

from markupsafe import Markup

from journal.recap.phrases import EMPHASIS, EMPHASIS_MARKS
from journal.recap.story import Runs, Words

_BLANK_LINE = re.compile(r"\n\s*\n")
_LINE_END = re.compile(r"\r\n?|[\v\f\x85\u2028\u2029]")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def paragraphs(line: Runs) -> list[Runs]:
    """A blank line in someone's words starts a paragraph. So do words that run right to left."""
    found: list[list[str | Words]] = [[]]
    for run in line:
        if isinstance(run, str):
            found[-1].append(run)
            continue
        first, *others = _BLANK_LINE.split(_LINE_END.sub("\n", run.text))
        if is_rtl(first) and not opens_rtl(tuple(found[-1])):
            found.append([])
        found[-1].append(replace(run, text=first))
        found += ([replace(run, text=other)] for other in others)
    return [tuple(paragraph) for paragraph in found if paragraph]


def is_rtl(text: str) -> bool:
    """Whether the first letter that has a direction runs from right to left."""
    kinds = (kind for kind in map(bidirectional, text) if kind in ("L", "R", "AL"))
    return next(kinds, "L") != "L"


def opens_rtl(line: Runs) -> bool:
    """The journal's own sentences run from the left, whatever name they start with."""
    return bool(line) and isinstance(line[0], Words) and is_rtl(line[0].text)


def length(*lines: Runs) -> int:
    """About how much room the lines take, in letters."""
    texts = (run if isinstance(run, str) else run.text for line in lines for run in line)
    return sum(len(text) + 60 * text.count("\n") for text in texts)


def as_html(line: Runs) -> Markup:
    """What leads into a player's words is in a `span`, to be set apart."""
    runs = [escape(r) if isinstance(r, str) else _words(r) for r in line]
    told = (n for n, run in enumerate(line) if isinstance(run, Words) and run.form != "title")
    if lead := next(told, 0):
        runs[:lead] = ['<span class="lead">', *runs[:lead], "</span>"]
    return Markup("".join(runs))


def emphasised(text: str) -> str:
    """HTML with no tags but `em`, `strong` and `br`. This is the one place that sanitises."""
    lines = _LINE_END.sub("\n", printable(text)).split("\n")
    return "<br>".join(_emphasised(line.strip()) for line in lines if line.strip())


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", text)


def _words(words: Words) -> str:
    html = emphasised(words.text)
    return f"<cite>{html}</cite>" if words.cited else html


def _emphasised(line: str) -> str:
    html = escape(line, quote=False)
    for tag, marks in EMPHASIS_MARKS.items():
        html = re.sub(EMPHASIS.format(marks), rf"<{tag}>\2</{tag}>", html)
    return html
