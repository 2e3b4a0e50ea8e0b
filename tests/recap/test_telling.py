"""What the story says, at each depth."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from journal.recap.story import DEPTHS, RecapOptions
from journal.service.exporting import render
from tests import strategies
from tests.logs import MATCH, SHIP, TABLE, worked_log
from tests.recap.reading import FORMATS, made, squeezed, text_of, told

EVERY_SHIP_FIELD = """/game among-shadows
/player Ana: Ilse
/player Ben: Teo
/card Ana role: w01
/card Ana fate: w02
/card Ana mystery: Why so warm?
/card Ana authority: w03
/bond Ana with Ben question "w04" followup "w06": w05
w07
/scene Ana in Primary Airlock prompt "w08": w09
/say Ben as "w10": w11
/event: w12
/creature: w13
/dream Ana: w14
/challenge Ben to Ana stakes "w15" question "w16" detail "w17" answer yes-but: w18
/detail Ana to Ben: w19
/harder Ana to Ben offer: w20
/different Ana to Ben refused: w21
/room Cargo Bay from Primary Airlock: w22
/death Ben close Cargo Bay: w23
/endgame: w24
/escape Ana answer yes: w25
/ending Ana answer no-but: w26
"""
EVERY_MIND_FIELD = f"""{TABLE}/gift Ana to Ben: w01
w02
/shadow emotion pain voice Ana: The Calendar
/field 1 +2 fear: w03
/attack Ben field 2: w04
/attack Ben destruction fear note "w06": w05
/support Ana to Ben -3 fear note "w08" feeling "w09" shared: w07
/super Ben to all -4 fear: w10
/count: w11
/event negative anger note "w13": w12
/gift Ben to Ana: w14
/stop: w15
/reflect shared: w16
"""


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("depth", ["story", "margin", "full"])
@pytest.mark.parametrize("log", [EVERY_SHIP_FIELD, EVERY_MIND_FIELD], ids=["ship", "mind"])
def test_every_field_is_told_once_and_in_order(log, depth, kind):
    text = told(log, kind, depth=depth, as_typed=True, without={"summary", "files", "prompts"})
    text = re.sub(r"Also in the story w10", "", text)
    assert re.findall(r"w\d\d", text) == sorted(re.findall(r"w\d\d", log))


@pytest.mark.parametrize("kind", FORMATS)
def test_each_depth_adds_to_the_one_before(kind):
    log = SHIP + "/scene in Hold: Dark.\n/solve Ben for Ana close Hold: Rats.\n/set Cy tokens 5"
    story, margin, full = (told(log, kind, depth=d) for d in ("story", "margin", "full"))
    assert not re.search("token|closes|Framed", story, re.IGNORECASE)
    assert all(note in margin for note in ("Framed by Ana", "Ana +1", "Hold closes."))
    assert "no clue yet" not in margin
    assert all(note in full for note in ("Entry 2", "no clue yet", "Cy has 5 tokens on the table"))


def test_a_matchs_summary_has_the_low_point_the_voices_answer_and_the_deciding_card():
    log = """/game mind-shadows
        /player Ana
        /player Ben
        /shadow emotion fear voice Ana: The silence
        /field 4 +1 fear: Secret.
        /attack Ana field 4
        /support Ben to Ana +3 joy new: Soup on Sunday.
        /support Ana to shadow -3 fear new: I may stop knocking.
        /set shadow significance 2
        /support Ben to shadow -3 significance new: We are your family too."""
    assert (
        "The Shadow did its worst to Ana. What they offered each other: “Soup on Sunday.” "
        "Ana answered the Shadow: “I may stop knocking.” They won the match. "
        "Ben played the card that decided it: “We are your family too.”"
    ) in told(log)


def test_a_table_without_bookkeeping_gets_no_numbers():
    ship = told(SHIP + "/rule tokens off\n/rule map off\n/scene in Hold\n/clue Ben for Ana: Mud.")
    assert "Tokens" not in ship
    assert "explored" not in ship
    mind = told(MATCH + "/rule bars off\n/support Ana to Ben -3 fear: Tea.\n/count")
    assert "Tea." in mind
    assert "Resistance" not in mind.partition("Afterwards")[0].partition("Turn 1")[2]


def test_a_replacement_stands_in_the_story_and_in_the_case_file():
    log = SHIP + "/scene\n/clue Ben for Ana: Blood.\n/different Cy to Ben replaces: Rust."
    log += "\n/clue Cy for Ana: Mud.\n/solve Cy for Ana: Rain."
    assert told(log).partition("Afterwards")[0].count("Rust.") == 2
    assert "Blood." not in told(log).partition("Afterwards")[0]
    assert "First told as: Blood." in told(log, depth="full")


def test_a_refused_replacement_leaves_the_words_standing():
    assert "Blood." in told(SHIP + "/event: Blood.\n/different Cy to Ben refused replaces")


@pytest.mark.parametrize("game", ["among-shadows", "mind-shadows"])
@pytest.mark.parametrize("depth", ["story", "margin", "full", "keepsake"])
def test_a_game_without_words_still_reads(game, depth):
    log = re.sub(r"(?m):.*$|^[^/].*$", "", worked_log(game))
    source = made(log, depth=depth).content.decode()
    assert not re.search(r"None|“”|\*\*\*\*|: *$|^#+ *$|\{|yes-but", source, re.MULTILINE)
    assert not re.search(r"^## .*\n\n## ", source, re.MULTILINE)
    assert not re.search(r"\b(he|she|his|her|him)\b", source.split("\n## ", 2)[-1], re.IGNORECASE)


def test_a_character_is_called_what_the_table_calls_them():
    cast = "/game among-shadows\n/player Ana: Captain Ilse Varga\n/player Ben: The Kid\n"
    text = told(cast + "They follow Varga, and Captain Danfield.\n/say Ana: Go.\n/say Ben: No.")
    assert "Danfield. Varga: “Go.” The Kid: “No.”" in text


def test_an_unfinished_game_is_a_story_so_far():
    text = told(SHIP + "/card Ana mystery: Who?\n/scene: Dark.\n/fate Ben\n/death Cy")
    assert "The story so far" in text
    assert "Cy dies. Ana and Ben are still aboard." in text
    assert "Still open: Who?" in text


@pytest.mark.parametrize(
    ("ending", "sentence"),
    [
        ("/set shadow level 0", "They won the match."),
        ("/set Ana resistance 0\n/set Ben resistance 0", "with the Shadow still there"),
        ("/stop", "They chose to stop"),
        ("", "The match is still open"),
    ],
)
def test_each_outcome_is_told(ending, sentence):
    assert sentence in told(f"{MATCH}/attack Ben destruction fear\n{ending}")


def test_each_shadow_has_a_chapter_and_speaks_its_own_card():
    text = told(
        f"{MATCH}/field 1 +1 fear: Late.\n/attack Ben field 1\n/stop\n"
        "/shadow emotion fear: The Second\n/attack Ana field 1"
    )
    first, second = text.partition("Afterwards")[0].split("The second Shadow: The Second")
    assert "stirred Fear. “Late.”" in first
    assert "Late." not in second


def test_the_winning_card_comes_after_the_wordless_ones_that_led_to_it():
    text = told(
        f"{MATCH}/set shadow level 6\n/support Ana to shadow -3 pain\n"
        "/support Ben to shadow -3 pain: Last blow."
    )
    turn = text.partition("Turn 1")[2]
    assert turn.index("Ana stood up to the Shadow") < turn.index("Last blow")


def test_plain_notes_keep_their_headings():
    text = told("Before.\n# The Hold\nDark.\n# Only a heading\n# " + "long " * 30, as_typed=True)
    assert re.search("Before.*The Hold.*Dark.*Only a heading.*(long ){29}long", text)


def test_reminders_for_the_secretary_are_in_the_full_record_alone():
    log = worked_log("hurried-ship") + "/scene in galley"
    assert "usually kills." in told(log, depth="full").partition("Scene 1")[2]
    assert not re.search(
        "usually kills|endgame", told(log, without={"prompts"}).partition("Scene 1")[2]
    )


@pytest.mark.slow
@strategies.seeded(40)
@given(strategies.sessions(mended=True), st.sampled_from(DEPTHS))
def test_any_session_has_a_recap(session, depth):
    for kind in ("html", "markdown"):
        content = render(session, kind, RecapOptions(depth=depth)).content
        assert squeezed(session.game.credit) in squeezed(text_of(content, kind))


@pytest.mark.slow
@strategies.seeded(40)
@given(
    strategies.games.flatmap(
        lambda game: strategies.sessions(game, strategies.plain_words, strategies.plain_names)
    )
)
def test_the_full_record_drops_no_words(session):
    marks = []
    for record in session.records:
        record.entry = record.entry.model_copy(update={"omitted": False})
        if getattr(record.entry, "held", False):
            continue
        words = {field: f"w{record.id}{field}x" for field in record.entry.words()}
        if record.entry.kind == "reflect":
            words = {"text": f"w{record.id}x"}
        record.entry = record.entry.model_copy(update=words)
        marks += words.values()
    recap = render(
        session, "markdown", RecapOptions(depth="full", include_private=True, as_typed=True)
    )
    assert [mark for mark in marks if mark not in recap.content.decode()] == []


def test_a_late_player_does_not_board_with_the_crew():
    log = "/game among-shadows\n/player Ana\n/player Ben\n/player Cy\n/scene Ana\n/join Cy"
    boarding = "Ana and Ben board the Alecto, a research ship gone silent. Cy comes aboard later."
    assert boarding in told(log)
