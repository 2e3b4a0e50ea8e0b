"""A Shadow Among Shadows: horror aboard a derelict starship."""

from journal.core.game import Game
from journal.games.among_shadows import entries, rewordings, rules, screen
from journal.games.among_shadows.board import Board
from journal.games.among_shadows.recap import figures, story, summary
from journal.games.among_shadows.reflection import prompts, take_home
from journal.games.among_shadows.set_up import PREPARATION

GAME = Game(
    slug="among-shadows",
    title="A Shadow Among Shadows",
    credit="A Shadow Among Shadows is a game by Nick Wedig, licensed under CC BY 4.0.",
    entries=entries.KINDS,
    set_up=Board,
    preparation=PREPARATION,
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
