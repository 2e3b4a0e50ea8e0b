"""Each kind of moment gives its prompt, and plain rules choose the sheet."""

import pytest

from journal.games.among_shadows import reflection as ship
from journal.games.mind_shadows import reflection as mind
from journal.recap.language import ENGLISH
from journal.recap.reflection.asking import cite, shortened, stands_alone
from journal.recap.reflection.choosing import prompts, sheet, swapped
from journal.recap.reflection.steps import GENERAL, PLAN, STEPS, UNCHANGED
from tests.logs import MATCH, SHIP, TABLE, play
from tests.reflection import evenings, moments

CASES = [
    pytest.param(name, *case, id=f"{game}-{name}")
    for game, cases in (("mind", moments.MIND_SHADOWS), ("ship", moments.AMONG_SHADOWS))
    for name, case in cases.items()
]
EVENINGS = ("WON", "LOST", "STOPPED", "ESCAPED", "ALL_DEAD", "BROKEN_OFF")


def kinds(found):
    return [prompt.kind for prompt in found]


@pytest.mark.parametrize(("name", "log", "text"), CASES)
def test_a_moment_gives_its_prompt(name, log, text):
    assert (name.partition("/")[0], text) in [(p.kind, p.text) for p in prompts(play(log))]


@pytest.mark.parametrize(
    ("game", "cases"), [(mind, moments.MIND_SHADOWS), (ship, moments.AMONG_SHADOWS)]
)
def test_no_question_lacks_a_case(game, cases):
    """No log can say that its Shadow is from the shelf, so `changed` is among the shelf's tests."""
    assert cases.keys() == moments.forms(game).keys() - {"changed"}
    assert len({name.partition("/")[0] for name in cases}) >= 12
    assert not cases.keys() & {prompt.key for prompt in GENERAL}


@pytest.mark.parametrize(
    ("kind", "log"),
    [
        ("peak", MATCH + "/support Ana to shadow -3 pain: It never grew."),
        ("swing", MATCH + "/attack Ben destruction pain\n/support Ana to shadow -3 pain"),
        ("last-card", moments.WON + "/set shadow level 2"),
        ("last-card", moments.WON + "/set shadow level 3\n/support Ana to shadow -3 pain"),
        ("breakdown", moments.FELL + "/rule bars off"),
        ("written", MATCH + "/support Ana to Ben -3 fear new private: Between us."),
        ("first-clue", SHIP + "/clue Ana for Ana"),
        ("first-clue", SHIP + "/clue Ben for Ana private: Between us."),
        ("dream", SHIP + "/omit /dream Ana: Snow, falling up."),
        ("revision", SHIP + "/harder Ana to Ben refused"),
        ("open-mystery", SHIP + "/card Cy mystery: Why?\n/solve Ana for Cy"),
        ("escape", moments.ALONE + "/escape Ana answer yes\n/death Ana"),
    ],
)
def test_a_near_miss_gives_none(kind, log):
    assert kind not in kinds(prompts(play(log)))


def test_words_that_were_told_another_way_are_not_quoted():
    played = play(SHIP, "/dream Ana: Big spiders.", "/different Ben to Ana replaces: White moths.")
    [dream] = [prompt.text for prompt in prompts(played) if prompt.kind == "dream"]
    assert "“White moths.”" in dream


@pytest.mark.parametrize(
    ("words", "cited"),
    [
        ("Calm", "“Calm”."),
        ("so *very* calm", "“so very calm”."),
        ("Why?", "“Why?”"),
        ('"Run!"', "“Run!”"),
        ('"Up" and "down"', "“‘Up’ and ‘down’”."),
        ("two\n lines", "“two lines”."),
        ("long " * 40, "“" + "long " * 22 + "…”"),
    ],
)
def test_a_quotation_is_short_and_ends_its_sentence(words, cited):
    assert cite(ENGLISH, shortened(words)) == cited


