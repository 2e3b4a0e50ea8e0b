"""Bringing a player's plan up at their next session, if they asked for that.

A player is known from one session to the next by their name.
"""

import datetime
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from journal.core.entries import Reflection
from journal.core.session import Record, Session
from journal.core.text import fold
from journal.service.access import Actor, Role
from journal.service.writing import Saved, SessionEditor, Write, write
from journal.store import entries, sessions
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
        return [plan for plan in _due(tx, session) if not db.pauses.of(plan.made_in.uid)]


def settle(by: Write, player: int, *, again: bool) -> Saved:
    """Stop showing a player's plans. `again` carries them on to the session after this one."""

    def change(editor: SessionEditor) -> None:
        plans = [plan for plan in _due(editor.tx, editor.session) if plan.player == player]
        for plan in plans if again else ():
            own = {"author": player, "private": dict.fromkeys(plan.record.entry.private, player)}
            carried = plan.record.entry.model_copy(update=own | {"prompt": None})
            copy = editor.add(carried, writer=player if plan.record.is_personal else None)
            source = entries.uid(editor.tx, plan.made_in, plan.record)
            entries.name_source(editor.tx, editor.session, copy, source)
        settled = sorted({player, *_settled(editor.session)})
        editor.remember("plans", {"settled": settled})
        editor.label = "Asking next time" if again else "Putting a plan away"

    return write(by, change, Role.HOST)


def _due(tx: Tx, session: Session) -> Iterator[Plan]:
    """From each player's last session. Samples and sessions that were never played do not count.

    Nobody knows when a session without a date was played, so it takes no plan from one with a date.
    """
    if session.is_sample:
        return
    settled = _settled(session)
    players = {fold(p.name): p.id for p in session.roster.players.values() if p.id not in settled}
    heads = (head for head in sessions.heads(tx) if not head.is_sample)
    earlier = [head for head in heads if _is_before(head, session)]
    dated = _last_played(tx, sorted((h for h in earlier if h.date), key=_day), players)
    undated = _last_played(tx, [head for head in reversed(earlier) if not head.date], players)
    for name, player in players.items():
        last, unplaced = dated.get(name), undated.get(name)
        if last:
            yield from _plans(last, name, player)
        if unplaced and (not last or unplaced.number > last.number):
            yield from _plans(unplaced, name, player)


def _day(session: Session) -> tuple[datetime.date, int]:
    return session.date or datetime.date.min, session.number


def _is_before(other: Session, session: Session) -> bool:
    """By their dates where both have one: an imported game may be older than its number says."""
    if other.date and session.date:
        return _day(other) < _day(session)
    return other.number < session.number


def _last_played(tx: Tx, heads: list[Session], names: Iterable[str]) -> dict[str, Session]:
    """For each name, the last of these sessions in which that player played."""
    waiting, found = set(names), dict[str, Session]()
    for head in reversed(heads):
        if seated := waiting & {fold(player.name) for player in head.roster.players.values()}:
            session = sessions.load(tx, head.number)
            if not all(entry.setting() for entry in session.entries()):
                found |= dict.fromkeys(seated, session)
                waiting -= seated
    return found


def _plans(made_in: Session, name: str, player: int) -> Iterator[Plan]:
    for record in made_in.records:
        plan = record.entry
        is_wanted = isinstance(plan, Reflection) and plan.remind and plan.text and not record.voided
        if is_wanted and any(fold(made_in.roster.name(p)) == name for p in plan.players()):
            yield Plan(player, made_in, record)


def _settled(session: Session) -> list[int]:
    return list(session.preferences.get("plans", {}).get("settled", ()))
