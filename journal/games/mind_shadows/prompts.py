"""What to ask after an evening of Mind Shadows.

A prompt quotes the players' cards. It never repeats the Shadow's name or words, and never says
where anyone's emotions stood.
"""

from collections.abc import Iterator

from journal.core.asking import LONGEST_QUOTE, cite, told
from journal.core.phrases import excerpt, spread
from journal.core.reflection import FEELINGS, KEEP, PLAN, REAL_LIFE, STEP_OUT, THANKS, Prompt
from journal.core.replay import Played, Step
from journal.core.roster import Roster
from journal.core.text import listed
from journal.games.mind_shadows import entries
from journal.games.mind_shadows.board import Board, Match, Outcome
from journal.games.mind_shadows.turning_points import turning_points

MOST_CHOICES = 6
_FEELINGS: dict[Outcome | None, str] = {
    "won": "Together, you overcame {shadow}. How are you, now that it is quiet?",
    "lost": "The match is over, and you faced {shadow} together. How are you, right now?",
    "stopped": "You stopped the match, and that needs no reason. How are you, right now?",
    None: "The match can rest where it is. How are you, right now?",
}


def prompts(played: Played[Board]) -> Iterator[Prompt]:
    """The last match comes first, as it is the one that the table has just left."""
    roster, steps = played.session.roster, played.steps
    matches = [match for match in played.board.matches if match.shadow]
    if not matches:
        return
    yield from _step_out(roster, matches)
    yield _feelings(matches)
    for match in reversed(matches):
        yield from turning_points(played, match)
    yield from _thanks(roster, steps)
    yield from _real_life(steps, is_won=matches[-1].outcome == "won")
    yield from _keep(steps, matches[-1])


def _step_out(roster: Roster, matches: list[Match]) -> Iterator[Prompt]:
    cards = (match.shadow.card for match in matches if match.shadow)
    voices = list(dict.fromkeys(card.voice for card in cards if card.voice))
    if voices:
        lent = "you lent the Shadow your voice" if len(voices) == 1 else "you each voiced a Shadow"
        yield Prompt(
            "voice",
            STEP_OUT,
            f"{listed(map(roster.name, voices))}, {lent}. You can put it down now. "
            "Say something in your own voice.",
            player=voices[0] if len(voices) == 1 else None,
        )
    yield Prompt("put-away", STEP_OUT, "Turn the Shadow’s card face down, and have a stretch.")


def _feelings(matches: list[Match]) -> Prompt:
    outcome, shadow = matches[-1].outcome, "the last Shadow" if matches[1:] else "the Shadow"
    return Prompt(outcome or "unfinished", FEELINGS, _FEELINGS[outcome].format(shadow=shadow))


def _thanks(roster: Roster, steps: list[Step]) -> Iterator[Prompt]:
    """A strength that was put to use comes first, then the last card that each was given."""
    used = {(card.giver, card.text) for _, card in told(steps, entries.Super)}
    gifts = [(step, g) for step, g in told(steps, entries.Gift) if g.giver != g.receiver]
    for step, gift in sorted(gifts, key=lambda g: (g[1].receiver, g[1].text) not in used):
        giver, receiver = roster.name(gift.giver), roster.name(gift.receiver)
        text = f"{receiver}, {giver} saw this in you: {cite(gift.text)} What was it like to hear?"
        yield Prompt(f"strength-{gift.receiver}", THANKS, text, step.record.id, gift.receiver)
    for step, card in told(reversed(steps), entries.PlayerCard):
        giver, words = roster.name(card.giver), cite(card.text)
        if card.target == "all":
            text = f"{giver} played this for everyone: {words} What would you like to say back?"
            yield Prompt("for-all", THANKS, text, step.record.id)
        elif isinstance(card.target, int) and card.target != card.giver:
            text = f"{roster.name(card.target)}, {giver} played this for you: {words}"
            text += " What would you like to say back?"
            yield Prompt(f"support-{card.target}", THANKS, text, step.record.id, card.target)


def _real_life(steps: list[Step], *, is_won: bool) -> Iterator[Prompt]:
    """The cards against the Shadow are ways to cope. Failing those, the cards for each other."""
    cards = [card for _, card in told(steps, entries.Support)]
    ideas = [card for card in cards if card.target == "shadow"] or cards
    if not ideas:
        return
    words = list(dict.fromkeys(excerpt(card.text, LONGEST_QUOTE) for card in ideas))
    text = "Look at the ways of coping on your cards. Which would you try on an ordinary day?"
    if not is_won:
        text = "A card can help without ending a Shadow. Is there one that you would like to try?"
    yield Prompt("coping", REAL_LIFE, text, choices=tuple(spread(words, MOST_CHOICES)))
    idea = next((card for card in reversed(ideas) if card.new), ideas[-1])
    text = f"One card said: {cite(idea.text)} If you like, turn a card into a small plan:"
    yield Prompt("card-plan", PLAN, f"{text} “If …, then I will …”", on_request=not is_won)


def _keep(steps: list[Step], last: Match) -> Iterator[Prompt]:
    wish = "What do you wish for next time?"
    if any(card.new for _, card in told(steps, entries.PlayerCard)):
        yield Prompt("keep-cards", KEEP, f"Which of the cards you wrote will you keep? {wish}")
    if last.outcome == "won":
        text = f"Does the Shadow go on the shelf as a trophy, or will you face it again? {wish}"
        yield Prompt("trophy", KEEP, text)
    else:
        text = "The Shadow can wait on the shelf, or be put away. Nobody has to decide today."
        yield Prompt("shelve", KEEP, f"{text} {wish}")
