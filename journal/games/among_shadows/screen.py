"""The play screen aboard the ship: what leads, a row for each of the crew, and the common taps."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from journal.core.replay import Played
from journal.core.screen import Button, Lead, Link, Opener, Screen, Tap, Viewer, named
from journal.core.text import counted, shorten
from journal.games.among_shadows import entries
from journal.games.among_shadows.board import Board, Crew
from journal.games.among_shadows.dialogs import Dialogs
from journal.games.among_shadows.recap.figures import mysteries, ship_map
from journal.recap.story import Figure

_NAME = 20
"""How much of a name a line of what leads has room for."""


@dataclass(frozen=True)
class Cell:
    button: Button
    is_done: bool = False


@dataclass(frozen=True)
class Row:
    """A player's line on the board, and what lies before them on the table."""

    name: Opener
    is_out: bool
    cells: tuple[Cell, ...]
    mystery: str
    fate: str
    tokens: str
    open_question: str
    """Their Mystery, while it is unsolved and its words are known."""


@dataclass(frozen=True, kw_only=True)
class ShipScreen(Screen):
    columns: tuple[str, ...]
    rows: tuple[Row, ...]
    actions: tuple[Button, ...]
    answer_line: tuple[Link, ...]
    """Empty if the table keeps no tokens."""
    figures: Callable[[], Iterator[Figure]]
    """Drawn only where they are shown."""


def screen(played: Played[Board], viewer: Viewer) -> ShipScreen:
    board, dialogs = played.board, Dialogs(played, viewer)
    title, subtitle = _where(board)
    return ShipScreen(
        title=title,
        subtitle=subtitle,
        leads=(*_owed(board, viewer), *_ending(board, viewer)) or (_next_scene(board, viewer),),
        dialogs=dialogs.all,
        columns=("Clue", "Fate", "Epilogue" if board.endgame else "Challenge"),
        rows=tuple(_row(member, board, dialogs) for member in board.crew.values()),
        actions=(
            Opener("Scene", "scene", key="s"),
            Opener("Speech", "say", key="q"),
            Tap("Creature", (entries.Creature(),), key="m"),
            Opener("Phrase", "phrase", key="h"),
            Opener("More", "more", key="o"),
        ),
        answer_line=tuple(_slots(board)) if board.keeps_tokens else (),
        figures=partial(_figures, played),
    )


def _where(board: Board) -> tuple[str, str]:
    if board.endgame:
        return "The end" if board.finished else "Epilogue", ""
    if not board.scenes:
        return "Aboard the Alecto", "Before the first scene"
    room = board.current_room
    state = " (closed)" if room and room.closed and board.keeps_map else ""
    return f"Scene {len(board.scenes)}", room.name + state if room else ""


def _next_scene(board: Board, viewer: Viewer) -> Lead:
    framer, living = board.next_framer, board.living
    name = shorten(framer.name, _NAME) if framer else "Nobody"
    if not board.scenes:
        cards = (Link("Set-up", "setup.setup", {"step": "crew"}),) if viewer.keeps_the_books else ()
        begin = Opener("Begin", "scene", weight="main")
        return Lead(f"{name} frames the first scene", (*cards, begin))
    done = sum(member.fate_fulfilled + member.mystery.solved for member in living)
    return Lead(f"{name} frames next · {done} of {2 * len(living)} Fates and Mysteries done")


def _owed(board: Board, viewer: Viewer) -> Iterator[Lead]:
    dreamers = [member for member in board.crew.values() if member.dreams_owed]
    if dreamers and board.keeps_tokens:
        yield _owed_dream(board, dreamers, viewer)
    if not board.keeps_map or board.endgame:
        return
    books = viewer.keeps_the_books
    if board.closings_owed:
        debtor = shorten(board.closings_owed[0].name, _NAME)
        choose = Opener("Choose", "close", spoken="Choose the room", weight="main")
        yield Lead(f"Owed: {debtor} closes a room", (choose,) if books else (), is_owed=True)
    elif board.may_be_sealed:
        begin = Tap("Endgame", (entries.Endgame(),), weight="main")
        question = "Every room is closed. Is every passage explored?"
        yield Lead(question, (begin,) if books else (), is_owed=True)


