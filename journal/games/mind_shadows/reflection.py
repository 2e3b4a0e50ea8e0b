"""What the reflection asks after Mind Shadows, and what a player takes home.

A prompt quotes the players' cards. It never repeats the Shadow's name or words, never says where
anyone's emotions stood, and passes no verdict on the real thing.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from journal.core.board import Change
from journal.core.replay import Played, PlayedEntry
from journal.games.mind_shadows import entries
from journal.games.mind_shadows.board import Board, Match
from journal.recap.language import N_, language_of
from journal.recap.phrases import spread
from journal.recap.reflection.asking import (
    Asker,
    Questions,
    may_ask_about,
    moments,
    quotable,
    shortened,
    stands_alone,
    told,
)
from journal.recap.reflection.steps import (
    FEELINGS,
    KEEP,
    PLAN,
    PLANS,
    REAL_LIFE,
    STEP_OUT,
    THANKS,
    WHAT_HAPPENED,
    Prompt,
    TakeHomeItem,
)

_WRITTEN = N_("{name}, you wrote this card: {words} Where did it come from?")
_GIVEN = N_("{giver} played this for you, {name}: {words} What would you say back?")
QUESTIONS: Questions = {
    STEP_OUT: {
        "voice": N_(
            "{name}, you spoke for the Shadow. You can put that down now. "
            "Say something in your own voice."
        ),
        "voice/several": N_(
            "{names}, you each spoke for a Shadow. You can put that down now. "
            "Say something in your own voice."
        ),
        "put-away": N_("Turn the Shadow’s card face down, and have a stretch."),
    },
    FEELINGS: {
        "won": N_("Together, you won the match. How are you, now that it is quiet?"),
        "lost": N_("The match is over, and you faced the Shadow together. How are you, right now?"),
        "stopped": N_("You stopped the match, and that needs no reason. How are you, right now?"),
        "unfinished": N_("The match can rest where it is. How are you, right now?"),
    },
    WHAT_HAPPENED: {
        "recovery": N_("{name}, you ran out of Resistance, and came back. What helped?"),
        "recovery/card": N_(
            "{name}, you ran out of Resistance, and came back after {giver} played {words} "
            "What helped?"
        ),
        "breakdown": N_(
            "{name}, you ran out of Resistance. What would have been good to hear then?"
        ),
        "last-card": N_("The match was won when {giver} played {words} What led up to it?"),
        "peak": N_(
            "When the Shadow was at its strongest, {giver} played {words} "
            "What changed at the table?"
        ),
        "written": _WRITTEN,
        "good-news": N_("Something good happened: {words} What did it make room for?"),
        "note": N_("A note on one card says: {words} What made it worth writing down?"),
        "swing": N_(
            "The Shadow’s level fell by {amount} in turn {turn}. What was helping, just then?"
        ),
        "trail": N_("{name}, you earned a super power. What had lifted you?"),
        "worst": N_("After the Shadow did its worst, {giver} played {words} What was that like?"),
        "pile-written": _WRITTEN,
        "pile-written/number": N_(
            "{name}, you wrote card {card} of the pile. Where did it come from?"
        ),
        "pile-event": N_("This happened: {words} What did it change for you?"),
        "pile-last": N_("The last card that any of you played says: {words} What led up to it?"),
        "pile-first": N_("The first card that any of you played says: {words} What did it answer?"),
        "pile-stays": N_("Leaf through the pile. Which card do you remember best, and why?"),
    },
    THANKS: {
        "strength": N_("{giver} saw this in you, {name}: {words} What was it like to hear?"),
        "support": _GIVEN,
        "for-all": N_("{giver} played this for everyone: {words} What would you say back?"),
        "pile-given": _GIVEN,
        "pile-given/number": N_(
            "{name}, card {card} of the pile was played for you. What would you say back?"
        ),
        "pile-thanks": N_("Each of you, find a card that you were given. What would you say back?"),
    },
    REAL_LIFE: {
        "coping": N_("Your cards suggested these ways to cope. Is any of them worth trying?"),
        "coping/gentle": N_(
            "A card can help without ending a Shadow. Is there one that you would like to try?"
        ),
        "changed": N_("You have faced this Shadow before. What has changed since then?"),
        "pile-coping": N_(
            "Look through the pile for the ways to cope that you suggested. "
            "Is any of them worth trying?"
        ),
    },
    PLAN: {
        "card-plan": N_(
            "One card said: {words} If you like, make a plan of it: “If …, then I will …”"
        ),
    },
    KEEP: {
        "keep-cards": N_(
            "Which of the cards you wrote will you keep? What do you wish for next time?"
        ),
        "trophy": N_(
            "Is the Shadow a trophy for the shelf, or one to face again? "
            "What do you wish for next time?"
        ),
        "shelve": N_(
            "The Shadow can wait on the shelf, or be put away. Nobody has to decide today. "
            "What do you wish for next time?"
        ),
    },
}
LEAST_SWING = 3
MOST_CHOICES = 6
_MOST_TO_TAKE_HOME = 8
_HARD = ("breakdown", "peak", "worst")
"""After a match that was not won, these are asked about only on request."""


def prompts(played: Played[Board]) -> Iterator[Prompt]:
    """Yield the last match's prompts first. Unlike other games, this one always asks for a plan."""
    ask, steps, by_match = Asker(QUESTIONS, played), played.steps, played.by_part()
    if matches := [m for m in played.board.matches if m.shadow or not m.has_numbers]:
        outcome, shadows = matches[-1].outcome, [m.shadow.card for m in matches if m.shadow]
        voices = list(dict.fromkeys(card.voice for card in shadows if card.voice))
        if voices:
            yield ask("voice/several", names=voices) if voices[1:] else ask("voice", to=voices[0])
        yield from (ask("put-away"), ask(outcome or "unfinished"))
        for match in reversed(matches):
            yield from _TurningPoints(ask, played.board, match, by_match.get(match.number, []))
        yield from _thanks(ask, steps)
        yield from _real_life(ask, steps, is_won=outcome == "won")
        yield from _paper_pile(ask, steps)
        if any(card.carried for card in shadows):
            yield ask("changed")
        is_read_off = any(
            isinstance(s.entry, entries.PileCard) and s.entry.is_players for s in steps
        )
        if is_read_off or any(card.new for _, card in told(steps, entries.PlayerCard)):
            yield ask("keep-cards")
        if shadows:
            yield ask("trophy" if outcome == "won" else "shelve")
    yield from (replace(plan.said_in(ask.language), on_request=False) for plan in PLANS)


