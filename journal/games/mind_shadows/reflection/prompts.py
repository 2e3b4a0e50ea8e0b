"""Which questions an evening of Mind Shadows gives cause to ask."""

from collections.abc import Iterator
from dataclasses import replace

from journal.core.replay import Played, PlayedEntry
from journal.core.roster import Roster
from journal.core.text import listed
from journal.games.mind_shadows import entries
from journal.games.mind_shadows.board import Board, Match
from journal.games.mind_shadows.reflection import pile
from journal.games.mind_shadows.reflection.questions import QUESTIONS
from journal.games.mind_shadows.reflection.turning_points import turning_points
from journal.recap.phrases import excerpt, spread
from journal.recap.reflection.asking import LONGEST_QUOTE, cite, stands_alone, told
from journal.recap.reflection.steps import PLANS, Prompt

MOST_CHOICES = 6
ask = QUESTIONS.ask


def prompts(played: Played[Board]) -> Iterator[Prompt]:
    """Every evening of this game is asked for a plan, which other games have only on request."""
    yield from _of_the_matches(played)
    yield from (replace(plan, on_request=False) for plan in PLANS)


def _of_the_matches(played: Played[Board]) -> Iterator[Prompt]:
    """The last match comes first, as it is the one that the table has just left."""
    roster, steps = played.session.roster, played.steps
    matches = [match for match in played.board.matches if match.shadow or not match.has_numbers]
    if not matches:
        return
    outcome = matches[-1].outcome
    yield from _step_out(roster, matches)
    yield ask(outcome or "unfinished", shadow="the last Shadow" if matches[1:] else "the Shadow")
    by_match = played.by_part()
    for match in reversed(matches):
        yield from turning_points(played, match, by_match[match.number])
    yield from _strengths(roster, steps)
    yield from _cards_given(roster, steps)
    yield from _real_life(steps, is_won=outcome == "won")
    yield from pile.prompts(played)
    is_read_off = any(isinstance(s.entry, entries.PileCard) and s.entry.is_players for s in steps)
    if is_read_off or any(card.new for _, card in told(steps, entries.PlayerCard)):
        yield ask("keep-cards")
    if any(match.shadow for match in matches):
        yield ask("trophy" if outcome == "won" else "shelve")


def _step_out(roster: Roster, matches: list[Match]) -> Iterator[Prompt]:
    cards = (match.shadow.card for match in matches if match.shadow)
    voices = list(dict.fromkeys(card.voice for card in cards if card.voice))
    if len(voices) == 1:
        yield ask("voice", to=voices[0], name=roster.name(voices[0]))
    elif voices:
        yield ask("voice/several", names=listed(map(roster.name, voices)))
    yield ask("put-away")


def _strengths(roster: Roster, steps: list[PlayedEntry]) -> Iterator[Prompt]:
    """One that was put to use comes first."""
    used = {(card.giver, card.text) for _, card in told(steps, entries.Super)}
    gifts = [(step, g) for step, g in told(steps, entries.Gift) if g.giver != g.receiver]
    for step, gift in sorted(gifts, key=lambda g: (g[1].receiver, g[1].text) not in used):
        to, giver, words = gift.receiver, roster.name(gift.giver), cite(gift.text)
        yield ask("strength", to, about=step, to=to, name=roster.name(to), giver=giver, words=words)


def _cards_given(roster: Roster, steps: list[PlayedEntry]) -> Iterator[Prompt]:
    """The last that each was given comes first. A super power is whole in a single word."""
    for step, card in told(reversed(steps), entries.PlayerCard):
        if not (isinstance(card, entries.Super) or stands_alone(card.text)):
            continue
        to, giver, words = card.target, roster.name(card.giver), cite(card.text)
        if to == "all":
            yield ask("for-all", about=step, giver=giver, words=words)
        elif isinstance(to, int) and to != card.giver:
            name = roster.name(to)
            yield ask("support", to, about=step, to=to, name=name, giver=giver, words=words)


def _real_life(steps: list[PlayedEntry], *, is_won: bool) -> Iterator[Prompt]:
    """The cards against the Shadow are ways to cope. Failing those, the cards for each other."""
    cards = list(entries.support_cards(step.entry for step in steps))
    ideas = [card for card in cards if card.target == "shadow"] or cards
    if not ideas:
        return
    words = list(dict.fromkeys(excerpt(card.text, LONGEST_QUOTE) for card in ideas))
    coping = ask("coping" if is_won else "coping/gentle")
    yield replace(coping, choices=tuple(spread(words, MOST_CHOICES)))
    if whole := [card for card in ideas if stands_alone(card.text)]:
        idea = next((card for card in reversed(whole) if card.new), whole[-1])
        yield replace(ask("card-plan", words=cite(idea.text)), on_request=not is_won)
