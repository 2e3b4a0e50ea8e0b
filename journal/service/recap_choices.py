"""The choices for a session's recap, which stay with it: depth, paper, parts and names.

Whether to print private words is never among them. It is asked anew each time.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from journal.core.errors import NotFoundError
from journal.core.session import Session
from journal.core.text import fold
from journal.recap import choices
from journal.recap.redact import SETTLED, Settled, Telling
from journal.recap.story import Part, RecapOptions
from journal.service import erasing, reflecting, seasons, sessions
from journal.service.access import Actor, Role
from journal.service.writing import SessionEditor, Write, one_write
from journal.store.database import Database
from journal.store.sessions import heads


def stored(session: Session) -> RecapOptions:
    """Read the choices that a session holds."""
    return replace(choices.read(session), picks=reflecting.picks(session))


def options_of(
    db: Database, actor: Actor, session: Session, chosen: RecapOptions | None = None
) -> RecapOptions:
    """Say how the app makes a recap: by the session's choices, unless others are given.

    It hides a subject about which nobody was asked, and explains a game's rules only once.
    """
    actor.require(Role.PLAYER, session.number)
    chosen = chosen or stored(session)
    rules: set[Part] = {"rules"} if has_played_before(db, session) else set()
    without, picks = chosen.without | rules, reflecting.picks(session)
    return replace(chosen, without=without, picks=picks, hides_unasked=True)


def has_played_before(db: Database, session: Session) -> bool:
    """Whether most of these players were in one earlier session of the same game."""
    players = {fold(player.name) for player in session.roster.players.values()}
    with db.reading() as tx:
        earlier = heads(tx, before=session.number)
        tables = (each.roster.players.values() for each in earlier if each.game is session.game)
        return any(2 * len(players & {fold(p.name) for p in t}) > len(players) for t in tables)


def for_sending(options: RecapOptions) -> RecapOptions:
    """Return the options for the story alone, on a phone: no margin, rules or worksheets."""
    parts: set[Part] = {"cover", "contents", "rules", "files", "prompts"}
    without = options.without | parts
    return replace(options, depth="story", paper="a5", without=without, include_private=False)


@one_write(Role.SECRETARY)
def choose(editor: SessionEditor, changed: Callable[[Session, RecapOptions], RecapOptions]) -> None:
    """Change the choices that a session holds."""
    chosen = changed(editor.session, before := stored(editor.session))
    chosen.check()
    choices.keep(editor.session, chosen)
    seasons.hide_in_other_evenings(editor, before)


def told_as(options: RecapOptions, subject: int, way: Telling, name: str = "") -> RecapOptions:
    """Return the options with one subject told this way. `name` is for one that is renamed."""
    name = name.strip() if way == "renamed" else ""
    is_named = way in ("as-is", "unquoted")
    sets = {"named": is_named, "unnamed": not is_named, "unquoted": way in ("hidden", "unquoted")}
    changed: dict[str, Any] = {
        field: getattr(options, field) - {subject} | ({subject} if holds else set())
        for field, holds in sets.items()
    }
    return replace(options, **changed, subjects={**options.subjects, subject: name})


def settled(options: RecapOptions, places: Mapping[str, Settled]) -> RecapOptions:
    """Return the options with these doubtful places settled, by their keys."""
    changed: dict[str, Any] = {
        way: getattr(options, way).difference(places) | {k for k in places if places[k] == way}
        for way in SETTLED
    }
    return replace(options, **changed)


@dataclass(frozen=True)
class _Ready:
    chosen: RecapOptions
    """As they stood then, so that real names that the host prints later stay with the host."""
    erasures: str


class ReadyRecaps:
    """The recaps handed to the players' phones. In memory only, so a Cut leaves no record."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._by_session: dict[str, _Ready] = {}
        db.pauses.on_cut.append(self._forget)

    def hand_out(self, by: Write, *, is_ready: bool = True) -> None:
        """Or take it back."""
        session = sessions.outdate_screens(by.db, by.actor, by.number)
        self._forget(session.uid)
        if is_ready and not self._db.pauses.of(session.uid):
            chosen = stored(session)
            self._by_session[session.uid] = _Ready(chosen, self._erasures())

    def is_ready(self, session: Session) -> bool:
        return self._current(session) is not None

    def options(self, actor: Actor, session: Session) -> RecapOptions:
        """How the recap that was handed out is made. It never has private words."""
        if not (ready := self._current(session)):
            raise NotFoundError("The recap is not on offer. The host says when it is ready.")
        return options_of(self._db, actor, session, ready.chosen)

    def _current(self, session: Session) -> _Ready | None:
        ready = self._by_session.get(session.uid)
        if ready and ready.erasures != self._erasures():
            self._forget(session.uid)
            return None
        return ready

    def _erasures(self) -> str:
        return erasing.stamp(self._db, erasures_only=True)

    def _forget(self, uid: str) -> None:
        self._by_session.pop(uid, None)
