"""The phones that wait to join a session, have joined it, or were removed from it."""

import hashlib
from dataclasses import dataclass

from sqlmodel import col, delete, select, update

from journal.core.errors import InputError, LimitError
from journal.service.access import Actor, Role
from journal.store import sessions
from journal.store.database import Database, Tx
from journal.store.tables import DeviceRow

MOST_WAITING = 20
WAITING, REMOVED = -1, 0
"""What a phone that is not let in has in place of a role."""


@dataclass(frozen=True)
class Phone:
    id: int
    """Shown on the phone and to the host, to tell two with one name apart. It is never reused."""
    session: int
    role: int
    player: int | None

    @property
    def actor(self) -> Actor | None:
        if self.role in (WAITING, REMOVED):
            return None
        return Actor(Role(self.role), f"device {self.id}", self.session, self.player)


def seats(db: Database, number: int) -> dict[int, str]:
    """Return the players' names by id: all that a table's code shows of its session."""
    with db.reading() as tx:
        return {each.id: each.name for each in sessions.head(tx, number).roster.players.values()}


def ask_to_join(db: Database, number: int, player: int | None, secret: str) -> None:
    """Have a phone wait for the host. It is known by its secret, of which a digest is stored."""
    with db.writing() as tx:
        if any(phone.role != REMOVED for phone in _phones(tx, digest=_digest(secret))):
            return
        if player not in (None, *sessions.head(tx, number).roster.players):
            raise InputError("That player is not in this session.", "player")
        if len(_phones(tx, role=WAITING, session=number)) >= MOST_WAITING:
            raise LimitError("Too many phones are waiting. Ask the host to turn some away.")
        tx.exec(delete(DeviceRow).filter_by(digest=_digest(secret)))
        tx.add(DeviceRow(digest=_digest(secret), session=number, role=WAITING, player=player))


def let_in(db: Database, actor: Actor, device: int, *, as_secretary: bool) -> None:
    actor.require(Role.HOST)
    role = Role.SECRETARY if as_secretary else Role.PLAYER
    with db.writing() as tx:
        tx.exec(update(DeviceRow).filter_by(id=device, role=WAITING).values(role=role))


def remove(db: Database, actor: Actor, device: int | None = None) -> None:
    """Turn away or remove one phone, or every one.

    A removed phone stays known: it is told to forget its words, and an unknown one keeps them.
    """
    actor.require(Role.HOST)
    which = {} if device is None else {"id": device}
    with db.writing() as tx:
        tx.exec(delete(DeviceRow).filter_by(role=WAITING, **which))
        tx.exec(update(DeviceRow).filter_by(**which).values(role=REMOVED, player=None))


def leave(db: Database, secret: str) -> None:
    with db.writing() as tx:
        tx.exec(delete(DeviceRow).filter_by(digest=_digest(secret)))


def find(db: Database, secret: str) -> Phone | None:
    with db.reading() as tx:
        return next(iter(_phones(tx, digest=_digest(secret))), None)


def waiting(db: Database, actor: Actor, number: int) -> list[Phone]:
    actor.require(Role.HOST)
    with db.reading() as tx:
        return _phones(tx, role=WAITING, session=number)


def joined(db: Database, actor: Actor) -> list[Phone]:
    actor.require(Role.HOST)
    with db.reading() as tx:
        return [phone for phone in _phones(tx) if phone.actor]


def _phones(tx: Tx, **values: object) -> list[Phone]:
    rows = tx.exec(select(DeviceRow).filter_by(**values).order_by(col(DeviceRow.id)))
    return [Phone(row.id, row.session, row.role, row.player) for row in rows]


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
