"""Plain notes: scenes and narration, with no board."""

from journal.core.entries import Narration, Reflection, Scene
from journal.core.game import Game
from journal.core.recap.entries import WRITING_UP
from journal.core.set_up import Preparation
from journal.games.notes.board import Board, play
from journal.games.notes.recap.story import tell

GAME = Game(
    slug="notes",
    title="Plain notes",
    credit="",
    needs_players=False,
    keeps_numbers=False,
    has_sample=False,
    entries=(Scene, Narration, Reflection, *WRITING_UP),
    set_up=Board,
    preparation=Preparation(characters_with_players=True),
    play=play,
    tell=tell,
)
