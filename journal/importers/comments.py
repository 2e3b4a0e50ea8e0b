"""What a Markdown editor hides: `%% … %%`, `<!-- … -->`, `[//]: # (…)` and hidden HTML.

Comments are taken out before the text is read in any way, and numbered marks keep their places.
"""

import re

from journal.core import limits

PLACE = re.compile(r"\x01(\d+)\x02")
HIDING_STYLE = r"(?:display\s*:\s*none|visibility\s*:\s*hidden)"
NEVER_CLOSED = "A comment is never closed, so all that follows it is private."

_OPENING = re.compile(
    rf"""^[ \t>]*+(?:[-*+][ ]++)?(?P<fence>`{{3,}}+(?![^\n`]*+`)|~{{3,}}+).*?
            (?:\n[ \t>]*+(?P=fence)[`~]*+[ \t]*+$|\Z)
      | `(?:%%|<!--)`
      | ^[ \t>]*+(?P<link>\[[^\[\]\n]*+\]:[ \t]*+(?:\#|<>)[ \t]*+
            (?:(?:\([^()]*+\)|"[^"]*+"|['(])[^\n]*+|$))
      | (?P<sign>%%|<!--)
      | <(?P<tag>\w++)(?:\s++[\w-]++(?:=(?:"[^"<>]*+"|'[^'<>]*+'|[^\s"'<>]++))?){{0,20}}?
            \s++(?:hidden(?![\w-])|style=[^<>=]*?{HIDING_STYLE})[^<>]*+>""",
    re.VERBOSE | re.MULTILINE | re.DOTALL | re.IGNORECASE,
)
_CLOSING = {"%%": "%%", "<!--": "-->"}
_IN_FENCE = re.compile(r"%%([^\n]{1,2000}?)%%")


def take_comments(text: str, *, is_markdown: bool) -> tuple[str, list[str], list[str]]:
    """Return the text with a mark in the place of each comment, the comments, and any warning.

    In Markdown a comment that is never closed runs to the end. In other text it is no comment,
    and there are no fences.
    """
    pieces, comments, unclosed, position = list[str](), list[str](), set[str](), 0

    def mark(words: str) -> str:
        comments.append(words)
        return f"\x01{len(comments) - 1}\x02"

    while found := _OPENING.search(text, position):
        limits.check(len(pieces) // 2, limits.LINES, "comments and fences in a note")
        pieces.append(text[position : found.start()])
        position, opening = found.end(), found["sign"] or found["tag"]
        if found["fence"] and not is_markdown:
            position = found.end("fence")
            pieces.append(text[found.start() : position])
        elif not opening:
            shown = _IN_FENCE.sub(lambda inner: mark(inner[1]), found[0])
            pieces.append(mark(found["link"]) if found["link"] else shown)
        elif opening not in unclosed and (closing := _closing(text, opening, position)):
            pieces.append(mark(text[position : closing.start()]))
            position = closing.end()
        elif is_markdown:
            return "".join([*pieces, mark(text[position:])]), comments, [NEVER_CLOSED]
        else:
            unclosed.add(opening)
            pieces.append(found[0])
    return "".join([*pieces, text[position:]]), comments, []


def _closing(text: str, opening: str, start: int) -> re.Match[str] | None:
    """Find the end of a comment, or of an element with others of its name inside it."""
    if opening in _CLOSING or opening.lower() == "img":
        return re.compile(_CLOSING.get(opening, "")).search(text, start)
    depth = 1
    for tag in re.compile(rf"<(/?){opening}\b[^<>]*+>", re.IGNORECASE).finditer(text, start):
        if not (depth := depth + (-1 if tag[1] else 1)):
            return tag
    return None
