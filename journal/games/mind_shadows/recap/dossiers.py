"""What stands beside the telling: the players, each Shadow's card, and the outcome."""

from collections.abc import Iterator, Sequence

from journal.core.replay import PlayedEntry
from journal.core.roster import Roster
from journal.core.text import counted, listed
from journal.games.mind_shadows import entries
from journal.games.mind_shadows.board import Board, Match, ShadowBoard
from journal.recap.phrases import typed, words
from journal.recap.story import Card, Form, Line, Row

_FIELDS = {1: "It says", 2: "It says", 3: "It does", entries.WORST: "Its worst"}


def player_card(
    board: Board,
    roster: Roster,
    gifts: list[entries.Gift],
    player: int,
    steps: Sequence[PlayedEntry] = (),
) -> Card:
    """Given the `steps` of the gifts, their words know where they are stored."""
    told = {id(step.entry): words(step, form="title") for step in steps}
    rows = [
        Row(f"From {roster.name(gift.giver)}", line or ("A super power",))
        for gift in gifts
        if gift.receiver == player and not gift.omitted
        for line in [told.get(id(gift), typed(gift.text))]
    ]
    roles = {"Counter": board.counter, "Storyteller": board.storyteller}
    held = listed(role for role, holder in roles.items() if holder == player)
    about = (held, counted(len(rows), "super power") if rows else "")
    return Card("player", (roster.name(player),), " · ".join(filter(None, about)), rows, player)


def shadow_card(
    roster: Roster, shadow: ShadowBoard, *, with_effects: bool, steps: Sequence[PlayedEntry] = ()
) -> Card:
    """Given the `steps` of its match, its words know where they are stored."""
    rows = []
    for number, line in _fields(shadow, steps):
        effects = listed(str(e).replace(" ", "\xa0") for e in shadow.fields[number].effects)
        rows.append(Row(_FIELDS[number], line, note=effects if with_effects else ""))
    voice = f"voiced by {roster.name(shadow.card.voice)}" if shadow.card.voice else ""
    return Card("shadow", (f"A Shadow{shadow.card.of_emotion}",), voice, rows)


def _fields(shadow: ShadowBoard, steps: Sequence[PlayedEntry]) -> Iterator[tuple[int, Line]]:
    read = {
        s.entry.number: s for s in filter(words, steps) if isinstance(s.entry, entries.ShadowField)
    }
    for number, field in shadow.fields.items():
        form: Form = "speech" if number in (1, 2) else "sentence"
        if line := words(read[number], form=form) if number in read else typed(field.text):
            yield number, line


def outcome(match: Match) -> str:
    """A match that was not won is told without a verdict."""
    turns = match.standings[-1].turn if match.standings else 0
    lengths = [counted(n, noun) for n, noun in ((turns, "turn"), (len(match.pile), "card")) if n]
    after = f"after {listed(lengths)}" if lengths else "before the first turn"
    match match.outcome:
        case "won":
            return f"Together they overcame the Shadow, {after}."
        case "lost":
            return f"The match ended {after}, with the Shadow still there."
        case "stopped":
            return f"The table chose to stop here, {after}."
        case None:
            return f"The match stands open {after}."
