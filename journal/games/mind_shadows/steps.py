"""The four steps of a turn, as the play screen offers them, and the dialogs that they open."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Any, Literal

from journal.core.arguments import Effect
from journal.core.entries import Narration
from journal.core.replay import Played
from journal.core.screen import (
    Button,
    Buttons,
    Choice,
    DeckCard,
    Dialog,
    Labelled,
    Link,
    Opener,
    Option,
    Tap,
    Viewer,
    person,
    short_name,
)
from journal.core.text import listed, signed
from journal.games.mind_shadows import count, entries, hand
from journal.games.mind_shadows.board import SHADOW_ACTIONS, Board, ShadowBoard, TurnStep

PAPER_PILE = "paper.cards"
_FIELD_POINTS = range(1, 6)
_MOST_GIFT_TAPS = 6
_PLAIN_ROLLS: dict[int, tuple[Literal["drain", "significance", "boost"], str]] = {
    2: ("drain", "Resistance −1"),
    3: ("significance", "Significance +1"),
    4: ("boost", "Resistance +1"),
}


@dataclass(frozen=True)
class Steps:
    """A button that stands for a face of the die has that number as its `key`."""

    tabs: tuple[Option, ...]
    more: Opener
    rolls: tuple[Button, ...]
    target: Choice
    actions: tuple[Button, ...]
    giver: Choice
    new: Choice
    cards: tuple[Button, ...]
    tallies: tuple[Labelled, ...]
    counting: tuple[Button, ...]


def steps(played: Played[Board], viewer: Viewer) -> Steps:
    board, turn = played.board, played.board.match.turn
    gifts = _gifts_owed(played, viewer)
    now = "storyteller" if gifts else board.step
    acted = f" {turn.attacks}/{SHADOW_ACTIONS}" if turn.attacks else ""
    labels: dict[TurnStep, str] = {
        "storyteller": "Event",
        "shadow": f"Shadow{acted}",
        "players": "Players",
        "count": "Count",
    }
    worked_out = count.work_out(board)
    return Steps(
        tabs=tuple(Option(label, step, step == now) for step, label in labels.items()),
        more=Opener("More", "more", key="o", weight="quiet"),
        rolls=gifts or _rolls(board),
        target=hand.target(board),
        actions=_actions(board, board.shadow, viewer) if board.shadow else (),
        giver=hand.giver(board, viewer),
        new=Choice(
            "", "new", (Option("New card", "on", key="a", spoken="A new card"),), several=True
        ),
        cards=_cards(board, viewer),
        tallies=tuple(_tallies(worked_out)) if board.keeps_bars else (),
        counting=_counting(board, worked_out) if viewer.is_secretary_or_host else (),
    )


def _rolls(board: Board) -> tuple[Button, ...]:
    first, *tied = board.leading_emotions()
    positive = entries.Event(type="positive", emotion=first)
    return (
        Opener("Negative event", "negative", key="1"),
        *(
            Tap(label, (entries.Event(type=roll),), key=str(face))
            for face, (roll, label) in _PLAIN_ROLLS.items()
        ),
        Opener("Positive event", "positive", key="5")
        if tied
        else Tap("Positive event", (positive,), key="5", note=first.capitalize()),
        Tap("Give super powers", (entries.Event(type="gifts"),), key="6"),
    )


def _gifts_owed(played: Played[Board], viewer: Viewer) -> tuple[Button, ...]:
    """After a 6, the Storyteller's step stays until everyone has given a super power."""
    given, players, roster = set(), played.board.at_table, played.board.roster
    for step in reversed(played.steps):
        if isinstance(step.entry, entries.Gift):
            given.add(step.entry.giver)
        elif isinstance(step.entry, entries.Event) and step.entry.type == "gifts":
            break
        elif not isinstance(step.entry, Narration):
            return ()
    else:
        return ()
    taps = (
        person(roster, giver.id, gift, f"gives to {short_name(roster, to.id)}")
        for giver, to in permutations(players, 2)
        if giver.id not in given
        and viewer.may_write(gift := entries.Gift(giver=giver.id, receiver=to.id))
    )
    return tuple(taps)[:_MOST_GIFT_TAPS]


def _actions(board: Board, shadow: ShadowBoard, viewer: Viewer) -> tuple[Button, ...]:
    """A field whose effect is not known yet asks for it first."""
    if not board.at_table:
        return ()
    actions: list[Button] = []
    for number, field in shadow.fields.items():
        effects = listed(map(str, field.effects)) if board.keeps_bars else ""
        said: dict[str, Any] = {"key": str(number), "spoken": f"Field {number} {effects}".strip()}
        if field.effects or not viewer.is_secretary_or_host or not board.keeps_bars:
            attack = entries.Attack(target=board.at_table[0].id, field=number)
            actions.append(Tap(effects or "Field", (attack,), without=("target",), **said))
        else:
            actions.append(Opener("Field", f"field-{number}", **said))
    cards = enumerate(hand.ATTACK_CARDS, entries.WORST + 1)
    return (*actions, *(Opener(card.capitalize(), card, key=str(face)) for face, card in cards))


