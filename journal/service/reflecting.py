"""Leading a reflection: the sheet, how far each has come, and what is written down."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from journal.core.entries import HOST_OWNER, Question, Reflection
from journal.core.errors import ForbiddenError, InputError
from journal.core.replay import Played, replay
from journal.core.session import Session
from journal.core.text import cleaned
from journal.recap.language import language_of
from journal.recap.reflection.asking import shortened
from journal.recap.reflection.choosing import WORTH_TRYING, as_asked, prompts, swapped, worth_trying
from journal.recap.reflection.steps import PLAN, STEPS, Picks, Prompt
from journal.service import sessions
from journal.service.access import Actor, Role
from journal.service.writing import Saved, SessionEditor, Write, one_write, write
from journal.store import sessions as stored
from journal.store.database import Database

DONE = len(STEPS) + 1
WAYS = ("aloud", "group", "each")
"""Spoken, written down by the group, or written by each player."""
_PICKS: dict[str, Callable[[Played[Any], Picks, str], Picks]] = {
    "swap": swapped,
    "add": lambda _, picks, key: picks.adding(key),
    "drop": lambda _, picks, key: picks.dropping(key),
}


@dataclass(frozen=True)
class Progress:
    """Keys and numbers, and never a word."""

    picks: Picks
    way: str
    steps: dict[str, int] = field(default_factory=dict)
    """The step that the table has come to, and each player on a phone of their own."""

    def step_of(self, actor: Actor) -> int:
        """0 before the first, and DONE after the last."""
        return self.steps.get(_reader(actor), 0)


@dataclass(frozen=True)
class Answers:
    """What was written at one step, by the key of its prompt."""

    step: int
    texts: Mapping[str, str]
    author: int | None = None
    """Who wrote them, unless their prompt addresses a player."""
    shared: bool = False
    remind: bool = False


def progress(db: Database, actor: Actor, number: int) -> Progress:
    actor.require(Role.PLAYER, number)
    with db.reading() as tx:
        return _recall(stored.head(tx, number))


def picks(session: Session) -> Picks:
    """Return the prompts that were swapped, added or left out."""
    return _recall(session).picks


@one_write(Role.SECRETARY)
def write_prompt(editor: SessionEditor, step: int, text: str) -> None:
    """Put a prompt of the table's own on the sheet."""
    if not (words := cleaned(text)):
        raise InputError("Write the prompt first.", "text")
    editor.add(Question.checked({"step": step, "text": words}))


def pick(by: Write, action: str, key: str) -> None:
    """Swap, add or drop a prompt. A key that the log no longer gives changes nothing."""
    by.actor.require(Role.SECRETARY, by.number)
    played = replay(sessions.view(by.db, by.actor, by.number))
    if action in _PICKS and key in {prompt.key for prompt in prompts(played)}:
        _update(by, lambda old: replace(old, picks=_PICKS[action](played, old.picks, key)))


def choose_way(by: Write, way: str) -> None:
    by.actor.require(Role.SECRETARY, by.number)
    if way not in WAYS:
        raise InputError("A reflection is spoken, or written by the group or by each.", "way")
    _update(by, lambda old: replace(old, way=way))


def check_step(step: int) -> int:
    """A step that there is to go to."""
    if not 1 <= step <= DONE:
        raise InputError(f"The reflection has {len(STEPS)} steps.")
    return step


def go_to(by: Write, step: int) -> None:
    by.actor.require(Role.PLAYER, by.number)
    check_step(step)
    _update(by, lambda old: replace(old, steps=old.steps | {_reader(by.actor): step}))


def answer(by: Write, answers: Answers, *more: Answers) -> Saved | None:
    """Save the answers that have words, all in one write."""

    def change(editor: SessionEditor) -> None:
        asked = {prompt.key: prompt for prompt in prompts(replay(editor.session))}
        addressed = {key: prompt.player for key, prompt in asked.items()}
        for each in (answers, *more):
            for entry in _entries(each, by.actor, addressed):
                entry.check_against(editor.session.roster)
                _add_with_question(editor, entry, asked.get(entry.prompt or ""))

    has_words = any(text.strip() for each in (answers, *more) for text in each.texts.values())
    return write(by, change) if has_words else None


