"""A session's title, date and names as keyed texts, so that a change to any can be reversed."""

import datetime
from collections.abc import Mapping

from journal.core.session import Session

Names = dict[str, str]


def names_of(session: Session) -> Names:
    """Keys such as `title`, `player 2`, `character 2` and `room 3` are stored with the undo."""
    roster = session.roster
    names = {"title": session.title, "date": session.date.isoformat() if session.date else ""}
    for player in (roster.players | roster.removed).values():
        names |= {f"player {player.id}": player.name, f"character {player.id}": player.character}
    return names | {f"room {room}": name for room, name in roster.rooms.items()}


def rename(session: Session, names: Mapping[str, str]) -> None:
    """Take these names all at once, so that two can change places."""
    wanted, roster = {**names_of(session), **names}, session.roster
    session.title = wanted["title"]
    session.date = datetime.date.fromisoformat(wanted["date"]) if wanted["date"] else None
    seats, rooms = list(roster.players), list(roster.rooms)
    roster.players, roster.rooms = {}, {}
    for seat in seats:
        roster.seat(wanted[f"player {seat}"], wanted[f"character {seat}"], player=seat)
    for room in rooms:
        roster.name_room(wanted[f"room {room}"], room=room)


def label(key: str) -> str:
    """What Undo calls a change of this name."""
    what = key.split()[0]
    return f"The {what}" if what == key else f"A {what}’s name"
