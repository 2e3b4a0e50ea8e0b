"""Any story game: a cast, scenes, speech, events, people and threads, with no rules."""

from journal.core.game import Game
from journal.core.set_up import Preparation
from journal.games.notes.board import Board, play
from journal.games.notes.entries import KINDS
from journal.games.notes.recap.story import tell
from journal.games.notes.recap.threads import summarise
from journal.games.notes.reflection.prompts import prompts
from journal.games.notes.reflection.take_home import take_home_items
from journal.games.notes.screen import screen

GAME = Game(
    slug="notes",
    title="Any story game",
    credit="",
    needs_players=False,
    keeps_numbers=False,
    has_sample=False,
    entries=KINDS,
    set_up=Board,
    preparation=Preparation(characters_with_players=True),
    play=play,
    tell=tell,
    screen=screen,
    prompts=prompts,
    take_home_items=take_home_items,
    summarise=summarise,
    own_title=lambda board: board.playing,
)
