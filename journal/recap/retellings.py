"""Which scene or turn a retelling tells, which one is printed, and what lies under it.

A stored retelling names no number, because numbers shift. It lies in the scene or the turn that it
tells, and `home` says where. One that was read from a file may still name its number.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from journal.core.accounts import Account, Retelling, Summary
from journal.core.board import Place
from journal.core.entries import Scene
from journal.core.errors import InputError
from journal.core.replay import Played, PlayedEntry, replay
from journal.core.session import Record, Session


def retold_places(played: Played[Any]) -> Iterator[tuple[PlayedEntry, Place | None]]:
    """Each retelling that counts, with what it tells: None if its number is no scene or turn."""
    places = {(step.place.part, step.place.number): step.place for step in played.log}
    for step in played.steps:
        if isinstance(step.entry, Retelling):
            number = step.entry.scene or step.entry.turn
            yield step, places.get((step.place.part, number)) if number else step.place


def retellings(played: Played[Any], place: Place) -> list[PlayedEntry]:
    """All the retellings of a scene or a turn, in the order in which they were written."""
    found = (step for step, told in retold_places(played) if told == place)
    return sorted(found, key=lambda step: step.record.id)


def printed(played: Played[Any]) -> dict[Place, PlayedEntry]:
    """The retelling that stands for each place: the one that was picked, or else the newest."""
    told = [(step, place) for step, place in retold_places(played) if _can_be_printed(step)]
    told.sort(key=lambda pair: (getattr(pair[0].entry, "picked", False), pair[0].record.id))
    return {place: step for step, place in told if place}


def written_summary(played: Played[Any]) -> PlayedEntry | None:
    """The table's own evening in short, if it has written one."""
    written = (
        s for s in reversed(played.steps) if isinstance(s.entry, Summary) and _can_be_printed(s)
    )
    return next(written, None)


def entries_under(played: Played[Any], entry_id: int) -> list[int]:
    """The ids of the entries of which a retelling or a summary tells, voided ones included.

    Under a summary lies every other entry, and under any other kind of entry none.
    """
    step = played.step(entry_id)
    if isinstance(step.entry, Summary):
        return [other.record.id for other in played.log if other is not step]
    if not isinstance(step.entry, Retelling):
        return []
    place = next((told for each, told in retold_places(played) if each is step), step.place)
    return [s.record.id for s in played.log if s.place == place and s.entry.is_play]


def covering(session: Session, entry_id: int) -> list[Record]:
    """The retellings and summaries that count, and stand over an entry."""
    accounts = [r for r in session.records if isinstance(r.entry, Account) and not r.voided]
    played = replay(session) if accounts else None
    return [r for r in accounts if played and entry_id in entries_under(played, r.id)]


def home(played: Played[Any], place: Place) -> Record | None:
    """The entry after which a retelling of this place is kept: a scene's first.

    In a turn it is the last but one, so that no single change leaves the retelling outside.
    """
    records = [s.record for s in played.steps if s.place == place and s.entry.is_play]
    if not records:
        return None
    return records[0] if isinstance(records[0].entry, Scene) else records[-2:][0]


def scenes_retold(session: Session) -> dict[int, Record]:
    """By the id of each retelling of a scene, the entry that opens the scene."""
    if not any(isinstance(entry, Retelling) for entry in session.entries()):
        return {}
    played = replay(session)
    homes = ((step, home(played, place)) for step, place in retold_places(played) if place)
    return {s.record.id: found for s, found in homes if found and isinstance(found.entry, Scene)}


def placed(session: Session, retelling: Retelling, at: int | None) -> tuple[Retelling, Record]:
    """A retelling that names a number, as it is stored, and the entry after which it goes.

    `at` is the entry before which it was written, which says in what match a turn is meant.
    """
    played, number = replay(session), retelling.scene or retelling.turn
    part = (played.step(at).place if at else played.board.place).part
    place = next(
        (s.place for s in played.log if (s.place.part, s.place.number) == (part, number)), None
    )
    if not (after := home(played, place) if place else None):
        what = "scene" if retelling.scene else "turn"
        raise InputError(f"There is no {what} {number} to retell.", what)
    return unnumbered(retelling), after


def unnumbered(retelling: Retelling) -> Retelling:
    return retelling.model_copy(update={"scene": None, "turn": None})


def settled(session: Session) -> Session:
    """The session with each retelling that names a number moved into that scene or turn."""
    if not any(isinstance(e, Retelling) and (e.scene or e.turn) for e in session.entries()):
        return session
    played = replay(session)
    followers: dict[int, list[Record]] = {}
    for step, place in retold_places(played):
        entry, after = step.entry, home(played, place) if place else None
        if isinstance(entry, Retelling) and (entry.scene or entry.turn) and after:
            followers.setdefault(after.id, []).append(replace(step.record, entry=unnumbered(entry)))
    moved = {record.id for records in followers.values() for record in records}
    staying = (record for record in session.records if record.id not in moved)
    return replace(session, records=[r for s in staying for r in (s, *followers.get(s.id, ()))])


def _can_be_printed(step: PlayedEntry) -> bool:
    entry = step.entry
    is_held = isinstance(entry, Account) and entry.held
    return bool(entry.text.strip()) and not entry.omitted and not is_held
