"""An evening on two pages: the players' strengths, the cards that mattered, the outcome."""

from journal.core.replay import Played, PlayedEntry
from journal.games.mind_shadows import entries
from journal.games.mind_shadows.board import Board
from journal.games.mind_shadows.recap import cards, dossiers, figures
from journal.games.mind_shadows.recap.subjects import stand_in
from journal.recap.manuscript import Manuscript
from journal.recap.phrases import excerpt, joined, spread, words
from journal.recap.story import Passage, Source

MATCHES = 4
CHARTS = 2
CARDS = 12
LONGEST = 160


def write(book: Manuscript, played: Played[Board]) -> None:
    board, roster, steps = played.board, book.roster, played.steps
    book.begin("Around the table", part="opening", holds="cast")
    for player in board.players.values():
        given = [
            words(step, most=70)
            for step in filter(words, steps)
            if isinstance(step.entry, entries.Gift) and step.entry.receiver == player.id
        ]
        strengths = [joined(*given[:3])] if given else []
        book.add(Passage("cast", strengths, (player.name,), player=player.id))

    matches = spread([match for match in board.matches if match.shadow or match.pile], MATCHES)
    for match in matches:
        which = stand_in(match.number, len(board.matches))
        own = [step for step in steps if step.place.part == match.number]
        name = excerpt(match.shadow.card.text, 80) if match.shadow else ""
        book.begin(*((name, which) if name and name != which else (which, "")))
        if book.chapter.kicker:
            named = next(step for step in own if isinstance(step.entry, entries.Shadow))
            book.chapter.source = Source(named.record.id)
        for face in _turning_points(own, CARDS // len(matches)):
            card = cards.laid(face, roster, with_purpose=True)
            card.lines = [words(face.step, most=LONGEST)]
            book.lay(face.step, card)
        book.remark("outcome", dossiers.outcome(match))
        if board.keeps_bars and (len(matches) <= CHARTS or match is matches[-1]):
            book.add(figures.match_chart(roster, match))


def _turning_points(steps: list[PlayedEntry], most: int) -> list[cards.CardFace]:
    """Cards that turned something come first, then those written on the spot, then any."""
    legible = (step for step in steps if words(step) or step.entry.photos)
    faces = [face for step in legible if (face := cards.face_of(step)) and face.is_players]
    turned = [face for face in faces if face.step.moments]
    written = [face for face in faces if face.is_new]
    chosen: set[int] = set()
    for candidates in (turned, written, faces):
        ids = [face.step.record.id for face in candidates if face.step.record.id not in chosen]
        chosen.update(spread(ids, most - len(chosen)))
    return [face for face in faces if face.step.record.id in chosen]
