"""Any story game as a book: its cast, a chapter for each scene, and a case file for each thread."""

import re
from collections.abc import Iterator

from journal.core.entries import SCENE_NUMBER, Scene
from journal.core.replay import Played, PlayedEntry
from journal.core.topics import Key, key_of
from journal.games.notes import entries
from journal.games.notes.board import Board
from journal.recap.language import language_of
from journal.recap.narrate import (
    Manuscript,
    is_a_title,
    other_characters,
    quotation,
    weave,
    words,
)
from journal.recap.story import (
    Card,
    Form,
    Item,
    Line,
    Passage,
    Row,
    Runs,
    Source,
    Words,
    joined,
    plain,
)

_ITEM = re.compile(r"(\s*)(?:([0-9]{1,9})[.)]\s+|[-*+•]\s+)?(.*)")
_BETWEEN_CELLS = re.compile(r"(?<!\\)\|")
_DEEPEST = 8
_WIDEST = 12


def tell(book: Manuscript[Board]) -> None:
    _, steps = book.language, book.played.steps
    book.begin(_("The cast"), part="opening", holds="cast")
    for player in book.roster.players.values():
        if player.character:
            label = (player.character, _("played by {name}", name=player.name))
            book.add(Passage("person", [], label, player=player.id))
    book.add(*other_characters(_, book.roster, steps))
    book.begin(_("To begin with") if book.board.place.number else _("The story"))
    if steps and not steps[0].place.number:
        book.enter(steps[0].place)
    part = ""
    for step in steps:
        if isinstance(step.entry, Scene):
            _begin_scene(book, step, part)
            part = ""
        elif isinstance(step.entry, entries.Part):
            book.remark("lede", part)  # one that had no scene
            part = step.entry.text.strip()
        elif isinstance(step.entry, entries.Playing) and book.is_full:
            book.remark("record", words(step, form="phrase"))
        else:
            _tell(book, step)
    book.remark("lede", part)
    book.begin(_("The threads"), part="close", holds="files")
    for thread, is_closed in _threads(book.played):
        rows = [
            Row(_("Answer"), words(step), told_in=step.place)
            if is_closed and step is thread[-1]
            else Row(_where(book, step), words(step))
            for step in filter(words, thread)
        ]
        status = _("Closed") if is_closed else _("Still open")
        book.add(Card("thread", words(thread[0], "question", "title"), status, rows))


def _where(book: Manuscript[Board], step: PlayedEntry) -> str:
    _, number = book.language, step.place.number
    return _("Scene {number}", number=number) if number else _("To begin with")


def summarise(played: Played[Board]) -> Iterator[list[Runs]]:
    """Draft what was asked and answered. Notes without a thread get no draft."""
    _, threads = language_of(played.session), _threads(played)

    def question(thread: list[PlayedEntry]) -> Runs:
        return words(thread[0], "question", "question", cited=True, most=120)

    unanswered = joined(*(question(thread) for thread, is_closed in threads if not is_closed))
    still_open = weave(_("Still open: {words}"), words=unanswered) if unanswered else ()
    answered = [thread for thread, is_closed in threads if is_closed and words(thread[-1])]
    for most in (200, 80):
        yield [*(joined(question(t), words(t[-1], most=most)) for t in answered), still_open]
    yield [still_open]


def _threads(played: Played[Board]) -> list[tuple[list[PlayedEntry], bool]]:
    """List each thread's entries, and whether it is closed."""
    found: dict[Key, list[PlayedEntry]] = {}
    for step in played.steps:
        if isinstance(step.entry, entries.Thread) and (key := key_of(step.entry)):
            found.setdefault(key, []).append(step)
    return [(steps, played.board.cases[key].closed) for key, steps in found.items()]


def _begin_scene(book: Manuscript[Board], step: PlayedEntry, part: str) -> None:
    """A few words with no title are the title. The author's own number wins over the journal's."""
    scene, text = book.begin_scene(step), step.entry.text.strip()
    if not words(step, "heading") and is_a_title(text):
        scene.title, scene.kicker, scene.source = text, scene.title, Source(step.record.id)
    elif text or not scene.source:
        book.set_apart(step, Passage("lede", [Line(words(step))]))
    if scene.source and (numbered := SCENE_NUMBER.match(scene.title)):
        number, title = numbered[1].capitalize(), scene.title[numbered.end() :]
        number = number if number[1:].islower() and "-" not in number else numbered[1]
        scene.title, scene.kicker = (title, number) if title else (number, "")
    scene.kicker = " · ".join(filter(None, (part, scene.kicker)))


def _tell(book: Manuscript[Board], step: PlayedEntry) -> None:
    _, entry, said = book.language, step.entry, words(step)
    match entry:
        case entries.ByCharacter():
            own = (book.roster.character(entry.player),) if entry.player else ()
            who, is_speech = words(step, "speaker", "title") or own, isinstance(entry, entries.Say)
            said = quotation(_, step) if is_speech else said
            message = _("{name}: {words}") if is_speech else "{name} — {words}"
            told = weave(message, name=who, words=said) if who and said else said
            told = told or (who if book.is_full and entry.speaker else ())
            line = Line(told, speaker=plain(who) if is_speech else "")
            book.set_apart(step, Passage("speech" if is_speech else "action", [line]))
        case entries.Thread() if question := words(step, "question", "title", cited=True):
            label = _("A thread closes") if entry.closed else _("A thread opens")
            style = "thread closed" if entry.closed else "thread"
            if step.moments or book.is_full:
                labelled = (label, *question) if step.moments else question
                book.set_apart(step, Passage(style, [Line(said)], labelled, is_turn=True))
            else:
                book.tell(step, said)
        case entries.Margin() if not book.is_full:
            book.tell(step, notes=entry.text.split("\n") if said else ())
        case entries.Margin() | entries.Aside():
            book.tell(step, words(step, form="phrase") if book.is_full else (), style="record")
        case entries.List():
            book.set_apart(step, _as_list(step))
        case entries.Table():
            book.set_apart(step, _as_table(step))
        case entries.Quotation():
            title = words(step, "heading", "title")
            book.set_apart(step, Passage("callout" if title else "quotation", [Line(said)], title))
        case _:  # a line of notes stays a line, as its author wrote it
            book.end_paragraph()
            book.tell(step, said)


def _as_list(step: PlayedEntry) -> Passage:
    """An item is inside the nearest one above it that is indented less."""
    passage = Passage("list", [])
    levels = [(-1, passage.items)]
    for found in filter(None, map(_ITEM.match, step.entry.text.splitlines())):
        indent, number, text = found.groups("")
        if not text:
            continue
        while len(indent) <= levels[-1][0] or len(levels) > _DEEPEST:
            levels.pop()
        item = Item(len(passage.lines), int(number) if number else None, [])
        passage.lines.append(_piece(step, text, "title"))
        levels[-1][1].append(item)
        levels.append((len(indent), item.below))
    return passage


def _as_table(step: PlayedEntry) -> Passage:
    """Cells past the most that fit on a page share the last column."""
    lines = filter(str.strip, step.entry.text.splitlines())
    rows = [_BETWEEN_CELLS.split(line, _WIDEST - 1) for line in lines]
    columns = max(map(len, rows), default=0)
    cells = (cell for row in rows for cell in (*row, *[""] * (columns - len(row))))
    pieces = [_piece(step, cell.replace("\\|", "|"), "phrase") for cell in cells]
    return Passage("table", pieces, columns=columns)


def _piece(step: PlayedEntry, text: str, form: Form) -> Line:
    return Line((Words(text.strip(), Source(step.record.id), form),) if text.strip() else ())
