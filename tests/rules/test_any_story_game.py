"""Any story game: its threads, and what the recap, the reflection and the table make of them."""

import pytest

from journal.games import PLAIN_NOTES
from journal.recap.reflection.choosing import prompts
from journal.service.access import HOST
from tests.importing.files import recap
from tests.logs import last_entry, play, remarks, session_of, state

EVENING = """/game notes
/playing: Lanterns
/player Ana: Wick
/scene: the toll bridge
/thread Who rings the bell?
/say Ana: that makes three this week
/thread Who paid?
/scene
/thread who rings the bell: the rope is wet
/thread Who rings the bell closed: the tollkeeper, from below
/thread Who lied? private: Ana did"""


def test_a_thread_goes_by_its_question_and_a_private_one_is_not_in_the_state():
    assert state(EVENING)["threads"] == {
        "Who rings the bell?": {"closed": True, "entries": 3},
        "Who paid?": {"closed": False, "entries": 1},
    }


def test_a_step_opens_a_closed_thread_again():
    assert remarks(EVENING, "/thread Who rings the bell: or not") == ["The thread is open again."]


@pytest.mark.parametrize(
    ("line", "question", "closed"),
    [
        ("/thread Who closed the door", "Who closed the door", False),
        ("/thread Who closed the door closed: Wick", "Who closed the door", True),
        ('/thread "Why is it closed"', "Why is it closed", False),
    ],
)
def test_only_the_last_word_closes_a_thread(line, question, closed):
    assert (last_entry(line).question, last_entry(line).closed) == (question, closed)


def test_the_recap_has_the_games_name_a_summary_and_a_case_file_for_each_thread():
    story = recap(session_of(EVENING))
    assert "# Lanterns" in story
    assert "*Who rings the bell?* The tollkeeper, from below.\n\nStill open: *Who paid?*" in story
    files = story.partition("## The threads")[2]
    assert "**Scene 2:** The rope is wet.\n- **Answer:** The tollkeeper, from below." in files
    assert ("### Who paid?" in files, "lied" in story) == (True, False)


def test_the_reflection_asks_about_the_threads_and_a_players_own_words():
    asked = {prompt.key: prompt.text for prompt in prompts(play(EVENING))}
    assert "“Who rings the bell?”" in asked["closed-1"]
    assert "“Who paid?”" in asked["open-2"]
    assert "three this week" in asked["said-1"]
    assert "lied" not in repr(asked)


def test_the_table_offers_the_open_threads_and_keeps_a_private_one_private():
    threads = PLAIN_NOTES.screen(play(EVENING), HOST).threads
    assert [step.label for step, _ in threads] == ["Who paid?", "A private thread"]
    assert [tap.entries[0].private.keys() for tap in threads[1]] == [{"text"}] * 2
    assert "lied" not in repr(threads)
