"""A queue of taps that is made while the journal is away stores what its screens said."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from journal.core.game import game_of
from journal.core.screen import Choice, Picks, Tap, Typed
from tests.logs import MATCH, SHIP, play, spelled_out
from tests.rules.screens import after, forms
from tests.strategies import seeded

ABOARD = (SHIP, "/room Lab", "/scene Ana in Hold: Ana opening.")
TABLES = {
    "talk": (ABOARD, ["phrase", "clue-1", "say"]),
    "scenes": (ABOARD, ["scene", "new-room", "crew-2"]),
    "owed": ((*ABOARD, "/fate Ana", "/fate Ben", "/set Cy tokens 0"), ["leads", "close"]),
    "epilogue": ((*ABOARD, "/endgame"), ["epilogue-1", "epilogue-2"]),
    "ship": (ABOARD, None),
    "count": ((MATCH, "/field 1 +3 fear"), ["count", "players", "shadow"]),
    "match": ((MATCH, "/player Cy", "/rule reflective on", "/count"), None),
}


def meaning(before, now):
    """What the last entry came to mean: whom and what it is about, besides its own fields."""
    step, board = now.steps[-1], now.board
    match step.entry.kind:
        case "scene":
            return board.scenes[-1].framer
        case "different":
            return game_of(now.session).replacements(now).get(step.record.id)
        case "escape" | "ending":
            due = before.board.epilogues_due()
            return next((kind for kind, member in due if member.id == step.entry.player), None)
        case "close":
            return [member.id for member in before.board.closings_owed[:1]]
        case "dismiss":
            return step.hints
        case "count":
            return before.board.place.number, [str(change) for change in step.changes]


def answer(draw, form, is_first):
    """Choose as a secretary would. Once entries wait, the screen's guesses are gone."""
    given = {typed.field: "Somewhere" for typed in form.parts(Typed) if typed.required}
    for choice in form.parts(Choice):
        is_chosen = any(o.chosen for o in choice.options) and (is_first or not choice.is_guess)
        if not is_chosen:
            values = st.sampled_from([option.value for option in choice.options])
            given[choice.field] = draw(values) if choice.required else []
    rows = ([pick.spoken for _, row in picks.rows for pick in row] for picks in form.parts(Picks))
    return [draw(st.sampled_from(names)) for names in rows], given


@pytest.mark.parametrize("table", TABLES)
@seeded(25)
@given(data=st.data())
def test_each_tap_means_in_the_queue_what_it_meant_on_the_screen(table, data):
    lines, used = TABLES[table]
    shown = journal = play(*lines)
    screen = [form for name, form in forms(shown).items() if name in (used or [name])]
    for is_first in (True, False, False, False, False):
        offered = [
            (form, taps)
            for form in screen
            if (
                taps := [
                    t
                    for t in form.buttons
                    if isinstance(t, Tap) and (is_first or "data-can-wait" in form.html(t))
                ]
            )
        ]
        if not offered:
            break
        form, taps = data.draw(st.sampled_from(offered))
        tap = data.draw(st.sampled_from(taps))
        picked, chosen = answer(data.draw, form, is_first)
        posted = form.post(tap, *picked, **chosen)
        if tap.asks:
            posted[-1]["text"] = ["Some words."]
        said, stored = after(shown, posted), after(journal, posted)
        assert (
            spelled_out(stored.session)[-len(posted) :] == spelled_out(said.session)[-len(posted) :]
        )
        assert meaning(journal, stored) == meaning(shown, said)
        journal = stored
