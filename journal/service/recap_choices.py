"""The choices for a session's recap, which stay with it: depth, paper, parts and names.

Whether to print private words is never among them. It is asked anew each time.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from journal.core import limits
from journal.core.errors import NotFoundError
from journal.core.game import game_of
from journal.core.session import Session
from journal.recap.story import Depth, Paper, Part, RecapOptions
from journal.service import reflecting, sessions, withdrawing
from journal.service.access import Actor, Role
from journal.service.writing import Saved, SessionEditor, Write, write
from journal.store.database import Database

MOST_OTHER_NAMES = 50
_USUAL = RecapOptions()


@dataclass(frozen=True)
class Choices:
    """Players and subjects are known by id, so that a choice outlives a corrected spelling."""

    depth: Depth = _USUAL.depth
    paper: Paper = _USUAL.paper
    as_typed: bool = False
    without: frozenset[Part] = frozenset()
    named: frozenset[int] = frozenset()
    """The subjects whose author is happy to have them named. Any other goes unnamed."""
    unquoted: frozenset[int] = frozenset()
    players: Mapping[int, str] = field(default_factory=dict)
    """What to print for a player's name."""
    subjects: Mapping[int, str] = field(default_factory=dict)
    others: tuple[tuple[str, str], ...] = ()
    """Any other name, and what to print for it. Either may still be blank."""
    kept: frozenset[str] = frozenset()
    """The doubtful places that keep their word."""
    keeps_photos: bool = False

    def check(self) -> None:
        limits.check(len(self.others), MOST_OTHER_NAMES, "other names to replace")
        pairs = (name for pair in self.others for name in pair)
        for name in (*self.players.values(), *self.subjects.values(), *pairs):
            limits.check(len(name), limits.NAME, "characters in a name")


def options_of(
    db: Database, actor: Actor, session: Session, chosen: Choices | None = None
) -> RecapOptions:
    """How a session's recap is made: by its stored choices, unless others are given."""
    chosen = chosen or stored(session)
    subjects = game_of(session).subjects(session)
    names = [(p.name, chosen.players.get(p.id, "")) for p in session.roster.players.values()]
    names += chosen.others
    names += ((subject.name, chosen.subjects.get(subject.id, "")) for subject in subjects)
    return RecapOptions(
        depth=chosen.depth,
        paper=chosen.paper,
        names=tuple((old, new) for old, new in names if old.strip() and new.strip()),
        unnamed=frozenset(subject.id for subject in subjects) - chosen.named,
        unquoted=chosen.unquoted,
        picks=reflecting.progress(db, actor, session.number).picks,
        as_typed=chosen.as_typed,
        without=chosen.without,
        kept=chosen.kept,
        keeps_photos=chosen.keeps_photos,
    )


def recall(db: Database, actor: Actor, session: Session) -> Choices:
    return stored(sessions.head(db, actor, session.number))


def choose(by: Write, chosen: Choices) -> Saved:
    """Store the choices. The doubtful places that were kept stay kept."""
    chosen.check()
    return _change(by, lambda old: replace(chosen, kept=old.kept))


def name_subject(by: Write, subject: int, *, named: bool) -> Saved:
    """Say whether a subject's author is happy to have it named."""
    return _change(
        by,
        lambda old: replace(old, named=old.named | {subject} if named else old.named - {subject}),
    )


def keep_words(by: Write, places: Iterable[str], *, kept: bool = True) -> Saved:
    """Say of doubtful places that their word is no name, or take that back."""
    keys = frozenset(places)
    return _change(by, lambda old: replace(old, kept=old.kept | keys if kept else old.kept - keys))


def _change(by: Write, changed: Callable[[Choices], Choices]) -> Saved:
    def change(editor: SessionEditor) -> None:
        editor.session.preferences["recap"] = _packed(changed(stored(editor.session)))

    return write(by, change, Role.HOST)


def _packed(chosen: Choices) -> dict[str, Any]:
    """All that was typed goes under `words`, which is where an erasure looks."""
    words = {f"player-{player}": name for player, name in chosen.players.items()}
    words |= {f"subject-{subject}": name for subject, name in chosen.subjects.items()}
    for index, (old, new) in enumerate(chosen.others):
        words |= {f"old-{index}": old, f"new-{index}": new}
    plain = {name: getattr(chosen, name) for name in ("depth", "paper", "as_typed", "keeps_photos")}
    sets = {n: sorted(getattr(chosen, n)) for n in ("without", "named", "unquoted", "kept")}
    return {**plain, **sets, "words": {key: name for key, name in words.items() if name}}


def stored(session: Session) -> Choices:
    saved = dict(session.preferences.get("recap", {}))
    words: dict[str, dict[int, str]] = {"player": {}, "subject": {}, "old": {}, "new": {}}
    for key, name in saved.pop("words", {}).items():
        sort, _, number = key.partition("-")
        words[sort][int(number)] = name
    old, new = words["old"], words["new"]
    others = tuple((old.get(n, ""), new.get(n, "")) for n in sorted({*old, *new}))
    values: dict[str, Any] = {
        name: frozenset(value) if isinstance(value, list) else value
        for name, value in saved.items()
    }
    return Choices(**values, players=words["player"], subjects=words["subject"], others=others)


@dataclass(frozen=True)
class _Ready:
    chosen: Choices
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
