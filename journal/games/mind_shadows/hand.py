"""Playing a card: on a bar, from the deck, as a super power, or in the reflective mode."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Literal

from journal.core.arguments import Effect
from journal.core.replay import Played
from journal.core.screen import (
    Button,
    Buttons,
    Choice,
    DeckCard,
    Dialog,
    Fact,
    Labelled,
    Opener,
    Option,
    Part,
    Pick,
    Picks,
    Tap,
    Typed,
    Viewer,
    When,
    people,
)
from journal.core.text import shorten
from journal.games.mind_shadows import entries
from journal.games.mind_shadows.bars import NOT_EMOTIONS
from journal.games.mind_shadows.board import (
    SUPER_POINTS,
    SUPER_POINTS_ON_ALL,
    SUPPORT_POINTS,
    Board,
    PlayerBoard,
    ShadowBoard,
)
from journal.recap.language import language_of

ATTACK_CARDS = ("destruction", "devastation")
_POINTS = ("first", "second", "third")
_AIM = ("giver", "target", "effects")

Target = int | Literal["shadow", "all"]


def is_reflective(board: Board) -> bool:
    return board.settings["reflective"] == "on"


def givers(board: Board, viewer: Viewer) -> list[PlayerBoard]:
    """Those whose cards this device may play."""
    return [p for p in board.at_table if viewer.is_secretary_or_host or p.id == viewer.player]


def seated(board: Board, *chosen: int | None) -> tuple[Option, ...]:
    return people(board.roster, [player.id for player in board.at_table], *chosen)


def giver(board: Board, viewer: Viewer) -> Choice:
    left = {player.id: board.cards_left(player) for player in givers(board, viewer)}
    due = board.next_giver.id if board.next_giver else None
    named = people(board.roster, list(left), due if due in left else next(iter(left), None))
    options = tuple(
        replace(option, left=cards, note=f"{cards} left", spoken=f"{option.spoken}, {cards} left")
        for option, cards in zip(named, left.values(), strict=True)
    )
    return Choice("Who plays", "giver", options, required=True, columns=3, is_guess=True)


def target(board: Board, nth: int = 1) -> Choice:
    """The Shadow's target holds for the turn."""
    options = seated(board, board.match.turn.target)
    return Choice("Its target", "target", options, nth=nth, required=True, columns=3)


def on_bar(board: Board, by: PlayerBoard, holder: PlayerBoard | ShadowBoard, bar: str) -> Button:
    """A support card on this bar. Who plays it, and whether it is new, is chosen beside it."""
    is_player = isinstance(holder, PlayerBoard)
    effect = _helping(board, bar if is_player else _moving(board, bar), SUPPORT_POINTS)
    spoken = f"{holder.name if is_player else 'The Shadow'}: {effect}"
    if is_player and is_reflective(board):
        dialog, chooses = f"felt-{list(holder.bars).index(bar)}", {"target": holder.id}
        return Opener(bar.capitalize(), dialog, chooses=chooses, spoken=spoken)
    card = entries.Support(giver=by.id, target=_id(holder), effects=(effect,))
    return Tap(bar.capitalize(), (card,), without=("giver",), spoken=spoken)


def dialogs(played: Played[Board], viewer: Viewer, deck: Sequence[DeckCard]) -> Iterator[Dialog]:
    board = played.board
    yield from (_attack_card(board, kind, deck) for kind in ATTACK_CARDS)
    if not givers(board, viewer):
        return
    hand = _Hand(played, viewer, deck)
    yield hand.super_powers()
    if viewer.is_host:
        yield from hand.support_cards()
    if is_reflective(board):
        yield from map(hand.felt, hand.emotions)


