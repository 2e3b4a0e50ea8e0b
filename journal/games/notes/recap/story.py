"""Plain notes as a story: each scene's words are its heading."""

from journal.core.entries import Narration, Scene
from journal.core.recap.manuscript import Manuscript
from journal.core.recap.phrases import excerpt, spread, typed
from journal.core.recap.story import Chapter, Depth, Passage
from journal.core.replay import Played, PlayedEntry
from journal.games.notes.board import Board

LONGEST_HEADING = 80


def tell(played: Played[Board], depth: Depth) -> list[Chapter]:
    book = Manuscript(played.session.roster, depth)
    book.begin("The notes")
    if depth == "keepsake":
        told = [s for s in played.steps if isinstance(s.entry, Narration) and s.entry.text]
        for step in spread(told, 10):
            book.tell(step, Passage("prose", [typed(excerpt(step.entry.text, 240))]))
        return book.chapters
    for step in played.steps:
        if isinstance(step.entry, Scene):
            _begin_scene(book, step)
        elif isinstance(step.entry, Narration):
            book.tell(step, Passage("prose", [typed(step.entry.text)]))
    _keep_bare_heading(book)
    return book.chapters


def _begin_scene(book: Manuscript, step: PlayedEntry) -> None:
    """Words too long for a heading open the scene instead."""
    _keep_bare_heading(book)
    words = step.entry.text.strip()
    if words and excerpt(words, LONGEST_HEADING) == words:
        book.begin(words, step.place.title)
    else:
        book.begin(step.place.title)
        book.tell(step, Passage("lede", [typed(words)]))


def _keep_bare_heading(book: Manuscript) -> None:
    """An empty chapter is dropped, but a heading that someone typed must not be."""
    if book.chapter.kicker and not book.chapter.blocks:
        book.remark("aside", "Nothing is written under this heading.")
