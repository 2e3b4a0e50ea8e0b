"""The set-up aboard the ship: each character with their cards, and then the bonds."""

from collections.abc import Iterator
from typing import Literal

from journal.core.replay import Played
from journal.core.roster import Player
from journal.core.set_up import (
    EntryField,
    Group,
    NameField,
    Preparation,
    Step,
    latest,
    series,
)
from journal.games.among_shadows import entries
from journal.games.among_shadows.board import Board

_HELD_ONCE: tuple[Literal["role", "fate", "mystery"], ...] = ("role", "fate", "mystery")


def steps(played: Played[Board]) -> Iterator[Step]:
    players, crew = list(played.session.roster.players.values()), played.board.crew
    due = next((p for p in players if not (p.character or crew[p.id].drafted)), None)
    yield Step(
        "crew",
        "Crew",
        "Fill in as much or as little as you like. Cards of earlier games are offered as you type.",
        tuple(_character(played, player, is_open=player is due) for player in players),
    )
    if len(players) > 1:
        yield Step(
            "bonds",
            "Bonds",
            "Each character has one with the neighbour on the right.",
            tuple(_bond(played, player, players[seat - 1]) for seat, player in enumerate(players)),
        )


def _character(played: Played[Board], player: Player, *, is_open: bool) -> Group:
    name = NameField(f"character {player.id}", "Character’s name", player.character)
    cards = [
        EntryField(
            f"{card} {player.id}",
            card.capitalize(),
            entries.Card(player=player.id, type=card),
            latest(played, entries.Card, player=player.id, type=card),
            suggests=card,
        )
        for card in _HELD_ONCE
    ]
    held = series(played, entries.Card, player=player.id, type="authority")
    cards += [
        EntryField(
            f"authority {player.id} {place + 1}",
            "Another Authority" if place else "Authority",
            entries.Card(player=player.id, type="authority"),
            record,
            suggests="authority",
            among=held,
        )
        for place, record in enumerate([*held, None, None][: max(2, len(held) + 1)])
    ]
    role = played.board.crew[player.id].face_up.get("role", "")
    note = ", ".join(filter(None, (player.character, role)))
    fields: tuple[NameField | EntryField, ...] = (name, *cards)
    return Group(fields, player.name, player=player.id, note=note, folds=True, is_open=is_open)


def _bond(played: Played[Board], player: Player, right: Player) -> Group:
    blank = entries.Bond(player=player.id, other=right.id)
    record = latest(played, entries.Bond, player=player.id)
    bond = record.entry if record and isinstance(record.entry, entries.Bond) else blank
    earlier = list(played.session.roster.players)[: list(played.board.crew).index(player.id)]
    labels = {"question": "The question", "text": "Its answer", "followup": "The follow-up"}
    return Group(
        tuple(
            EntryField(f"bond {player.id} {name}", label, blank, record, name)
            for name, label in labels.items()
        ),
        player.name,
        player=player.id,
        note=f"with {played.session.roster.name(bond.other)}",
        folds=True,
        is_open=not record and all(latest(played, entries.Bond, player=p) for p in earlier),
    )


PREPARATION = Preparation(seats=6, steps=steps, switch=entries.TOKENS)