class _Hand:
    """The dialogs in which a player plays a card. Each takes over the board's choice of who."""

    def __init__(self, played: Played[Board], viewer: Viewer, deck: Sequence[DeckCard]) -> None:
        self.played, self.board, self.deck = played, played.board, deck
        self.giver, self.anyone = giver(self.board, viewer), givers(self.board, viewer)[0]
        self.emotions = list(self.anyone.emotions)
        self.new = Choice("", "new", (Option("A new card", "on"),), several=True)
        self.feeling = Typed("How it felt (private, like the points)", "feeling")

    def super_powers(self) -> Dialog:
        power = self._card(entries.Super)
        powers = (*self._powers(), Tap("Another power", (power,), without=_AIM))
        kept = tuple(self._from_deck(card, power, _AIM) for card in self._kept("super"))
        parts: list[Part] = [self.giver, self._aims(entries.Super, SUPER_POINTS)]
        parts += [self.new, Buttons("Which power?", powers, columns=2)]
        parts += [Buttons("Or one from your deck", kept, searchable=True)] if kept else []
        return Dialog("super", "A super power", tuple(parts))

    def support_cards(self) -> Iterator[Dialog]:
        """Yield the deck, and a second dialog for the cards that it does not say how to aim."""
        cards = sorted(self._kept("support"), key=lambda card: list(map(str, card.item.effects)))
        blank, title = self._card(entries.Support), "A card from your deck"
        if not cards:
            empty = Fact("", "The cards that you keep in the reflection after a match come here.")
            yield Dialog("deck", title, (empty,))
            return
        parts: list[Part] = [self.giver, self._receivers()]
        if is_reflective(self.board):
            parts += [self.feeling, *(self._point(f"The {n} point") for n in _POINTS)]
            taps: list[Button] = [self._from_deck(card, blank, _AIM) for card in cards]
            label, aimed = "Play one against the Shadow", cards
        else:
            taps = [self._kept_support(card) for card in cards if card.item.effects]
            label, aimed = "Cards with no effect noted", [c for c in cards if not c.item.effects]
        if aimed:
            taps.append(Opener(label, "deck-aimed", weight="quiet"))
            which = tuple(self._from_deck(card, blank, _AIM) for card in aimed)
            aims = self._aims(entries.Support, SUPPORT_POINTS)
            yield Dialog(
                "deck-aimed",
                title,
                (self.giver, aims, Buttons("Which card?", which, searchable=True)),
            )
        yield Dialog("deck", title, (*parts, Buttons("Which card?", tuple(taps), searchable=True)))

    def felt(self, first: str) -> Dialog:
        """The bar that was tapped takes the first point, and its owner stays the receiver."""
        _, point = language_of(self.played.session), _helping(self.board, first, 1)
        thirds = (_helping(self.board, bar, 1) for bar in self.emotions)
        taps = tuple(Tap(str(each), (self._card(entries.Support, each),)) for each in thirds)
        parts = (
            *(
                self.giver,
                Choice("For whom", "target", seated(self.board), required=True, columns=3),
            ),
            *(self.new, self.feeling),
            self._point(f"The first point is {point}. The second:", point),
            Buttons("And the third?", taps, columns=4),
        )
        return Dialog(f"felt-{list(self.anyone.bars).index(first)}", _("How did it feel?"), parts)

    def _point(self, legend: str, *first: Effect) -> Picks:
        """Ask where one of a split card's points goes. It goes with the `first` unless changed."""
        picks = tuple(
            Pick(
                point.bar.capitalize(),
                self._card(entries.Support, *first, point),
                without=("giver", "target"),
                chosen=point in first,
                spoken=str(point),
            )
            for point in (_helping(self.board, bar, 1) for bar in self.emotions)
        )
        return Picks(legend, ((Labelled(""), picks),))

    def _card(
        self, kind: type[entries.PlayerCard], *effects: Effect, on: Target = "all"
    ) -> entries.PlayerCard:
        """What is left at its stand-in here is chosen in the dialog."""
        effects = effects or (Effect(amount=0, bar="level"),)
        return kind(giver=self.anyone.id, target=on, effects=effects)

    def _kept(self, kind: str) -> list[DeckCard]:
        return [card for card in self.deck if card.item.kind == kind]

    def _kept_support(self, card: DeckCard) -> Tap:
        effects, shadow = card.item.effects, self.board.shadow
        tap = self._from_deck(card, self._card(entries.Support, *effects, on="shadow"))
        if shadow and effects[0].bar in (shadow.card.emotion, *shadow.bars):
            return replace(tap, note=f"{tap.note} · on the Shadow", keeps=("target",))
        return tap

    def _from_deck(
        self, card: DeckCard, entry: entries.PlayerCard, without: tuple[str, ...] = ()
    ) -> Tap:
        is_used = card.item.text and any(e.text == card.item.text for e in self.board.match.pile)
        note = " · ".join([*map(str, card.item.effects), *(["played"] if is_used else [])])
        return Tap(_words(card), (entry,), note=note, without=without, copy=card.copy)

    def _powers(self) -> Iterator[Tap]:
        """Yield those that the players still hold. One that was written stays marked as new."""
        session, steps = self.played.session, self.played.steps
        for at, step in enumerate(steps):
            if not isinstance(gift := step.entry, entries.Gift):
                continue
            if gift.text:
                label = "A private power" if "text" in gift.private else shorten(gift.text, 60)
                is_held = gift.text in self.board.players[gift.receiver].powers
            else:
                label = f"The one that {session.roster.name(gift.giver)} wrote"
                later = (s.entry for s in steps[at:] if isinstance(s.entry, entries.Super))
                is_held = gift.new and not any(e.new and e.giver == gift.receiver for e in later)
            if is_held:
                yield Tap(
                    label,
                    (self._card(entries.Super).model_copy(update={"new": gift.new}),),
                    without=_AIM,
                    keeps=("new",),
                    copy=f"{session.number}.{step.record.id}" if gift.text else "",
                    when=When("giver", (gift.receiver,)),
                    weight="main",
                )

    def _receivers(self) -> Choice:
        """Never the giver. The next one round the table is chosen until another is."""
        seats = [player.id for player in self.board.at_table]
        due = next(int(option.value) for option in self.giver.options if option.chosen)
        usual = seats[(seats.index(due) + 1) % len(seats)]
        options = tuple(
            replace(option, when=When("giver", tuple(s for s in seats if s != option.value)))
            if len(seats) > 1
            else option
            for option in seated(self.board, usual)
        )
        return Choice("For whom", "target", options, required=True, columns=3)

    def _aims(self, kind: type[entries.PlayerCard], points: int) -> Picks:
        """Offer every bar that a card could move whole, board by board."""
        board = self.board
        own = [_moving(board, bar) for bar in (board.shadow.bars if board.shadow else ())]
        rows = [self._row(kind, Labelled("The Shadow"), "shadow", own, points)]
        for player in () if kind is entries.Support and is_reflective(board) else board.at_table:
            heading = Labelled(player.name, player=player.id)
            rows.append(self._row(kind, heading, player.id, self.emotions, points))
        if kind is entries.Super:
            bars = [*self.emotions, *(bar for bar in own if bar not in NOT_EMOTIONS)]
            rows.append(self._row(kind, Labelled("Everyone"), "all", bars, SUPER_POINTS_ON_ALL))
        return Picks("What does it move?", tuple(rows))

    def _row(
        self,
        kind: type[entries.PlayerCard],
        heading: Labelled,
        on: Target,
        bars: Iterable[str],
        points: int,
    ) -> tuple[Labelled, tuple[Pick, ...]]:
        effects = (_helping(self.board, bar, points) for bar in bars)
        return heading, tuple(
            Pick(
                effect.bar.capitalize(),
                self._card(kind, effect, on=on),
                without=("giver",),
                spoken=f"{heading.label}: {effect}",
            )
            for effect in effects
        )


