"""A whole session as a JSON file, with its voided entries and revisions, and back."""

import datetime
import json
import re
from collections import Counter
from contextlib import suppress
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from journal.core import limits
from journal.core.entries import Entry
from journal.core.errors import InputError, JournalError
from journal.core.messages import TAG
from journal.core.roster import Roster
from journal.core.session import Record, Session
from journal.core.text import shorten, tidy
from journal.games import find_game
from journal.recap.story import Depth, Paper, Part

FORMAT = "shadow-journal"
VERSION = 1

_STRING = r'"(?:[^"\\]++|\\.)*+"?'
_VALUE = re.compile(
    rf"""\s*+ (?: (?P<key>{_STRING}) \s*+ : \s*+ )?+
    (?: (?P<string>{_STRING}) | (?P<open>[\[{{]) | (?P<close>[\]}}]) | [^\s"\[\]{{}},]++ | , | \Z )
    [\s,]*+""",
    re.DOTALL | re.VERBOSE,
)
_NOT_A_SESSION = "This JSON file is not a session from Shadow Journal."
_MOST_KEYS = 400  # Several times as many as the format has.
_LONGEST_ESCAPE = len(r"\ud83d\ude00")
# The journal's own files spend at least so many characters on each, and may have any number.
_VALUE_SIZE, _CONTAINER_SIZE = 8, 16

Id = Annotated[int, Field(ge=1, le=10**9)]
_ChoiceKey = Annotated[str, Field(pattern="^(player|subject|old|new)-[0-9]{1,10}$")]
_Pairs = list[tuple[str, Any]]


