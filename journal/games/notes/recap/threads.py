"""The threads of a session: their case files, and the evening in short."""

from collections.abc import Iterator
from dataclasses import dataclass

from journal.core.replay import Played, PlayedEntry
from journal.core.text import counted, listed
from journal.games.notes.board import Board, thread_key
from journal.games.notes.entries import Thread
from journal.recap.manuscript import anchor
from journal.recap.phrases import joined, series, words
from journal.recap.story import Card, Line, Row


@dataclass(frozen=True)
class History:
    """The entries of one thread, in order."""

    steps: list[PlayedEntry]
    is_closed: bool

    @property
    def question(self) -> Line:
        return words(self.steps[0], "question", "title", cited=True)

    @property
    def answer(self) -> Line:
        return words(self.steps[-1], most=200) if self.is_closed else ()


def histories(played: Played[Board]) -> list[History]:
    found: dict[str, list[PlayedEntry]] = {}
    for step in played.steps:
        if isinstance(step.entry, Thread) and (key := thread_key(step.entry)):
            found.setdefault(key, []).append(step)
    return [History(steps, played.board.cases[key].closed) for key, steps in found.items()]


def case_file(history: History) -> Card:
    rows = []
    for step in history.steps:
        closes = isinstance(step.entry, Thread) and step.entry.closed
        if line := words(step):
            label, told_in = ("The answer", step.place.title) if closes else (step.place.title, "")
            rows.append(Row(label, line, anchor(step), told_in=told_in))
        else:
            did = "Closed" if closes else "Opened" if step is history.steps[0] else "Taken up"
            rows.append(Row(step.place.title, (f"{did}.",), anchor(step)))
    title = words(history.steps[0], "question", "title")
    return Card("thread", title, "Closed" if history.is_closed else "Still open", rows)


def summarise(played: Played[Board]) -> Iterator[list[Line]]:
    """Who played, and what was asked and answered. Notes without a thread get no draft."""
    if not (threads := histories(played)):
        return
    closed = [thread for thread in threads if thread.is_closed]
    still_open = [thread.question for thread in threads if not thread.is_closed]
    who, left = _who(played), _listing("Still open: ", still_open)
    answers = [_listing("Closed: ", [thread.question]) + _answer(thread) for thread in closed]
    yield [who, joined(*answers, left)]
    yield [who, joined(_listing("Closed: ", [thread.question for thread in closed]), left)]
    yield [who, (f"Of {counted(len(threads), 'thread')}, the table closed {len(closed)}.",)]


def _answer(thread: History) -> Line:
    return (" ", *thread.answer) if thread.answer else ()


def _listing(lead: str, questions: list[Line]) -> Line:
    if not questions:
        return ()
    last = questions[-1][-1]
    ends = not isinstance(last, str) and last.text.endswith(("?", "!", "."))
    return (lead, *series(questions), *(() if ends else (".",)))


def _who(played: Played[Board]) -> Line:
    names = listed(player.name for player in played.session.roster.players.values())
    scenes = played.board.place.number
    return (f"{names} played {counted(scenes, 'scene')}.",) if names and scenes else ()
