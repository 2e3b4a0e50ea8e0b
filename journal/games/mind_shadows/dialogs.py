"""The play screen's dialogs, apart from those that play a card: see `hand` for them."""

from collections.abc import Iterator

from journal.core.arguments import Effect
from journal.core.screen import (
    Button,
    Buttons,
    Choice,
    Dialog,
    Link,
    Opener,
    Option,
    Tap,
    Viewer,
)
from journal.core.text import counted, signed
from journal.games.mind_shadows import entries, hand
from journal.games.mind_shadows.board import Board

PAPER_PILE = "paper.cards"
_FIELD_POINTS = range(1, 6)


def dialogs(board: Board, viewer: Viewer) -> Iterator[Dialog]:
    yield _more(board, viewer)
    if hand.givers(board, viewer):
        yield _gift(board, viewer)
    if not board.shadow or board.finished or not board.at_table:
        return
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
        if not field.effects and viewer.keeps_the_books:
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


def _gift(board: Board, viewer: Viewer) -> Dialog:
    givers = hand.givers(board, viewer)
    options = tuple(Option(p.name, p.id, p is givers[0], player=p.id) for p in givers)
    receivers = tuple(
        Tap(
            player.name,
            (entries.Gift(giver=givers[0].id, receiver=player.id),),
            player=player.id,
            when=hand.unless_giver(board, player),
        )
        for player in board.at_table
    )
    parts = (
        Choice("Who gives", "giver", options, required=True, columns=3),
        Choice("", "new", (Option("Written on the spot", "on"),), several=True),
        Buttons("To whom?", receivers),
    )
    return Dialog("gift", "Give a super power", parts)


def _more(board: Board, viewer: Viewer) -> Dialog:
    match = board.match
    offered: list[Button] = [Opener("Give a super power", "gift")] * bool(
        hand.givers(board, viewer)
    )
    offered += [
        Link("The pile", "mending.pile", note=counted(len(match.pile), "card")),
        Link("Previously", "table.play", {"previously": "on"}, note="and where the markers go"),
        Link("Any other entry", "table.choose_kind"),
    ]
    if viewer.keeps_the_books:
        offered += [
            Link("Match the table", "mending.numbers", note="set any number"),
            Link("Someone joins", "setup.setup", {"step": "players"}),
        ]
    if viewer.keeps_the_books and match.shadow and not board.finished:
        offered += [
            Link("Finish from the paper pile", PAPER_PILE),
            Tap("Stop the match", (entries.Stop(),), weight="grave"),
        ]
    return Dialog("more", "More", (Buttons("", tuple(offered), columns=2),))
