"""What is asked about cards that were read off the paper pile.

Such a card has no turn, and may have no giver, no target or no words but those in its photo. So a
prompt says only what was entered, and otherwise sends the table to the card by its number.
"""

from collections.abc import Iterator

from journal.core.replay import Played, PlayedEntry
from journal.games.mind_shadows.board import Board
from journal.games.mind_shadows.entries import PileCard
from journal.recap.phrases import ordinal
from journal.recap.reflection.asking import Questions, cite, may_ask_about, stands_alone
from journal.recap.reflection.steps import REAL_LIFE, THANKS, WHAT_HAPPENED, Prompt

QUESTIONS = Questions(
    {
        WHAT_HAPPENED: {
            "pile-written": "{name}, you wrote {card} Where did it come from?",
            "pile-event": "Something happened on {card} How did you meet it?",
            "pile-last": "The last card that any of you played is {card} What led up to it?",
            "pile-first": "The first card that any of you played is {card} What did it answer?",
            "pile-stays": "Leaf through the pile. Which card do you remember best, and why?",
        },
        THANKS: {
            "pile-given": "{name}, {giver} gave you {card} What would you say back?",
            "pile-given/unnamed": "{name}, you were given {card} What would you say back?",
            "pile-thanks": "Each of you, find a card that you were given. What would you say back?",
        },
        REAL_LIFE: {
            "pile-coping": (
                "Look through the pile for the ways to cope that you suggested. "
                "Is any of them worth trying?"
            ),
        },
    }
)
ask = QUESTIONS.ask


def prompts(played: Played[Board]) -> Iterator[Prompt]:
    """About the last match that has such cards."""
    read = [(step, step.entry) for step in played.steps if isinstance(step.entry, PileCard)]
    if not read:
        return
    part, name = read[-1][0].place.part, played.session.roster.name
    which = f" of the {ordinal(part)} match" if len(played.board.matches) > 1 else ""

    def named(step: PlayedEntry) -> str:
        words = step.entry.text
        return f"card {step.card}{which}" + (f": {cite(words)}" if stands_alone(words) else ".")

    read = [(step, card) for step, card in read if step.place.part == part]
    own = [(step, card) for step, card in read if card.is_players]
    for step, card in reversed(own):
        if not may_ask_about(step):
            continue
        if card.new and (by := card.giver):
            yield ask("pile-written", by, about=step, to=by, name=name(by), card=named(step))
        if isinstance(to := card.target, int) and to != card.giver:
            form, giver = ("", name(card.giver)) if card.giver else ("/unnamed", "")
            blanks = {"name": name(to), "giver": giver, "card": named(step)}
            yield ask(f"pile-given{form}", to, about=step, to=to, **blanks)
    yield ask("pile-stays")
    in_pile = [step for step in played.steps if step.card and step.place.part == part]
    # Of a match that was half logged, the first cards are not among these.
    ends = {"pile-last": own[-1:], "pile-first": own[:1] if len(in_pile) == len(read) else []}
    for form, end in ends.items():
        yield from (ask(form, about=s, card=named(s)) for s, _ in end if _has_words(s))
    for step, card in read:
        if card.sort == "event" and _has_words(step):
            yield ask("pile-event", about=step, card=named(step))
    yield ask("pile-thanks")
    yield ask("pile-coping")


def _has_words(step: PlayedEntry) -> bool:
    return stands_alone(step.entry.text)
