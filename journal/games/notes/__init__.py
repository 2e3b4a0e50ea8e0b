"""Any story game: a cast, scenes, speech, events, people and threads, with no rules."""

from typing import TYPE_CHECKING

from journal.core.deferring import DeferredModule
from journal.core.game import Game
from journal.core.messages import N_
from journal.games.notes.board import Board, play
from journal.games.notes.entries import KINDS, Playing


def _described() -> Game[Board]:
    if TYPE_CHECKING:
        from journal.games.notes import reflection, screen
        from journal.games.notes.recap import story
    else:
        screen = DeferredModule(f"{__name__}.screen")
        story = DeferredModule(f"{__name__}.recap.story")
        reflection = DeferredModule(f"{__name__}.reflection")

    return Game(
        slug="notes",
        title=N_("Any story game"),
        credit="",
        needs_players=False,
        keeps_numbers=False,
        has_sample=False,
        entries=KINDS,
        set_up=Board,
        preparation=screen.PREPARATION,
        play=play,
        tell=story.tell,
        screen=screen.screen,
        prompts=reflection.prompts,
        take_home_items=reflection.take_home_items,
        summarise=story.summarise,
        own_title=lambda board: board.playing,
        naming_kind=Playing.kind,
    )


GAME = _described()
