"""What a note is made of, whichever format it was saved in."""

from dataclasses import dataclass, field
from typing import Any

from journal.core.entries import HOST_OWNER


@dataclass(frozen=True, slots=True)
class Heading:
    level: int
    """From 1 to 6, or 0 for what is marked as the title."""
    text: str


@dataclass(frozen=True, slots=True)
class Paragraph:
    lines: list[str]

    @property
    def text(self) -> str:
        return "\n".join(filter(None, self.lines))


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
    blocks: list[Block] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    """Its front matter."""
    pictures: dict[str, bytes] = field(default_factory=dict)
    """Those that are inside the file, by their addresses."""
    crops: dict[str, list[float]] = field(default_factory=dict)
    """The shares that were cut off them at the left, top, right and bottom."""
    warnings: list[str] = field(default_factory=list)


def untold(text: str) -> Draft:
    """Words for the full record alone."""
    return Draft("aside", text)


def private(text: str) -> Draft:
    """Words for the host alone."""
    return Draft("narrate", text, {"private": {"text": HOST_OWNER}})
