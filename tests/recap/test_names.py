"""A name that is also an ordinary word is replaced, and its doubtful places are listed."""

from dataclasses import replace

import pytest

from journal.recap.redact import redact
from journal.recap.story import RecapOptions
from journal.service.exporting import render
from journal.service.recap_choices import stored, told_as
from tests.logs import TABLE, session_of
from tests.recap.reading import made, told

SEATS = "/game among-shadows\n/player Will\n/player Ana\n"
NAMES = (("Will", "Kim"), ("Ana", "Lou"))


def doubts(*lines, **options):
    return redact(session_of(*lines), RecapOptions(**{"names": NAMES} | options)).doubts


@pytest.mark.parametrize(
    ("text", "doubtful"),
    [
        ("then I will stop", 1),
        ("Will it hold?", 1),
        ("It holds. Will it last?", 1),
        ('She asks: "Will it hold?"', 1),
        ("WE WILL", 1),
        ("will said he will", 2),
        ("They follow Will, and *Will’s* dog.", 0),
        ("will", 0),
        ("ana goes first, and Ana's dog", 0),
        ("a willow", 0),
        ("anas advice, and the two Anas", 2),
        ("bananas", 0),
    ],
)
def test_a_place_is_doubtful_unless_it_is_written_as_a_name(text, doubtful):
    assert len(doubts(SEATS, text)) == doubtful


@pytest.mark.parametrize(
    ("more", "printed"),
    [
        ({}, "[…] is afraid of the dark"),
        ({"Jonas": "Kim"}, "Kim is afraid of the dark"),
        ({"Jonas": "Jonas"}, "Jonas is afraid of the dark"),
    ],
)
def test_a_part_of_a_hidden_name_is_hidden_too(more, printed):
    others = {"Jonas Berg": "The Witness", "The Calendar": "It", "Ana Lind": "Lou"} | more
    story = told(
        "/game notes\n/player Ana Holm\nJonas is afraid of the dark, says Ana",
        others=tuple(others.items()),
    )
    assert f"{printed}, says Ana." in story


def test_a_doubtful_place_stays_replaced_until_it_is_kept():
    log = SEATS + "then I will stop, and will goes on"
    first, second = doubts(log)
    assert (first.quotation, first.settled) == ("then I will stop, and will goes", None)
    assert "Then I Kim stop, and Kim goes on." in told(log, names=NAMES)
    assert "Then I will stop, and Kim goes on." in told(log, names=NAMES, kept={first.key})
    assert doubts(log, kept={first.key}) == [replace(first, settled="kept"), second]


def test_a_shadow_called_work_leaves_a_doubt_on_a_card():
    log = f"{TABLE}/shadow emotion fear: Work\n/support Ana to Ben -3 fear: we work it out together"
    (doubt,) = doubts(log, names=(), unnamed={1})
    assert (doubt.entry, doubt.old, doubt.new) == (2, "Work", "The Shadow")
    assert "We […] it out together." in told(log, unnamed={1})
    text = told(log, unnamed={1}, kept={doubt.key})
    assert "We work it out together." in text
    assert "Work" not in text


def test_a_key_outlasts_other_edits_but_never_passes_to_another_place():
    (doubt,) = doubts(SEATS, "then I will stop")
    assert [d.key for d in doubts(SEATS, "will left, and then I will stop now")][1] == doubt.key
    assert doubts(SEATS, "then I and will stop")[0].key != doubt.key
    assert "stop" not in doubt.key


def test_titles_and_rooms_have_doubtful_places_too():
    found = doubts(SEATS, "/title: we will see", "/scene in hall of the will")
    assert [(doubt.entry, doubt.found) for doubt in found] == [(None, "will")] * 2


def test_words_that_are_not_printed_raise_no_doubt():
    assert doubts(SEATS, "/narrate private: I will", "/omit I will", "/summary held: I will") == []


def test_the_command_line_warns_of_doubtful_places(run, tmp_path):
    (log := tmp_path / "game.txt").write_text(SEATS + "then I will stop\nana runs")
    words = ("export", log, "--format", "markdown", "-o", "-", "--replace")
    result = run(*words, "Will=Kim")
    assert (result.exit_code, "I Kim stop" in result.stdout) == (0, True)
    assert "1 doubtful place: “then I will stop”" in result.stderr
    assert run(*words, "Ana=Lou").stderr == ""


def test_a_possessive_of_a_hidden_name_lets_no_name_through():
    log = f"{TABLE}/player Tom\ntoms advice was good"
    (doubt,) = doubts(log, names=(), players={3: "Kim"})
    assert "[…] advice was good." in told(log, players={3: "Kim"})
    assert "Kims advice" in told(log, players={3: "Kim"}, replaced={doubt.key})


SHADOW = f"""{TABLE}/shadow emotion fear: Quagga\n/field 1 +1 fear: you will fail
/attack Ana field 1\n/count\n/attack Ben field 1\n/retell: Quagga said “You will fail.” We ate."""


@pytest.mark.parametrize(
    ("way", "printed"),
    [("as-is", "Quagga fail"), ("renamed", "Okapi fail"), ("unnamed", "fail"), ("hidden", "")],
)
def test_a_shadow_is_told_as_it_is_under_another_name_or_not_at_all(way, printed):
    options = told_as(RecapOptions(), 1, way, "Okapi")
    text = render(session_of(SHADOW), "markdown", options).content.decode()
    assert [word for word in ("Quagga", "Okapi", "fail") if word in text] == printed.split()
    assert "We ate." in text


def test_a_shadow_that_version_one_left_unnamed_keeps_its_lines():
    session = session_of(SHADOW)
    session.preferences["recap"] = {"named": [], "unquoted": []}
    text = render(session, "markdown", replace(stored(session), hides_unasked=True)).content
    assert (b"Quagga" in text, b"will fail" in text) == (False, True)


def test_a_shadow_about_which_nobody_was_asked_is_in_no_chat():
    chat = made(SHADOW, "chat").content
    assert (b"Quagga" in chat, b"fail" in chat, "Quagga" in told(SHADOW)) == (False, False, True)
