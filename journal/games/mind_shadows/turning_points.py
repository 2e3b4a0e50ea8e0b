"""The moments of one match that are worth looking back at."""

from collections.abc import Iterator
from itertools import pairwise

from journal.core.asking import cite, may_ask_about, moments, told
from journal.core.phrases import ordinal
from journal.core.reflection import WHAT_HAPPENED, Prompt
from journal.core.replay import Change, Played, Step
from journal.games.mind_shadows import entries
from journal.games.mind_shadows.board import Board, Match

LEAST_SWING = 3


def turning_points(played: Played[Board], match: Match) -> Iterator[Prompt]:
    """The most telling first. With the bars off, the journal's numbers are not the table's."""
    look = _Retrospect(played, match)
    if played.board.settings["bars"] == "on":
        yield from look.breakdowns()
        yield from look.last_card()
        yield from look.peak()
    yield from look.written()
    yield from look.good_news()
    yield from look.noted()
    if played.board.settings["bars"] == "on":
        yield from look.swing()
        yield from look.trail()
    yield from look.worst()


class _Retrospect:
    """After a match that was not won, the hard moments are asked about only on request."""

    def __init__(self, played: Played[Board], match: Match) -> None:
        self.match = match
        self.name = played.session.roster.name
        self.steps = [step for step in played.steps if step.place.part == match.number]
        self.is_tender = match.outcome != "won"
        self.which = f" of the {ordinal(match.number)} match" if played.board.matches[1:] else ""

    def breakdowns(self) -> Iterator[Prompt]:
        """With the last card that the player was given before they came back."""
        for fall, breakdown in moments(self.steps, "breakdown"):
            [player], later = breakdown.players, self._after(fall)
            name = self.name(player)
            returns = (s for s, m in moments(later, "recovery") if m.players == (player,))
            if back := next(returns, None):
                meanwhile = told(later[: later.index(back) + 1], entries.PlayerCard)
                helps = [card for _, card in meanwhile if card.target in (player, "all")]
                after = f", after {self._played(helps[-1])}" if helps else "."
                text = f"{name} ran out of Resistance, and was back {self._when(back)}{after}"
                yield self._ask(f"recovery-{player}", back, f"{text} What helped?")
            else:
                text = f"{name}, you ran out of Resistance {self._when(fall)}."
                text += " What would you have liked to hear just then?"
                yield self._ask(f"breakdown-{player}", fall, text, player=player, is_hard=True)

    def last_card(self) -> Iterator[Prompt]:
        wins = [step for step, _ in moments(self.steps, "won") if self.match.outcome == "won"]
        for step, card in told(wins[-1:], entries.PlayerCard):
            text = f"The match was won {self._when(step)}, when {self._played(card)}"
            yield self._ask("last-card", step, f"{text} What had made that possible?")

    def peak(self) -> Iterator[Prompt]:
        """The Shadow's highest level, if it rose above its start, and the card that followed."""
        changes = ((n, step) for step in self.steps for n in step.notes if isinstance(n, Change))
        levels = [
            (change.value, step) for change, step in changes if change.gauge == "shadow.level"
        ]
        _, top = max(levels, key=lambda level: level[0], default=(0, None))
        if top and top.place.number and (answer := self._answer_to(top)):
            step, card = answer
            text = f"The Shadow was at its strongest {self._when(top)}. Then {self._played(card)}"
            yield self._ask("peak", step, f"{text} What changed at the table?", is_hard=True)

    def written(self) -> Iterator[Prompt]:
        for step, card in told(self.steps, entries.Support):
            if card.new:
                text = f"{self.name(card.giver)}, you wrote this card: {cite(card.text)}"
                text += " Where did it come from?"
                yield self._ask(f"written-{card.giver}", step, text, player=card.giver)

    def good_news(self) -> Iterator[Prompt]:
        for step, event in told(self.steps, entries.Event):
            if event.type == "positive":
                text = f"Something good happened {self._when(step)}: {cite(event.text)}"
                yield self._ask("good-news", step, f"{text} What did it make room for?")

    def noted(self) -> Iterator[Prompt]:
        for step in filter(may_ask_about, self.steps):
            if isinstance(step.entry, entries.PlayerCard) and step.entry.note.strip():
                text = f"A note on card {step.card}{self.which} says: {cite(step.entry.note)}"
                yield self._ask("note", step, f"{text} What made it worth writing down?")

    def swing(self) -> Iterator[Prompt]:
        falls = {b.turn: a.level - b.level for a, b in pairwise(self.match.standings)}
        turn = max(falls, key=falls.__getitem__, default=0)
        cards = [step for step in self.steps if step.card and step.place.number == turn]
        if cards and falls.get(turn, 0) >= LEAST_SWING:
            text = f"The Shadow’s level fell by {falls[turn]} {self._when(cards[-1])}."
            yield self._ask("swing", cards[-1], f"{text} What were you doing for each other then?")

    def trail(self) -> Iterator[Prompt]:
        for step, moment in moments(self.steps, "trail"):
            [player] = moment.players
            text = f"{self.name(player)}, you earned a super power {self._when(step)}."
            text += " What had lifted you?"
            yield self._ask(f"trail-{player}", step, text, player=player)

    def worst(self) -> Iterator[Prompt]:
        for attack in self.steps:
            is_worst = (
                isinstance(attack.entry, entries.Attack) and attack.entry.field == entries.WORST
            )
            if is_worst and not attack.record.erased and (answer := self._answer_to(attack)):
                step, card = answer
                text = f"After the Shadow did its worst {self._when(attack)}, {self._played(card)}"
                yield self._ask("worst", step, f"{text} What was that like?", is_hard=True)
                return

    def _ask(
        self, kind: str, step: Step, text: str, *, player: int | None = None, is_hard: bool = False
    ) -> Prompt:
        key, on_request = f"{kind}-{self.match.number}", is_hard and self.is_tender
        return Prompt(key, WHAT_HAPPENED, text, step.record.id, player, on_request=on_request)

    def _after(self, step: Step) -> list[Step]:
        return self.steps[self.steps.index(step) + 1 :]

    def _answer_to(self, step: Step) -> tuple[Step, entries.PlayerCard] | None:
        """The first card with words that followed in the same turn."""
        same_turn = (later for later in self._after(step) if later.place == step.place)
        return next(told(same_turn, entries.PlayerCard), None)

    def _played(self, card: entries.PlayerCard) -> str:
        return f"{self.name(card.giver)} played {cite(card.text)}"

    def _when(self, step: Step) -> str:
        turn = step.place.number
        return f"in turn {turn}{self.which}" if turn else f"before the first turn{self.which}"
