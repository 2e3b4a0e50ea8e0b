"""Mind Shadows: friends support each other against a problem from real life."""

from typing import TYPE_CHECKING

from journal.core.deferring import DeferredModule
from journal.core.game import Game
from journal.core.messages import N_
from journal.games.mind_shadows import deck, entries, pile, rules
from journal.games.mind_shadows.board import Board


def _described() -> Game[Board]:
    if TYPE_CHECKING:
        from journal.games.mind_shadows import reflection, screen, set_up
        from journal.games.mind_shadows.recap import figures, story, subjects, summary
    else:
        screen = DeferredModule(f"{__name__}.screen")
        set_up = DeferredModule(f"{__name__}.set_up")
        figures = DeferredModule(f"{__name__}.recap.figures")
        story = DeferredModule(f"{__name__}.recap.story")
        subjects = DeferredModule(f"{__name__}.recap.subjects")
        summary = DeferredModule(f"{__name__}.recap.summary")
        reflection = DeferredModule(f"{__name__}.reflection")

    return Game(
        slug="mind-shadows",
        title="Mind Shadows",
        credit=N_("Mind Shadows is a game by Mirjam Palosaari Eladhari (Otter Play, 2018)."),
        entries=entries.KINDS,
        set_up=Board,
        preparation=set_up.PREPARATION,
        play=rules.play,
        parts_without_numbers=pile.matches_without_numbers,
        expect_latecomers=rules.expect_latecomers,
        bars=rules.bar_names,
        screen=screen.screen,
        tell=story.tell,
        summarise=summary.summarise,
        figures=figures.FIGURES,
        subjects=subjects.subjects,
        prompts=reflection.prompts,
        take_home_items=reflection.take_home_items,
        deck=deck.DECK_RULES,
        paper=pile.PAPER_RULES,
    )


GAME = _described()
