"""A story as CommonMark with front matter. A drawing is given as its description."""

import json
import re
from collections.abc import Iterator
from html import unescape
from urllib.parse import quote

from journal.core.photos import Photo
from journal.export import prose
from journal.recap.language import Language
from journal.recap.reflection.steps import STEPS, Prompt
from journal.recap.story import (
    Block,
    Card,
    Checklist,
    Figure,
    Item,
    Passage,
    Photos,
    Pile,
    Prompts,
    Row,
    Runs,
    Section,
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
    _ = story.language
    parts = [_front_matter(story), f"# {_escaped(story.title)}"]
    parts += [_photo(story.cover, _("The photo on the cover"))] if story.cover else []
    parts += (part for section in story.sections for part in _written(_, section, 2))
    if story.credit:
        parts += ["---", _escaped(story.credit)]
    text = "\n\n".join(filter(None, parts)).replace(_FOLDER, f"](<{quote(folder)}/")
    return prose.printable(text) + "\n"


def _front_matter(story: Story) -> str:
    """JSON is YAML, so no title can break out of its line. Pandoc reads each value as Markdown."""
    facts = {
        "title": _line((story.listed_as,)),
        "game": story.game,
        "date": story.date and story.date.isoformat(),
        "players": [_line((name,)) for name in story.players],
    }
    lines = (
        f"{key}: {json.dumps(fact, ensure_ascii=False)}" for key, fact in facts.items() if fact
    )
    return "\n".join(("---", *lines, "---"))


def _written(_: Language, block: Block, level: int) -> Iterator[str]:
    """Yield a block's paragraphs. A heading in it has this `level`."""
    match block:
        case Section():
            yield from (f"{'#' * level} {_escaped(block.full_title)}", *_margin(block.margin))
            yield from (part for each in block.blocks for part in _written(_, each, level + 1))
        case Passage():
            yield from _passage(_, block)
        case Pile():
            yield from (part for card in block.cards for part in _passage(_, card))
        case Card():
            yield f"{'#' * level} " + _line(block.title).replace("\\\n", " ")
            yield f"*{_escaped(block.subtitle)}*" if block.subtitle else ""
            yield "\n".join(_item(_row(row)) for row in block.rows)
        case Checklist():
            ticks = (
                (f"[ ] {_line(r.runs)}", *_margin([r.label] * bool(r.label))) for r in block.rows
            )
            yield "\n".join(_item(" ".join(tick)) for tick in ticks)
        case Figure():
            yield f"**{_escaped(block.title)}.** {_escaped(block.description)}"
        case Photos():
            usual = block.title or _("A photo from the table")
            yield from (_photo(photo, usual) for photo in block.photos)
        case Prompts():
            yield "\n".join(_prompt(_, prompt) for prompt in block.prompts)


def _passage(_: Language, passage: Passage) -> Iterator[str]:
    lines = [_line(part) for runs in passage.paragraphs for part in prose.paragraphs(runs)]
    if passage.items or passage.columns:
        lines = ["\n".join(_listed(passage, passage.items) if passage.items else _rows(passage))]
    if passage.label:
        title, *cited = (_line((run,)).replace("\\\n", " ") for run in passage.label)
        number = _("Card {number}", number=passage.number) + " · " if passage.number else ""
        lines.insert(0, " ".join((f"**{number}{title}**", *cited)))
    lines += (_photo(photo, _("The card as it was written")) for photo in passage.photos)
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
        yield marker + _line(passage.lines[item.line].runs)
        yield from (" " * len(marker) + line for line in _listed(passage, item.below))


def _rows(passage: Passage) -> Iterator[str]:
    """CommonMark has no tables. This form is the one that Obsidian and pandoc share."""
    cells = [_line(line.runs) for line in passage.lines]
    cells[passage.columns : passage.columns] = ["---"] * passage.columns
    for start in range(0, len(cells), passage.columns):
        yield f"| {' | '.join(cells[start : start + passage.columns])} |"


def _photo(photo: Photo, usual: str) -> str:
    image = f"![{_escaped(photo.caption or usual)}{_FOLDER}{photo.id}.jpg>)"
    return f"{image}\\\n*{_escaped(photo.caption)}*" if photo.caption else image


def _prompt(_: Language, prompt: Prompt) -> str:
    asked = f"**{_(STEPS[prompt.step - 1])}:** {_escaped(prompt.text)}"
    return _item("\n".join([asked, *map(_item, map(_escaped, prompt.choices))]))


def _row(row: Row) -> str:
    told = f"**{_escaped(row.label)}:** {_line(row.runs)}"
    return " ".join((told, *_margin([row.note] if row.note else [])))


def _margin(notes: list[str]) -> list[str]:
    return [f"*({_escaped(' · '.join(notes))})*"] if notes else []


def _item(text: str) -> str:
    return "- " + text.replace("\n", "\n  ")


def _line(line: Runs) -> str:
    text = "".join(_escaped(run) if isinstance(run, str) else _words(run) for run in line)
    return _STARTS_A_BLOCK.sub(r"\1\\\2", text.strip())


def _words(words: Words) -> str:
    """From the sanitised HTML, so that every format finds the same emphasis."""
    parts = _TAG.split(prose.emphasised(words.text))
    marks = [_MARKS[part] if n % 2 else _escaped(unescape(part)) for n, part in enumerate(parts)]
    return f"*{marks[0]}*" if words.cited and len(marks) == 1 and marks[0] else "".join(marks)


def _escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", re.sub(r"[\n\r]", " ", text))
