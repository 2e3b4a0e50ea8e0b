"""What stands beside the telling: the players, each Shadow's card, the outcome, the new cards."""

from collections.abc import Iterator

from journal.core.recap.manuscript import anchor
from journal.core.recap.phrases import typed
from journal.core.recap.story import Card, Checklist, Row
from journal.core.replay import PlayedEntry
from journal.core.roster import Roster
from journal.core.text import counted, listed
from journal.games.mind_shadows import entries
from journal.games.mind_shadows.board import Board, Match, ShadowBoard

_FIELDS = {1: "It says", 2: "It says", 3: "It does", entries.WORST: "Its worst"}


def player_card(board: Board, roster: Roster, gifts: list[entries.Gift], player: int) -> Card:
    rows = [
        Row(f"From {roster.name(gift.giver)}", typed(gift.text) or ("A super power.",))
        for gift in gifts
        if gift.receiver == player
    ]
    roles = {"Counter": board.counter, "Storyteller": board.storyteller}
    held = listed(role for role, holder in roles.items() if holder == player)
    return Card("player", (roster.name(player),), held, rows)


def shadow_card(roster: Roster, shadow: ShadowBoard, *, with_effects: bool) -> Card:
    rows = []
    for number, field in shadow.fields.items():
        if words := typed(field.text):
            effects = (
                listed(str(e).replace(" ", "\xa0") for e in field.effects) if with_effects else ""
            )
            rows.append(Row(_FIELDS[number], (*words, f" ({effects})") if effects else words))
    voice = f"voiced by {roster.name(shadow.card.voice)}" if shadow.card.voice else ""
    return Card("shadow", (f"A Shadow{shadow.card.of_emotion}",), voice, rows)


def outcome(match: Match) -> str:
    """A match that was not won is told without a verdict."""
    played = match.standings[-1].turn if match.standings else 0
    cards = f" and {counted(len(match.pile), 'card')}" if match.pile else ""
    after = f"after {counted(played, 'turn')}{cards}" if played else "before the first turn"
    match match.outcome:
        case "won":
            return f"Together they overcame the Shadow, {after}."
        case "lost":
            return f"The match ended {after}, with the Shadow still there."
        case "stopped":
            return f"The table chose to stop here, {after}."
        case None:
            return f"The match stands open {after}. The Shadow is still on the table."


def written_cards(roster: Roster, steps: list[PlayedEntry]) -> Checklist | None:
    rows = list(_written(roster, steps))
    return Checklist(rows) if rows else None


def _written(roster: Roster, steps: list[PlayedEntry]) -> Iterator[Row]:
    """A super power that was written when given, and then played, is listed once."""
    listed_already = set()
    for step in steps:
        entry = step.entry
        is_new = isinstance(entry, entries.PlayerCard | entries.Gift) and entry.new
        if not is_new or not entry.text.strip() or entry.text in listed_already:
            continue
        listed_already.add(entry.text)
        if isinstance(entry, entries.Gift):
            source = f"A super power from {roster.name(entry.giver)}"
            yield Row(f"{source} for {roster.name(entry.receiver)}", typed(entry.text))
        elif isinstance(entry, entries.PlayerCard):
            source = f"{entry.title} from {roster.name(entry.giver)}"
            yield Row(source, typed(entry.text), anchor(step))
