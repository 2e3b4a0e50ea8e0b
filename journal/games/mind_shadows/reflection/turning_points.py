"""The moments of one match that are worth looking back at."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from journal.core.board import Change
from journal.core.replay import Played, PlayedEntry
from journal.games.mind_shadows import entries
from journal.games.mind_shadows.board import Board, Match
from journal.games.mind_shadows.reflection.questions import QUESTIONS
from journal.recap.phrases import ordinal
from journal.recap.reflection.asking import cite, may_ask_about, moments, quotable, stands_alone
from journal.recap.reflection.steps import Prompt

LEAST_SWING = 3
_HARD = ("breakdown", "peak", "worst")
"""After a match that was not won, these are asked about only on request."""


def turning_points(
    played: Played[Board], match: Match, steps: list[PlayedEntry] | None = None
) -> Iterator[Prompt]:
    """The most telling first. With the bars off, the journal's numbers are not the table's.

    `steps` are the match's own, from a caller that has sorted them out for every match.
    """
    look = _Retrospect(played, match, steps or played.by_part().get(match.number, []))
    has_bars = played.board.keeps_bars
    if has_bars:
        yield from look.breakdowns()
        yield from look.last_card()
        yield from look.peak()
    yield from look.written()
    yield from look.good_news()
    yield from look.noted()
    if has_bars:
        yield from look.swing()
        yield from look.trail()
    yield from look.worst()


class _Retrospect:
    def __init__(self, played: Played[Board], match: Match, steps: list[PlayedEntry]) -> None:
        self.match, self.steps = match, steps
        self.name = played.session.roster.name
        is_one_of_several = len(played.board.matches) > 1
        self.which = f" of the {ordinal(match.number)} match" if is_one_of_several else ""

    def breakdowns(self) -> Iterator[Prompt]:
        """With the last card that the player was given before they came back."""
        for fall, breakdown in moments(self.steps, "breakdown"):
            [player], later = breakdown.players, self._after(fall)
            returns = (s for s, m in moments(later, "recovery") if m.players == (player,))
            if not (back := next(returns, None)):
                yield self._ask("breakdown", fall, player)
                continue
            meanwhile = quotable(later[: later.index(back) + 1], entries.PlayerCard)
            if helps := [card for _, card in meanwhile if card.target in (player, "all")]:
                yield self._ask("recovery/card", back, player, helps[-1])
            else:
                yield self._ask("recovery", back, player)

    def last_card(self) -> Iterator[Prompt]:
        """A correction can reopen a match, so only the last win counts."""
        wins = [s for s in self.steps if s.has_moment("won")]
        if self.match.outcome == "won":
            for step, card in quotable(wins[-1:], entries.PlayerCard):
                yield self._ask("last-card", step, played=card)

    def peak(self) -> Iterator[Prompt]:
        """The Shadow's highest level, if it rose above its start, and the card that followed."""
        changes = ((n, step) for step in self.steps for n in step.notes if isinstance(n, Change))
        levels = [(c.value, step) for c, step in changes if c.gauge == "shadow.level"]
        _, top = max(levels, key=lambda level: level[0], default=(0, None))
        if top and top.place.number and (answer := self._answer_to(top)):
            step, card = answer
            yield self._ask("peak", step, played=card)

    def written(self) -> Iterator[Prompt]:
        for step, card in quotable(self.steps, entries.Support):
            if card.new:
                yield self._ask("written", step, card.giver, card)

    def good_news(self) -> Iterator[Prompt]:
        for step, event in quotable(self.steps, entries.Event):
            if event.type == "positive":
                yield self._ask("good-news", step, words=cite(event.text))

    def noted(self) -> Iterator[Prompt]:
        for step in filter(may_ask_about, self.steps):
            if isinstance(step.entry, entries.PlayerCard) and stands_alone(step.entry.note):
                card = f"card {step.card}{self.which}"
                yield self._ask("note", step, card=card, words=cite(step.entry.note))

    def swing(self) -> Iterator[Prompt]:
        falls = {b.turn: a.level - b.level for a, b in pairwise(self.match.standings)}
        turn = max(falls, key=falls.__getitem__, default=0)
        cards = [step for step in self.steps if step.card and step.place.number == turn]
        if cards and falls.get(turn, 0) >= LEAST_SWING and may_ask_about(cards[-1]):
            yield self._ask("swing", cards[-1], amount=falls[turn])

    def trail(self) -> Iterator[Prompt]:
        for step, moment in moments(self.steps, "trail"):
            [player] = moment.players
            yield self._ask("trail", step, player)

    def worst(self) -> Iterator[Prompt]:
        for step in self.steps:
            is_worst = isinstance(step.entry, entries.Attack) and step.entry.field == entries.WORST
            if is_worst and not step.record.erased and (answer := self._answer_to(step)):
                yield self._ask("worst", answer[0], played=answer[1])
                return

    def _ask(
        self,
        form: str,
        step: PlayedEntry,
        player: int | None = None,
        played: entries.PlayerCard | None = None,
        **blanks: object,
    ) -> Prompt:
        """A prompt about a step, perhaps naming a player and quoting a card that was played."""
        blanks["when"] = self._when(step)
        if player:
            blanks["name"] = self.name(player)
        if played:
            blanks |= {"giver": self.name(played.giver), "words": cite(played.text)}
        numbers = (player, self.match.number) if player else (self.match.number,)
        prompt = QUESTIONS.ask(form, *numbers, about=step, to=player, **blanks)
        return replace(prompt, on_request=form in _HARD and self.match.outcome != "won")

    def _after(self, step: PlayedEntry) -> list[PlayedEntry]:
        return self.steps[self.steps.index(step) + 1 :]

    def _answer_to(self, step: PlayedEntry) -> tuple[PlayedEntry, entries.PlayerCard] | None:
        """The first card that can be quoted and followed in the same turn."""
        same_turn = (later for later in self._after(step) if later.place == step.place)
        return next(quotable(same_turn, entries.PlayerCard), None)

    def _when(self, step: PlayedEntry) -> str:
        turn = step.place.number
        if not turn and not self.match.has_numbers:
            return f"on card {step.card}{self.which}"
        return f"in turn {turn}{self.which}" if turn else f"before the first turn{self.which}"
