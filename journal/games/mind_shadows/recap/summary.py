"""An evening of Mind Shadows in short: who faced what, what they tried, and how it ended."""

from collections.abc import Iterator

from journal.core.replay import Played, PlayedEntry
from journal.core.text import counted, listed
from journal.games.mind_shadows import entries
from journal.games.mind_shadows.board import Board, Match
from journal.games.mind_shadows.recap import coping, dossiers
from journal.games.mind_shadows.recap.subjects import stand_in
from journal.recap.phrases import joined, spread, words
from journal.recap.story import Line

_LONGEST = 100


def drafts(played: Played[Board]) -> Iterator[list[Line]]:
    """Each quotes fewer cards than the last."""
    matches = [match for match in played.board.matches if match.shadow or match.pile]
    if not matches:
        return
    who = listed(player.name for player in played.session.roster.players.values()) or "The table"
    steps = coping.by_match(played.steps)
    for most in (3, 2, 1, 0):
        subjects = [who, *["Then they"] * (len(matches) - 1)]
        yield [
            _match(played.board, match, steps.get(match.number, []), subject, most)
            for match, subject in zip(matches, subjects, strict=True)
        ]
    won = sum(match.outcome == "won" for match in matches)
    overcame = f", and overcame {won}" if won else ""
    yield [(f"The table faced {counted(len(matches), 'Shadow')}{overcame}.",)]


def _match(board: Board, match: Match, steps: list[PlayedEntry], who: str, most: int) -> Line:
    faced = f"{who} faced a Shadow{match.shadow.card.of_emotion if match.shadow else ''}"
    name = _name(steps, stand_in(match.number, len(board.matches)))
    tried = coping.against_the_shadow(steps)
    chosen = spread([face for face in tried if face.is_new] or tried, most)
    quoted = joined(*(words(face.step, form="speech", most=_LONGEST) for face in chosen))
    return joined(
        (f"{faced}: ", *name) if name else (f"{faced}.",),
        ("Among their answers to it: ", *quoted) if quoted else (),
        (dossiers.outcome(match),),
    )


def _name(steps: list[PlayedEntry], unnamed: str) -> Line:
    cards = (step for step in steps if isinstance(step.entry, entries.Shadow))
    step = next((card for card in cards if card.entry.text != unnamed), None)
    return words(step, cited=True, most=_LONGEST) if step else ()
