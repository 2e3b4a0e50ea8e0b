"""What the play screen aboard the ship offers, and to whom."""

import pytest

from journal.core.screen import Buttons, Choice, Fact, Link, Opener, Tap, unfolded
from journal.games.among_shadows import rewordings
from journal.games.among_shadows.screen import screen
from journal.service.access import HOST, Actor, Role
from tests.logs import SHIP, play, worked_log

ANA, BEN, CY = 1, 2, 3
SPLIT = ("/scene in Hold", "/scene in Galley present Ana", "/fate Ben close Hold")


def phone_of(player):
    return Actor(Role.PLAYER, "phone", 1, player)


def parts(played, dialog, kind, viewer=HOST):
    found = next(each for each in screen(played, viewer).dialogs() if each.id == dialog)
    return [part for part in unfolded(found.parts) if isinstance(part, kind)]


def buttons(shown):
    """Each with the choices of the form that it stands in."""
    board = [b for lead in shown.leads for b in lead.buttons] + [*shown.actions]
    board += [b for row in shown.rows for b in (row.name, *(cell.button for cell in row.cells))]
    yield from ((button, []) for button in board)
    for dialog in shown.dialogs():
        inside = [*unfolded(dialog.parts)]
        choices = [part for part in inside if isinstance(part, Choice)]
        groups = (part for part in inside if isinstance(part, Buttons))
        yield from ((button, choices) for group in groups for button in group.buttons)


@pytest.mark.parametrize("viewer", [HOST, phone_of(ANA), phone_of(CY)])
def test_every_button_leads_somewhere_and_none_is_refused(viewer):
    lines = (worked_log("among-shadows") + "/leave Cy").splitlines()
    for length in range(20, len(lines) + 1):
        shown = screen(play(*lines[:length]), viewer)
        dialogs = {dialog.id for dialog in shown.dialogs()} | {"table"}  # in dialogs.html
        for button, choices in buttons(shown):
            if isinstance(button, Opener):
                assert button.dialog in dialogs
            for entry in button.entries if isinstance(button, Tap) else ():
                doers = [o.value for c in choices if c.field == entry.doer for o in c.options]
                made = [entry.model_copy(update={entry.doer: doer}) for doer in doers] or [entry]
                assert all(map(viewer.may_write, made)), (lines[length - 1], entry)


def test_a_phone_is_told_of_anothers_dream_and_can_tell_only_its_own():
    played = play(SHIP, "/harder Ana to Ben offer")
    (theirs,), (own,) = (screen(played, phone_of(player)).leads for player in (BEN, ANA))
    assert (theirs.text, theirs.buttons) == (own.text, ())
    assert own.buttons[0].entries[0].player == ANA


def test_a_player_who_has_left_neither_frames_nor_owes_a_closing():
    played = play(SHIP, "/scene Ana", "/fate Ben", "/leave Ben", "/solve Ana for Ben")
    framers = parts(played, "scene", Choice)[0].options
    assert [(option.value, option.chosen) for option in framers] == [(ANA, False), (CY, True)]
    assert played.state()["closings_owed"] == []


def test_a_split_crew_shows_who_is_where_until_a_scene_brings_them_together():
    def places(*more):
        rows = screen(play(SHIP, *SPLIT, *more), HOST).rows
        return [row.name.note.split(" · ")[0] for row in rows]

    assert places() == ["Galley", "Hold", "Hold"]
    assert "Galley" not in places("/scene in Galley")


def test_a_challenge_warns_by_the_room_of_the_character_who_acts():
    played = play(SHIP, *SPLIT, "/challenge Cy to Ana", "/challenge Cy to Ben")
    assert [step.remarks for step in played.steps[-2:]] == [
        [],
        ["Hold is closed: failure here usually kills."],
    ]
    assert [parts(played, f"challenge-{p}", Fact)[0].warns for p in (ANA, BEN)] == [False, True]


def test_people_whom_nobody_plays_are_offered_again_unless_private():
    said = ('/say as "pell": Hush.', "/person Mother", '/say as "Pell"', '/say as "X" private')
    _, others = parts(play(SHIP, *said), "say", Buttons)
    assert [button.label for button in others.buttons] == ["Pell", "Mother", "Someone else…"]


@pytest.mark.parametrize(
    ("told", "replaced"),
    [
        (["/say Ben: Mine.", "/clue Cy for Ana: Hers."], "Mine."),
        (["/clue Cy for Ana: Hers."], None),
        (["/clue Cy for Ana: Hers.", "Anyone’s."], "Anyone’s."),
        (["Anyone’s.", "/clue Cy for Ana: Hers."], None),
        (["/say Ben: Long ago.", "/scene Cy: Hers."], None),
        (["/say Ben: Mine.", "/different Cy to Ben replaces: Again."], "Again."),
    ],
)
def test_a_different_way_names_and_replaces_only_the_narrators_own_words(told, replaced):
    facts = parts(play(SHIP, *told), "phrase", Fact)
    named = next(fact.text for fact in facts if fact.when.values == (BEN,))
    assert named == (f"“{replaced}”" if replaced else "nothing: it is added.")

    steps = play(SHIP, *told, "/different Ana to Ben replaces: Otherwise.").steps
    standing, ousted = rewordings.revised(steps)
    assert ousted.get(steps[-1].record.id) == replaced
    assert [step.entry.text for step in standing].count("Otherwise.") == 1


def test_the_table_can_be_laid_out_again():
    shown = screen(
        play(SHIP, "/clue Ben for Ana", "/challenge Ana to Ben slot 2", "/fate Cy"), HOST
    )
    assert [row.tokens for row in shown.rows] == [
        "2 in hand and 1 on the Fate card",
        "1 in hand, 1 on the Fate card and 1 on the Mystery card",
        "2 in hand and 1 on the Mystery card",
    ]
    assert [slot.note for slot in shown.answer_line[:2]] == ["1 token", "0 tokens"]


@pytest.mark.parametrize(("dialog", "step"), [("crew-2", "crew"), ("more", "rooms")])
def test_names_are_mended_from_the_table_by_whoever_keeps_the_books(dialog, step):
    def steps(viewer):
        groups = parts(play(SHIP, *SPLIT), dialog, Buttons, viewer)
        links = (b for group in groups for b in group.buttons if isinstance(b, Link))
        return [link.arguments.get("step") for link in links]

    assert step in steps(HOST)
    assert step not in steps(phone_of(BEN))


def test_a_fate_a_solution_and_a_death_lead_to_their_entries():
    played = play(SHIP, "/fate Ben", "/solve Ana for Ben", "/death Ben")

    def entries(dialog, viewer=HOST):
        found = (b for group in parts(played, dialog, Buttons, viewer) for b in group.buttons)
        links = (b for b in found if isinstance(b, Link) and b.page == "mending.entry")
        return [link.arguments["entry_id"] for link in links]

    assert (entries("crew-2"), entries("clue-2")) == ([1, 3], [2])
    assert entries("crew-1") == entries("clue-1") == entries("crew-2", phone_of(CY)) == []
