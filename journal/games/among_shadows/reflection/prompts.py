"""Which questions a game aboard the ship gives cause to ask."""

from collections.abc import Iterator
from dataclasses import replace

from journal.core.replay import Played, PlayedEntry
from journal.core.text import listed
from journal.games.among_shadows import entries
from journal.games.among_shadows.board import Board
from journal.games.among_shadows.reflection.questions import QUESTIONS
from journal.games.among_shadows.rewordings import revised
from journal.recap.reflection.asking import cite, may_ask_about, moments, quotable, stands_alone
from journal.recap.reflection.steps import Prompt

_DARK = ("death", "solved", "fate", "dream", "trace", "revision")
"""The kinds that look at the horror itself."""

ask = QUESTIONS.ask


def prompts(played: Played[Board]) -> Iterator[Prompt]:
    """The most telling first.

    A game that broke off may have met something raw. Its sheet keeps away from the horror, and
    from all of the last scene.
    """
    board, look = played.board, _Retrospect(played)
    last_scene = {step.record.id for step in played.steps if step.place == board.place}
    for prompt in (
        *(*look.leaving(), *look.deaths(), *look.open_mysteries(), *look.solutions()),
        *(*look.fates(), *look.escapes(), *look.costly_picks(), *look.bonds(), *look.dreams()),
        *(*look.traces(), *look.first_clues(), *look.revisions(), *look.endings()),
    ):
        is_raw = prompt.kind in _DARK or prompt.entry in last_scene
        yield replace(prompt, on_request=is_raw and not board.finished)


class _Retrospect:
    def __init__(self, played: Played[Board]) -> None:
        self.board = played.board
        self.roster = played.session.roster
        self.name = self.roster.name
        self.steps, _ = revised(played.steps)

    def leaving(self) -> Iterator[Prompt]:
        board = self.board
        if not board.crew:
            return
        yield ask("characters")
        if holder := board.holder_of("creature"):
            yield ask("creature-holder", to=holder.id, name=holder.name)
        if any(member.alive for member in board.crew.values()):
            yield ask("ended" if board.finished else "unfinished")
        else:
            yield ask("all-dead")

    def deaths(self) -> Iterator[Prompt]:
        dead = [member.id for member in self.board.crew.values() if not member.alive]
        if len(dead) > 1:
            yield ask("death/several", characters=self._characters(*dead))
        for kind, form in (("death", "death"), ("no-escape", "death/no-escape")):
            for step, player in self._befell(kind):
                if player in dead:
                    yield self._ask_of(player, form, step)

    def open_mysteries(self) -> Iterator[Prompt]:
        for member in self.board.crew.values():
            question = member.cards.get("mystery", "")
            if not member.mystery.solved and stands_alone(question):
                yield ask("open-mystery", member.id, name=member.name, words=cite(question))

    def solutions(self) -> Iterator[Prompt]:
        solving = (step for step, _ in moments(self.steps, "solved"))
        for step, answer in quotable(solving, entries.Solve):
            yield self._ask_of(answer.owner, "solved", step, words=cite(answer.text))

    def fates(self) -> Iterator[Prompt]:
        for step, player in self._befell("fate"):
            if stands_alone(card := self.board.crew[player].cards.get("fate", "")):
                yield self._ask_of(player, "fate/card", step, words=cite(card))
            else:
                yield self._ask_of(player, "fate", step)

    def escapes(self) -> Iterator[Prompt]:
        for step, player in self._befell("escape"):
            if self.board.crew[player].alive:
                yield self._ask_of(player, "escape", step)

    def costly_picks(self) -> Iterator[Prompt]:
        for step, player in self._befell("costly-pick"):
            yield self._ask_of(player, "costly-pick", step, when=_when(step))

    def bonds(self) -> Iterator[Prompt]:
        for step, bond in quotable(self.steps, entries.Bond):
            if bond.player != bond.other:
                pair = self._characters(bond.player, bond.other)
                yield ask("bond", bond.player, about=step, characters=pair, words=cite(bond.text))

    def dreams(self) -> Iterator[Prompt]:
        for step, dream in quotable(self.steps, entries.Dream):
            yield self._ask_of(dream.player, "dream", step, words=cite(dream.text))

    def traces(self) -> Iterator[Prompt]:
        for step, trace in quotable(self.steps, entries.Creature):
            yield ask("trace", about=step, words=cite(trace.text))

    def first_clues(self) -> Iterator[Prompt]:
        for step, moment in moments(self.steps, "first-clue"):
            giver, owner = moment.players
            if giver != owner:
                yield self._ask_of(owner, "first-clue", step, giver=self.name(giver))

    def revisions(self) -> Iterator[Prompt]:
        for step in filter(may_ask_about, self.steps):
            said = step.entry
            if isinstance(said, entries.Revision) and not said.refused:
                yield ask(
                    "revision",
                    said.narrator,
                    about=step,
                    giver=self.name(said.invoker),
                    name=self.name(said.narrator),
                    phrase=said.title,
                    when=_when(step),
                )

    def endings(self) -> Iterator[Prompt]:
        for step, ending in quotable(self.steps, entries.Ending):
            yield ask("ending", ending.player, about=step, words=cite(ending.text))

    def _befell(self, kind: str) -> Iterator[tuple[PlayedEntry, int]]:
        """The moments of a kind that concerns one player."""
        return ((step, moment.players[0]) for step, moment in moments(self.steps, kind))

    def _ask_of(self, player: int, form: str, step: PlayedEntry, **blanks: object) -> Prompt:
        character = f"your character {self.roster.players[player].character}".rstrip()
        blanks |= {"name": self.name(player), "character": character}
        return ask(form, player, about=step, to=player, **blanks)

    def _characters(self, *players: int) -> str:
        cast = map(self.roster.players.__getitem__, players)
        return listed(player.character or f"{player.name}’s character" for player in cast)


def _when(step: PlayedEntry) -> str:
    if isinstance(step.entry, entries.Epilogue):
        return "in the epilogue"
    return f"in scene {step.place.number}" if step.place.number else "before the first scene"