@pytest.mark.parametrize("evening", EVENINGS)
def test_a_sheet_has_eight_to_twelve_prompts_in_the_order_of_the_steps(evening):
    found = sheet(play(getattr(evenings, evening)))
    steps = [prompt.step for prompt in found]
    assert 8 <= len(found) <= 12
    assert steps == sorted(steps)
    assert set(steps) | {PLAN} == set(range(1, len(STEPS) + 1))
    assert {"need", "printing"} <= set(kinds(found))
    assert (PLAN in steps) == (evening in ("WON", "LOST", "STOPPED"))


def test_different_evenings_get_different_sheets():
    sheets = {tuple(sheet(play(getattr(evenings, evening)))) for evening in EVENINGS}
    assert len(sheets) == len(EVENINGS)


@pytest.mark.parametrize(
    ("log", "middle"),
    [
        (TABLE, "own own thanks stays plan"),
        ("/game among-shadows", "moment thanks stays"),
        ("Only some notes.", "moment thanks stays"),
    ],
)
def test_a_thin_log_gets_the_general_prompts(log, middle):
    assert " ".join(kinds(sheet(play(log)))) == f"stretch now need {middle} wish printing"


def test_after_other_games_the_plan_is_there_on_request():
    assert "plan" in kinds(sheet(play(evenings.ESCAPED), UNCHANGED.adding("plan")))


@pytest.mark.parametrize(
    ("words", "is_whole"),
    [
        *((words, False) for words in ("rich", "Rich.", "old navy", "w pell and the cat", "猫")),
        *((words, True) for words in ("We walk.", "I stay", "why no bodies", "彼女は蜂を飼う")),
    ],
)
def test_only_words_that_stand_alone_are_quoted(words, is_whole):
    assert stands_alone(words) == is_whole
    assert ("ending" in kinds(prompts(play(moments.ALONE, f"/ending Ana: {words}")))) == is_whole


@pytest.mark.parametrize(
    ("log", "hard"),
    [
        (evenings.LOST, {"breakdown", "peak", "worst", "card-plan"}),
        (evenings.STOPPED, {"peak", "worst", "card-plan"}),
        (evenings.BROKEN_OFF, {"death", "solved", "fate", "dream", "trace", "revision"}),
    ],
    ids=["lost", "stopped", "broken off"],
)
def test_after_a_hard_evening_the_hard_moments_are_only_on_request(log, hard):
    played = play(log)
    assert hard <= set(kinds(prompts(played)))
    assert not hard & set(kinds(sheet(played)))


def test_a_game_that_broke_off_is_not_led_back_to_its_last_scene():
    lines = (SHIP, "/scene", "/clue Cy for Ana")
    assert "first-clue" not in kinds(sheet(play(*lines)))
    assert "first-clue" in kinds(sheet(play(*lines, "/scene")))


def test_the_questions_are_shared_out_among_the_players():
    asked = {prompt.player for prompt in sheet(play(evenings.WON))}
    assert asked == {None, 1, 2}


def test_a_players_own_prompt_is_swapped_for_another_of_theirs():
    played = play(evenings.ESCAPED)
    old = next(prompt for prompt in sheet(played) if prompt.step == 3 and prompt.player)
    [new] = set(sheet(played, swapped(played, UNCHANGED, old.key))) - set(sheet(played))
    assert new.player == old.player


def test_swapping_goes_round_a_step_and_passes_over_what_is_on_request():
    played, picks, seen = play(evenings.LOST), UNCHANGED, []
    for _ in range(3):
        [plan] = [prompt.key for prompt in sheet(played, picks) if prompt.step == 6]
        seen.append(plan)
        picks = swapped(played, picks, plan)
    assert seen == ["plan", "kindness", "plan"]


def test_a_prompt_can_be_added_and_left_out():
    picks = UNCHANGED.adding("worst-1").dropping("lost")
    found = kinds(sheet(play(evenings.LOST), picks))
    assert "worst" in found
    assert "lost" not in found
