"""What summaries, retellings, titles, people and omissions do to a recap, and its parts."""

import re

import pytest

from journal import samples
from journal.recap.book import write_story
from journal.recap.story import DEPTHS, PARTS, RecapOptions
from tests.logs import GAMES, MATCH, SHIP, session_of, worked_log
from tests.recap.reading import FORMATS, everything_in, made, told

SCENES = SHIP + "/scene in Hold: Dark.\n/clue Ben for Ana: Mud.\n/creature\n/scene: Light.\n"


@pytest.mark.parametrize("kind", FORMATS)
def test_a_retelling_stands_in_for_its_scene_and_the_case_files_keep_the_clue(kind):
    text = told(SCENES + "/retell Cy scene 1: They find mud.", kind, without={"prompts"})
    story, files = text.split("The case files")
    assert re.search("Hold.*They find mud.*Scene 2.*Light", story)
    assert not re.search(r"Dark|Mud|leaves its trace", story)
    assert "Mud." in files


def test_the_full_record_has_the_fragments_and_every_retelling():
    log = SCENES + "/retell Cy scene 1 picked: By Cy.\n/retell Ben scene 1: By Ben."
    assert "By Ben." not in told(log)
    assert re.search(
        r"By Cy\..*Dark.*Mud.*Not printed in the story: By Ben", told(log, depth="full")
    )


def test_a_retelling_of_the_last_scene_leaves_the_epilogues():
    text = told(SCENES + "/escape Ana answer yes: Home.\n/retell: All of it.")
    assert re.search("Scene 2.*All of it.*Epilogues.*Home", text)


def test_a_retold_turn_loses_none_of_what_was_tried():
    turn = "/attack Ana destruction fear: Rain.\n/support Ben to shadow -3 pain: Tea.\n/count\n"
    text = told(f"{MATCH}{turn}/attack Ben destruction fear: Hail.\n/retell turn 1: A wet start.")
    story, close = text.split("Turn 1")[1].split("How they coped")
    assert re.search("A wet start.*Turn 2.*Hail", story)
    assert not re.search("Rain|Tea", story)
    assert "Tea." in close


def test_a_retelling_of_no_scene_is_told_where_it_stands():
    assert "Light. Lost words." in told(SCENES + "/retell scene 9: Lost words.", depth="story")


@pytest.mark.parametrize("mark", ["held", "private"])
@pytest.mark.parametrize("depth", DEPTHS)
def test_words_that_cannot_be_printed_give_way_to_the_fragments_and_the_draft(mark, depth):
    text = told(SCENES + f"/retell scene 1 {mark}: Secret.\n/summary {mark}: Secret.", depth=depth)
    assert "Secret" not in text
    assert "Mud." in text
    assert "board the Alecto" in text


def test_the_tables_summary_takes_the_place_of_the_draft_and_the_ending_stays():
    log = worked_log("among-shadows")
    assert "board the Alecto" in told(log)
    text = told(log + "/summary: First try.\n/summary: it was warm")
    assert "The evening in short It was warm. The job" in text
    assert "board the Alecto" not in text
    assert "Varga does not get out alive." in text


@pytest.mark.parametrize("depth", DEPTHS)
def test_an_omitted_line_is_nowhere_and_its_effect_stays(depth):
    log = SCENES + "/omit /solve Ben for Ana: Secret.\n/omit /death Cy: Secret.\n/omit /dream Ben"
    text = told(log, depth=depth)
    assert "Secret" not in text
    assert "Cy dies." in text
    assert ("Ben dreams" in text) == ("left out of the story" in text) == (depth == "full")


def test_the_cast_has_the_people_whom_nobody_plays():
    log = SHIP + '/say as "pell": Hush.\n/say as "the ship"\n/say as "ana": Me.\n'
    story = write_story(session_of(log, "/person Mr Pell: the cook"), RecapOptions())
    cast = [(member.name, member.about, member.player) for member in story.cast]
    assert cast[2:] == [("Cy", "", 3), ("Mr Pell", "The cook.", None), ("The ship", "", None)]
    assert "Mr Pell The cook. Also in the story The ship" in told(log + "/person Mr Pell: the cook")


SIGNS = {
    "cover": 'class="cover',
    "contents": "<nav",
    "summary": "The evening in short",
    "rules": "Each who goes in",
    "cast": "played by Ines</small>",
    "figures": "<figure",
    "files": "The case files",
    "prompts": "Skip whatever you like",
}


@pytest.mark.parametrize("part", [part for part in PARTS if part != "photos"])
def test_each_part_can_be_left_out_alone(part):
    page = made(samples.logs()[0], "html", without={part}).content.decode()
    assert {name for name, sign in SIGNS.items() if sign not in page} == {part}


def test_written_answers_stay_without_the_prompts():
    text = told(SHIP + "/reflect shared: Worth it.", without={"prompts"})
    assert "Worth it." in text
    assert "Skip" not in text


def test_a_match_from_the_paper_pile_claims_no_numbers():
    log = (
        MATCH
        + "/pile support: Tea.\n/pile event\n/pile super by Ana for shadow: Calm.\n/outcome won"
    )
    text = everything_in(made(log, without={"prompts"}).content, "markdown")
    assert "They won the match." in text
    assert "The pile has 1 card here without words." in text
    assert not re.search(r"Resistance:|Turn|turn \d|level", text)


@pytest.mark.parametrize("words", ["", ": Post."])
def test_the_full_record_alone_has_the_effect_of_a_card_from_the_pile(words):
    log = MATCH + f"/pile destruction +3 pain{words}"
    for depth in ("margin", "full"):
        text = everything_in(made(log, depth=depth).content, "markdown")
        assert ("+3 Pain" in text) == (depth == "full")


def test_the_cards_of_a_pile_that_have_only_a_sort_are_counted_in_one_sentence():
    log = MATCH + "/pile destruction\n" + "/pile event\n" * 12 + "/pile super\n" * 2
    text = everything_in(made(log).content, "markdown")
    assert "The pile has 15 cards here without words." in text


@pytest.mark.parametrize(("as_typed", "offered"), [(False, "I ring you."), (True, "i ring you")])
def test_the_cards_that_a_prompt_offers_are_tidied_like_the_story(as_typed, offered):
    log = MATCH + "/pile support: i ring you\n/outcome won"
    text = everything_in(made(log, as_typed=as_typed).content, "markdown")
    assert offered in text.partition("worth trying?")[2].partition("One small plan")[0]


def test_the_command_line_has_the_parts_and_the_tidying(run):
    words = ("export", GAMES / "hurried-ship.txt", "--format", "markdown", "-o", "-")
    whole = run(*words).stdout
    bare = run(*words, "--as-typed", "--without", "cast", "--without", "PROMPTS").stdout
    for sign in ("## The crew", "## Afterwards", "Warm. Too warm."):
        assert (sign in whole, sign in bare) == (True, False)
    assert "\nwarm. too warm\n" in bare
    assert "'cover', 'contents'" in run(*words, "--without", "ending").stderr