def _thanks(ask: Asker, steps: list[PlayedEntry]) -> Iterator[Prompt]:
    """A strength that was put to use comes first, and so does the last card that each was given."""
    used = {(card.giver, card.text) for _, card in told(steps, entries.Super)}
    gifts = [(step, g) for step, g in told(steps, entries.Gift) if g.giver != g.receiver]
    for step, gift in sorted(gifts, key=lambda g: (g[1].receiver, g[1].text) not in used):
        to = gift.receiver
        yield ask("strength", to, about=step, to=to, giver=gift.giver, words=gift.text)
    for step, card in told(reversed(steps), entries.PlayerCard):
        if not (isinstance(card, entries.Super) or stands_alone(card.text)):
            continue
        if card.target == "all":
            yield ask("for-all", about=step, giver=card.giver, words=card.text)
        elif isinstance(card.target, int) and card.target != card.giver:
            to = card.target
            yield ask("support", to, about=step, to=to, giver=card.giver, words=card.text)


def _real_life(ask: Asker, steps: list[PlayedEntry], *, is_won: bool) -> Iterator[Prompt]:
    """The cards against the Shadow are ways to cope. Failing those, the cards for each other."""
    cards = list(entries.support_cards(step.entry for step in steps))
    if ideas := [card for card in cards if card.target == "shadow"] or cards:
        choices = spread(list(dict.fromkeys(shortened(card.text) for card in ideas)), MOST_CHOICES)
        yield replace(ask("coping" if is_won else "coping/gentle"), choices=tuple(choices))
    if whole := [card for card in ideas if stands_alone(card.text)]:
        idea = next((card for card in reversed(whole) if card.new), whole[-1])
        yield replace(ask("card-plan", words=idea.text), on_request=not is_won)


def _paper_pile(ask: Asker, steps: list[PlayedEntry]) -> Iterator[Prompt]:
    """Ask about the last paper pile. A card without words is known by its number."""
    read = [(step, step.entry) for step in steps if isinstance(step.entry, entries.PileCard)]
    if not read:
        return
    part = read[-1][0].place.part
    read = [(step, card) for step, card in read if step.place.part == part]
    own = [(step, card) for step, card in read if card.is_players]
    for step, card in (each for each in reversed(own) if may_ask_about(each[0])):
        written_by = card.giver if card.new else None
        given_to = card.target if card.target != card.giver else None
        for form, to in (("pile-written", written_by), ("pile-given", given_to)):
            if isinstance(to, int) and card.giver and stands_alone(card.text):
                yield ask(form, to, about=step, to=to, giver=card.giver, words=card.text)
            elif isinstance(to, int):
                yield ask(f"{form}/number", to, about=step, to=to, card=step.card)
    yield ask("pile-stays")
    # Of a match that was half logged, the first cards are not among these.
    is_whole = sum(bool(step.card) and step.place.part == part for step in steps) == len(read)
    events = [(step, card) for step, card in read if card.sort == "event"]
    asked = {"pile-last": own[-1:], "pile-first": own[:is_whole], "pile-event": events}
    for form, found in asked.items():
        yield from (ask(form, about=s, words=c.text) for s, c in found if stands_alone(c.text))
    yield from (ask("pile-thanks"), ask("pile-coping"))


