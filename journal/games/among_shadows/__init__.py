"""A Shadow Among Shadows: horror aboard a derelict starship."""

from typing import TYPE_CHECKING

from journal.core.deferring import DeferredModule
from journal.core.game import Game
from journal.core.messages import N_
from journal.games.among_shadows import entries, rewordings, rules
from journal.games.among_shadows.board import Board


def _described() -> Game[Board]:
    if TYPE_CHECKING:
        from journal.games.among_shadows import reflection, screen, set_up
        from journal.games.among_shadows.recap import crew, figures, story
    else:
        screen = DeferredModule(f"{__name__}.screen")
        set_up = DeferredModule(f"{__name__}.set_up")
        figures = DeferredModule(f"{__name__}.recap.figures")
        story = DeferredModule(f"{__name__}.recap.story")
        crew = DeferredModule(f"{__name__}.recap.crew")
        reflection = DeferredModule(f"{__name__}.reflection")

    return Game(
        slug="among-shadows",
        title="A Shadow Among Shadows",
        credit=N_("A Shadow Among Shadows is a game by Nick Wedig, licensed under CC BY 4.0."),
        entries=entries.KINDS,
        set_up=Board,
        preparation=set_up.PREPARATION,
        play=rules.play,
        expect_latecomers=rules.expect_latecomers,
        spelled_out=rules.spelled_out,
        screen=screen.screen,
        replacements=lambda played: rewordings.replacements(played.steps),
        tell=story.tell,
        summarise=crew.summarise,
        roles=crew.roles,
        figures=figures.FIGURES,
        prompts=reflection.prompts,
        take_home_items=reflection.take_home_items,
        first_room=N_("Primary Airlock"),
    )


GAME = _described()
