"""Changes of the roster that reach into the entries: who sits where, and which room is which."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlmodel import col, select

from journal.core.arguments import Shape, arguments
from journal.core.entries import Entry, Join
from journal.core.errors import ConflictError, InputError, NotFoundError
from journal.core.game import game_of
from journal.core.replay import replay
from journal.core.session import Record
from journal.service import writing
from journal.service.writing import SessionEditor
from journal.store.tables import DeviceRow


@dataclass(frozen=True)
class Changes:
    """What the set-up's buttons ask of the roster."""

    newcomer: str = ""
    seats: Sequence[int] = ()
    """Every player, in a new order."""
    removed: int | None = None
    """A player who was added by mistake."""
    merged: tuple[int, str] | None = None
    """A room, and the name of the one that it is the same as."""

    def apply(self, editor: SessionEditor) -> None:
        roster = editor.session.roster
        if self.merged:
            name_room(editor, *self.merged)
        if self.seats:
            _reorder(editor, self.seats)
        if self.removed:
            _remove(editor, self.removed)
        if self.newcomer.strip():
            welcome(editor, roster.seat(self.newcomer).id)


def welcome(editor: SessionEditor, player: int) -> None:
    """Once play has begun, a player who was just seated joins late, so the past stays as it is."""
    if Join.kind in editor.session.game.kinds and replay(editor.session).has_begun:
        editor.add(Join(player=player))
        editor.entry_id = None


def arrange(editor: SessionEditor, seats: Sequence[int]) -> None:
    """Seat just these players. Nobody is removed from under their own phone."""
    roster = editor.session.roster
    phones = select(DeviceRow.player).where(col(DeviceRow.session) == editor.session.number)
    for player in (roster.players.keys() - seats) & {*editor.tx.exec(phones)}:
        raise ConflictError(f"A phone has joined as {roster.name(player)}. Remove that first.")
    roster.arrange(seats)


def _reorder(editor: SessionEditor, seats: Sequence[int]) -> None:
    """An entry that left its player to the order of seats is given the one whom it meant."""
    session = editor.session
    if sorted(seats) != sorted(session.roster.players):
        raise ConflictError("The players have changed since this page was drawn. Try again.")
    spell_out = game_of(session).spelled_out
    meant = spell_out(replay(session))
    arrange(editor, seats)
    if spell_out(replay(session)) != meant:
        for entry_id, entry in meant.items():
            editor.revise(session.record(entry_id), entry)


def _remove(editor: SessionEditor, player: int) -> None:
    """Entries that are nothing without the player are voided. Others just stop naming them."""
    session = editor.session
    if player not in session.roster.players:
        raise NotFoundError("That player is not in this session.")
    if len(session.roster.players) == 1 and game_of(session).needs_players:
        raise InputError("A session needs at least one player.")
    for record in session.records:
        if not record.voided and player in record.entry.players():
            _revise_or_void(editor, record, _without(record.entry, player))
    arrange(editor, [seat for seat in session.roster.players if seat != player])
    editor.label = "Deleting a player"


def name_room(editor: SessionEditor, room: int, name: str) -> None:
    """A room that is given another's name becomes one with it."""
    session, rooms = editor.session, editor.session.roster.rooms
    if room not in rooms:
        raise NotFoundError("That room is not in this session.")
    if (into := session.roster.find_room(name) or room) == room:
        session.roster.name_room(name, room=room)
        return
    is_only_a_name = into not in session.rooms_in_play()
    if is_only_a_name or room in session.game.new_roster().rooms:  # Then `room` is the one to stay.
        writing.rename(session, {f"room {room}": rooms[into], f"room {into}": rooms[room]})
        room, into = into, room
    if not is_only_a_name:
        _merge(editor, room, into)
        editor.label = "Merging two rooms"


def follow_scene(editor: SessionEditor, scene: Record, old: Entry, restored: bool = False) -> None:
    """Mend the placing of a new room along with the only scene there, which has just been mended.

    Otherwise a room that nobody was in would stay open on the map.
    """
    session = editor.session
    at = session.records.index(scene)
    if not at or not (placing := session.records[at - 1]).entry.prepares(old):
        return
    [room], into = old.rooms(), None if scene.voided else next(scene.entry.rooms(), None)
    others = [r.entry for r in session.records if not r.voided and r not in (scene, placing)]
    if room == into:
        editor.void(placing, placing.voided and not restored)
    elif room in (first := session.game.new_roster().rooms) or any(
        map(placing.entry.prepares, others)
    ):
        return
    elif into:
        if into in first or any(into in entry.rooms() for entry in (*others, placing.entry)):
            editor.void(placing, True)
        _merge(editor, room, into)
    elif not any(room in entry.rooms() for entry in others):
        editor.void(placing, True)


def _merge(editor: SessionEditor, room: int, into: int) -> None:
    for record in editor.session.records:
        if not record.voided and room in record.entry.rooms():
            _revise_or_void(editor, record, _moved(record.entry, room, into))


def _without(entry: Entry, player: int) -> dict[str, object]:
    changed: dict[str, object] = {}
    for argument in arguments(type(entry)):
        value = getattr(entry, argument.name)
        if argument.shape is Shape.PLAYERS:
            changed[argument.name] = tuple(each for each in value if each != player)
        elif argument.shape is Shape.PLAYER and value == player:
            changed[argument.name] = None
    return changed


def _moved(entry: Entry, room: int, into: int) -> dict[str, object]:
    """A room does not lead to itself, so its second mention in one entry is dropped."""
    fields = (argument.name for argument in arguments(type(entry)) if argument.shape is Shape.ROOM)
    first, *others = (name for name in fields if getattr(entry, name) in (room, into))
    return {first: into, **dict.fromkeys(others)}


def _revise_or_void(editor: SessionEditor, record: Record, changed: dict[str, object]) -> None:
    try:
        entry = record.entry.checked({**record.entry.model_dump(), **changed})
    except InputError:
        editor.void(record, True)
    else:
        editor.revise(record, entry)
