"""A match that is entered from the paper pile. It has cards and an outcome, and no numbers."""

from collections.abc import Iterator

from journal.core.board import Misspelling, Note, Piled, Place
from journal.core.entries import Entry
from journal.core.errors import NotFoundError
from journal.core.messages import N_
from journal.core.paper import PaperPile, PaperRules
from journal.core.replay import Played
from journal.core.text import nearest
from journal.games.mind_shadows import bars, entries
from journal.games.mind_shadows.board import Board


def read_card(board: Board, card: entries.PileCard) -> Iterator[Note]:
    """It starts a match if none is open. Nobody knows any more where the bars stand."""
    if board.finished:
        board.next_match()
    match = board.match
    match.has_numbers = False
    match.standings.clear()
    title = (
        N_("Match {number}, the pile", number=match.number) if match.number > 1 else N_("The pile")
    )
    board.place = Place(title, 0, match.number)
    yield from play_without_numbers(board, card)
    for name in (effect.bar for effect in card.effects if not bars.is_known(board, effect.bar)):
        if meant := nearest(name, entries.NEGATIVE):
            yield Misspelling(
                "“{bar}” is not a known emotion. Did you mean {other}?", bar=name, other=meant
            )


def play_without_numbers(board: Board, entry: Entry) -> Iterator[Note]:
    """A card goes on the pile, and nothing else follows from a move."""
    if is_card(entry):
        yield put_on(board, entry)


def put_on(board: Board, card: Entry) -> Piled:
    board.match.pile.append(card)
    return Piled(len(board.match.pile))


def is_card(entry: Entry) -> bool:
    if isinstance(entry, entries.Event):
        return entry.is_card
    if isinstance(entry, entries.Attack):
        return entry.card is not None
    return isinstance(entry, entries.PlayerCard | entries.PileCard)


def matches_without_numbers(board: Board) -> set[int]:
    return {match.number for match in board.matches if not match.has_numbers}


def paper_pile(played: Played[Board], number: int | None) -> PaperPile:
    matches = played.board.matches
    if number is not None and not 1 <= number <= len(matches):
        raise NotFoundError(f"This session has no match {number}.")
    match = matches[number - 1 if number else -1]
    steps = [step for step in played.steps if max(step.place.part, 1) == match.number]
    cards = [step for step in steps if step.card]
    after = steps[steps.index(cards[-1]) + 1 :] if cards else steps
    closings = [step for step in after if isinstance(step.entry, entries.Outcome | entries.Stop)]
    later = [step for step in played.steps if step.place.part > match.number]
    ended_by_bars = (
        match.has_numbers
        and match.outcome in ("won", "lost")
        and any(
            moment.kind in ("won", "lost")
            for step in steps
            if not isinstance(step.entry, entries.Outcome)
            for moment in step.moments
        )
    )
    return PaperPile(
        match=match.number,
        matches=len(matches),
        cards=cards,
        opening=next((step for step in steps if isinstance(step.entry, entries.Shadow)), None),
        closings=closings,
        next_match=later[0].record.id if later else None,
        outcome=match.outcome or "",
        has_numbers=match.has_numbers,
        takes_cards=not ended_by_bars and (bool(closings) or not match.outcome),
    )


PAPER_RULES = PaperRules(
    opening=entries.Shadow,
    card=entries.PileCard,
    closing=entries.Outcome,
    pile=paper_pile,
    sorts={sort: name.removesuffix(" card") for sort, name in entries.SORTS.items()},
)
