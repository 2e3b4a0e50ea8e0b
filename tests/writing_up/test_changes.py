"""What writing up does to a session, whoever else is writing."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from journal.core.errors import ForbiddenError, InputError
from journal.core.merging import BOTH_KEPT, Typed, merge_words
from journal.core.replay import replay
from journal.export.session_json import read_json, write_json
from journal.notation.printer import write_log
from journal.recap.book import write_story
from journal.recap.retellings import printed
from journal.recap.story import RecapOptions
from journal.service import mending, sessions, undoing, writing_up
from journal.service.access import HOST, Actor, Role
from journal.store import writes
from tests import strategies
from tests.logs import MATCH, SHIP, play, session_of

ANA, BEN = (Actor(Role.PLAYER, f"phone {player}", 1, player) for player in (1, 2))
SECRETARY = Actor(Role.SECRETARY, "secretary", 1)
TWO_SCENES = SHIP + (
    "/scene Ana in Galley: one\n"
    "teh cook is stil alive\n"
    "/room Hold from Galley\n"
    "/scene Ben in Hold: two\n"
    "/clue Ben for Ana: late\n"
)


def session(by):
    return sessions.view(by.db, HOST, by.number)


def texts(by):
    return [entry.text for entry in session(by).entries() if entry.text]


@pytest.mark.parametrize(
    ("theirs", "mine", "kept"),
    [
        ("the cook is stil alive", "teh cook is still alive", "the cook is still alive"),
        ("the cook is stil alive", "the cook is stil alive", "the cook is stil alive"),
        ("teh cook is dead", "teh cook is gone", "teh cook is dead\n\nteh cook is gone"),
        ("teh cook is dead", "", "teh cook is dead"),
    ],
    ids=["two typos", "the same", "the same words", "cleared"],
)
def test_two_people_typing_at_once_lose_nothing(stored, theirs, mine, kept):
    by, was = stored(TWO_SCENES), "teh cook is stil alive"
    mending.edit(replace(by, actor=SECRETARY), 2, 1, {"text": [theirs]}, {"text": [was]})
    saved = mending.edit(by, 2, 1, {"text": [mine]}, {"text": [was]})
    assert texts(by)[1] == kept
    assert (saved.message == BOTH_KEPT) == ("dead" in kept)


def some(letters, least=0):
    return st.lists(st.sampled_from(letters), min_size=least, max_size=3)


@strategies.seeded(200)
@given(some("ab", 1), some("cd"), some("ef", 2), some("gh", 1), some("ij"))
def test_changes_to_different_words_are_both_made(start, new_start, middle, end, new_end):
    was, theirs, mine, both = (
        " ".join(first + middle + last) for last in (end, new_end) for first in (start, new_start)
    )
    assert merge_words(was, theirs, mine) == merge_words(was, mine, theirs) == both


def test_a_stale_form_takes_back_nothing_that_it_did_not_change(stored):
    by = stored(TWO_SCENES)
    shown = {"giver": ["2"], "text": ["late"], "text-owner": ["shared"]}
    mending.edit(by, 5, 1, {"giver": ["3"], "text-owner": ["0"]})
    clue = mending.edit(by, 5, 1, shown | {"text": ["later"]}, shown).session.record(5).entry
    assert (clue.giver, clue.text, clue.private) == (3, "later", {"text": 0})


def test_two_titles_and_two_summaries_are_both_kept(stored):
    by = stored(TWO_SCENES)
    for actor, text in ((HOST, "Cold"), (SECRETARY, "Warm")):
        writing_up.retitle(replace(by, actor=actor), Typed(text, ""))
        writing_up.summarise(replace(by, actor=actor), Typed(text, ""))
    assert (session(by).title, texts(by)[-1]) == ("Cold / Warm", "Cold\n\nWarm")


def test_nobody_types_into_words_that_they_may_not_read(stored):
    by = stored(SHIP, "/narrate private: Quagga")
    for text, guess in (("", "Quagga"), ("", "Zebra"), ("Okapi", "")):
        with pytest.raises(ForbiddenError):
            mending.edit(replace(by, actor=SECRETARY), 1, 1, {"text": [text]}, {"text": [guess]})
    assert texts(by) == ["Quagga"]


def test_a_line_moves_past_lines_and_not_past_bookkeeping(stored):
    by = stored(TWO_SCENES)
    writing_up.move_by_one(by, 5, up=True)
    assert texts(by)[-2:] == ["late", "two"]
    writing_up.move_by_one(by, 5, up=True)
    assert replay(session(by)).step(5).place.number == 1
    writing_up.move_by_one(by, 5, up=True)
    assert texts(by) == ["one", "late", "teh cook is stil alive", "two"]
    writing_up.move_after(by, 5, 6)
    assert texts(by)[-2:] == ["two", "late"]
    assert "last line" in writing_up.move_by_one(by, 5, up=False).message


def scenes(session):
    """What the story prints of each scene."""
    story = write_story(session, RecapOptions("story"))
    return [section.as_text() for section in story.sections if section.place]


def test_moving_a_scenes_first_line_leaves_the_scene_where_it_is(stored):
    by = stored(SHIP, "/scene: one", "two", "/scene: three", "four")
    assert scenes(writing_up.move_by_one(by, 3, up=False).session) == ["One. Two.", "Four. Three."]
    assert scenes(writing_up.move_after(by, 1, 4).session) == ["Two.", "Four. One. Three."]
    with pytest.raises(InputError, match="A scene stays"):
        writing_up.move_after(by, 1, 4)


def test_a_line_that_comes_into_a_retold_scene_is_printed_until_it_is_retold_anew(stored):
    by = stored(SHIP, "/scene: one", "two", "/scene: three", "four", "/retell scene 1: Retold.")
    writing_up.add_line(by, "added", 2)
    moved = writing_up.move_after(by, 4, 2).session
    for copy in (moved, session_of(write_log(moved)), read_json(write_json(moved))):
        assert scenes(copy) == ["Retold.\n\nFour. Added.", "Three."]
    assert scenes(writing_up.retell(by, 1, "Anew.").session) == ["Anew.", "Three."]


def test_a_retelling_starts_from_the_scenes_own_words():
    turn = ("/field 1 +1 fear: too late", "/attack Ben field 1", "/support Ana to Ben -3 fear: tea")
    assert writing_up.material(play(MATCH, *turn, "/retell: Old."), 3).words == (
        "The Shadow turned to Ben and stirred Fear. “Too late.”\n\nAna for Ben: Tea."
    )


def test_a_line_that_is_left_out_keeps_its_effect(stored):
    by = stored(TWO_SCENES)
    before = replay(session(by)).state()
    assert writing_up.leave_out(by, 5).played.state() == before
    assert "/omit /clue" in write_log(session(by))


def test_a_note_becomes_a_clue_with_its_words_and_their_privacy(stored):
    by = stored(SHIP, "/scene", "/narrate private: suits on hooks")
    with pytest.raises(InputError, match="Whose Mystery"):
        writing_up.change_kind(by, 2, "clue", {"giver": ["1"]})
    writing_up.change_kind(by, 2, "clue", {"giver": ["1"], "owners": ["2"]})
    [_, clue] = session(by).entries()
    assert (clue.kind, clue.owners, clue.text) == ("clue", (2,), "suits on hooks")
    assert clue.private == {"text": 0}


@pytest.mark.parametrize(
    ("note", "fields", "said"),
    [
        ("ana: who are you?", {"player": ["1"]}, "who are you?"),
        ("girl: you know", {"speaker": ["The girl"]}, "you know"),
        ("Ben: run", {"player": ["1"]}, "Ben: run"),
        ("one rule: no lights", {"speaker": ["Pell"]}, "one rule: no lights"),
    ],
)
def test_a_note_made_a_speech_does_not_name_its_speaker_twice(stored, note, fields, said):
    by = stored(SHIP, "/scene", f"/narrate: {note}")
    writing_up.change_kind(by, 2, "say", fields)
    assert texts(by) == [said]


def test_two_players_retell_one_scene_and_the_secretary_picks(stored):
    by = stored(TWO_SCENES)
    first = writing_up.retell(replace(by, actor=ANA), 1, "As Ana tells it.")
    second = writing_up.retell(replace(by, actor=BEN), 2, "As Ben tells it.")
    assert "Both are kept" in second.message
    with pytest.raises(ForbiddenError):
        writing_up.pick(replace(by, actor=ANA), first.entry_id)
    picked = writing_up.pick(replace(by, actor=SECRETARY), first.entry_id).played
    [(place, step)] = printed(picked).items()
    assert (place.number, step.entry.teller, step.entry.text) == (1, 1, "As Ana tells it.")
    assert "As Ben tells it." in texts(by)


def test_a_phone_retells_a_turn_of_an_earlier_match(stored):
    by = stored(
        MATCH, "/attack Ben field 1", "/stop", "/shadow emotion fear", "/attack Ana field 1"
    )
    [place] = printed(writing_up.retell(replace(by, actor=BEN), 2, "It began.").played)
    assert (place.part, place.number) == (1, 1)


@pytest.mark.parametrize(
    "step",
    [
        lambda by: mending.edit(by, 1, 1, {"heading": ["The cook"]}, {"heading": [""]}),
        lambda by: writing_up.retitle(by, Typed("Oranges")),
        lambda by: writing_up.summarise(by, Typed("We went in.")),
        lambda by: writing_up.move_by_one(by, 1, up=False),
        lambda by: writing_up.add_line(by, "A door shuts.", 1),
        lambda by: writing_up.move_after(by, 5, 1),
        lambda by: writing_up.leave_out(by, 2),
        lambda by: writing_up.change_kind(by, 2, "creature", {}),
        lambda by: writing_up.retell(by, 1, "The cook lives."),
    ],
)
def test_each_step_is_undone_by_one_undo(stored, step):
    by = stored(TWO_SCENES, "/solve Ben for Ana private: An egg.")
    before = session(by)
    step(by)
    assert (session(by).title, [*session(by).entries()]) != ("", [*before.entries()])
    undoing.reverse(by, undoing.choices(by.db, HOST, 1).undo.id)
    assert (session(by).title, [*session(by).entries()]) == ("", [*before.entries()])


def test_a_field_that_has_words_is_not_asked_for_again():
    fields = ("/field 3 +3 fear: Boxes.", "/field 3 +2 fear", "/field 2 +2 anger")
    played = play(MATCH, *fields, "/stop", "/shadow emotion fear: Next", "/field 3 +3 fear")
    assert [step.record.id for step in writing_up.wordless(played, HOST)] == [4, 7]


def test_a_line_of_the_hosts_stays_the_hosts_as_another_kind(stored):
    by = stored(TWO_SCENES, "/private The cook is an okapi.")
    saved = writing_up.change_kind(replace(by, actor=SECRETARY), 6, "creature", {})
    assert (saved.session.record(6).entry.kind, saved.session.record(6).entry.text) == (
        "creature",
        "",
    )
    assert texts(by)[-1] == "The cook is an okapi."


def test_undoing_a_scene_that_version_1_moved_takes_its_retelling_along(stored):
    by = stored("# Two", "/retell: The second.", "# One", "/retell: The first.")
    with by.db.writing() as tx:
        moved = writes.note(tx, 1, HOST.device, 1, "Moving “Scene”", '[["move", 1, null]]')
    undoing.reverse(by, moved.id)
    assert texts(by) == ["One", "The first.", "Two", "The second."]
