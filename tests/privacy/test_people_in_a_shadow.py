"""The person whom a hidden Shadow is about is hidden with it."""

import pytest

from journal.core.game import game_of
from journal.recap.names import names_in
from tests.logs import session_of

TABLE = ("/game mind-shadows", "/player Ana", "/player Ben")


def evening(shadow, line="You never call.", card="We walk."):
    return (
        *(*TABLE, f"/shadow emotion fear voice Ana: {shadow}", f"/field 1 +2 fear: {line}"),
        *("/field 4 +3 fear: Just like Gudrun.", f"/support Ben to shadow -3 fear new: {card}"),
    )


@pytest.mark.parametrize(
    ("words", "names"),
    [
        (("Tom's silent treatment", "", "TOM can wait."), ["Tom"]),
        (("dinner with tom", "", "toms loss"), ["Tom"]),
        (("toms silence", "", "ring tom"), ["Tom"]),
        (("Dinner with Mark",), ["Mark"]),
        (("mark's temper", "", "You were good to Mark."), ["Mark"]),
        (("The silence", "You never ring on Sunday, says Tom."), ["Tom"]),
        (("The Drawer of Unopened Letters", "I don't sleep."), []),
        (("Dinner with Tom", "It is Toms voice."), ["Tom"]),
        (("Dinner with Ros", "It is like Ross."), ["Ros", "Ross"]),
        (("Living with Ben",), []),
        (("Tom",), []),
    ],
)
def test_the_names_in_a_shadow(words, names):
    session = session_of(*evening(*words))
    assert names_in(session, *game_of(session).subjects(session)) == names


@pytest.mark.parametrize(
    ("tag", "line", "names"),
    [("sv", "Du ringer aldrig, säger Tom.", ["Tom"]), ("de-AT", "Du hast nie Zeit.", [])],
)
def test_its_lines_are_read_in_any_language_whose_capitals_mark_names(tag, line, names):
    session = session_of(*evening("Tystnad", line), f"/language {tag}")
    assert names_in(session, *game_of(session).subjects(session)) == names


@pytest.mark.parametrize(
    ("way", "other", "card"),
    [
        ("hidden", "", "Let (…) wait."),
        ("renamed", "", "Let (…) wait."),
        ("renamed", "him", "Let him wait."),
        ("hidden", "Tom", "Let Tom wait."),
        ("as-is", "", "Let Tom wait."),
    ],
)
def test_the_question_about_a_shadow_settles_the_names_in_it(stored, client, way, other, card):
    stored(*evening("Dinner with Tom", card="Let Tom wait."))
    assert "“Tom” becomes" in client.get("/s/1/send").text
    answer = {"subject-1": way, "subject-1-name": "It", "person": "Tom", "person-as": other}
    assert card in client.post("/s/1/recap/choices", data=answer, follow_redirects=True).text
