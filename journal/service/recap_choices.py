"""The choices for a session's recap, which stay with it: depth, paper, parts and names.

Whether to print private words is never among them. It is asked anew each time.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from journal.core.errors import NotFoundError
from journal.core.game import game_of
from journal.core.session import Session
from journal.core.text import fold
from journal.recap.redact import SETTLED, Settled, Telling
from journal.recap.story import Part, RecapOptions, Subject
from journal.service import reflecting, sessions, withdrawing
from journal.service.access import Actor, Role
from journal.service.writing import Saved, SessionEditor, Write, write
from journal.store.database import Database
from journal.store.sessions import heads

Choices = RecapOptions
_VALUES = ("depth", "paper", "as_typed", "keeps_photos")
_SETS = ("without", "named", "unnamed", "unquoted", *SETTLED)


def stored(session: Session) -> RecapOptions:
    """Read the choices that a session holds."""
    saved = session.preferences.get("recap", {})
    words: dict[str, dict[int, str]] = {"player": {}, "subject": {}, "old": {}, "new": {}}
    for key, name in saved.get("words", {}).items():
        sort, _, number = key.partition("-")
        words[sort][int(number)] = name
    old, new = words["old"], words["new"]
    values: dict[str, Any] = {name: frozenset(saved.get(name, ())) for name in _SETS}
    if saved and "unnamed" not in saved:  # Version 1.0 left unnamed whatever was not named.
        values["unnamed"] = frozenset(s.id for s in _subjects(session)) - values["named"]
    return RecapOptions(
        **values | {name: saved[name] for name in _VALUES if name in saved},
        players=words["player"],
        subjects=words["subject"],
        others=tuple((old.get(n, ""), new.get(n, "")) for n in sorted({*old, *new})),
        picks=reflecting.picks(session),
    )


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
        earlier = (each for each in heads(tx) if each.number < session.number)
        tables = (each.roster.players.values() for each in earlier if each.game is session.game)
        return any(2 * len(players & {fold(p.name) for p in t}) > len(players) for t in tables)


def recall(db: Database, actor: Actor, session: Session) -> RecapOptions:
    return stored(sessions.view(db, actor, session.number))


def choose(by: Write, chosen: RecapOptions) -> Saved:
    """Store the choices. The doubtful places that were settled stay so."""
    chosen.check()
    return _change(by, lambda old: replace(chosen, **{way: getattr(old, way) for way in SETTLED}))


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


def name_subject(by: Write, subject: int, *, named: bool) -> Saved:
    return _change(by, lambda old: told_as(old, subject, "as-is" if named else "unnamed"))


def settle(by: Write, places: Mapping[str, Settled]) -> Saved:
    """Say how these doubtful places print, by their keys."""

    def settled(old: RecapOptions) -> RecapOptions:
        changed: dict[str, Any] = {
            way: getattr(old, way).difference(places) | {k for k in places if places[k] == way}
            for way in SETTLED
        }
        return replace(old, **changed)

    return _change(by, settled)


def keep_words(by: Write, places: Iterable[str], *, kept: bool = True) -> Saved:
    return settle(by, dict.fromkeys(places, "kept" if kept else "replaced"))


def _subjects(session: Session) -> list[Subject]:
    return game_of(session).subjects(session)


def _change(by: Write, changed: Callable[[RecapOptions], RecapOptions]) -> Saved:
    def change(editor: SessionEditor) -> None:
        editor.session.preferences["recap"] = _packed(changed(stored(editor.session)))

    return write(by, change, Role.HOST)


def _packed(chosen: RecapOptions) -> dict[str, Any]:
    """All that was typed goes under `words`, which is where an erasure looks."""
    words = {f"player-{player}": name for player, name in chosen.players.items()}
    words |= {f"subject-{subject}": name for subject, name in chosen.subjects.items()}
    for index, (old, new) in enumerate(chosen.others):
        words |= {f"old-{index}": old, f"new-{index}": new}
    return {
        **{name: getattr(chosen, name) for name in _VALUES},
        **{name: sorted(getattr(chosen, name)) for name in _SETS},
        "words": {key: name for key, name in words.items() if name},
    }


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
        return withdrawing.stamp(self._db, erasures_only=True)

    def _forget(self, uid: str) -> None:
        self._by_session.pop(uid, None)
