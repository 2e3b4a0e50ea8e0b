"""What an entry did to the boards, in as few words as a margin holds."""

from collections import defaultdict

from journal.core.replay import PlayedEntry
from journal.core.roster import Roster
from journal.core.text import listed, signed
from journal.games.mind_shadows.board import Standing


def moved(step: PlayedEntry, players: int) -> list[str]:
    """Amounts only: the values of emotions would give a private split of points away."""
    who: dict[str, list[str]] = defaultdict(list)
    for change in step.changes:
        who[f"{signed(change.amount)} {change.what}"].append(change.who)
    return [
        f"{'Everyone' if len(names) == players > 1 else listed(names)} {amount}"
        for amount, names in who.items()
    ]


def tally(roster: Roster, standing: Standing) -> str:
    players = ", ".join(f"{roster.name(p)} {value}" for p, value in standing.resistance.items())
    shadow = f"level {standing.level}, Significance {standing.significance}"
    return f"Resistance: {players}. The Shadow: {shadow}."
