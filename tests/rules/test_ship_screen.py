"""What the play screen aboard the ship offers, and to whom."""

import pytest

from journal.core.screen import Buttons, Choice, Fact, Link, Opener, Tap
from journal.games.among_shadows import rewordings
from journal.games.among_shadows.screen import screen
from journal.service import recording
from journal.service.access import HOST, Actor, Role
from tests.logs import SHIP, play, worked_log
from tests.rules.screens import after, forms

ANA, BEN, CY = 1, 2, 3
SPLIT = ("/scene in Hold", "/scene in Galley present Ana", "/fate Ben close Hold")


def phone_of(player):
    return Actor(Role.PLAYER, "phone", 1, player)


def parts(played, dialog, kind, viewer=HOST):
    return forms(played, viewer)[dialog].parts(kind)


@pytest.mark.parametrize("viewer", [HOST, phone_of(ANA), phone_of(CY)])
def test_every_button_leads_somewhere_and_none_is_refused(viewer):
    lines = (worked_log("among-shadows") + "/leave Cy").splitlines()
    for length in range(20, len(lines) + 1):
        shown = forms(play(*lines[:length]), viewer)
        for button, choices in ((b, f.parts(Choice)) for f in shown.values() for b in f.buttons):
            if isinstance(button, Opener):
                assert button.dialog in shown
            for entry in button.entries if isinstance(button, Tap) else ():
                doers = [o.value for c in choices if c.field == entry.doer for o in c.options]
                made = [entry.model_copy(update={entry.doer: doer}) for doer in doers] or [entry]
                assert all(map(viewer.may_write, made)), (lines[length - 1], entry)


def test_a_phone_is_told_of_anothers_dream_and_can_tell_only_its_own():
    played = play(SHIP, "/harder Ana to Ben offer")
    (theirs,), (own,) = (screen(played, phone_of(player)).leads for player in (BEN, ANA))
    assert (theirs.text, theirs.buttons) == (own.text, ())
    assert own.buttons[-1].entries[0].player == ANA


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


def test_a_split_crew_is_asked_whose_scene_it_is_and_a_new_room_is_reached_from_theirs():
    played = play(SHIP, *SPLIT)
    shown = forms(played)
    assert [(each.label, each.note) for each in shown["scene"].buttons] == [
        ("Ana", "Galley"),
        ("Ben and Cy", "Hold"),
        ("Everyone, together again", ""),
    ]
    theirs = shown[shown["scene"].button("Ben and Cy").dialog]
    assert theirs.choice("present").required
    assert after(played, theirs.post("Primary Airlock")).board.groups == {3: [ANA], 1: [BEN, CY]}
    assert theirs.button("A new room…").chooses == {"origin": 2}
    assert shown["scene-all"].button("A new room…").chooses == {}
    origin = shown["new-room"].choice("origin")
    assert (origin.required, any(option.chosen for option in origin.options)) == (True, False)
    together = forms(play(SHIP, *SPLIT, "/scene in Hold"))["new-room"].choice("origin")
    assert [option.label for option in together.options if option.chosen] == ["Hold"]


def test_a_late_player_joins_a_room_that_someone_is_in():
    moves = ("/scene in Hold", "/scene in Galley present Ana, Ben, Cy", "/join Di")
    assert play(SHIP, "/player Di", *moves).board.groups == {3: [1, 2, 3, 4]}


@pytest.mark.parametrize(
    ("line", "label"),
    [
        ("/harder Ana to Ben offer", "Skip the dream"),
        ("/fate Ana", "Skip the closing"),
        ("/fate Ana close Primary Airlock", "No"),
    ],
)
def test_whatever_is_owed_can_be_dismissed(line, label):
    played = play(SHIP, line)
    assert screen(played, HOST).leads[0].is_owed
    dismissed = after(played, forms(played)["leads"].post(label))
    assert not any(lead.is_owed for lead in screen(dismissed, HOST).leads)
    assert dismissed.steps[-1].hints == []


def test_closing_the_last_room_by_taps_warns_of_what_an_escape_needs():
    played = play(SHIP, "/fate Ana close Primary Airlock")
    played = after(played, forms(played)["leads"].post("Yes"))
    epilogue = forms(played)["epilogue-2"]
    assert [fact.warns for fact in epilogue.parts(Fact)] == [True]
    assert "Nobody escapes" in after(played, epilogue.post("Yes")).steps[-1].hints[0]


def test_a_table_that_counts_no_tokens_is_asked_who_and_the_answer_and_hears_of_none():
    played = play(SHIP, "/rule tokens off", *["/harder Ana to Ben refused", "/say Ben"] * 2)
    assert [choice.field for choice in parts(played, "challenge-1", Choice)] == ["invoker"]
    assert [said for step in played.steps for said in step.hints + step.remarks] == []
    assert [cell.label + cell.note for cell in screen(played, HOST).rows[0].cells] == [
        "Clue",
        "Fate",
        "Challenge",
    ]


def test_a_challenge_warns_by_the_room_of_the_character_who_acts():
    played = play(SHIP, *SPLIT, "/challenge Cy to Ana", "/challenge Cy to Ben")
    assert [step.remarks for step in played.steps[-2:]] == [
        [],
        ["Hold is closed: failure here usually kills."],
    ]
    assert [parts(played, f"challenge-{p}", Fact)[0].warns for p in (ANA, BEN)] == [False, True]


def test_other_characters_are_offered_again_unless_private():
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


def test_a_different_way_replaces_the_words_that_it_quoted_whatever_another_phone_adds(stored):
    by = stored(SHIP, "/scene Ana: Ana opening.")
    phrase = forms(play(SHIP, "/scene Ana: Ana opening."))["phrase"]
    [fields] = phrase.post("Try it a different way: Revised", invoker=BEN)
    recording.add_line(by, "/clue Ana for Cy: A tooth.")
    saved = recording.add(by, [fields | {"text": ["Otherwise."]}])
    assert rewordings.revised(saved.played.steps)[1] == {saved.entry_id: "Ana opening."}


def test_the_table_can_be_laid_out_again():
    shown = screen(
        play(SHIP, "/clue Ben for Ana", "/challenge Ana to Ben slot 2", "/fate Cy"), HOST
    )
    assert [row.member.tokens_on_the_table for row in shown.rows] == [
        "2 in hand and 1 on the Fate card",
        "1 in hand, 1 on the Fate card and 1 on the Mystery card",
        "2 in hand and 1 on the Mystery card",
    ]
    assert [slot.note for slot in shown.answer_line[:2]] == ["1 token", "0 tokens"]


@pytest.mark.parametrize(("dialog", "step"), [("crew-2", "crew"), ("more", "rooms")])
def test_names_are_mended_from_the_table_by_the_secretary_or_host(dialog, step):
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
