"""Which prompts a log gives, and which of them make the sheet that is printed or read aloud."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle
from typing import Any

from journal.core.entries import Entry, Question, Reflection
from journal.core.game import game_of
from journal.core.replay import Played, replay
from journal.core.roster import Roster
from journal.core.session import Record, Session
from journal.recap.language import Language, language_of
from journal.recap.phrases import unemphasised
from journal.recap.reflection.asking import shortened
from journal.recap.reflection.steps import (
    ALWAYS,
    GENERAL,
    OWN,
    STEPS,
    UNCHANGED,
    WHAT_HAPPENED,
    Picks,
    Prompt,
)

TURNING_POINTS = 3
"""How many prompts the sheet has for what happened, unless more players wait for one of their own.

Any other step has one from the log.
"""
OWN_KIND = "own"
TABLES_KIND = "table"
"""A prompt that the table wrote. It is on the sheet until someone leaves it out."""
WORTH_TRYING = "worth-trying"
"""The prompt of an answer that is one of the players' cards, ticked among a prompt's choices."""
_GENERAL_KEYS = {prompt.key for prompt in GENERAL}


def shared(played: Played[Any]) -> Played[Any]:
    """The game as the whole table may see it, and without the words that it has left out."""
    if not any(e.private or e.photos or e.omitted for e in played.session.entries()):
        return played
    session = played.session.seen_by(lambda _: False)
    return replay(replace(session, records=list(map(_unless_omitted, session.records))))


def _unless_omitted(record: Record) -> Record:
    if not record.entry.omitted:
        return record
    return replace(record, entry=record.entry.wordless(), withheld=record.withheld | {"text"})


def prompts(played: Played[Any]) -> list[Prompt]:
    """Every prompt for this log, step by step, the most fitting first. None quotes a secret."""
    found: dict[str, Prompt] = {}
    _, played = language_of(played.session), shared(played)
    from_log, general = game_of(played.session).prompts(played), (p.said_in(_) for p in GENERAL)
    for prompt in (*from_log, *general, *_own_prompts(_, played.session.roster), *_written(played)):
        found.setdefault(prompt.key, prompt)
    return sorted(found.values(), key=lambda prompt: prompt.step)


def sheet(played: Played[Any], picks: Picks = UNCHANGED) -> list[Prompt]:
    """The prompts to print or read aloud: step by step, and within a step as things happened."""
    offered = prompts(played)
    usual = {prompt.key for prompt in _usual(offered, played.session.roster)}
    usual |= {prompt.key for prompt in offered if prompt.kind == TABLES_KIND}
    wanted = (usual | picks.added) - picks.dropped
    position = {step.record.id: index for index, step in enumerate(played.log)}
    ordered = sorted(
        (prompt for prompt in offered if prompt.key in wanted),
        key=lambda prompt: (prompt.step, position.get(prompt.entry or 0, len(position))),
    )
    return _repeats_last(ordered)


def swapped(played: Played[Any], picks: Picks, key: str) -> Picks:
    """Another prompt of the same step in this one's place. Swapping again and again goes round.

    One that is a player's own gives way to another of theirs, if there is one.
    """
    offered, shown = prompts(played), sheet(played, picks)
    for index, old in enumerate(offered):
        if old.key == key and old in shown:
            others = (p for p in offered[index:] + offered[:index] if p.step == old.step)
            spare = [p for p in others if p not in shown and not p.on_request]
            new = min(spare, key=lambda prompt: prompt.player != old.player, default=None)
            return picks.dropping(key).adding(new.key) if new else picks.dropping(key)
    return picks


def worth_trying(session: Session) -> dict[str, Record]:
    """Return the ticks, by the words of their cards."""
    answers = (r for r in session.records if isinstance(r.entry, Reflection) and not r.voided)
    return {r.entry.text: r for r in answers if getattr(r.entry, "prompt", "") == WORTH_TRYING}


def as_asked(_: Language, prompt: Prompt) -> dict[str, str]:
    """Return the fields in which an answer keeps its question.

    The quotation has a field of its own, so that it can be erased while the question stays.
    """
    question = prompt.text.replace(_.quoted(prompt.quote), _.quoted("…"), bool(prompt.quote))
    return {"question": question, "quote": prompt.quote}


def requoted(session: Session, edited: Record, before: Entry) -> Iterator[tuple[Record, Entry]]:
    """Yield each answer or tick that quotes an edited entry, as it reads with the new words."""
    hidden, now = {*before.private, *edited.entry.private}, edited.entry.words()
    changed = {
        shortened(old): shortened(now[name])
        for name, old in before.words().items()
        if name not in hidden and now.get(name, old) != old
    }
    for record in session.records:
        if isinstance(answer := record.entry, Reflection) and edited.uid in record.sources:
            name = "text" if answer.prompt == WORTH_TRYING else "quote"
            if words := changed.get(getattr(answer, name)):
                yield record, answer.model_copy(update={name: words})


def question_of(answer: Reflection, offered: list[Prompt]) -> str:
    """Put together the question that an answer was given to.

    One that stores only its prompt's key gets that prompt, unless it is about an entry: the same
    key may since have passed to another.
    """
    fixed = (prompt.text for prompt in offered if prompt.key == answer.prompt and not prompt.entry)
    return answer.question.replace("…", answer.quote, bool(answer.quote)) or next(fixed, "")


def _written(played: Played[Any]) -> Iterator[Prompt]:
    questions = (record for record in played.session.records if isinstance(record.entry, Question))
    for number, record in enumerate(questions, 1):
        if isinstance(asked := record.entry, Question) and asked.text and not record.voided:
            key = f"{TABLES_KIND}-{number}"
            yield Prompt(key, asked.step, unemphasised(asked.text), record.id, on_request=True)


def _own_prompts(_: Language, roster: Roster) -> Iterator[Prompt]:
    for player, form in zip(roster.players.values(), cycle(OWN), strict=False):
        text = _(form, name=player.name)
        yield Prompt(f"{OWN_KIND}-{player.id}", WHAT_HAPPENED, text, player=player.id)


def _usual(offered: list[Prompt], roster: Roster) -> list[Prompt]:
    """By the end of the turning points, every player has been asked something of their own.

    A general prompt fills a step that the log leaves empty.
    """
    taken: list[Prompt] = []
    for step in range(1, len(STEPS) + 1):
        here = [prompt for prompt in offered if prompt.step == step and not prompt.on_request]
        from_log = [p for p in here if p.key not in _GENERAL_KEYS and p.kind != OWN_KIND]
        full = len(taken) + (TURNING_POINTS if step == WHAT_HAPPENED else 1)
        if step == WHAT_HAPPENED:
            _go_round(here, taken, roster)
        while len(taken) < full and (prompt := _best(from_log, taken)):
            taken.append(prompt)
        if not taken or taken[-1].step != step:
            taken += [prompt for prompt in here if prompt.key in _GENERAL_KEYS][:1]
        taken += [prompt for prompt in here if prompt.key in ALWAYS and prompt not in taken]
    return taken


def _go_round(candidates: list[Prompt], taken: list[Prompt], roster: Roster) -> None:
    """Take a prompt for each player who has had none: of a new kind, if the log gives one."""
    unasked = roster.players.keys() - {prompt.player for prompt in taken}
    while theirs := [prompt for prompt in candidates if prompt.player in unasked]:
        prompt = _best([p for p in theirs if p.kind != OWN_KIND], taken) or theirs[0]
        taken.append(prompt)
        unasked -= {prompt.player}


def _repeats_last(ordered: list[Prompt]) -> list[Prompt]:
    """Within a step, those who have been asked already wait for the others."""
    firsts = {prompt.player: prompt for prompt in reversed(ordered)}
    return sorted(ordered, key=lambda p: (p.step, bool(p.player) and firsts[p.player] is not p))


def _best(candidates: list[Prompt], taken: list[Prompt]) -> Prompt | None:
    """About another entry and another kind of moment, and to whoever has been asked least."""
    kinds, entries = {p.kind for p in taken}, {p.entry for p in taken if p.entry}
    asked = Counter(p.player for p in taken if p.player)
    fresh = [p for p in candidates if p.kind not in kinds and p.entry not in entries]
    alike = (p for p in fresh if p.kind == fresh[0].kind)
    return min(alike, key=lambda prompt: asked[prompt.player or 0], default=None)
