"""Cut. Anyone at the table can begin a pause, and only a person's Resume ends it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from journal.service.access import Actor, Role
from journal.store import sessions
from journal.store.database import Database, Tx


@dataclass(frozen=True)
class Pause:
    number: int
    """Of its session."""
    token: str
    language: str


def cut(db: Database, actor: Actor, number: int, key: str = "") -> None:
    """The same `key` twice is one Cut."""
    db.pauses.begin(_uid(db, actor, number), key)


def resume(db: Database, actor: Actor, number: int, token: str) -> None:
    """End the pause that the token names, and no later one."""
    db.pauses.end(_uid(db, actor, number), token)


def current(db: Database, actor: Actor) -> list[Pause]:
    """The pauses of the sessions that this actor can see."""
    if not (tokens := db.pauses.tokens):
        return []
    with db.reading() as tx:
        paused = [
            sessions.head(tx, n, deleted_too=True) for n in sessions.numbers(tx, tokens).values()
        ]
    pauses = (Pause(head.number, tokens[head.uid], head.language) for head in paused)
    return [pause for pause in pauses if actor.is_host or pause.number == actor.session]


def numbers(db: Database, tx: Tx) -> set[int]:
    """Of the paused sessions, whose words no other session's screen may offer."""
    return set(sessions.numbers(tx, tokens).values()) if (tokens := db.pauses.tokens) else set()


def untitled(db: Database, listed: Iterable[sessions.Listed]) -> list[sessions.Listed]:
    """In a list a paused session goes without its title, which may be what the Cut was about."""
    paused = db.pauses.tokens
    return [
        replace(row, session=replace(row.session, title="")) if row.session.uid in paused else row
        for row in listed
    ]


def _uid(db: Database, actor: Actor, number: int) -> str:
    actor.require(Role.PLAYER, number)
    with db.reading() as tx:
        return sessions.head(tx, number, deleted_too=True).uid