def _attack_card(board: Board, kind: str, deck: Sequence[DeckCard]) -> Dialog:
    def attack(emotion: str) -> tuple[entries.Attack]:
        return (entries.Attack.checked({"target": board.at_table[0].id, kind: emotion}),)

    own = board.shadow.card.emotion if board.shadow else None
    emotions = tuple(Tap(emotion.capitalize(), attack(emotion)) for emotion in entries.NEGATIVE)
    kept = tuple(
        Tap(_words(card), attack(emotion), note=emotion.capitalize(), copy=card.copy)
        for card in deck
        if card.item.kind == kind
        for emotion in [effect.bar for effect in card.item.effects] or [own or entries.NEGATIVE[0]]
    )
    parts: list[Part] = [target(board), Buttons("In which emotion?", emotions, columns=5)]
    parts += [Buttons("Or one from your deck", kept, searchable=True)] if kept else []
    return Dialog(kind, f"A {kind.capitalize()} card", tuple(parts))


def _helping(board: Board, bar: str, points: int) -> Effect:
    """A player's card raises a positive emotion, and lowers anything else."""
    return Effect(amount=points if bar in board.positives else -points, bar=bar)


def _moving(board: Board, shadows_bar: str) -> str:
    """What a card names to move a bar of the Shadow's: its level goes by its emotion."""
    emotion = board.shadow.card.emotion if board.shadow else None
    return emotion if emotion and shadows_bar == "level" else shadows_bar


def _id(holder: PlayerBoard | ShadowBoard) -> Target:
    return holder.id if isinstance(holder, PlayerBoard) else "shadow"


def _words(card: DeckCard) -> str:
    if card.item.private:
        return f"A private card, {card.origin}"
    return shorten(card.item.text, 200) or f"A handwritten card, {card.origin}"
