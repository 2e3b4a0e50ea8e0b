"""The set-up and play screen of any story game: the cast, the open threads, and the common taps."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from journal.core import topics
from journal.core.accounts import Person
from journal.core.entries import HOST_OWNER, Scene
from journal.core.replay import Played
from journal.core.screen import (
    Button,
    Buttons,
    Choice,
    Dialog,
    Lead,
    Link,
    Opener,
    Option,
    Part,
    Screen,
    Tap,
    Typed,
    Viewer,
)
from journal.core.set_up import Preparation
from journal.core.text import counted, shorten
from journal.core.topics import Topic
from journal.games.notes import entries
from journal.games.notes.board import Board

PREPARATION = Preparation(characters_with_players=True)
_MOST_PLAYERS, _MOST_THREADS = 6, 3
"""What the board has room for on a phone. The others are in its dialogs."""
_LONGEST_LABEL = 80
_PRIVATE = Choice("", "private-to", (Option("Private", HOST_OWNER),), several=True)


@dataclass(frozen=True, kw_only=True)
class StoryScreen(Screen):
    cast: tuple[tuple[Tap, Tap], ...]
    """For each player, the taps for what their character says and does."""
    threads: tuple[tuple[Tap, Tap], ...]
    """For each of the newest open threads, the taps for a step and for its answer."""
    actions: tuple[Button, ...]


def screen(played: Played[Board], viewer: Viewer) -> StoryScreen:
    board, known = played.board, [t for t in topics.of(played.session).values() if t.records]
    threads = [_thread_taps(t) for t in known if t.sort == topics.THREAD and not t.is_closed]
    people = [t for t in known if t.sort == topics.PERSON and t.owner is None]
    scene = board.scene.without(board.scene.private) if board.scene else Scene()
    return StoryScreen(
        title=board.place.title if board.scene else "Before the first scene",
        subtitle=shorten(scene.heading or scene.text or board.playing),
        leads=(_lead(board, viewer, len(threads)),),
        dialogs=lambda _: _dialogs(board, viewer, threads[:-_MOST_THREADS], people),
        cast=_cast(board, viewer)[:_MOST_PLAYERS],
        threads=tuple(threads[-_MOST_THREADS:]),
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


def _lead(board: Board, viewer: Viewer, still_open: int) -> Lead:
    if not board.scene and not board.playing and viewer.is_secretary_or_host:
        name = Tap("Name it", (entries.Playing(),), spoken="Name the game", weight="main")
        return Lead("Which game is it?", (name,))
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


def _thread_taps(thread: Topic) -> tuple[Tap, Tap]:
    """The whole table sees a screen, so a private question is not shown. Its steps are private."""
    private = {} if thread.owner is None else {"text": thread.owner}
    step = entries.Thread(refers_to=thread.first.id, private=private)
    answer = step.model_copy(update={"closed": True})
    label = "A private thread" if private else shorten(thread.name, _LONGEST_LABEL)
    return (
        Tap(label, (step,), spoken=f"A step towards: {label}"),
        Tap("Answer", (answer,), spoken=f"Answer: {label}"),
    )


def _speech(person: Topic) -> Tap:
    is_introduced = isinstance(person.first.entry, Person)
    say = (
        entries.Say(refers_to=person.first.id)
        if is_introduced
        else entries.Say(speaker=person.name)
    )
    return Tap(shorten(person.name), (say,))


def _dialogs(
    board: Board, viewer: Viewer, older: list[tuple[Tap, Tap]], people: list[Topic]
) -> Iterator[Dialog]:
    opening = Tap("Open the thread", (entries.Thread(),), weight="main")
    asked = Typed("What is still unknown?", "question", required=True, takes_words=True)
    to_older = (Opener("Older threads", "older"),) if older else ()
    yield Dialog("threads", "A new thread", (asked, _PRIVATE, Buttons("", (opening, *to_older))))
    yield Dialog("older", "Older threads", _pairs(older))

    known = _allowed(viewer, map(_speech, people))
    players = _pairs(_cast(board, viewer)[_MOST_PLAYERS:])
    new = Buttons("", (Opener("Someone new", "person", weight="main"),))
    yield Dialog(
        "people", "People", (*[Buttons("Who speaks?", known)] * bool(known), *players, new)
    )
    introduce = Tap("Add them", (Person(),), weight="main")
    name = Typed("Their name", "called", required=True)
    yield Dialog("person", "Someone new", (name, _PRIVATE, Buttons("", (introduce,))))

    kinds = (entries.Margin, entries.Aside, entries.Quotation, entries.Playing)
    more = _allowed(viewer, (Tap(kind.title, (kind(),)) for kind in kinds))
    others = Link("Any other entry", "table.choose_kind")
    yield Dialog("more", "More", (Buttons("", (*more, others), columns=2),))


def _pairs(pairs: Iterable[tuple[Tap, Tap]]) -> tuple[Part, ...]:
    taps = tuple(tap for pair in pairs for tap in pair)
    return (Buttons("", taps, columns=2),) if taps else ()
