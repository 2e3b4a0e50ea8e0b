"""What is printed besides the recap, read back from the PDF."""

from dataclasses import replace

import pypdfium2
import pytest

from journal.core.errors import ForbiddenError, InputError
from journal.export.pdf import typeset
from journal.export.pdf_worker import PdfWorker
from journal.recap.reflection.choosing import sheet
from journal.service import deck, exporting, recap_choices
from journal.service.access import HOST, Actor, Role
from tests.logs import MATCH, play
from tests.recap.reading import Page, everything_in, made, squeezed, told
from tests.reflection import evenings

pytestmark = pytest.mark.slow

SECRETS = MATCH + (
    "/field 4 +5 sorrow: Worst-words\n"
    "/gift Ben to Ana: Patient\n"
    '/support Ben to Ana -2 fear +1 joy feeling "Anas-feeling": I wait with you.\n'
    '/support Ana to Ben -2 fear +1 joy feeling "Bens-feeling": We walk.\n'
    "/narrate private: Hosts-note\n"
    "/reflect step 2: Groups-answer\n"
    "/reflect Ana step 6: Anas-plan\n"
    "/reflect Ben step 2 prompt unfinished: Bens-answer\n"
)
MARKS = ("Worst-words", "Hosts-note", "Groups-answer", "The Empty Calendar")
MARKS += ("Anas-feeling", "Anas-plan", "Bens-feeling", "Bens-answer")


@pytest.fixture(autouse=True)
def _typeset_in_this_process(monkeypatch):
    """Starting a press for each test would take longer than all the PDFs together."""
    monkeypatch.setattr(PdfWorker, "typeset", lambda _, job: typeset(job))


def printed(job):
    pdf = typeset(job)
    return pdf.pages, squeezed(everything_in(pdf.content, "pdf").replace("\ufffe", "-"))


def marks_in(text):
    return {mark for mark in MARKS if squeezed(mark) in squeezed(text)}


@pytest.mark.parametrize(
    ("log", "paper", "pages"),
    [(evenings.WON, "letter", 1), (evenings.ALL_DEAD, "a4", 1), (evenings.LOST, "a5", 2)],
    ids=["won", "all dead", "lost"],
)
def test_the_prompts_fit_one_leaf(stored, db, log, paper, pages):
    count, alone = printed(exporting.prompt_sheet(db, HOST, stored(log).number, paper))
    assert count == pages
    for words in (words for p in sheet(play(log)) for words in (p.text, *p.choices)):
        assert squeezed(words) in alone


@pytest.mark.parametrize("kind", ["html", "markdown"])
def test_the_recap_has_the_sheet_but_does_not_ask_what_should_stay_out_of_it(kind):
    recap = told(evenings.ALL_DEAD, kind).rpartition("Ten minutes")[2]
    missing = [p.text for p in sheet(play(evenings.ALL_DEAD)) if p.text not in recap]
    assert missing == ["Is there anything that should stay out of the recap?"]


@pytest.mark.parametrize(
    ("author", "mark", "times"), [("", "shared", 1), ("Ana", "shared", 2), ("", "", 1)]
)
def test_a_prompt_is_printed_blank_only_while_someone_has_yet_to_answer(author, mark, times):
    log = f"{MATCH}/reflect {author} step 2 prompt need {mark}: Tea."
    assert told(log).count("before you go home") == times


@pytest.mark.parametrize("without", [set(), {"files"}])
def test_the_ways_to_cope_are_there_to_tick_once(without):
    log = MATCH + "/support Ana to shadow -3 pain: We walk it off."
    assert made(log, "html", without=without).content.decode().count('class="box"') == 1


def test_the_shared_sheet_holds_nothing_private_and_no_shadows_name(stored, db):
    stored(SECRETS, "/title: The Empty Calendar")
    assert marks_in(exporting.prompt_sheet(db, HOST, 1, "a4").html) == set()


@pytest.mark.parametrize(
    ("player", "own"), [(1, {"Anas-feeling", "Anas-plan"}), (2, {"Bens-feeling", "Bens-answer"})]
)
def test_a_take_home_page_holds_its_players_private_words_and_nobody_elses(
    stored, client, player, own
):
    stored(SECRETS)
    response = client.post("/s/1/reflect/print", data={"player": player})
    assert marks_in(everything_in(response.data, "pdf")) == own
    assert response.headers["Content-Disposition"].endswith(f"player-{player}.pdf")


def test_a_take_home_page_has_what_was_given_and_does_not_ask_what_was_answered(stored, db):
    stored(SECRETS)
    ana, ben = (Page(exporting.take_home_page(db, HOST, 1, p, "a4").html).text for p in (1, 2))
    assert "Your strengths Patient From Ben Played for you I wait with you. From Ben" in ana
    assert "then I will" in ben.partition("To think over")[2]
    assert "then I will" not in ana.partition("To think over")[2]


