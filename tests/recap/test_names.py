"""A name that is also an ordinary word is replaced, and its doubtful places are listed."""

from dataclasses import replace

import pytest

from journal.recap.book import doubtful_places
from journal.recap.story import RecapOptions
from tests.logs import TABLE, session_of
from tests.recap.reading import told

SEATS = "/game among-shadows\n/player Will\n/player Ana\n"
NAMES = (("Will", "Kim"), ("Ana", "Lou"))


def doubts(*lines, **options):
    return doubtful_places(session_of(*lines), RecapOptions(**{"names": NAMES} | options))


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
    ],
)
def test_a_place_is_doubtful_unless_it_is_written_as_a_name(text, doubtful):
    assert len(doubts(SEATS, text)) == doubtful


def test_a_doubtful_place_stays_replaced_until_it_is_kept():
    log = SEATS + "then I will stop, and will goes on"
    first, second = doubts(log)
    assert (first.quotation, first.kept) == ("then I will stop, and will goes", False)
    assert "Then I Kim stop, and Kim goes on." in told(log, names=NAMES)
    assert "Then I will stop, and Kim goes on." in told(log, names=NAMES, kept={first.key})
    assert doubts(log, kept={first.key}) == [replace(first, kept=True), second]


def test_a_shadow_called_work_leaves_a_doubt_on_a_card():
    log = f"{TABLE}/shadow emotion fear: Work\n/support Ana to Ben -3 fear: we work it out together"
    (doubt,) = doubts(log, names=(), unnamed={1})
    assert (doubt.entry, doubt.old, doubt.new) == (2, "Work", "The Shadow")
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
