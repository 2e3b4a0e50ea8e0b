"""An answer keeps the question that it was given to, and the table can write its own."""

import pytest

from journal.core.replay import replay
from journal.recap.reflection.choosing import sheet
from journal.recap.story import RecapOptions
from journal.service import erasing, exporting, mending, reflecting, sessions, undoing, writing_up
from journal.service.access import HOST
from journal.service.reflecting import Answers
from tests.disk import files_holding
from tests.logs import MATCH


def recap(by):
    return exporting.render(
        sessions.view(by.db, HOST, 1), "markdown", RecapOptions()
    ).content.decode()


@pytest.fixture
def answered(stored):
    cards = ("one quagga at a time", "say bye to the flat")
    by = stored(MATCH, *(f"/support Ben to shadow -3 pain new: {card}" for card in cards))
    reflecting.answer(by, Answers(3, {"written-2-1": "From my aunt."}, shared=True))
    assert "you wrote this card: “one quagga at a time”. Where" in recap(by)
    return by


def test_an_answer_never_moves_to_a_question_about_another_card(answered):
    writing_up.leave_out(answered, 2)
    assert "you wrote this card: “…”. Where did it come from?*\n>\n> From my aunt." in recap(
        answered
    )
    assert "quagga" not in recap(answered)


def test_a_quotation_follows_a_correction_of_its_card_and_the_undo_of_that(answered):
    saved = mending.edit(answered, 2, 1, {"text": ["one zebra at a time"]})
    assert "you wrote this card: “one zebra at a time”. Where" in recap(answered)
    undoing.reverse(answered, saved.to_undo.id)
    assert "you wrote this card: “one quagga at a time”. Where" in recap(answered)


def test_proofreading_mends_a_card_its_quotation_and_its_tick_once(stored):
    by = stored(MATCH, "/support Ben to shadow -3 pain new: ask ur aunt for smth")
    reflecting.answer(by, Answers(3, {"written-2-1": "She said so."}, shared=True))
    reflecting.tick(by, "coping", ["ask ur aunt for smth"], [])
    offers = writing_up.proofread(HOST, sessions.view(by.db, HOST, 1))
    *_, card, answer, tick = writing_up.correct(by, {o.key for o in offers}).session.entries()
    assert {card.text, answer.quote, tick.text} == {"ask your aunt for something"}


def test_erasing_a_card_reaches_the_question_that_quotes_it(answered, data):
    erasing.erase(answered, 2)
    assert files_holding("quagga", data) == []
    assert "From my aunt." in recap(answered)


def test_the_table_writes_a_prompt_of_its_own(stored):
    by = stored(MATCH)
    saved = reflecting.write_prompt(by, 4, "Who brought the *soup*?")
    assert ("table-1", 4) in [(prompt.key, prompt.step) for prompt in sheet(replay(saved.session))]
    reflecting.answer(by, Answers(4, {"table-1": "Ana did."}, shared=True))
    assert "*Who brought the soup?*\n>\n> Ana did." in recap(by)
