"""The count at the end of a turn, itemised. The screen shows it before it is accepted."""

from dataclasses import dataclass

from journal.core.arguments import bar_name
from journal.core.board import Remark
from journal.core.messages import N_, Message
from journal.core.text import signed
from journal.games.mind_shadows.board import MAX_NEGATIVE, Board, PlayerBoard
from journal.games.mind_shadows.entries import NEGATIVE

CARDS_IN_A_SET = 4
_BOUNDED = ("resistance", "level", "significance")


@dataclass(frozen=True, slots=True)
class Tally:
    """What one player's Resistance gains and loses, with the reason for each part."""

    player: PlayerBoard
    items: list[tuple[int, str]]
    ceiling: int | None = None

    @property
    def total(self) -> int:
        return sum(amount for amount, _ in self.items)

    @property
    def stopped(self) -> Remark | None:
        """Says so if the end of the bar keeps the total from being added in full."""
        if self.ceiling is None or self.player.resistance + self.total <= self.ceiling:
            return None
        return Remark(
            "{name}’s Resistance stops at {number}, the end of its bar.",
            name=self.player.name,
            number=self.ceiling,
        )

    @property
    def reasons(self) -> str:
        """They follow the amount, which a single one need not say again."""
        if len(self.items) == 1 and not self.stopped:
            return N_("for {reason}", reason=self.items[0][1])
        each = (N_("{amount} for {reason}", amount=signed(n), reason=why) for n, why in self.items)
        return Message("{reasons}", reasons=tuple(each))


@dataclass(frozen=True, slots=True)
class Count:
    tallies: list[Tally]
    shadow_gains: bool
    """Whether the Shadow's level is at its highest, which earns it Significance."""
    unset: list[str]
    """The bars whose rules cannot fire until the table reads their ends off its boards."""


def work_out(board: Board) -> Count:
    """What the count would be, as the boards stand."""
    shared = []
    if _at_maximum(board, "significance"):
        shared.append((-2, N_("Significance at its highest")))
    if sets := sets_to_reward(board):
        shared.append((2 * sets, N_("cards written together")))
    return Count(
        [Tally(p, _own_items(p) + shared, board.maximum("resistance")) for p in board.at_table],
        _at_maximum(board, "level"),
        [bar_name(bar) for bar in _BOUNDED if board.maximum(bar) is None],
    )


def _at_maximum(board: Board, bar: str) -> bool:
    return board.shadow is not None and board.shadow.bars[bar] == board.maximum(bar)


def sets_to_reward(board: Board) -> int:
    sets, rewarded = board.match.written // CARDS_IN_A_SET, board.match.rewarded
    match board.settings["written-bonus"]:
        case "once":
            return 1 if sets and not rewarded else 0
        case "every-turn":
            return 1 if sets else 0
        case _:
            return max(0, sets - rewarded)


def _own_items(player: PlayerBoard) -> list[tuple[int, str]]:
    return [
        (each * len(names), N_("{emotions} at {number}", emotions=names, number=end))
        for each, end in ((+1, 0), (-1, MAX_NEGATIVE))
        if (names := [bar_name(bar) for bar in NEGATIVE if player.bars.get(bar) == end])
    ]
