"""Bringing a player's plan up at their next session, if they asked for that.

A player is known from one session to the next by their name.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from journal.core.entries import Entry, Reflection
from journal.core.roster import Player
from journal.core.session import Record, Session
from journal.core.text import cleaned
from journal.recap.language import language_of
from journal.service.access import Actor, Role
from journal.service.undoing import elsewhere
from journal.service.writing import LATE, SessionEditor, one_write
from journal.store import sessions
from journal.store.database import Database, Tx


@dataclass(frozen=True)
class Plan:
    player: int
    """Its author, as they are seated now."""
    made_in: Session
    record: Record

    @property
    def key(self) -> str:
        """What a form calls it."""
        return f"{self.made_in.number}.{self.record.id}"


def due(db: Database, actor: Actor, session: Session) -> list[Plan]:
    """They come from other sessions, so a joined device gets none."""
    if not actor.is_host:
        return []
    with db.reading() as tx:
        return [plan for plan in _due(tx, session) if not db.pauses.of(plan.made_in.uid)]


@one_write(Role.HOST)
def settle(
    editor: SessionEditor, player: int, *, again: bool, went: Mapping[str, str] | None = None
) -> None:
    """Stop showing a player's plans. `again` carries them on to the session after this one.

    `went` says how each has gone, by its `key`.
    """
    for plan in [plan for plan in _due(editor.tx, editor.session) if plan.player == player]:
        answer = cleaned((went or {}).get(plan.key, ""))
        entry = _add_answer(editor, plan, answer) if answer else plan.record.entry
        if again:
            own = {"author": player, "private": dict.fromkeys(entry.private, player)}
            carried = entry.model_copy(update=own | {"prompt": None, "carried": True})
            copy = editor.add(carried, writer=player if plan.record.is_personal else None)
            editor.note_source(copy, plan.record.uid)
    settled = sorted({player, *_settled(editor.session)})
    editor.remember("plans", {"settled": settled})
    editor.label = "Asking next time" if again else "Putting a plan away"


def _add_answer(editor: SessionEditor, plan: Plan, answer: str) -> Entry:
    """Add it to the plan's own words, so that it is as private, and is erased with them."""
    old, _ = plan.record.entry, language_of(plan.made_in)
    text = f"{old.text}\n\n{_('How it went: {words}', words=answer)}"
    answered = old.checked(old.model_dump() | {"text": text})
    with elsewhere(editor, plan.made_in.uid) as earlier:
        earlier.revise(earlier.own(plan.record.id), answered)
    return answered


def _due(tx: Tx, session: Session) -> Iterator[Plan]:
    """Yield the plans from each player's last session, and those added to older ones since.

    Nobody knows when a session without a date was played, so it takes no plan from one with a date.
    """
    if session.is_sample:
        return
    load = cache(lambda number: sessions.load(tx, number))
    late = {head.number: head.preferences.get(LATE, {}) for head in sessions.mentioning(tx, LATE)}
    for player in session.roster.players.values():
        if player.id in _settled(session):
            continue
        last: list[Session] = []
        for dated in (True, False):
            heads = sessions.seating(tx, player.name, dated=dated)
            earlier = (load(head.number) for head in heads if head.is_before(session))
            found = next((each for each in earlier if each.was_played), None)
            last += [found] if found and all(found.number > each.number for each in last) else []
        for made_in in last:
            added = late.get(made_in.number, {})
            yield from (p for p in _plans(made_in, player) if str(p.record.id) not in added)
        since = max((each.number for each in last), default=session.number)
        for number, added in late.items():
            if ids := [int(n) for n, after in added.items() if since <= after < session.number]:
                yield from (plan for plan in _plans(load(number), player) if plan.record.id in ids)


def _plans(made_in: Session, player: Player) -> Iterator[Plan]:
    author = made_in.roster.named(player.name)
    for record in made_in.records:
        plan = record.entry
        is_wanted = isinstance(plan, Reflection) and plan.remind and plan.text and not record.voided
        if is_wanted and author and author.id in plan.players():
            yield Plan(player.id, made_in, record)


def _settled(session: Session) -> list[int]:
    return list(session.preferences.get("plans", {}).get("settled", ()))
