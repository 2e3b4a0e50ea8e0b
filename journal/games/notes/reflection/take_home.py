"""What one player takes home from any story game: what their character said and did."""

from collections.abc import Iterator

from journal.core.replay import Played
from journal.games.notes.board import Board
from journal.games.notes.entries import ByCharacter
from journal.recap.phrases import spread
from journal.recap.reflection.asking import told
from journal.recap.reflection.steps import TakeHomeItem

_MOST = 8


def take_home_items(played: Played[Board], player: int) -> Iterator[TakeHomeItem]:
    character = played.session.roster.player(player).character or "Your character"
    own = [(step, e) for step, e in told(played.steps, ByCharacter) if e.player == player]
    for step, entry in spread(own, _MOST):
        yield TakeHomeItem(character, entry.text, f"{entry.title} · {step.place.title}")