def _owed_dream(board: Board, dreamers: list[Crew], viewer: Viewer) -> Lead:
    """One at a time: the first that this device may enter."""
    own = [c for c in dreamers if viewer.may_write(entries.Dream(player=c.id))]
    dreamer, teller = (own or dreamers)[0], board.holder_of("dream")
    text = f"Owed: a dream for {shorten(board.roster.character(dreamer.id), _NAME)}"
    if len(dreamers) > 1:
        text += f", and {len(dreamers) - 1} more"
    elif teller:
        text += f", told by {shorten(teller.name, _NAME)}"
    dream = entries.Dream(player=dreamer.id)
    tell = Tap("Tell", (dream,), spoken="Tell the dream", key="d", weight="main")
    return Lead(text, (tell,) if own else (), is_owed=True)


def _ending(board: Board, viewer: Viewer) -> Iterator[Lead]:
    if board.finished:
        recap = (Link("Recap", "recaps.preview"),) if viewer.is_host else ()
        reflect = Link("Reflect together", "reflection.overview", weight="main")
        yield Lead("The story is told." if board.living else "Nobody leaves.", (*recap, reflect))
    elif board.endgame:
        kind, member = next(board.epilogues_due())
        asked = entries.Escape if kind == entries.Escape.kind else entries.Ending
        answer = Opener("Answer", f"epilogue-{member.id}", key="a", weight="main")
        question = asked.wonders.format(shorten(board.roster.character(member.id), _NAME))
        yield Lead(question, (answer,) if viewer.may_write(asked(player=member.id)) else ())


def _row(member: Crew, board: Board, dialogs: Dialogs) -> Row:
    character, player = named(board.roster, member.id)
    note = " · ".join(filter(None, (_standing(member, board), player)))
    name = Opener(character, f"crew-{member.id}", note=note, player=member.id)
    cards = member.face_up
    return Row(
        name,
        is_out=not (member.alive and member.takes_part),
        cells=(
            _mystery(member, character),
            _fate(member, character, dialogs),
            _challenge(member, character, board, dialogs),
        ),
        mystery=cards.get("mystery", ""),
        fate=cards.get("fate", ""),
        open_question="" if member.mystery.solved else cards.get("mystery", ""),
        tokens=member.tokens_on_the_table if board.keeps_tokens else "",
    )


def _standing(member: Crew, board: Board) -> str:
    if not member.takes_part:
        return "left"
    if not member.alive:
        return "dead"
    room = board.room_of(member)
    return room.name if room and board.is_split and not board.endgame else ""


def _mystery(member: Crew, character: str) -> Cell:
    mystery = member.mystery
    clues = counted(len(mystery.clues), "clue") if mystery.clues else "no clue"
    label = "solved" if mystery.solved else clues
    opener = Opener(label, f"clue-{member.id}", spoken=f"Clue for {character}: {label}")
    return Cell(opener, mystery.solved)


def _fate(member: Crew, character: str, dialogs: Dialogs) -> Cell:
    label = "met" if member.fate_fulfilled else "ahead"
    dialog = "fate" if dialogs.offers_fate(member) else "crew"
    opener = Opener(label, f"{dialog}-{member.id}", spoken=f"Fate of {character}: {label}")
    return Cell(opener, member.fate_fulfilled)


def _challenge(member: Crew, character: str, board: Board, dialogs: Dialogs) -> Cell:
    label = counted(member.tokens, "token") if board.keeps_tokens else "ask"
    if dialogs.epilogue_of(member):
        verb, dialog = "Epilogue of", "epilogue"
    elif dialogs.challengers_of(member):
        verb, dialog = "Challenge", "challenge"
    else:
        verb, dialog = "About", "crew"
        label = label if board.keeps_tokens else "–"
    opener = Opener(label, f"{dialog}-{member.id}")
    return Cell(replace(opener, spoken=f"{verb} {character}: {label}"))


def _slots(board: Board) -> Iterator[Link]:
    for slot, lying in enumerate(board.answer_line, 1):
        why = {"why": f"slot.{slot}", "_anchor": "why"}
        yield Link(f"Slot {slot}", "mending.numbers", why, note=counted(lying, "token"))


def _figures(played: Played[Board]) -> Iterator[Figure]:
    if played.board.keeps_map:
        yield ship_map(played.board)
    if played.board.endgame and (timeline := mysteries(played)):
        yield timeline
