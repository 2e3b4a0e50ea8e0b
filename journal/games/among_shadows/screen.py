"""The play screen aboard the ship: what leads, a row for each of the crew, and the common taps."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from journal.core.replay import Played
from journal.core.screen import Button, Lead, Link, Opener, Screen, Tap, Viewer, Weight
from journal.core.text import counted
from journal.games.among_shadows import entries
from journal.games.among_shadows.board import Board, Crew
from journal.games.among_shadows.dialogs import Dialogs
from journal.games.among_shadows.recap.figures import mysteries, ship_map
from journal.recap.language import Language
from journal.recap.story import Figure


@dataclass(frozen=True)
class Row:
    """A player's line on the board."""

    member: Crew
    name: Opener
    cells: tuple[Opener, ...]


@dataclass(frozen=True, kw_only=True)
class ShipScreen(Screen):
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
        leads=(*_owed(board, viewer), *_ending(board, viewer, dialogs.language))
        or (_next_scene(board, viewer),),
        dialogs=lambda _: dialogs.all(),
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
    name = framer.name if framer else "Nobody"
    if not board.scenes:
        cards = (
            (Link("Set-up", "setup.setup", {"step": "crew"}),)
            if viewer.is_secretary_or_host
            else ()
        )
        begin = Opener("Begin", "scene", weight="main")
        return Lead(f"{name} frames the first scene", (*cards, begin))
    done = sum(member.fate_fulfilled + member.mystery.solved for member in living)
    return Lead(f"{name} frames next · {done} of {2 * len(living)} Fates and Mysteries done")


def _owed(board: Board, viewer: Viewer) -> Iterator[Lead]:
    """Yield what is owed, each with a way to settle it and a way to dismiss it."""
    dreamers = [member for member in board.crew.values() if member.dreams_owed]
    if dreamers and board.keeps_tokens:
        yield _owed_dream(board, dreamers, viewer)
    if not board.keeps_map or board.endgame:
        return
    if board.closings_owed:
        debtor = board.closings_owed[0]
        text, settle = (
            f"Owed: {debtor.name} closes a room",
            Opener("Choose", "close", spoken="Choose the room", weight="main"),
        )
        buttons: tuple[Button, ...] = (_skip("closing", debtor), settle)
    elif board.may_be_sealed:
        text = "Every room is closed. Is every passage explored?"
        buttons = (
            Tap("No", (entries.Dismiss(owed="endgame"),), can_wait=False),
            Tap(
                "Yes",
                (entries.Endgame(),),
                spoken="Yes: begin the endgame",
                weight="main",
                can_wait=False,
            ),
        )
    else:
        return
    yield Lead(text, buttons if viewer.is_secretary_or_host else (), is_owed=True)


def _owed_dream(board: Board, dreamers: list[Crew], viewer: Viewer) -> Lead:
    """One at a time: the first that this device may enter."""
    own = [c for c in dreamers if viewer.may_write(entries.Dream(player=c.id))]
    dreamer, teller = (own or dreamers)[0], board.holder_of("dream")
    text = f"Owed: a dream for {dreamer.name}"
    if len(dreamers) > 1:
        text += f", and {len(dreamers) - 1} more"
    elif teller:
        text += f", told by {teller.name}"
    dream = entries.Dream(player=dreamer.id)
    tell = Tap("Tell", (dream,), spoken="Tell the dream", key="d", weight="main", can_wait=False)
    return Lead(text, (_skip("dream", dreamer), tell) if own else (), is_owed=True)


def _skip(owed: str, member: Crew) -> Tap:
    dismissal = entries.Dismiss.checked({"owed": owed, "player": member.id})
    return Tap("Skip", (dismissal,), spoken=f"Skip the {owed}", weight="quiet", can_wait=False)


def _ending(board: Board, viewer: Viewer, _: Language) -> Iterator[Lead]:
    if board.finished:
        reflect = Link("Reflect together", "reflection.overview", weight="main")
        text = _("The story is told.") if board.living else _("Nobody leaves.")
        yield Lead(text, (Link("Story", "story.read"), reflect))
    elif board.endgame:
        kind, member = next(board.epilogues_due())
        asked = entries.Escape if kind == entries.Escape.kind else entries.Ending
        answer = Opener("Answer", f"epilogue-{member.id}", key="a", weight="main")
        may_answer = viewer.may_write(asked(player=member.id))
        yield Lead(_(asked.wonders, name=member.name), (answer,) if may_answer else ())


def _row(member: Crew, board: Board, dialogs: Dialogs) -> Row:
    """The player's name leads, as it does in the lines below the board."""

    def cell(label: str, spoken: str, dialog: str, note: str, is_done: bool = False) -> Opener:
        said = f"{spoken} {member.name}: {note}".removesuffix(": ")
        weight: Weight = "main" if is_done else "usual"
        return Opener(label, f"{dialog}-{member.id}", note=note, spoken=said, weight=weight)

    mystery, is_met = member.mystery, member.fate_fulfilled
    clues = "solved" if mystery.solved else f"{len(mystery.clues)} so far" if mystery.clues else ""
    fate = "fate" if dialogs.offers_fate(member) else "crew"
    if dialogs.epilogue_of(member):
        third = ("Epilogue", "Epilogue of", "epilogue")
    elif dialogs.challengers_of(member):
        third = ("Challenge", "Challenge", "challenge")
    else:
        third = ("About", "About", "crew")
    cells = (
        cell("Clue", "Clue for", "clue", clues, mystery.solved),
        cell("Fate", "Fate of", fate, "met" if is_met else "", is_met),
        cell(*third, counted(member.tokens, "token") if board.keeps_tokens else ""),
    )
    name = Opener(member.name, f"crew-{member.id}", note=_note(member, board), player=member.id)
    return Row(member, name, cells)


def _note(member: Crew, board: Board) -> str:
    """Return the character's name or, while the crew is split, their room."""
    character, room = board.roster.player(member.id).character, board.room_of(member)
    if not (member.takes_part and member.alive):
        return " · ".join(filter(None, ("dead" if member.takes_part else "left", character)))
    return room.name if room and len(board.groups) > 1 and not board.endgame else character


def _slots(board: Board) -> Iterator[Link]:
    for slot, lying in enumerate(board.answer_line, 1):
        why = {"why": f"slot.{slot}", "_anchor": "why"}
        yield Link(f"Slot {slot}", "mending.numbers", why, note=counted(lying, "token"))


def _figures(played: Played[Board]) -> Iterator[Figure]:
    if played.board.keeps_map:
        yield ship_map(played.board)
    if played.board.endgame and (timeline := mysteries(played)):
        yield timeline