class _Model(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class _Player(_Model):
    id: Id
    name: str
    character: str = ""


class _Room(_Model):
    id: Id
    name: str


class _Record(_Model):
    id: Id
    entry: dict[str, Any]
    voided: bool = False
    writer: Id | None = None
    revisions: Annotated[list[dict[str, Any]], Field(fail_fast=True)] = []
    copied_from: Annotated[list[Id], Field(fail_fast=True)] = []


class _Preference(BaseModel):
    """Only checks what is known of one. It is kept as it stands in the file."""

    model_config = ConfigDict(strict=True, defer_build=True)

    words: dict[str, Any] = {}


class _Recap(_Preference):
    depth: Depth = "margin"
    paper: Paper = "a4"
    without: list[Part] = []
    named: list[int] = []
    unnamed: list[int] = []
    unquoted: list[int] = []
    blanked: list[str] = []
    replaced: list[str] = []
    kept: list[str] = []
    words: dict[_ChoiceKey, Annotated[str, Field(max_length=limits.NAME)]] = {}


class _Reflection(_Preference):
    added: list[str] = []
    dropped: list[str] = []
    way: str = ""
    steps: dict[str, int] = {}


class _Plans(_Preference):
    settled: list[int] = []


class _Language(_Preference):
    tag: Annotated[str, Field(pattern=f"^{TAG}$")] = "en"


_PREFERENCES: dict[str, type[_Preference]] = {
    "recap": _Recap,
    "reflection": _Reflection,
    "plans": _Plans,
    "language": _Language,
}


class _File(_Model):
    format: Literal["shadow-journal"]
    version: Annotated[int, Field(ge=1, le=VERSION)]
    game: str
    title: str = ""
    date: datetime.date | None = None
    players: Annotated[list[_Player], Field(max_length=limits.PLAYERS, fail_fast=True)] = []
    removed_players: Annotated[list[_Player], Field(fail_fast=True)] = []
    rooms: Annotated[list[_Room], Field(max_length=limits.ROOMS, fail_fast=True)] = []
    entries: Annotated[list[_Record], Field(fail_fast=True)] = []
    preferences: dict[str, dict[str, Any]] = {}


def write_json(session: Session) -> str:
    file = _File(
        format="shadow-journal",
        version=VERSION,
        game=session.game.slug,
        title=session.title,
        date=session.date,
        players=[
            _Player(id=player.id, name=player.name, character=player.character)
            for player in session.roster.players.values()
        ],
        removed_players=[
            _Player(id=player.id, name=player.name) for player in session.roster.removed.values()
        ],
        rooms=[_Room(id=room, name=name) for room, name in session.roster.rooms.items()],
        entries=[
            _Record(
                id=record.id,
                entry=_dumped(record.entry),
                voided=record.voided,
                writer=record.writer if record.is_personal else None,
                revisions=[_dumped(old) for old in record.history],
                copied_from=list(record.copied_from),
            )
            for record in session.records
        ],
        preferences=_standing_alone(session.preferences),
    )
    text = file.model_dump_json(indent=1, exclude_defaults=True) + "\n"
    if len(text.encode()) > limits.FILE_BYTES:  # without its layout it may yet be read back
        return file.model_dump_json(exclude_defaults=True) + "\n"
    return text


def read_json(text: str) -> Session:
    """The session in a file. Anything wrong with it refuses the whole file."""
    file = _parsed(text)
    game = find_game(file.game)
    title = file.title if file.title.isprintable() else tidy(file.title)
    limits.check(len(title), limits.TITLE, "characters in a title")
    session = Session(
        game,
        title.strip(),
        file.date,
        game.new_roster(),
        preferences=_standing_alone(file.preferences),
    )
    for things in (file.players + file.removed_players, file.rooms, file.entries):
        if len({thing.id for thing in things}) < len(things):
            raise InputError("The JSON file is damaged: an id is used twice.")
    for player in file.removed_players:
        session.roster.removed[player.id] = Roster().seat(player.name, player=player.id)
    for player in file.players:
        session.roster.seat(player.name, player.character, player=player.id)
    for room in sorted(file.rooms, key=lambda room: room.id):
        session.roster.name_room(room.name, room=room.id)
    for record in file.entries:
        try:
            *history, entry = (_entry(each, session) for each in (*record.revisions, record.entry))
        except JournalError as error:
            raise type(error)(f"Entry {record.id} of the JSON file: {error}") from None
        revision = len(history) + 1
        read = Record(record.id, entry, revision, record.voided, history=tuple(history))
        read.writer, read.copied_from = record.writer, tuple(record.copied_from)
        session.records.append(read)
    session.check_seats()
    return session


def _standing_alone(preferences: dict[str, dict[str, Any]]) -> dict[str, dict[str, Any]]:
    """Leave out the preferences that speak of a journal's other sessions."""
    return {name: own for name, own in preferences.items() if name not in ("season", "late_plans")}


def _dumped(entry: Entry) -> dict[str, Any]:
    return {"kind": entry.kind, **entry.model_dump(mode="json", exclude_defaults=True)}


def _entry(values: dict[str, Any], session: Session) -> Entry:
    if not isinstance(name := values.pop("kind", None), str):
        raise InputError("An entry needs a kind.")
    if name not in session.game.kinds:
        raise InputError(f"“{shorten(name)}” is no kind of entry in {session.game.title}.")
    entry = session.game.kinds[name].checked(values)
    entry.check_against(session.roster)
    return entry


def _parsed(text: str) -> _File:
    _survey(text)
    try:
        data = json.loads(text, object_pairs_hook=_object)
    except ValueError as error:
        raise InputError(f"The JSON file is damaged: {error}.") from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise InputError(_NOT_A_SESSION)
    if isinstance(version := data.get("version"), int) and version > VERSION:
        raise InputError("This JSON file is from a newer Shadow Journal. Upgrade to open it.")
    if isinstance(entries := data.get("entries"), list):
        limits.check(len(entries), limits.ENTRIES, "entries in a session")
    try:
        file = _File.model_validate(data)
        for name, value in file.preferences.items():
            _PREFERENCES.get(name, _Preference).model_validate(value)
    except ValidationError as error:
        problem = error.errors(include_input=False)[0]
        where = shorten(".".join(map(str, problem["loc"])), 60)
        raise InputError(f"The JSON file is damaged at {where}: {problem['msg']}.") from None
    return file


def _object(pairs: _Pairs) -> dict[str, Any]:
    """Left to itself, the parser keeps the last of two equal keys and drops the other's words."""
    if len(found := dict(pairs)) < len(pairs):
        raise ValueError("a key is used twice in one object")
    return found


def _survey(text: str) -> None:
    """Refuse a file that is past a limit while it is still text: as objects it takes far more."""
    depth = containers = values = 0
    keys: Counter[str] = Counter()
    for found in _VALUE.finditer(text):
        if found.end() - found.start() > limits.TEXT:
            _check_strings(text, found)
        if key := found["key"]:
            keys[key] += 1
            if len(keys) > _MOST_KEYS:
                raise InputError(_NOT_A_SESSION)
        if found.lastgroup == "close":
            depth -= 1
        elif (values := values + 1) > limits.JSON_VALUES and values * _VALUE_SIZE > found.end():
            raise limits.exceeded(limits.JSON_VALUES, "values in a JSON file")
        elif found.lastgroup == "open":
            depth, containers = depth + 1, containers + 1
            _check_containers(depth, containers, found.end())
        if depth <= 0:
            break
    limits.check(keys['"entry"'], limits.ENTRIES, "entries in a session")


def _check_containers(depth: int, containers: int, read: int) -> None:
    if depth > limits.JSON_DEPTH:
        raise limits.exceeded(limits.JSON_DEPTH, "levels of nesting in a JSON file")
    if containers > limits.JSON_CONTAINERS and containers * _CONTAINER_SIZE > read:
        raise limits.exceeded(limits.JSON_CONTAINERS, "objects and lists in a JSON file")


def _check_strings(text: str, found: re.Match[str]) -> None:
    what = "characters in an entry's words"
    for start, end in (found.span("key"), found.span("string")):
        if end - start > _LONGEST_ESCAPE * limits.TEXT + len('""'):
            raise limits.exceeded(limits.TEXT, what)
        with suppress(ValueError):  # The parser names a fault, with its line.
            limits.check(len(json.loads(text[start:end])), limits.TEXT, what)
