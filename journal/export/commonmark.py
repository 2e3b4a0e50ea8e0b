"""A story as CommonMark with front matter. A drawing is given as its description."""

import json
import re
from collections.abc import Iterator
from functools import singledispatch
from html import unescape
from urllib.parse import quote

from journal.core.photos import Photo
from journal.export import prose
from journal.recap.reflection.steps import STEPS
from journal.recap.story import (
    Block,
    Card,
    Checklist,
    Figure,
    Heading,
    Item,
    Line,
    Passage,
    Photos,
    Pile,
    Prompts,
    Row,
    Story,
    Words,
)

_TAG = re.compile(r"(</?(?:em|strong|br)>)")
_MARKS = {"<em>": "*", "</em>": "*", "<strong>": "**", "</strong>": "**", "<br>": "\\\n"}
# CommonMark's own marks, and those that Obsidian or pandoc give a meaning.
_SPECIAL = re.compile(r"[\\`*_\[\]<>#|~^$@{]|&(?=#?\w+;)|(?<==)=|(?<=%)%|(?<=-)-|(?<=:):")
_FOLDER = "](<./"
"""Begins a photo's address. Typed text cannot hold it, since `]` and `<` are escaped."""
_LIST_NUMBER = r"\d+|[a-zA-Z]|[ivxlcdm]+|[IVXLCDM]+"
_STARTS_A_BLOCK = re.compile(
    rf"^(\(?(?:{_LIST_NUMBER})(?=[.)](?:\s|\\?$))|\d+(?=[.)])|)([-+=.):%])", re.MULTILINE
)


def write_markdown(story: Story, folder: str = "photos") -> str:
    """Its photos are linked as `ID.jpg` in a `folder` beside it."""
    parts = [_front_matter(story), f"# {_escaped(story.title)}"]
    parts += [_photo(story.cover, "The photo on the cover")] if story.cover else []
    for chapter in story.chapters:
        parts.append(f"## {_escaped(chapter.full_title)}")
        parts += _margin(chapter.margin)
        is_under_a_heading = False
        for block in chapter.blocks:
            first, *rest = [*_written(block)] or [""]
            parts += ["#" * (is_under_a_heading and isinstance(block, Card)) + first, *rest]
            is_under_a_heading |= isinstance(block, Heading)
    if story.credit:
        parts += ["---", _escaped(story.credit)]
    text = "\n\n".join(filter(None, parts)).replace(_FOLDER, f"](<{quote(folder)}/")
    return prose.printable(text) + "\n"


def _front_matter(story: Story) -> str:
    """JSON is YAML, so no title can break out of its line. Pandoc reads each value as Markdown."""
    facts = {
        "title": _line((story.listed_as,)),
        "game": story.game,
        "date": story.date,
        "players": [_line((name,)) for name in story.players],
    }
    lines = (
        f"{key}: {json.dumps(fact, ensure_ascii=False)}" for key, fact in facts.items() if fact
    )
    return "\n".join(("---", *lines, "---"))


@singledispatch
def _written(block: Block) -> Iterator[str]:
    raise NotImplementedError(type(block))


@_written.register
def _passage(passage: Passage) -> Iterator[str]:
    lines = [_line(part) for line in passage.lines for part in prose.paragraphs(line)]
    if passage.items or passage.columns:
        lines = ["\n".join(_listed(passage, passage.items) if passage.items else _rows(passage))]
    if passage.label:
        title, *cited = (_line((run,)).replace("\\\n", " ") for run in passage.label)
        number = f"Card {passage.number} · " if passage.number else ""
        lines.insert(0, " ".join((f"**{number}{title}**", *cited)))
    lines += (_photo(photo, "The card as it was written") for photo in passage.photos)
    if passage.number:
        lines += _margin([*filter(None, [passage.caption]), *passage.margin])
    text = "\n\n".join(lines)
    is_quoted = passage.label or passage.style == "quotation"
    yield "\n".join(f"> {line}".rstrip() for line in text.split("\n")) if is_quoted else text
    if not passage.number:
        yield from _margin(passage.margin)


def _listed(passage: Passage, items: list[Item]) -> Iterator[str]:
    for item in items:
        marker = "- " if item.number is None else f"{item.number}. "
        yield marker + _line(passage.lines[item.line])
        yield from (" " * len(marker) + line for line in _listed(passage, item.below))


def _rows(passage: Passage) -> Iterator[str]:
    """CommonMark has no tables. This form is the one that Obsidian and pandoc share."""
    cells = [_line(line) for line in passage.lines]
    cells[passage.columns : passage.columns] = ["---"] * passage.columns
    for start in range(0, len(cells), passage.columns):
        yield f"| {' | '.join(cells[start : start + passage.columns])} |"


@_written.register
def _pile(pile: Pile) -> Iterator[str]:
    for card in pile.cards:
        yield from _written(card)


@_written.register
def _heading(heading: Heading) -> Iterator[str]:
    yield f"### {_escaped(heading.text)}"


@_written.register
def _card(card: Card) -> Iterator[str]:
    yield "### " + _line(card.title).replace("\\\n", " ")
    if card.subtitle:
        yield f"*{_escaped(card.subtitle)}*"
    if card.rows:
        yield "\n".join(_item(_row(row)) for row in card.rows)


@_written.register
def _checklist(checklist: Checklist) -> Iterator[str]:
    yield "\n".join(
        _item(f"[ ] {_line(row.line)} *({_escaped(row.label)})*") for row in checklist.rows
    )


@_written.register
def _figure(figure: Figure) -> Iterator[str]:
    yield f"**{_escaped(figure.title)}.** {_escaped(figure.description)}"


@_written.register
def _photos(block: Photos) -> Iterator[str]:
    yield from (_photo(photo, block.title or "A photo from the table") for photo in block.photos)


def _photo(photo: Photo, usual: str) -> str:
    image = f"![{_escaped(photo.caption or usual)}{_FOLDER}{photo.id}.jpg>)"
    return f"{image}\\\n*{_escaped(photo.caption)}*" if photo.caption else image


@_written.register
def _prompts(block: Prompts) -> Iterator[str]:
    items = []
    for prompt in block.prompts:
        asked = f"**{STEPS[prompt.step - 1]}:** {_escaped(prompt.text)}"
        items.append(_item("\n".join([asked, *map(_item, map(_escaped, prompt.choices))])))
    yield "\n".join(items)


def _row(row: Row) -> str:
    told = f"**{_escaped(row.label)}:** {_line(row.line)}"
    return " ".join((told, *_margin([row.note] if row.note else [])))


def _margin(notes: list[str]) -> list[str]:
    return [f"*({_escaped(' · '.join(notes))})*"] if notes else []


def _item(text: str) -> str:
    return "- " + text.replace("\n", "\n  ")


def _line(line: Line) -> str:
    text = "".join(_escaped(run) if isinstance(run, str) else _words(run) for run in line)
    return _STARTS_A_BLOCK.sub(r"\1\\\2", text.strip())


def _words(words: Words) -> str:
    """From the sanitised HTML, so that every format finds the same emphasis."""
    parts = _TAG.split(prose.emphasised(words.text))
    marks = [_MARKS[part] if n % 2 else _escaped(unescape(part)) for n, part in enumerate(parts)]
    return f"*{marks[0]}*" if words.cited and len(marks) == 1 and marks[0] else "".join(marks)


def _escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", re.sub(r"[\n\r]", " ", text))
