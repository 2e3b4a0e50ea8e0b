"""The steps of a session's set-up, and saving any of their fields."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from journal.core.entries import Entry, Owner
from journal.core.errors import ConflictError, ErasedError, ForbiddenError, InputError
from journal.core.game import game_of
from journal.core.merging import Typed
from journal.core.replay import Played, replay
from journal.core.session import Record
from journal.core.set_up import EntryField, Group, NameField, Step, setting_fields
from journal.notation.dates import parse_date
from journal.notation.fields import read_fields
from journal.notation.lines import checked_title
from journal.recap import language
from journal.service import mending, recording, seating, writing
from journal.service.access import Role
from journal.service.writing import SessionEditor, one_write
from journal.store import deck_items

PLAYERS, ROOMS, SETTINGS = "players", "rooms", "settings"


def steps(played: Played[Any]) -> list[Step]:
    """The game's own steps, between those that every game has."""
    session, game = played.session, game_of(played.session)
    rooms = tuple(
        NameField(f"room {room}", f"Room {place}", name)
        for place, (room, name) in enumerate(session.rooms_in_play().items(), 1)
    )
    found = [_players(played), *game.preparation.steps(played)]
    if rooms:
        intro = "A room appears here once a scene is set in it."
        found.append(Step(ROOMS, "Rooms", intro, (Group(rooms),)))
    own, known = game.preparation.settings(played), writing.names_of(session)
    languages = language.choices(session.language)
    head = (
        NameField("title", "Title", known["title"], hint="shown in the list of sessions"),
        NameField("date", "Date", known["date"], control="date"),
        NameField("language", "Language", session.language, control="list", options=languages),
    )
    groups = [Group(head)]
    if settings := setting_fields(played):
        groups.append(Group(settings, "Your game", note="remembered for the next session"))
    return [*found, replace(own, id=SETTINGS, title="Settings", groups=tuple(groups))]


@one_write(Role.SECRETARY, mends=True)
def save(
    editor: SessionEditor,
    values: Mapping[str, str],
    wanted: seating.Changes | None = None,
    *,
    were: Mapping[str, str] | None = None,
    shelved: int | None = None,
    erasures_seen: int | None = None,
) -> None:
    """Give fields these values by key, then make the `wanted` changes or bring in a shelved item.

    `were` has the values that the page showed, and `erasures_seen` what it knew of erasures, so
    that a stale one brings no erased words back.
    """
    is_stale = erasures_seen not in (None, sum(r.erased for r in editor.session.records))
    for key, value in values.items():
        field, was = _find(editor, key), (were or {}).get(key)
        if isinstance(field, NameField):
            _rename(editor, key, _merged(editor, field, value, was if key == "title" else None))
        elif is_stale and any(r and r.erased for r in field.among or [field.record]):
            raise ErasedError("These words were erased, so the change was dropped.")
        else:
            field = _own_line(editor, field, was)
            _fill(editor, field, _merged(editor, field, value.strip(), was))
    if wanted:
        wanted.apply(editor)
    if shelved:
        _face_again(editor, shelved)


def _players(played: Played[Any]) -> Step:
    has_characters = game_of(played.session).preparation.characters_with_players
    seats = []
    for seat, player in enumerate(played.session.roster.players.values(), 1):
        name = NameField(f"player {player.id}", f"Player {seat}", player.name, suggests="players")
        plays = NameField(f"character {player.id}", f"Character {seat}", player.character)
        seats.append(Group((name, plays) if has_characters else (name,), player=player.id))
    late = " Someone who is added now takes part from here on." if played.has_begun else ""
    return Step(PLAYERS, "Players", f"In the order of your seats, clockwise.{late}", tuple(seats))


def _find(editor: SessionEditor, key: str) -> NameField | EntryField:
    for step in steps(replay(editor.session)):
        for field in step.fields():
            if field.key == key:
                return field
    raise ConflictError("The set-up has changed since this page was drawn. Open it again.")


