"""Mind Shadows: friends support each other against a problem from real life."""

from journal.core.game import Game
from journal.games.mind_shadows import deck, entries, pile, rules, screen
from journal.games.mind_shadows.board import Board
from journal.games.mind_shadows.recap import figures, story, subjects, summary
from journal.games.mind_shadows.reflection import prompts, take_home
from journal.games.mind_shadows.set_up import PREPARATION

GAME = Game(
    slug="mind-shadows",
    title="Mind Shadows",
    credit="Mind Shadows is a game by Mirjam Palosaari Eladhari (Otter Play, 2018).",
    entries=entries.KINDS,
    set_up=Board,
    preparation=PREPARATION,
    play=rules.play,
    parts_without_numbers=pile.matches_without_numbers,
    expect_latecomers=rules.expect_latecomers,
    screen=screen.screen,
    tell=story.tell,
    summarise=summary.drafts,
    figures=figures.FIGURES,
    subjects=subjects.subjects,
    prompts=prompts.prompts,
    take_home_items=take_home.take_home_items,
    deck=deck.DECK_RULES,
    paper=pile.PAPER_RULES,
)
