"""Entries and rosters as the JSON that their columns hold."""

import json
from dataclasses import astuple
from typing import Any

from journal.core.entries import Entry
from journal.core.game import Game
from journal.core.roster import Player, Roster


def pack(entry: Entry) -> dict[str, Any]:
    """The columns that hold an entry."""
    return {"kind": entry.kind, "payload": entry.model_dump_json(exclude_defaults=True)}


def unpack(game: Game[Any], kind: str, payload: str) -> Entry:
    return game.kinds[kind].model_validate_json(payload)


def pack_roster(roster: Roster) -> str:
    players = [astuple(player) for player in roster.players.values()]
    return json.dumps({"players": players, "rooms": [*roster.rooms.items()]}, ensure_ascii=False)


def unpack_roster(column: str) -> Roster:
    data = json.loads(column)
    return Roster({row[0]: Player(*row) for row in data["players"]}, dict(data["rooms"]))
