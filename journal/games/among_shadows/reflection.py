"""What the reflection asks after a game aboard the ship, and what a player takes home.

What befell a character never befell its player, and how a character died is never quoted.
"""

from collections.abc import Iterator
from dataclasses import replace

from journal.core.replay import Played, PlayedEntry
from journal.games.among_shadows import entries
from journal.games.among_shadows.board import Board
from journal.games.among_shadows.rewordings import revised
from journal.recap.language import N_, language_of
from journal.recap.reflection.asking import (
    Asker,
    Questions,
    may_ask_about,
    moments,
    quotable,
    stands_alone,
    told,
)
from journal.recap.reflection.steps import (
    FEELINGS,
    REAL_LIFE,
    STEP_OUT,
    THANKS,
    WHAT_HAPPENED,
    Prompt,
    TakeHomeItem,
)

QUESTIONS: Questions = {
    STEP_OUT: {
        "characters": N_(
            "Leave your character aboard. Say your own name, and one way in which you are not "
            "like them."
        ),
        "creature-holder": N_(
            "{name}, you had the last word on the Creature. You can put that down now. How was it?"
        ),
    },
    FEELINGS: {
        "ended": N_("The story is told, and the lights are on. How are you, right now?"),
        "all-dead": N_(
            "None of the crew came home. That was the story, and you are all here. "
            "How are you, right now?"
        ),
        "unfinished": N_("The story can rest where it is, and nobody has to say why. How are you?"),
    },
    WHAT_HAPPENED: {
        "death": N_("{name}, your character died. What should they be remembered for?"),
        "death/no-escape": N_(
            "{name}, your character did not get out. What should they be remembered for?"
        ),
        "death/several": N_(
            "{names}, your characters did not come home. What should each be remembered for?"
        ),
        "open-mystery": N_("{name}’s Mystery is still open: {words} What is your guess?"),
        "solved": N_("{name}, your Mystery got this answer: {words} What had you imagined?"),
        "fate": N_("{name}, your character met their Fate. What was it like to play towards it?"),
        "fate/card": N_(
            "{name}, your character met their Fate: {words} What was it like to play towards it?"
        ),
        "escape": N_("{name}, your character got out. What did they leave behind?"),
        "costly-pick": N_(
            "{name}, you once reached far along the answer line. What were you hoping for?"
        ),
        "bond": N_("{names}, this tied your characters together: {words} What became of it?"),
        "dream": N_("{name}, your character dreamed: {words} How did it colour what came after?"),
        "trace": N_("The Creature left this trace: {words} What did each of you picture?"),
    },
    THANKS: {
        "first-clue": N_(
            "{giver} gave your Mystery its first clue, {name}. What did it open up for you?"
        ),
        "revision": N_(
            "{giver} asked for a change, and {name} went along. What did the story gain?"
        ),
    },
    REAL_LIFE: {"ending": N_("One story ended like this: {words} What stays with you?")},
}
_DARK = ("death", "solved", "fate", "dream", "trace", "revision")
"""The kinds that look at the horror itself."""


def prompts(played: Played[Board]) -> Iterator[Prompt]:
    """Yield the prompts, the most telling first.

    A game that broke off may have met something raw. Its sheet keeps away from the horror, and
    from all of the last scene.
    """
    board, ask, (steps, _) = played.board, Asker(QUESTIONS, played), revised(played.steps)
    last_scene = {step.record.id for step in steps if step.place == board.place}
    for find in (_leaving, _mysteries, _fates, _told, _thanks):
        for prompt in find(ask, board, steps):
            is_raw = prompt.kind in _DARK or prompt.entry in last_scene
            yield replace(prompt, on_request=is_raw and not board.finished)


def _leaving(ask: Asker, board: Board, steps: list[PlayedEntry]) -> Iterator[Prompt]:
    if not board.crew:
        return
    yield ask("characters")
    if holder := board.holder_of("creature"):
        yield ask("creature-holder", to=holder.id)
    dead = [member.id for member in board.crew.values() if not member.alive]
    yield ask("all-dead" if dead == [*board.crew] else "ended" if board.finished else "unfinished")
    if len(dead) > 1:
        yield ask("death/several", names=dead)
    for kind, form in (("death", "death"), ("no-escape", "death/no-escape")):
        yield from (ask(form, p, about=s, to=p) for s, p in _befell(steps, kind) if p in dead)