class _TurningPoints:
    """The moments of one match that are worth looking back at, the most telling first."""

    def __init__(self, ask: Asker, board: Board, match: Match, steps: list[PlayedEntry]) -> None:
        self.ask, self.board, self.match, self.steps = ask, board, match, steps

    def __iter__(self) -> Iterator[Prompt]:
        """With the bars off, the journal's numbers are not the table's."""
        if self.board.keeps_bars:
            yield from (*self._breakdowns(), *self._highs())
        yield from self._cards()
        if self.board.keeps_bars:
            yield from self._swing()
            yield from (
                self._about("trail", s, m.players[0]) for s, m in moments(self.steps, "trail")
            )
        attacks = ((s, s.entry) for s in self.steps if isinstance(s.entry, entries.Attack))
        worst = (
            s for s, attack in attacks if attack.field == entries.WORST and not s.record.erased
        )
        yield from (
            self._about("worst", card, card=card) for s in worst for card in self._answer(s)
        )

    def _breakdowns(self) -> Iterator[Prompt]:
        """Quote the last card that the player was given before they came back."""
        for fall, breakdown in moments(self.steps, "breakdown"):
            [player], later = breakdown.players, self._after(fall)
            returns = (s for s, m in moments(later, "recovery") if m.players == (player,))
            if not (back := next(returns, None)):
                yield self._about("breakdown", fall, player)
                continue
            meanwhile = quotable(later[: later.index(back) + 1], entries.PlayerCard)
            helps = [step for step, card in meanwhile if card.target in (player, "all")]
            form = "recovery/card" if helps else "recovery"
            yield self._about(form, back, player, helps[-1] if helps else None)

    def _highs(self) -> Iterator[Prompt]:
        """Ask about the last win, and the card that followed the Shadow's highest level."""
        wins = [s for s in self.steps if s.has_moment("won") and self.match.outcome == "won"]
        for step, _card in quotable(wins[-1:], entries.PlayerCard):
            yield self._about("last-card", step, card=step)
        changes = ((n, step) for step in self.steps for n in step.notes if isinstance(n, Change))
        levels = [(c.value, step) for c, step in changes if c.gauge == "shadow.level"]
        _, top = max(levels, key=lambda level: level[0], default=(0, None))
        if top and top.place.number:
            yield from (self._about("peak", card, card=card) for card in self._answer(top))

    def _cards(self) -> Iterator[Prompt]:
        number = self.match.number
        for step, card in quotable(self.steps, entries.Support):
            if card.new:
                yield self._about("written", step, card.giver, step)
        for step, event in quotable(self.steps, entries.Event):
            if event.type == "positive":
                yield self.ask("good-news", number, about=step, words=event.text)
        for step in filter(may_ask_about, self.steps):
            if isinstance(step.entry, entries.PlayerCard) and stands_alone(step.entry.note):
                yield self.ask("note", number, about=step, words=step.entry.note)

    def _swing(self) -> Iterator[Prompt]:
        """Only of the last match, in which a turn's number is not ambiguous."""
        falls = {b.turn: a.level - b.level for a, b in pairwise(self.match.standings)}
        turn = max(falls, key=falls.__getitem__, default=0)
        cards = [step for step in self.steps if step.card and step.place.number == turn]
        is_clear = self.match is self.board.match and falls.get(turn, 0) >= LEAST_SWING
        if is_clear and cards and may_ask_about(cards[-1]):
            yield self.ask(
                "swing", self.match.number, about=cards[-1], amount=falls[turn], turn=turn
            )

    def _about(
        self, form: str, step: PlayedEntry, to: int | None = None, card: PlayedEntry | None = None
    ) -> Prompt:
        numbers = (to, self.match.number) if to else (self.match.number,)
        giver, words = (getattr(card.entry, "giver", None), card.entry.text) if card else (None, "")
        prompt = self.ask(form, *numbers, about=step, to=to, giver=giver, words=words)
        return replace(prompt, on_request=form in _HARD and self.match.outcome != "won")

    def _after(self, step: PlayedEntry) -> list[PlayedEntry]:
        return self.steps[self.steps.index(step) + 1 :]

    def _answer(self, step: PlayedEntry) -> list[PlayedEntry]:
        """Find the first card that followed in the same turn and can be quoted, if there is one."""
        same_turn = (later for later in self._after(step) if later.place == step.place)
        return [later for later, _ in quotable(same_turn, entries.PlayerCard)][:1]


def take_home_items(played: Played[Board], player: int) -> Iterator[TakeHomeItem]:
    """Yield the others' words to a player, and the cards that the player wrote."""
    _, roster = language_of(played.session), played.session.roster

    def given_by(giver: int | None) -> str:
        return _("From {name}", name=roster.name(giver)) if giver else ""

    for _step, gift in told(played.steps, entries.Gift):
        if gift.receiver == player:
            yield TakeHomeItem(_("Your strengths"), gift.text, given_by(gift.giver), form="title")
    cards = list(entries.support_cards(step.entry for step in played.steps))
    for card in spread([card for card in cards if card.target == player], _MOST_TO_TAKE_HOME):
        yield TakeHomeItem(_("Played for you"), card.text, given_by(card.giver))
    for card in cards:
        if card.new and card.giver == player:
            yield TakeHomeItem(_("Your own cards"), card.text)
