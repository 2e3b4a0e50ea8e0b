"""A Shadow Among Shadows: horror aboard a derelict starship."""

from typing import TYPE_CHECKING

from journal.core.deferring import DeferredModule
from journal.core.game import Game
from journal.games.among_shadows import entries, rewordings, rules
from journal.games.among_shadows.board import Board


def _described() -> Game[Board]:
    if TYPE_CHECKING:
        from journal.games.among_shadows import screen, set_up
        from journal.games.among_shadows.recap import figures, story, summary
        from journal.games.among_shadows.reflection import prompts, take_home
    else:
        screen = DeferredModule(f"{__name__}.screen")
        set_up = DeferredModule(f"{__name__}.set_up")
        figures = DeferredModule(f"{__name__}.recap.figures")
        story = DeferredModule(f"{__name__}.recap.story")
        summary = DeferredModule(f"{__name__}.recap.summary")
        prompts = DeferredModule(f"{__name__}.reflection.prompts")
        take_home = DeferredModule(f"{__name__}.reflection.take_home")

    return Game(
        slug="among-shadows",
        title="A Shadow Among Shadows",
        credit="A Shadow Among Shadows is a game by Nick Wedig, licensed under CC BY 4.0.",
        entries=entries.KINDS,
        set_up=Board,
        preparation=set_up.PREPARATION,
        play=rules.play,
        expect_latecomers=rules.expect_latecomers,
        spelled_out=rules.spelled_out,
        screen=screen.screen,
        replacements=lambda played: rewordings.replacements(played.steps),
        tell=story.tell,
        summarise=summary.drafts,
        roles=summary.roles,
        figures=figures.FIGURES,
        prompts=prompts.prompts,
        take_home_items=take_home.take_home_items,
        first_room="Primary Airlock",
    )


GAME = _described()
