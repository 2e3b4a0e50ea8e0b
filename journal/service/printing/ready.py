"""The recaps that the host has handed to the players' phones.

They are known in memory only, so nothing records that a Cut took one back.
"""

from dataclasses import dataclass

from journal.core.errors import NotFoundError
from journal.core.session import Session
from journal.recap.story import RecapOptions
from journal.service import sessions
from journal.service.access import Actor
from journal.service.editing.writing import Write
from journal.service.printing import choices
from journal.service.printing.choices import Choices
from journal.service.privacy import withdrawing
from journal.store.database import Database


@dataclass(frozen=True)
class _Ready:
    chosen: Choices
    """As they stood then, so that real names that the host prints later stay with the host."""
    erasures: str


class ReadyRecaps:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._by_session: dict[str, _Ready] = {}
        db.pauses.on_cut.append(self._forget)

    def hand_out(self, by: Write, *, is_ready: bool = True) -> None:
        """Or take it back."""
        session = sessions.outdate_screens(by.db, by.actor, by.number)
        self._forget(session.uid)
        if is_ready and not self._db.pauses.of(session.uid):
            chosen = choices.recall(self._db, by.actor, session)
            self._by_session[session.uid] = _Ready(chosen, self._erasures())

    def is_ready(self, session: Session) -> bool:
        return self._current(session) is not None

    def options(self, actor: Actor, session: Session) -> RecapOptions:
        """How the recap that was handed out is made. It never has private words."""
        if not (ready := self._current(session)):
            raise NotFoundError("The recap is not on offer. The host says when it is ready.")
        return choices.options_of(self._db, actor, session, ready.chosen)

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