def _own_line(editor: SessionEditor, field: EntryField, was: str | None) -> EntryField:
    """The line of a list that had these words, or else a new one."""
    if field.among is None or was is None:
        return field
    lines = (replace(field, record=record) for record in field.among)
    found = (line for line in lines if line.value == was.strip() and _may_change(editor, line))
    return next(found, replace(field, record=None))


def _merged(
    editor: SessionEditor, field: NameField | EntryField, text: str, was: str | None
) -> str:
    """Merge words with what was stored meanwhile. Of choices and names, the later one counts."""
    is_words = was is not None and field.control == "text"
    return mending.merged(editor, Typed(text, was or ""), field.value) if is_words else text


def _may_change(editor: SessionEditor, field: EntryField) -> bool:
    private = field.record.entry.private if field.record and field.value else {}
    return field.name not in private or editor.actor.may_read(private[field.name])


def _rename(editor: SessionEditor, key: str, value: str) -> None:
    session, (what, _, number) = editor.session, key.partition(" ")
    if what == "room":
        if session.roster.find_room(value) in session.rooms_in_play().keys() - {int(number)}:
            raise InputError(f"There is already a room called {value}. Merge the two instead.")
        seating.name_room(editor, int(number), value)
    elif number:
        player = session.roster.players[int(number)]
        both = (value, player.character) if what == "player" else (player.name, value)
        session.roster.seat(*both, player=player.id)
    elif what == "title":
        session.title = checked_title(value.strip())
    elif what == "language":
        session.language = value
    else:
        session.date = parse_date(value, language.language_of(session)) if value.strip() else None


def _fill(editor: SessionEditor, field: EntryField, value: str) -> None:
    """An entry that is emptied is voided."""
    record = field.record
    if not _may_change(editor, field):
        raise ForbiddenError("These words are someone else’s private ones.")
    if value == field.value:
        return
    owner = editor.secret_owner(record.id if record else None)
    blank = field.blank.model_copy(update={"private": field.blank.private_by_default(owner)})
    old = record.entry if record else blank
    entry = read_fields(
        type(old), {field.name: [value or field.empty]}, editor.session.roster, owner, old
    )
    if record is None:
        editor.add(entry)
        return
    if entry == blank and not (value or field.empty):
        editor.void(record, True)
    else:
        editor.revise(record, entry)
        if entry.text and old.text and entry.private == old.private:
            recording.correct_copies(editor, record, old.text)
    editor.label = f"Edit of “{entry.title}”"
    _hand_over_secrets(editor, record, old.next_secret_owner(owner), entry.next_secret_owner(owner))


def _hand_over_secrets(editor: SessionEditor, changed: Record, old: Owner, new: Owner) -> None:
    """What was private for the last secret owner is now so for the new one."""
    if old == new or not editor.actor.may_read(old):
        return
    records = editor.session.records
    for record in records[records.index(changed) + 1 :]:
        entry = record.entry
        if entry.next_secret_owner(new) != new:
            break
        if entry.private == entry.private_by_default(old):
            editor.revise(record, _private_as_usual(entry, new))


def _private_as_usual(entry: Entry, secret_owner: Owner) -> Entry:
    return entry.model_copy(update={"private": entry.private_by_default(secret_owner)})


def _face_again(editor: SessionEditor, item_id: int) -> None:
    editor.actor.require(Role.HOST)
    kept, game = deck_items.find(editor.tx, item_id), game_of(editor.session)
    if kept.game is not game or kept.kind.home != "shelf":
        raise InputError("That is not on this game’s shelf.")
    parts = [part.item for part in kept.parts]
    taken = game.preparation.face_again(replay(editor.session), kept.item, parts)
    for entry_id in taken.replaces:
        editor.void(editor.session.record(entry_id), True)
    for entry, source in zip(taken.entries, [kept, *kept.parts], strict=True):
        recording.add_copy(editor, _private_as_usual(entry, editor.secret_owner()), source.copy)
    editor.label = "Choosing from the shelf"
