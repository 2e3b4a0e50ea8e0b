"""One player's own page: what they were given, what they wrote, and nobody else's secrets."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from journal.core.entries import Reflection
from journal.core.game import game_of
from journal.core.replay import Played, replay
from journal.core.session import Session
from journal.recap.language import Language, language_of
from journal.recap.polish import Polisher
from journal.recap.reflection.choosing import prompts, question_of, sheet
from journal.recap.reflection.steps import (
    ALWAYS,
    FEELINGS,
    PLAN,
    REAL_LIFE,
    STEP_OUT,
    STEPS,
    Picks,
    Prompt,
    TakeHomeItem,
)

PERSONAL_PROMPTS = 2
_FOR_ANYONE_ALONE = {FEELINGS, REAL_LIFE, PLAN}


@dataclass(frozen=True, slots=True)
class TakeHome:
    take_home_items: list[TakeHomeItem]
    prompts: list[Prompt]
    """Those that the player has not answered in writing."""

    def polished(self, polisher: Polisher) -> "TakeHome":
        items = [replace(i, text=polisher.text(i.text, i.form)) for i in self.take_home_items]
        return TakeHome(items, [*map(polisher.prompt, self.prompts)])


def take_home(session: Session, player: int, picks: Picks) -> TakeHome:
    played = replay(session.seen_by(lambda owner: owner == player))
    offered = prompts(played)
    answers = [
        entry
        for entry in played.session.entries()
        if isinstance(entry, Reflection) and entry.author == player and entry.text
    ]
    take_home_items = [
        *game_of(session).take_home_items(played, player),
        *_written(language_of(session), answers, offered),
    ]
    shown = {item.text for item in take_home_items}
    take_home_items += (item for item in _private_words(played) if item.text not in shown)

    passed = picks.dropped | {answer.prompt for answer in answers}
    own = (p for p in offered if p.player == player and p.step != STEP_OUT and not p.on_request)
    wanted = [prompt for prompt in own if prompt.key not in passed][:PERSONAL_PROMPTS]
    open_steps = _FOR_ANYONE_ALONE - {answer.step for answer in answers}
    wanted += (p for p in sheet(played, picks) if p.step in open_steps and _is_for_anyone(p))
    return TakeHome(take_home_items, sorted(wanted, key=lambda prompt: prompt.step))


def _is_for_anyone(prompt: Prompt) -> bool:
    """What only the table can answer, such as a need before going home, is not taken along."""
    return not prompt.player and prompt.key not in ALWAYS


def _written(
    _: Language, answers: list[Reflection], offered: list[Prompt]
) -> Iterator[TakeHomeItem]:
    for answer in sorted(answers, key=lambda answer: answer.step):
        question = question_of(answer, offered) or _(STEPS[answer.step - 1])
        yield TakeHomeItem(_("What you wrote"), answer.text, question=question)


def _private_words(played: Played[Any]) -> Iterator[TakeHomeItem]:
    """A subject's words stay behind: they are the Shadow's, and nothing to take home."""
    session, _ = played.session, language_of(played.session)
    subjects = game_of(session).subjects(session)
    left_behind = {entry for subject in subjects for entry in (subject.id, *subject.entries)}
    for step in played.steps:
        for name, text in step.entry.words().items():
            is_asked = isinstance(step.entry, Reflection) and name != "text"
            if name in step.entry.private and step.record.id not in left_behind and not is_asked:
                yield TakeHomeItem(_("In private"), text)