def _mysteries(ask: Asker, board: Board, steps: list[PlayedEntry]) -> Iterator[Prompt]:
    for member in board.crew.values():
        question = member.cards.get("mystery", "")
        if not member.mystery.solved and stands_alone(question):
            yield ask("open-mystery", member.id, names=[member.id], words=question)
    for step, answer in quotable((step for step, _ in moments(steps, "solved")), entries.Solve):
        yield ask("solved", answer.owner, about=step, to=answer.owner, words=answer.text)


def _fates(ask: Asker, board: Board, steps: list[PlayedEntry]) -> Iterator[Prompt]:
    for step, player in _befell(steps, "fate"):
        if stands_alone(card := board.crew[player].cards.get("fate", "")):
            yield ask("fate/card", player, about=step, to=player, words=card)
        else:
            yield ask("fate", player, about=step, to=player)
    for kind in ("escape", "costly-pick"):
        for step, player in _befell(steps, kind):
            if kind != "escape" or board.crew[player].alive:
                yield ask(kind, player, about=step, to=player)


def _told(ask: Asker, _: Board, steps: list[PlayedEntry]) -> Iterator[Prompt]:
    for step, bond in quotable(steps, entries.Bond):
        if bond.player != bond.other:
            pair = [bond.player, bond.other]
            yield ask("bond", bond.player, about=step, names=pair, words=bond.text)
    for step, dream in quotable(steps, entries.Dream):
        yield ask("dream", dream.player, about=step, to=dream.player, words=dream.text)
    for step, trace in quotable(steps, entries.Creature):
        yield ask("trace", about=step, words=trace.text)
    for step, ending in quotable(steps, entries.Ending):
        yield ask("ending", ending.player, about=step, words=ending.text)


def _thanks(ask: Asker, _: Board, steps: list[PlayedEntry]) -> Iterator[Prompt]:
    for step, moment in moments(steps, "first-clue"):
        giver, owner = moment.players
        if giver != owner:
            yield ask("first-clue", owner, about=step, to=owner, giver=giver)
    for step in filter(may_ask_about, steps):
        if isinstance(said := step.entry, entries.Revision) and not said.refused:
            yield ask(
                "revision", said.narrator, about=step, giver=said.invoker, names=[said.narrator]
            )


def _befell(steps: list[PlayedEntry], kind: str) -> Iterator[tuple[PlayedEntry, int]]:
    """Yield the moments of a kind that concerns one player."""
    return ((step, moment.players[0]) for step, moment in moments(steps, kind))


def take_home_items(played: Played[Board], player: int) -> Iterator[TakeHomeItem]:
    """Yield a player's cards, and their character's part of the story."""
    _, roster = language_of(played.session), played.session.roster
    (steps, _ousted), cards = revised(played.steps), played.board.crew[player].cards
    character, mystery = roster.players[player].character or _("Your character"), _("Your Mystery")
    held = (
        TakeHomeItem(character, cards.get("role", ""), _("Role"), form="title"),
        TakeHomeItem(character, cards.get("fate", ""), _("Fate")),
        TakeHomeItem(mystery, cards.get("mystery", ""), form="question"),
    )
    yield from (item for item in held if item.text)
    for _step, clue in told(steps, entries.Clue):
        if player in clue.owners:
            yield TakeHomeItem(mystery, clue.text, _("From {name}", name=roster.name(clue.giver)))
    for _step, answer in told(steps, entries.Solve):
        if answer.owner == player:
            solver = _("Solved by {name}", name=roster.name(answer.solver))
            yield TakeHomeItem(mystery, answer.text, solver)
    for entry in (step.entry for step in steps if step.entry.text.strip()):
        if isinstance(entry, entries.Fate | entries.Epilogue) and entry.player == player:
            yield TakeHomeItem(_("Your story"), entry.text)
