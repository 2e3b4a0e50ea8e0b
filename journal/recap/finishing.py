"""Going over all the players' words in a story that is written: to tidy them, for one."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import zip_longest

from journal.core.photos import Photo
from journal.recap.phrases import stopped
from journal.recap.reflection.steps import Prompt
from journal.recap.story import (
    Block,
    Card,
    Checklist,
    Line,
    Passage,
    Photos,
    Pile,
    Prompts,
    Row,
    Source,
    Words,
    plain,
)
from journal.recap.tidying import Tidier

Change = Callable[[Line], Line]


def changed(block: Block, change: Change) -> Block:
    """A block with each of its lines changed."""
    match block:
        case Passage():
            return changed_passage(block, change)
        case Pile():
            return Pile([changed_passage(card, change) for card in block.cards])
        case Card():
            return replace(block, title=change(block.title), rows=_rows(block.rows, change))
        case Checklist():
            return Checklist(_rows(block.rows, change))
        case Photos():
            return replace(block, photos=[_captioned(photo, change) for photo in block.photos])
        case Prompts():
            return Prompts([_offering(prompt, change) for prompt in block.prompts])
        case _:
            return block


def changed_passage(passage: Passage, change: Change) -> Passage:
    photos = tuple(_captioned(photo, change) for photo in passage.photos)
    lines = list(map(change, passage.lines))
    return replace(passage, label=change(passage.label), lines=lines, photos=photos)


def _captioned(photo: Photo, change: Change) -> Photo:
    caption = plain(change((Words(photo.caption, form="title"),))) if photo.caption else ""
    return photo.model_copy(update={"caption": caption})


def _offering(prompt: Prompt, change: Change) -> Prompt:
    return replace(prompt, choices=tuple(plain(change((Words(c),))) for c in prompt.choices))


def finisher(tidier: Tidier | None, replacements: Mapping[int, int]) -> Change:
    """What readies a line for print. `replacements` are those of `Game.replacements`.

    Words that took the place of an entry's are stored in another, and must be edited there.
    """
    stored_in = {Source(old): Source(new) for new, old in replacements.items()}

    def finished(words: Words) -> Words:
        text = tidier.text(words.text, words.form) if tidier else words.text
        return replace(
            words, text=text, source=words.source and stored_in.get(words.source, words.source)
        )

    def finish(line: Line) -> Line:
        runs = line if tidier else _with_stops(line)
        return tuple(finished(run) if isinstance(run, Words) else run for run in runs)

    return finish


def _with_stops(line: Line) -> Iterator[str | Words]:
    """Where another sentence follows words that are printed as typed, the journal adds a stop."""
    for run, following in zip_longest(line, line[1:]):
        yield run
        ends_a_sentence = isinstance(run, Words) and run.form in ("sentence", "question", "clause")
        if isinstance(run, Words) and ends_a_sentence and following == " ":
            yield from stopped(run.text)[1:]


def _rows(rows: list[Row], change: Change) -> list[Row]:
    return [replace(row, line=change(row.line)) for row in rows]
