"""What a note is made of, whichever format it was saved in."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from journal.core.entries import HOST_OWNER

_SHORT_LINE = 60
_LABEL = re.compile(r"\**[^\W\d_][\w’' .-]{0,24}\**:\**\s")


@dataclass(frozen=True, slots=True)
class Heading:
    level: int
    """From 1 to 6, or 0 for what is marked as the title."""
    text: str


@dataclass(frozen=True, slots=True)
class Paragraph:
    lines: list[str]
    """As they stand in the file. An empty one marks a line break that was asked for."""

    @property
    def text(self) -> str:
        """With the lines joined again where an editor wrapped them."""
        pieces = self.lines[:1]
        for before, line in pairwise(self.lines):
            pieces += (" " if _is_wrapped(before, line) else "\n", line)
        return re.sub(r"\n+", "\n", "".join(pieces)).strip()


@dataclass(frozen=True, slots=True)
class Fence:
    """A block of code, or of some tool's own notation."""

    language: str
    text: str


@dataclass(frozen=True, slots=True)
class Image:
    address: str
    caption: str = ""


@dataclass(frozen=True, slots=True)
class Address:
    """Where a link leads. Its words stay in the text."""

    text: str


@dataclass(frozen=True, slots=True)
class Fact:
    """A field of the front matter or of a session's header, such as its date."""

    name: str
    """Folded, with spaces between its words."""
    values: list[str]


@dataclass(frozen=True, slots=True)
class Draft:
    """An entry that is not yet checked. It names its kind, and who acts, in words."""

    kind: str
    text: str = ""
    values: dict[str, Any] = field(default_factory=dict)
    who: str = ""

    @property
    def is_told(self) -> bool:
        return self.kind != "aside" and not self.values.get("private")


Block = Heading | Paragraph | Fence | Image | Address | Fact | Draft


@dataclass
class Note:
    blocks: list[Block]
    facts: list[Fact] = field(default_factory=list)
    """Its front matter."""
    pictures: dict[str, bytes] = field(default_factory=dict)
    """Those that are inside the file, by their addresses."""
    warnings: list[str] = field(default_factory=list)


def untold(text: str) -> Draft:
    """Words for the full record alone."""
    return Draft("aside", text)


def private(text: str) -> Draft:
    """Words for the host alone."""
    return Draft("narrate", text, {"private": {"text": HOST_OWNER}})


def _is_wrapped(before: str, line: str) -> bool:
    """Not so a short line that ends a sentence, nor one that starts with a speaker's name."""
    ends_early = len(before) < _SHORT_LINE and before.rstrip('*"”’)').endswith(tuple(".!?…:"))
    return bool(before and line) and not ends_early and not _LABEL.match(line)
