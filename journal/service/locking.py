"""Locking the journal with a passphrase, and asking whether it needs that."""

from collections.abc import Iterable
from typing import Any

from journal.core.errors import InputError
from journal.core.game import Game, game_of
from journal.service import backups, sessions
from journal.service.access import Actor, Role
from journal.store import lock, preferences
from journal.store import sessions as stored
from journal.store.database import Database
from journal.store.lock import Cipher

_ALONE = "alone on this computer"


def is_available() -> bool:
    return lock.is_available()


def new_code() -> str:
    return lock.printed_code(lock.new_code())


def set_passphrase(db: Database, actor: Actor, passphrase: str, code: str = "") -> str:
    """Lock the journal under this recovery code, or change its passphrase. Return the code."""
    actor.require(Role.HOST)
    if not passphrase.strip():
        raise InputError("The passphrase is empty. Nothing was changed.", "new")
    with db.snapshot() as journal:
        journal.check_rows()
    cipher = Cipher.for_passphrase(passphrase, db.cipher.code if db.cipher else code or new_code())
    db.set_cipher(cipher)
    return lock.printed_code(cipher.code)


def remove_passphrase(db: Database, actor: Actor) -> None:
    """Take the lock off. That answers the question about other users too."""
    say_alone(db, actor)
    db.set_cipher(None)


def check(db: Database, secret: str) -> None:
    """Refuse what is neither the passphrase nor the recovery code of an unlocked journal."""
    if db.cipher:
        db.cipher.keyring.open(secret)


def unlock(db: Database, secret: str) -> None:
    if db.is_locked and (keyring := lock.keyring_in(db.folder)):
        sessions.unlock_journal(db, keyring.open(secret))


def lock_now(db: Database) -> None:
    """Forget the keys, after the automatic backup that cannot be made without them."""
    if db.cipher:
        backups.do_chores(db)
        db.lock()


def say_alone(db: Database, actor: Actor) -> None:
    """Note that nobody else uses this computer."""
    actor.require(Role.HOST)
    with db.writing() as tx:
        preferences.remember(tx, _ALONE, {"is": True})


def is_undecided(db: Database) -> bool:
    """Tell whether the host has yet to set a passphrase or say that they are alone."""
    with db.reading() as tx:
        return not (db.cipher or preferences.recall(tx, _ALONE)) and lock.is_available()


def must_ask(db: Database, about_to_start: Iterable[Game[Any]]) -> bool:
    """Tell whether the host is undecided, with a session about real lives here or about to be."""
    if not is_undecided(db):
        return False
    with db.reading() as tx:
        played = [game_of(head) for head in stored.heads(tx) if not head.is_sample]
    # What a game keeps on its shelf is from the players' real lives.
    return any(game.deck.kinds_in("shelf") for game in (*about_to_start, *played))
