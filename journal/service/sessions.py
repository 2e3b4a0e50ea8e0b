"""Starting, opening and listing sessions."""

import datetime
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from journal import samples
from journal.core.entries import Entry
from journal.core.errors import InputError
from journal.core.game import Game
from journal.core.session import Record, Session
from journal.notation.dates import parse_date
from journal.notation.reader import read_log
from journal.recap import retellings
from journal.recap.language import language_of
from journal.service.access import Actor, Role
from journal.store import erasure, photos, sessions
from journal.store.database import Database
from journal.store.folder import disk
from journal.store.lock import Cipher


def open_journal(folder: Path) -> Database:
    """Open the journal. One with a passphrase starts locked."""
    db = Database(folder)
    if not db.is_locked:
        _finish_interrupted_work(db)
    return db


def unlock_journal(db: Database, cipher: Cipher) -> None:
    db.unlock(cipher)
    _finish_interrupted_work(db)


def _finish_interrupted_work(db: Database) -> None:
    disk.remove_drafts(db.folder)
    if db.pictures.waiting():
        db.settle_pictures()
    photos.unpack_own(db)
    erasure.scrub_if_possible(db)


def start(
    db: Database,
    actor: Actor,
    game: Game[Any],
    names: Iterable[str],
    entries: Sequence[Entry] = (),
    date: str = "",
    language: str = "",
) -> int:
    """A session for today, unless a date was typed. Names alone are enough."""
    session = Session(game, date=datetime.date.today(), roster=game.new_roster())
    if language:
        session.language = language
    if date.strip():
        session.date = parse_date(date, language_of(session))
    for name in filter(str.strip, names):
        session.roster.seat(name)
    if not session.roster.players and game.needs_players:
        raise InputError("Name at least one player.", "name")
    session.records = [Record(entry_id, entry) for entry_id, entry in enumerate(entries, 1)]
    return store(db, actor, session)


def store(db: Database, actor: Actor, session: Session) -> int:
    """Keep a whole session under a new number: all of it, or nothing."""
    return store_all(db, actor, [session])[0]


def store_all(db: Database, actor: Actor, read: Sequence[Session]) -> list[int]:
    """Keep each under a new number: all of them, or none."""
    actor.require(Role.HOST)
    with db.writing() as tx:
        whole = (retellings.settled(photos.take_in(db, tx, session)) for session in read)
        return [sessions.create(tx, session) for session in whole]


def view(db: Database, actor: Actor, number: int, *, history: bool = False) -> Session:
    """A session, without the private words that are not the actor's to read."""
    actor.require(Role.PLAYER, number)
    with db.reading() as tx:
        session = sessions.load(tx, number, history=history)
    session.pictures = db.pictures
    return actor.view_of(session)


def head(db: Database, actor: Actor, number: int) -> Session:
    """A session without its entries: enough to tell whether it has changed."""
    actor.require(Role.PLAYER, number)
    with db.reading() as tx:
        return sessions.head(tx, number)


def outdate_screens(db: Database, actor: Actor, number: int) -> Session:
    """Have open screens redraw, for news that is not stored. Gives the session's head."""
    actor.require(Role.HOST)
    with db.writing() as tx:
        session = sessions.head(tx, number)
        sessions.save_head(tx, session)
    return session


def listing(db: Database, actor: Actor) -> list[sessions.Listed]:
    actor.require(Role.HOST)
    with db.reading() as tx:
        return sessions.listing(tx)


def game_names(db: Database, actor: Actor, listed: Iterable[Session]) -> dict[int, str]:
    """What the tables call their games. A paused session shows none of its words."""
    actor.require(Role.HOST)
    with db.reading() as tx:
        return sessions.game_names(tx, (s for s in listed if s.uid not in db.pauses.tokens))


def store_samples(db: Database, actor: Actor) -> dict[str, int]:
    """The number of each game's sample. One that the journal already holds is not added again."""
    actor.require(Role.HOST)
    with db.writing() as tx:
        stored = (row.session for row in sessions.listing(tx))
        numbers = {session.game.slug: session.number for session in stored if session.is_sample}
        for session in (read_log(log).session for log in samples.logs()):
            if (slug := session.game.slug) not in numbers:
                session.is_sample = True
                numbers[slug] = sessions.create(tx, session)
    return numbers
