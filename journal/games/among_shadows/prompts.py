"""What to ask after a game aboard the ship. What befell a character never befell its player."""

from collections.abc import Iterator
from dataclasses import replace

from journal.core.asking import cite, moments, told
from journal.core.reflection import (
    FEELINGS,
    REAL_LIFE,
    STEP_OUT,
    THANKS,
    WHAT_HAPPENED,
    Prompt,
)
from journal.core.replay import Played, Step
from journal.core.text import listed
from journal.games.among_shadows import entries
from journal.games.among_shadows.board import Board
from journal.games.among_shadows.revisions import revised


def prompts(played: Played[Board]) -> Iterator[Prompt]:
    """A game that broke off may have met something raw. Its sheet keeps away from the horror, and
    from all of the last scene."""
    board, look = played.board, _Retrospect(played)
    yield from look.leaving()
    last_scene = {step.record.id for step in played.steps if step.place == board.place}
    for is_dark, found in look.in_order():
        for prompt in found:
            is_raw = not board.finished and (is_dark or prompt.entry in last_scene)
            yield replace(prompt, on_request=is_raw)


class _Retrospect:
    def __init__(self, played: Played[Board]) -> None:
        self.board = played.board
        self.roster = played.session.roster
        self.name = self.roster.name
        self.steps, _ = revised(played.steps)

    def in_order(self) -> list[tuple[bool, Iterator[Prompt]]]:
        """The most telling first, each with whether it looks at the horror itself."""
        return [
            (True, self.deaths()),
            (False, self.open_mysteries()),
            (True, self.solutions()),
            (True, self.fates()),
            (False, self.escapes()),
            (False, self.costly_picks()),
            (False, self.bonds()),
            (True, self.dreams()),
            (True, self.traces()),
            (False, self.first_clues()),
            (True, self.revisions()),
            (False, self.endings()),
        ]

    def leaving(self) -> Iterator[Prompt]:
        board = self.board
        if not board.crew:
            return
        text = "Leave your character aboard. Say your own name, and one way in which you differ."
        yield Prompt("characters", STEP_OUT, text)
        if holder := board.holder_of("creature"):
            text = f"{holder.name}, you had the last word on the Creature. You can put it down now."
            yield Prompt("creature-holder", STEP_OUT, f"{text} How was it?", player=holder.id)
        if not any(member.alive for member in board.crew.values()):
            text = "None of the crew came home. That was the story, and you are here. How are you?"
            yield Prompt("all-dead", FEELINGS, text)
        elif board.finished:
            text = "The story is told, and the lights are on. How are you, right now?"
            yield Prompt("ended", FEELINGS, text)
        else:
            text = "The story can rest where it is, and nobody has to say why. How are you?"
            yield Prompt("unfinished", FEELINGS, text)

    def deaths(self) -> Iterator[Prompt]:
        """How a character died is never quoted."""
        dead = [member.id for member in self.board.crew.values() if not member.alive]
        if len(dead) > 1:
            text = f"{listed(map(self._character, dead))} did not come home."
            yield Prompt("death", WHAT_HAPPENED, f"{text} What should each be remembered for?")
        for kind, fell in (("death", "died"), ("no-escape", "did not get out")):
            for step, moment in moments(self.steps, kind):
                [player] = moment.players
                if player in dead:
                    text = f"{self._to(player)} {fell}. What should they be remembered for?"
                    yield _ask("death", step, text, player)

    def open_mysteries(self) -> Iterator[Prompt]:
        for member in self.board.crew.values():
            if not member.mystery.solved and (question := member.cards.get("mystery", "").strip()):
                text = (
                    f"{member.name}’s Mystery is still open: {cite(question)} What is your guess?"
                )
                yield Prompt(f"open-mystery-{member.id}", WHAT_HAPPENED, text)

    def solutions(self) -> Iterator[Prompt]:
        solving = (step for step, _ in moments(self.steps, "solved"))
        for step, answer in told(solving, entries.Solve):
            text = f"{self.name(answer.owner)}, your Mystery got this answer: {cite(answer.text)}"
            yield _ask("solved", step, f"{text} What had you imagined?", answer.owner)

    def fates(self) -> Iterator[Prompt]:
        for step, moment in moments(self.steps, "fate"):
            [player] = moment.players
            card = self.board.crew[player].cards.get("fate", "").strip()
            text = f"{self._to(player)} met their Fate{f': {cite(card)}' if card else '.'}"
            yield _ask("fate", step, f"{text} What was it like to play towards it?", player)

    def escapes(self) -> Iterator[Prompt]:
        for step, moment in moments(self.steps, "escape"):
            [player] = moment.players
            if self.board.crew[player].alive:
                text = f"{self._to(player)} got out. What did they leave behind?"
                yield _ask("escape", step, text, player)

    def costly_picks(self) -> Iterator[Prompt]:
        for step, moment in moments(self.steps, "costly-pick"):
            [player] = moment.players
            text = f"{self.name(player)}, you reached far along the answer line {_when(step)}."
            yield _ask("costly-pick", step, f"{text} What made it matter so much?", player)

    def bonds(self) -> Iterator[Prompt]:
        for step, bond in told(self.steps, entries.Bond):
            pair = f"{self._character(bond.player)} and {self._character(bond.other)}"
            text = f"This tied {pair} together: {cite(bond.text)} What became of it?"
            yield Prompt(f"bond-{bond.player}", WHAT_HAPPENED, text, step.record.id)

    def dreams(self) -> Iterator[Prompt]:
        for step, dream in told(self.steps, entries.Dream):
            text = f"{self._to(dream.player)} dreamed: {cite(dream.text)}"
            yield _ask("dream", step, f"{text} How did it colour what came after?", dream.player)

    def traces(self) -> Iterator[Prompt]:
        for step, trace in told(self.steps, entries.Creature):
            text = f"The Creature left this trace: {cite(trace.text)} What did each of you picture?"
            yield Prompt("trace", WHAT_HAPPENED, text, step.record.id)

    def first_clues(self) -> Iterator[Prompt]:
        for step, moment in moments(self.steps, "first-clue"):
            giver, owner = moment.players
            if giver != owner:
                text = f"{self.name(owner)}, {self.name(giver)} gave your Mystery its first clue."
                text += " What did it open up for you?"
                yield Prompt(f"first-clue-{owner}", THANKS, text, step.record.id, owner)

    def revisions(self) -> Iterator[Prompt]:
        for step in self.steps:
            asked = step.entry
            if isinstance(asked, entries.Revision) and not asked.refused and not step.record.erased:
                invoker, narrator = self.name(asked.invoker), self.name(asked.narrator)
                text = f"{invoker} said “{asked.title}” {_when(step)}, and {narrator} went along."
                text += " What did the story gain?"
                yield Prompt(asked.kind, THANKS, text, step.record.id)

    def endings(self) -> Iterator[Prompt]:
        for step, ending in told(self.steps, entries.Ending):
            text = f"One story ended like this: {cite(ending.text)} What stays with you?"
            yield Prompt(f"ending-{ending.player}", REAL_LIFE, text, step.record.id)

    def _character(self, player: int) -> str:
        return self.roster.players[player].character or f"{self.name(player)}’s character"

    def _to(self, player: int) -> str:
        """Addresses a player, and goes on to speak of their character."""
        character = self.roster.players[player].character
        return f"{self.name(player)}, your character {character}".rstrip()


def _ask(kind: str, step: Step, text: str, player: int) -> Prompt:
    return Prompt(f"{kind}-{player}", WHAT_HAPPENED, text, step.record.id, player)


def _when(step: Step) -> str:
    if isinstance(step.entry, entries.Epilogue):
        return "in the epilogue"
    return f"in scene {step.place.number}" if step.place.number else "before the first scene"
