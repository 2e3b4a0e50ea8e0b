"""The phones that have joined a session."""

import hashlib
import secrets
from dataclasses import dataclass

from sqlmodel import col, delete, select

from journal.core.errors import InputError
from journal.service.access import Actor, Role
from journal.store import sessions
from journal.store.database import Database
from journal.store.tables import DeviceRow


@dataclass(frozen=True)
class Seat:
    """What a device may be: the secretary of a session, one player in it, or both."""

    session: int
    role: Role
    player: int | None


def offer(db: Database, actor: Actor, number: int, *, secretary: bool, player: int | None) -> Seat:
    actor.require(Role.HOST)
    with db.reading() as tx:
        players = sessions.head(tx, number).roster.players
    if player not in players and not (secretary and player is None):
        raise InputError("Choose whose phone it is.", "player")
    return Seat(number, Role.SECRETARY if secretary else Role.PLAYER, player)


def seats(db: Database, number: int) -> dict[int, str]:
    """The players' names by id: all that a table's code shows of its session."""
    with db.reading() as tx:
        return {each.id: each.name for each in sessions.head(tx, number).roster.players.values()}


def join(db: Database, seat: Seat, secret: str = "") -> str:
    """The secret by which the device is known from now on. Only its digest is stored."""
    secret = secret or secrets.token_urlsafe(32)
    with db.writing() as tx:
        sessions.head(tx, seat.session)
        tx.add(DeviceRow(digest=_digest(secret), **vars(seat)))
    return secret


def leave(db: Database, secret: str) -> None:
    with db.writing() as tx:
        tx.exec(delete(DeviceRow).where(col(DeviceRow.digest) == _digest(secret)))


def identify(db: Database, secret: str) -> Actor | None:
    with db.reading() as tx:
        row = tx.exec(select(DeviceRow).where(DeviceRow.digest == _digest(secret))).first()
    return Actor(Role(row.role), f"device {row.id}", row.session, row.player) if row else None


def joined(db: Database, actor: Actor) -> dict[int, Seat]:
    actor.require(Role.HOST)
    with db.reading() as tx:
        rows = tx.exec(select(DeviceRow)).all()
    return {row.id: Seat(row.session, Role(row.role), row.player) for row in rows}


def remove(db: Database, actor: Actor, device: int | None = None) -> None:
    """Remove one device, or every one."""
    actor.require(Role.HOST)
    which = [] if device is None else [col(DeviceRow.id) == device]
    with db.writing() as tx:
        tx.exec(delete(DeviceRow).where(*which))


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
