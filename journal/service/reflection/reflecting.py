"""Leading a reflection: the sheet, how far each has come, and what is written down."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from journal.core.entries import HOST_OWNER, Reflection
from journal.core.errors import ForbiddenError, InputError
from journal.core.reflection.choosing import prompts, swapped
from journal.core.reflection.steps import PLAN, STEPS, Picks
from journal.core.replay import Played, replay
from journal.core.session import Session
from journal.notation.grammar import SHARED
from journal.service import sessions
from journal.service.access import Actor, Role
from journal.service.editing import recording
from journal.service.editing.writing import Saved, Write
from journal.store import preferences
from journal.store import sessions as stored
from journal.store.database import Database, Tx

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
    shared: bool = False
    remind: bool = False


def progress(db: Database, actor: Actor, number: int) -> Progress:
    actor.require(Role.PLAYER, number)
    with db.reading() as tx:
        return _recall(tx, stored.head(tx, number))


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


def go_to(by: Write, step: int) -> None:
    by.actor.require(Role.PLAYER, by.number)
    if not 1 <= step <= DONE:
        raise InputError(f"The reflection has {len(STEPS)} steps.")
    _update(by, lambda old: replace(old, steps=old.steps | {_reader(by.actor): step}))


def answer(by: Write, answers: Answers) -> Saved | None:
    """Save the answers that have words. A player's phone writes that player's, and no other's."""
    author = answers.author if by.actor.keeps_the_books else by.actor.player
    if answers.author not in (None, author):
        raise ForbiddenError("This device writes its own player’s answers.")
    common = {
        "kind": [Reflection.kind],
        "author": [str(author or "")],
        "step": [str(answers.step)],
        "remind": [str(answers.remind and answers.step == PLAN and author is not None)],
        "owner": [SHARED if answers.shared else str(author or HOST_OWNER)],
    }
    written = {key: text for key, text in answers.texts.items() if text.strip()}
    forms = [common | {"prompt": [key], "text": [text]} for key, text in written.items()]
    return recording.add(by, forms) if forms else None


def _reader(actor: Actor) -> str:
    return "table" if actor.keeps_the_books else str(actor.player)


def _recall(tx: Tx, session: Session) -> Progress:
    value = preferences.recall(tx, f"reflection {session.uid}")
    picks = Picks(frozenset(value.get("added", ())), frozenset(value.get("dropped", ())))
    return Progress(picks, value.get("way", WAYS[0]), value.get("steps", {}))


def _update(by: Write, change: Callable[[Progress], Progress]) -> None:
    with by.db.writing() as tx:
        session = stored.head(tx, by.number)
        new = change(_recall(tx, session))
        picks = {"added": sorted(new.picks.added), "dropped": sorted(new.picks.dropped)}
        value = {**picks, "way": new.way, "steps": new.steps}
        preferences.remember(tx, f"reflection {session.uid}", value)
