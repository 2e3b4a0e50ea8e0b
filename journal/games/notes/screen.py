"""The set-up and play screen of any story game: the cast, the open threads, and the common taps."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from journal.core.accounts import Person
from journal.core.entries import Scene
from journal.core.replay import Played
from journal.core.screen import (
    Button,
    Buttons,
    Dialog,
    Lead,
    Link,
    Opener,
    Part,
    Screen,
    Tap,
    Typed,
    Viewer,
)
from journal.core.set_up import Preparation
from journal.core.text import counted, shorten
from journal.games.notes import entries
from journal.games.notes.board import Board, Case

PREPARATION = Preparation(characters_with_players=True)
_MOST_PLAYERS, _MOST_THREADS = 6, 3
"""What the board has room for on a phone. The others are in its dialogs."""
_LONGEST_LABEL = 80


@dataclass(frozen=True, kw_only=True)
class StoryScreen(Screen):
    cast: tuple[tuple[Tap, Tap], ...]
    """For each player, the taps for what their character says and does."""
    threads: tuple[tuple[Tap, Tap], ...]
    """For each of the newest open threads, the taps for a step and for its answer."""
    actions: tuple[Button, ...]


def screen(played: Played[Board], viewer: Viewer) -> StoryScreen:
    board = played.board
    scene = board.scene.without(board.scene.private) if board.scene else Scene()
    return StoryScreen(
        title=board.place.title if board.scene else "Before the first scene",
        subtitle=shorten(scene.heading or scene.text or board.playing),
        leads=(_lead(board, viewer),),
        dialogs=lambda _: _dialogs(board, viewer),
        cast=_cast(board, viewer)[:_MOST_PLAYERS],
        threads=tuple(map(_thread_taps, _open_cases(board)[-_MOST_THREADS:])),
        actions=(
            *_allowed(viewer, [Tap("Scene", (Scene(),), key="s")]),
            Tap("Event", (entries.Event(),), key="e"),
            Opener("Thread", "threads", key="t"),
            Opener("People", "people", key="p"),
            Opener("More", "more", key="o"),
        ),
    )


def _allowed(viewer: Viewer, taps: Iterable[Tap]) -> tuple[Tap, ...]:
    return tuple(tap for tap in taps if viewer.may_write(tap.entries[0]))


def _open_cases(board: Board) -> list[Case]:
    return [case for case in board.cases.values() if not case.closed]


def _lead(board: Board, viewer: Viewer) -> Lead:
    if not board.scene and not board.playing and viewer.keeps_the_books:
        name = Tap("Name it", (entries.Playing(),), spoken="Name the game", weight="main")
        return Lead("Which game is it?", (name,))
    still_open = len(_open_cases(board))
    text = f"{counted(still_open, 'thread')} open" if still_open else "No thread is open"
    story = Link("Story", "story.read")
    return Lead(text, (Link("Reflect", "reflection.overview"), story) if board.scene else (story,))


def _cast(board: Board, viewer: Viewer) -> tuple[tuple[Tap, Tap], ...]:
    pairs = []
    for player in board.roster.players:
        name, say = board.roster.name(player), entries.Say(player=player)
        note = board.roster.player(player).character
        speaks = Tap(name, (say,), note=note, player=player, spoken=f"{name} speaks")
        acts = Tap("Does", (entries.Action(player=player),), spoken=f"{name} does something")
        pairs += [(speaks, acts)] if viewer.may_write(say) else []
    return tuple(pairs)


def _thread_taps(case: Case) -> tuple[Tap, Tap]:
    """The whole table sees a screen, so a private question is not shown. Its steps are private."""
    question, owner = case.opening.question, case.opening.private.get("question")
    private = {} if owner is None else {"question": owner, "text": owner}
    step = entries.Thread(question=question, private=private)
    answer = step.model_copy(update={"closed": True})
    label = "A private thread" if private else shorten(question, _LONGEST_LABEL)
    return (
        Tap(label, (step,), spoken=f"A step towards: {label}"),
        Tap("Answer", (answer,), spoken=f"Answer: {label}"),
    )


def _dialogs(board: Board, viewer: Viewer) -> Iterator[Dialog]:
    opening = Tap("Open the thread", (entries.Thread(),), weight="main")
    asked = Typed("What is still unknown?", "question", required=True, takes_words=True)
    older = [_thread_taps(case) for case in _open_cases(board)[:-_MOST_THREADS]]
    to_older = (Opener("Older threads", "older"),) if older else ()
    yield Dialog("threads", "A new thread", (asked, Buttons("", (opening, *to_older))))
    yield Dialog("older", "Older threads", _pairs(older))

    speakers = (Tap(shorten(n), (entries.Say(speaker=n),)) for n in board.people.values())
    known = _allowed(viewer, speakers)
    players = _pairs(_cast(board, viewer)[_MOST_PLAYERS:])
    new = Buttons("", (Opener("Someone new", "person", weight="main"),))
    yield Dialog(
        "people", "People", (*[Buttons("Who speaks?", known)] * bool(known), *players, new)
    )
    introduce = Tap("Add them", (Person(),), weight="main")
    name = Typed("Their name", "called", required=True)
    yield Dialog("person", "Someone new", (name, Buttons("", (introduce,))))

    kinds = (entries.Margin, entries.Aside, entries.Quotation, entries.Playing)
    more = _allowed(viewer, (Tap(kind.title, (kind(),)) for kind in kinds))
    others = Link("Any other entry", "table.choose_kind")
    yield Dialog("more", "More", (Buttons("", (*more, others), columns=2),))


def _pairs(pairs: Iterable[tuple[Tap, Tap]]) -> tuple[Part, ...]:
    taps = tuple(tap for pair in pairs for tap in pair)
    return (Buttons("", taps, columns=2),) if taps else ()
