"""Entries and rosters as the JSON that their columns hold."""

import json
from dataclasses import astuple
from typing import Any

from journal.core.entries import Entry
from journal.core.roster import Player, Roster
from journal.core.ruleset import Ruleset
from journal.core.text import searchable
from journal.store.failures import GarbledError


def pack(entry: Entry) -> dict[str, Any]:
    """The columns that hold an entry."""
    return {"kind": entry.kind, "payload": entry.model_dump_json(exclude_defaults=True)}


def pack_for_search(entry: Entry) -> dict[str, Any]:
    """The columns that hold an entry as it now stands, which is all that is searched."""
    words = {name: searchable(text) for name, text in entry.words().items()}
    return pack(entry) | {
        "searchable": "\n".join(text for name, text in words.items() if name not in entry.private),
        "searchable_private": "\n".join(words[name] for name in words if name in entry.private),
    }


def unpack(game: Ruleset[Any], kind: str, payload: str) -> Entry:
    try:
        return game.kinds[kind].model_validate_json(payload)
    except (KeyError, ValueError):
        raise GarbledError from None


def pack_roster(roster: Roster) -> str:
    players = [astuple(player) for player in roster.players.values()]
    data = {"players": players, "rooms": [*roster.rooms.items()]}
    removed = [astuple(player) for player in roster.removed.values()]
    return json.dumps(data | ({"removed": removed} if removed else {}), ensure_ascii=False)


def unpack_roster(column: str) -> Roster:
    try:
        data = json.loads(column)
        players = {row[0]: Player(*row) for row in data["players"]}
        removed = {row[0]: Player(*row) for row in data.get("removed", ())}
        return Roster(players, dict(data["rooms"]), removed)
    except (LookupError, TypeError, ValueError):
        raise GarbledError from None


def unpack_preferences(column: str) -> dict[str, dict[str, Any]]:
    try:
        return {name: dict(value) for name, value in json.loads(column).items()}
    except (AttributeError, TypeError, ValueError):
        raise GarbledError from None
