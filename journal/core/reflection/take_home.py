"""One player's own page: what they were given, what they wrote, and nobody else's secrets."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from journal.core.entries import Reflection
from journal.core.reflection.prompts import (
    FEELINGS,
    PLAN,
    REAL_LIFE,
    STEP_OUT,
    STEPS,
    Picks,
    Prompt,
    prompts,
    sheet,
)
from journal.core.replay import Played, replay
from journal.core.session import Session

PERSONAL_PROMPTS = 2
_FOR_ANYONE_ALONE = {FEELINGS, REAL_LIFE, PLAN}


@dataclass(frozen=True, slots=True)
class Memento:
    heading: str
    text: str
    caption: str = ""
    question: str = ""
    """What the words are an answer to."""


@dataclass(frozen=True, slots=True)
class TakeHome:
    mementos: list[Memento]
    prompts: list[Prompt]
    """Those that the player has not answered in writing."""


def take_home(session: Session, player: int, picks: Picks) -> TakeHome:
    played = replay(session.seen_by(lambda owner: owner == player))
    offered = prompts(played)
    answers = [
        entry
        for entry in played.session.entries()
        if isinstance(entry, Reflection) and entry.author == player and entry.text
    ]
    mementos = [*session.game.mementos(played, player), *_written(answers, offered)]
    shown = {memento.text for memento in mementos}
    mementos += (memento for memento in _private_words(played) if memento.text not in shown)

    passed = picks.dropped | {answer.prompt for answer in answers}
    own = (p for p in offered if p.player == player and p.step != STEP_OUT and not p.on_request)
    wanted = [prompt for prompt in own if prompt.key not in passed][:PERSONAL_PROMPTS]
    open_steps = _FOR_ANYONE_ALONE - {answer.step for answer in answers}
    wanted += (p for p in sheet(played, picks) if p.step in open_steps and not p.player)
    return TakeHome(mementos, sorted(wanted, key=lambda prompt: prompt.step))


def _written(answers: list[Reflection], offered: list[Prompt]) -> Iterator[Memento]:
    asked: dict[str | None, str] = {prompt.key: prompt.text for prompt in offered}
    for answer in sorted(answers, key=lambda answer: answer.step):
        question = asked.get(answer.prompt, STEPS[answer.step - 1])
        yield Memento("What you wrote", answer.text, question=question)


def _private_words(played: Played[Any]) -> Iterator[Memento]:
    """A subject's words stay behind: they are the Shadow's, and nothing to take home."""
    session = played.session
    subjects = session.game.subjects(session)
    left_behind = {entry for subject in subjects for entry in (subject.id, *subject.entries)}
    for step in played.steps:
        for name, text in step.entry.words().items():
            if name in step.entry.private and step.record.id not in left_behind:
                yield Memento("In private", text, step.entry.headline(session.roster))