def tick(by: Write, key: str, ticked: Collection[str], unticked: Collection[str]) -> None:
    """Mark some of a prompt's choices as worth trying. Each is stored as the group's answer."""

    def change(editor: SessionEditor) -> None:
        marked = worth_trying(editor.session)
        for words in marked.keys() & unticked:
            editor.void(marked[words], True)
            editor.label = "Taking a tick away"
        for prompt in (each for each in prompts(replay(editor.session)) if each.key == key):
            for words in (c for c in prompt.choices if c in ticked and c not in marked):
                answer = Reflection(step=prompt.step, prompt=WORTH_TRYING, text=words)
                _add_with_question(editor, answer, prompt, words)

    if ticked or unticked:
        write(replace(by, key=by.key and f"{by.key} {key}"), change, Role.SECRETARY)


def _add_with_question(
    editor: SessionEditor, answer: Reflection, prompt: Prompt | None, chosen: str = ""
) -> None:
    """Store the question too. What it quotes is noted as a copy, so that an erasure reaches it."""
    session, quote = editor.session, chosen or (prompt.quote if prompt else "")
    quoted = [r for r in session.records if quote in map(shortened, r.entry.words().values())]
    question = as_asked(language_of(session), prompt) if prompt else {}
    record = editor.add(answer.model_copy(update=question))
    for source in quoted if quote else ():
        editor.note_source(record, source.uid)


def _entries(
    answers: Answers, actor: Actor, addressed: Mapping[str, int | None]
) -> Iterator[Reflection]:
    """A player's phone writes that player's. Elsewhere an answer is of whoever was asked."""
    if not actor.is_secretary_or_host and answers.author not in (None, actor.player):
        raise ForbiddenError("This device writes its own player’s answers.")
    for key, text in answers.texts.items():
        author = (
            (addressed.get(key) or answers.author) if actor.is_secretary_or_host else actor.player
        )
        if words := cleaned(text):
            yield Reflection.checked(
                {
                    "author": author,
                    "step": answers.step,
                    "prompt": key,
                    "remind": answers.remind and answers.step == PLAN and author is not None,
                    "text": words,
                    "private": {} if answers.shared else {"text": author or HOST_OWNER},
                }
            )


def _reader(actor: Actor) -> str:
    return "table" if actor.is_secretary_or_host else str(actor.player)


def _recall(session: Session) -> Progress:
    value = session.preferences.get("reflection", {})
    picked = Picks(frozenset(value.get("added", ())), frozenset(value.get("dropped", ())))
    return Progress(picked, value.get("way", WAYS[0]), value.get("steps", {}))


def _update(by: Write, change: Callable[[Progress], Progress]) -> None:
    with by.db.writing() as tx:
        session = stored.head(tx, by.number)
        new = change(_recall(session))
        picked = {"added": sorted(new.picks.added), "dropped": sorted(new.picks.dropped)}
        session.preferences["reflection"] = {**picked, "way": new.way, "steps": new.steps}
        stored.save_preferences(tx, session)


@dataclass(frozen=True)
class Box:
    prompt: Prompt
    is_open: bool
    """Whether this device may write the answer. A player's phone answers no other's prompt."""
    author: int | None
    """Whose answer it is, or most likely is. None is the group."""
    is_chosen: bool
    """Whether whoever writes can name another author."""


def boxes(played: Played[Any], actor: Actor, asked: list[Prompt], way: str) -> list[Box]:
    """A box belongs to the player whom its prompt addresses. Any other goes round the table."""
    if not actor.is_secretary_or_host:
        return [Box(p, p.player in (None, actor.player), actor.player, False) for p in asked]
    session = played.session
    answered = {(e.prompt, e.author) for e in session.entries() if isinstance(e, Reflection)}

    def next_to_write(prompt: Prompt) -> int | None:
        waiting = (p for p in session.roster.players if (prompt.key, p) not in answered)
        return next(waiting, None) if way == "each" or prompt.step == PLAN else None

    return [Box(p, True, p.player or next_to_write(p), not p.player) for p in asked]
