"""Tidying gives capitals, a closing mark and curly quotation marks, and changes no word."""

import re
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from journal.notation.printer import write_log
from journal.recap.book import write_story
from journal.recap.polish import Tidier
from journal.recap.story import Form, RecapOptions
from tests import strategies
from tests.logs import SHIP, session_of
from tests.recap.reading import told

TIDIER = Tidier(["Will", "Rosa Quill", "imre", "McKay", "Łucja"], ["mr pell", "a grubbly voice"])
PIECES = ("pell", "mr ", "rosa quill", "will", "ß", "ŉ", "ı", "ǆ", "ა", "i", "3", "e.g.", "so")
PIECES += (*" .!?\"'*_,“”(", "\n\n", "…", "שלום", "美咲")


def straight(text):
    return text.translate(str.maketrans("“”‘’", "\"\"''")).lower()


@pytest.mark.parametrize(
    ("typed", "form", "printed"),
    [
        ("cook alive!! mr pell, wont come", "sentence", "Cook alive!! Mr Pell, wont come."),
        ("we will ask imre's friend, mr pell", "sentence", "We will ask Imre’s friend, Mr Pell."),
        ("a quill for rosa quill", "sentence", "A quill for Rosa Quill."),
        ("łucja and mckay, grubbly", "sentence", "Łucja and McKay, grubbly."),
        ("warm. too warm... and wet", "sentence", "Warm. Too warm... and wet."),
        ("approx. ten, e.g. these", "sentence", "Approx. ten, e.g. these."),
        ('"who?" she asks, \'til dawn', "sentence", "“Who?” she asks, ’til dawn."),
        ("it says 'don't' and \"go\"", "sentence", "It says ‘don’t’ and “go”."),
        ("6' 2\" tall", "sentence", "6' 2\" tall."),
        ("*so* cold", "sentence", "*So* cold."),
        ("iPhone at example.org/pell", "sentence", "iPhone at example.org/pell."),
        ("one\n\ntwo", "sentence", "One.\n\nTwo."),
        ("私は美咲です", "sentence", "私は美咲です"),
        ("run 🌒", "sentence", "Run 🌒"),
        ("“dont count”", "speech", "“Dont count.”"),
        ("“where is pell”", "speech", "“Where is Pell?”"),
        ("“what a mess”", "speech", "“What a mess.”"),
        ("whats draining it", "question", "Whats draining it?"),
        ("the empty suits", "question", "The empty suits."),
        ("moving house", "title", "Moving house"),
        ("captain", "phrase", "captain"),
    ],
)
def test_words_are_tidied(typed, form, printed):
    assert TIDIER.text(typed, form) == printed


@strategies.seeded(300)
@given(
    st.text(max_size=30) | st.lists(st.sampled_from(PIECES), max_size=12).map("".join),
    st.sampled_from(get_args(Form)),
)
def test_tidying_changes_no_word(text, form):
    """But for letter case and the shape of quotation marks, only closing marks are new."""
    tidied = TIDIER.text(text, form)
    with_closing_marks = "".join(re.escape(letter) + "[.?]?" for letter in straight(text))
    assert re.fullmatch(with_closing_marks, straight(tidied))
    assert len(tidied) - len(text) <= len(re.findall(r"\n\s*\n", text)) + 1


@pytest.mark.slow
@strategies.seeded(30)
@given(strategies.sessions())
def test_a_tidied_story_has_the_words_of_one_as_typed(session):
    def words(**options):
        story = write_story(session, RecapOptions(without=frozenset({"prompts"}), **options))
        return [re.findall(r"\w+", straight(run.text)) for run in story.words() if run.source]

    before = write_log(session)
    assert words() == words(as_typed=True)
    assert write_log(session) == before


def test_tidying_can_be_switched_off():
    log = SHIP + '/scene in galley title "the cook": it\'s dark\n/say as "pell": ben, run'
    assert "Scene 1 · Galley: The cook (Framed by Ana) It’s dark. Pell: “Ben, run.”" in told(log)
    as_typed = "Scene 1 · galley: the cook (Framed by Ana) it's dark pell: “ben, run”"
    assert as_typed in told(log, as_typed=True)


def test_words_as_typed_do_not_run_into_the_next_sentence():
    session = session_of(SHIP, '/bond Ana with Ben followup "no more": old navy')
    (row,) = write_story(session, RecapOptions(as_typed=True)).sections[1].blocks[0].rows
    assert "".join(getattr(run, "text", run) for run in row.runs) == "With Ben. old navy. no more"