def _cards(board: Board, viewer: Viewer) -> tuple[Button, ...]:
    is_on = hand.is_reflective(board)
    mode = Tap(
        "Reflective",
        (entries.Rule(name="reflective", value="off" if is_on else "on"),),
        spoken=f"Reflective mode is {'on' if is_on else 'off'}",
        weight="main" if is_on else "quiet",
        can_wait=False,
    )
    return (
        Opener("Super power", "super", key="p"),
        *([Opener("Deck", "deck", key="d")] if viewer.is_host else ()),
        *([mode] if viewer.is_secretary_or_host else ()),
    )


def _tallies(worked_out: count.Count) -> Iterator[Labelled]:
    """Yield a line for each sum of the count, with its reasons."""
    for tally in worked_out.tallies:
        amount = signed(tally.total) if tally.total else "±0"
        why = f"stops at {tally.ceiling}: {tally.reasons}" if tally.stopped else tally.reasons
        yield Labelled(f"{tally.player.name} {amount}", note=why, player=tally.player.id)
    if worked_out.shadow_gains:
        yield Labelled("The Shadow +1", note="Significance, for its level at the highest")


def _counting(board: Board, worked_out: count.Count) -> tuple[Button, ...]:
    accept = Tap(
        "Accept",
        (entries.Count(),),
        spoken="Accept the count",
        key="c",
        weight="main",
        can_wait=False,
    )
    if not worked_out.unset or not board.keeps_bars:
        return (accept,)
    return accept, Link(
        "Enter the highest values", "setup.setup", {"step": "settings"}, weight="quiet"
    )


def dialogs(played: Played[Board], viewer: Viewer, deck: Sequence[DeckCard]) -> Iterator[Dialog]:
    board = played.board
    yield _more(board, viewer)
    if not board.shadow or board.finished or not board.at_table:
        return
    yield from hand.dialogs(played, viewer, deck)
    negative = (
        Tap(
            emotion.capitalize(),
            (entries.Event(type="negative", emotion=emotion),),
            note=f"a {face}",
        )
        for face, emotion in enumerate(entries.NEGATIVE, 1)
    )
    second_die = Buttons("The second die. On a 6, choose", tuple(negative), columns=5)
    yield Dialog("negative", "A negative event", (second_die,))
    leading = board.leading_emotions()
    positive = (Tap(e.capitalize(), (entries.Event(type="positive", emotion=e),)) for e in leading)
    yield Dialog("positive", "A positive event", (Buttons("Which leads?", tuple(positive)),))
    for number, field in board.shadow.fields.items():
        if not field.effects and viewer.is_secretary_or_host:
            yield _first_use(board, number)


def _first_use(board: Board, number: int) -> Dialog:
    """The effect is read off the Shadow's card once, and is saved with the action."""
    attack = entries.Attack(target=board.at_table[0].id, field=number)
    rows = (
        Buttons(
            emotion.capitalize(),
            tuple(
                Tap(
                    signed(effect.amount),
                    (entries.ShadowField(number=number, effects=(effect,)), attack),
                    spoken=str(effect),
                )
                for effect in (Effect(amount=points, bar=emotion) for points in _FIELD_POINTS)
            ),
            columns=len(_FIELD_POINTS),
        )
        for emotion in entries.NEGATIVE
    )
    title = f"What does field {number} do?"
    return Dialog(f"field-{number}", title, (hand.target(board, nth=2), *rows))


def _more(board: Board, viewer: Viewer) -> Dialog:
    match = board.match
    offered: list[Button] = [
        Link("Give a super power", "table.new_entry", {"kind": entries.Gift.kind}),
        Link("See the table", "table.play", {"previously": "on"}),
        Link("Any other entry", "table.choose_kind"),
    ]
    if viewer.is_secretary_or_host:
        offered += [
            Link("Correct a number", "mending.numbers"),
            Link("Add a late player", "setup.setup", {"step": "players"}),
        ]
    if viewer.is_secretary_or_host and match.shadow and not board.finished:
        offered += [
            Link("Finish from the paper pile", PAPER_PILE),
            Tap("Stop the match", (entries.Stop(),), weight="grave"),
        ]
    return Dialog("more", "More", (Buttons("", tuple(offered), columns=2),))
