"""Bringing a player's plan up at their next session, if they asked for that.

A player is known from one session to the next by their name.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from journal.core.entries import Reflection
from journal.core.session import Record, Session
from journal.core.text import fold
from journal.service.access import Actor, Role
from journal.service.editing.writing import Saved, SessionEditor, Write, write
from journal.service.samples import SAMPLES
from journal.store import entries, preferences, sessions
from journal.store.database import Database, Tx


@dataclass(frozen=True)
class Plan:
    player: int
    """Its author, as they are seated now."""
    made_in: Session
    record: Record


def due(db: Database, actor: Actor, session: Session) -> list[Plan]:
    """They come from other sessions, so a joined device gets none."""
    if not actor.is_host:
        return []
    with db.reading() as tx:
        return list(_due(tx, session))


def settle(by: Write, player: int, *, again: bool) -> Saved:
    """Stop showing a player's plans. `again` carries them on to the session after this one."""

    def change(editor: SessionEditor) -> None:
        plans = [plan for plan in _due(editor.tx, editor.session) if plan.player == player]
        for plan in plans if again else ():
            own = {"author": player, "private": dict.fromkeys(plan.record.entry.private, player)}
            copy = editor.add(plan.record.entry.model_copy(update=own | {"prompt": None}))
            source = entries.uid(editor.tx, plan.made_in, plan.record)
            entries.name_source(editor.tx, editor.session, copy, source)
        settled = sorted({player, *_settled(editor.tx, editor.session)})
        preferences.remember(editor.tx, f"plans {editor.session.uid}", {"settled": settled})

    return write(by, change, Role.HOST)


def _due(tx: Tx, session: Session) -> Iterator[Plan]:
    """From each player's last session. Samples and sessions that were never played do not count."""
    samples, settled = preferences.recall(tx, SAMPLES), _settled(tx, session)
    waiting = {fold(p.name): p.id for p in session.roster.players.values() if p.id not in settled}
    if session.uid in samples:
        return
    for head in sessions.heads(tx, before=session.number):
        seated = {p.id: fold(p.name) for p in head.roster.players.values()}
        if head.uid in samples or waiting.keys().isdisjoint(seated.values()):
            continue
        earlier = sessions.load(tx, head.number)
        if all(entry.setting() for entry in earlier.entries()):
            continue
        now = {then: waiting.pop(name) for then, name in seated.items() if name in waiting}
        for record in earlier.records:
            plan = record.entry
            is_wanted = isinstance(plan, Reflection) and plan.remind and plan.text
            if is_wanted and not record.voided and (author := next(plan.players(), 0)) in now:
                yield Plan(now[author], earlier, record)
        if not waiting:
            return


def _settled(tx: Tx, session: Session) -> list[int]:
    return list(preferences.recall(tx, f"plans {session.uid}").get("settled", ()))
