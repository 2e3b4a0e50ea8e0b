"""An evening on two pages: the players' strengths, the cards that mattered, the outcome."""

from journal.core.recap.manuscript import Manuscript
from journal.core.recap.phrases import excerpt, joined, quoted, spread, stopped
from journal.core.recap.story import Passage
from journal.core.replay import Played, PlayedEntry
from journal.games.mind_shadows import entries
from journal.games.mind_shadows.board import Board
from journal.games.mind_shadows.recap import dossiers, figures
from journal.games.mind_shadows.recap.subjects import stand_in

MATCHES = 4
CHARTS = 2
CARDS = 10
LONGEST = 160


def write(book: Manuscript, played: Played[Board]) -> None:
    board, roster, steps = played.board, book.roster, played.steps
    book.begin("Around the table", part="opening")
    gifts = [step.entry for step in steps if isinstance(step.entry, entries.Gift)]
    for player in board.players.values():
        given = [gift.text for gift in gifts if gift.receiver == player.id and gift.text]
        strengths = joined(*(stopped(excerpt(text, 70)) for text in given[:3]))
        book.add(Passage("cast", [strengths] if strengths else [], (player.name,)))

    matches = spread([match for match in board.matches if match.shadow], MATCHES)
    for match in matches:
        which = stand_in(match.number, len(board.matches))
        name = excerpt(match.shadow.card.text, 80) if match.shadow else ""
        book.begin(*((name, which) if name and name != which else (which, "")))
        own = [step for step in steps if step.place.part == match.number]
        for step in _turning_points(own, CARDS // len(matches)):
            label = (f"Turn {step.place.number} · {step.entry.headline(roster)}",)
            book.tell(step, Passage("moment", [quoted(excerpt(step.entry.text, LONGEST))], label))
        book.remark("outcome", dossiers.outcome(match))
        if board.settings["bars"] == "on" and (len(matches) <= CHARTS or match is matches[-1]):
            book.add(figures.match_chart(roster, match))


def _turning_points(steps: list[PlayedEntry], most: int) -> list[PlayedEntry]:
    """Cards that turned something come first, then those written on the spot, then any."""
    cards = [s for s in steps if isinstance(s.entry, entries.PlayerCard) and s.entry.text.strip()]
    turned = [step for step in cards if step.moments]
    written = [s for s in cards if isinstance(s.entry, entries.PlayerCard) and s.entry.new]
    chosen: set[int] = set()
    for candidates in (turned, written, cards):
        ids = [step.record.id for step in candidates if step.record.id not in chosen]
        chosen.update(spread(ids, most - len(chosen)))
    return [step for step in cards if step.record.id in chosen]
