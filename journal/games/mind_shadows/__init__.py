"""Mind Shadows: friends support each other against a problem from real life."""

from journal.core.game import Game
from journal.games.mind_shadows import (
    count,
    entries,
    figures,
    keeping,
    mementos,
    prompts,
    rules,
    story,
    subjects,
)
from journal.games.mind_shadows.board import Board

GAME = Game(
    slug="mind-shadows",
    title="Mind Shadows",
    credit="Mind Shadows is a game by Mirjam Palosaari Eladhari (Otter Play, 2018).",
    entries=entries.KINDS,
    set_up=Board,
    play=rules.play,
    outlook=count.work_out,
    tell=story.tell,
    figures=figures.FIGURES,
    subjects=subjects.subjects,
    prompts=prompts.prompts,
    mementos=mementos.mementos,
    keeping=keeping.KEEPING,
)
