"""The words of a list or a table, as the lines of a passage."""

import re

from journal.core.replay import PlayedEntry
from journal.recap.phrases import excerpt
from journal.recap.story import Form, Item, Line, Passage, Source, Words

_ITEM = re.compile(r"(\s*)(?:([0-9]{1,9})[.)]\s+|[-*+•]\s+)?(.*)")
_BETWEEN_CELLS = re.compile(r"(?<!\\)\|")
_DEEPEST = 8
_WIDEST = 12


def as_list(step: PlayedEntry) -> Passage:
    """An item is inside the nearest one above it that is indented less."""
    passage = Passage("list", [])
    levels = [(-1, passage.items)]
    for indent, number, text in (_parts(line) for line in step.entry.text.splitlines()):
        if not text:
            continue
        while len(indent) <= levels[-1][0] or len(levels) > _DEEPEST:
            levels.pop()
        item = Item(len(passage.lines), int(number) if number else None, [])
        passage.lines.append(_piece(step, text, "title"))
        levels[-1][1].append(item)
        levels.append((len(indent), item.below))
    return passage


def as_table(step: PlayedEntry) -> Passage:
    """Cells past the most that fit on a page share the last column."""
    lines = filter(str.strip, step.entry.text.splitlines())
    rows = [_BETWEEN_CELLS.split(line, _WIDEST - 1) for line in lines]
    columns = max(map(len, rows), default=0)
    cells = (cell for row in rows for cell in (*row, *[""] * (columns - len(row))))
    pieces = [_piece(step, cell.replace("\\|", "|"), "phrase") for cell in cells]
    return Passage("table", pieces, columns=columns)


def items(step: PlayedEntry, most: int) -> list[Line]:
    """Each item of a list as a sentence of at most so many letters."""
    texts = (_parts(line)[2].strip() for line in step.entry.text.splitlines())
    return [_piece(step, excerpt(text, most), "sentence") for text in texts if text]


def rows(step: PlayedEntry, most: int) -> list[Line]:
    """Each row of a table as a line of at most so many letters."""
    cells = (map(str.strip, _BETWEEN_CELLS.split(line)) for line in step.entry.text.splitlines())
    texts = (" · ".join(filter(None, row)).replace("\\|", "|") for row in cells)
    return [_piece(step, excerpt(text, most), "phrase") for text in texts if text]


def _parts(line: str) -> tuple[str, ...]:
    found = _ITEM.match(line)
    return found.groups("") if found else ("", "", line)


def _piece(step: PlayedEntry, text: str, form: Form) -> Line:
    """An empty cell still takes its place."""
    return (Words(text.strip(), False, Source(step.record.id), form),) if text.strip() else ("",)