@pytest.mark.parametrize(("as_typed", "printed"), [(False, "We ring Ana"), (True, "we ring Ana")])
def test_sheets_tidy_words_as_the_recap_does(stored, db, as_typed, printed):
    by = stored(MATCH, "/support Ana to Ben -3 fear new: we ring Ana on sunday")
    recap_choices.choose(by, lambda _, chosen: replace(chosen, as_typed=as_typed))
    assert f"“{printed} on sunday”" in exporting.prompt_sheet(db, HOST, 1, "a4").html
    page = Page(exporting.take_home_page(db, HOST, 1, 2, "a4").html).text
    assert f"Played for you {printed} on sunday" in page


def test_no_sheet_has_a_name_that_the_session_hides(stored, keep, db):
    card = "Ben rings Gudrun and Tom."
    by = stored(
        *("/game mind-shadows", "/player Ana", "/player Ben", "/shadow emotion fear: Tea with Tom"),
        f"/support Ana to shadow -3 fear new: {card}",
        "/reflect Ben step 6: I write to Tom.",
        *("/replace Ben: Ivo", "/replace Gudrun: Kim", "/hide 1: all"),
    )
    keep(by, card)
    for job in (
        exporting.prompt_sheet(db, HOST, 1, "a4"),
        *(exporting.take_home_page(db, HOST, 1, player, "a4") for player in (1, 2)),
        exporting.deck_cards(db, HOST, "a4", 0, private=False),
    ):
        assert "Ivo rings Kim and […]." in job.html
        assert [name for name in ("Ben", "Gudrun", "Tom") if name in job.html] == []


def test_a_take_home_page_from_the_ship_follows_one_character(stored, db):
    stored(evenings.ESCAPED)
    page = Page(exporting.take_home_page(db, HOST, 1, 2, "a4").html).text
    assert "Nobody is sending it. Something has learned to say it. Solved by Ana" in page
    assert "he wakes each night" in page
    assert "Why is the ship so warm?" not in page


@pytest.mark.parametrize("actor", [Actor(Role.PLAYER, "", 1, 2), Actor(Role.SECRETARY, "", 1)])
def test_a_device_cannot_print_anothers_page(stored, db, actor):
    stored(SECRETS)
    with pytest.raises(ForbiddenError):
        exporting.take_home_page(db, actor, 1, 1, "a4")


def test_typed_words_stay_text_on_every_sheet(stored, keep, db):
    words = '<img src="file:///x"> R&D'
    keep(by := stored(MATCH, f"/support Ana to Ben -3 fear new: {words}"), words)
    recap_choices.choose(by, lambda _, chosen: replace(chosen, as_typed=True))
    for job in (
        exporting.prompt_sheet(db, HOST, 1, "a4"),
        exporting.take_home_page(db, HOST, 1, 2, "a4"),
        exporting.deck_cards(db, HOST, "a4", 0, private=False),
    ):
        page = Page(job.html)
        assert words in page.text
        assert "img" not in page.tags


def test_a_take_home_pages_headings_stand_clear_of_its_words(stored, db):
    pdf = typeset(exporting.take_home_page(db, HOST, stored(SECRETS).number, 1, "a4"))
    text = pypdfium2.PdfDocument(pdf.content)[0].get_textpage()

    def box_of_letter(words, index):
        start, length = text.search(words).get_next()
        return text.get_charbox(start + index % length)

    _, _, heading_ends, _ = box_of_letter("What you wrote", -1)
    words_begin, *_ = box_of_letter("Anas-plan", 0)
    assert heading_ends < words_begin


def test_the_deck_prints_without_its_retired_and_private_cards(stored, keep, db):
    by = stored(SECRETS)
    *_, retired, _ = keep(by, "Patient", "I wait with you.", "We walk.", "Worst-words")
    deck.retire(db, HOST, retired.id)
    plain, whole = (exporting.deck_cards(db, HOST, "a4", 0, private=p).html for p in (False, True))
    assert ("Patient" in plain, "We walk." in plain) == (True, False)
    assert (marks_in(plain), marks_in(whole)) == (set(), {"Worst-words"})


@pytest.mark.parametrize(("paper", "pages"), [("a4", 2), ("letter", 2), ("a5", 3)])
def test_cards_and_blanks_fill_whole_sheets(stored, keep, client, paper, pages):
    words = "A long card. " * 100
    keep(stored(MATCH, f"/support Ana to Ben -3 fear new: {words}"), words.strip())
    pdf = client.post("/deck/print", data={"paper": paper, "blanks": 9}).data
    assert len(pypdfium2.PdfDocument(pdf)) == pages
    assert "−3 Fear" in everything_in(pdf, "pdf")


def test_an_empty_deck_without_blanks_is_refused(db):
    with pytest.raises(InputError, match="nothing to print"):
        exporting.deck_cards(db, HOST, "a4", 0, private=False)


@pytest.mark.parametrize(("words", "is_one_each"), [(10, True), (300, False)])
def test_a_short_recap_has_one_line_for_each_prompt(words, is_one_each):
    page = made(f"{MATCH}{'word ' * words}", "html").content.decode()
    assert (page.count('class="ruled"') == page.count('class="prompt"')) == is_one_each
