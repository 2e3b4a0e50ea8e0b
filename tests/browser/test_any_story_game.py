"""Any story game and importing, on a small phone."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from journal.core import topics
from journal.service import sessions
from journal.service.access import HOST
from tests.browser.table import OVERFLOWING, SMALL_PHONE, Secretary, ready, storage
from tests.importing.files import NOTES
from tests.logs import session_of

NAMES = ("Ana: Wick", "Ben: Orla of the Marshes", "Cy", "Dee", "Eli", "Fay")
SET_UP = (
    "/game notes",
    *(f"/player {name}" for name in NAMES),
    "/thread Why salt?",
    "/thread Who?",
)


def faults(page):
    return [fault["id"] for fault in Axe().run(page).response["violations"]]


def test_an_evening_is_tapped_in_on_one_screen(device, stored, db):
    stored(*SET_UP)
    page = device(SMALL_PHONE)
    page.goto("/s/1")
    secretary = Secretary(page)

    def enter(button, words):
        secretary.press(button)
        secretary.saved()
        secretary.words(words)

    enter("Name the game", "Lanterns")
    enter("Scene", "The toll bridge")
    enter("Ana speaks", "Three this week.")
    enter("Cy does something", "Leans over.")
    secretary.press("Thread")
    secretary.type_into("dialog[open] input[required]", "Who rings the bell?")
    secretary.press("People")
    secretary.press("Someone new")
    secretary.type_into("dialog[open] input[required]", "Tollkeeper")
    secretary.saved()
    secretary.words("Weary.")
    secretary.press("People")
    enter("Tollkeeper", "Pay up.")
    assert (page.evaluate(OVERFLOWING), faults(page)) == ([], [])
    enter("A step towards: Who rings the bell?", "The rope is wet.")
    enter("Answer: Who rings the bell?", "He does.")

    expected = session_of(
        *SET_UP,
        *("/playing: Lanterns", "/scene: The toll bridge", "/say Ana: Three this week."),
        *(
            "/action Cy: Leans over.",
            "/thread Who rings the bell?",
        ),
        "/person Tollkeeper: Weary.",
        *('/say as "Tollkeeper": Pay up.', "/thread Who rings the bell?: The rope is wet."),
        "/thread Who rings the bell? closed: He does.",
    )
    assert [*sessions.view(db, HOST, 1).entries()] == [*topics.linked(expected).entries()]

    secretary.press("Thread")
    secretary.tick("Private")
    secretary.type_into("dialog[open] input[required]", "Who lied?")
    expect(page.get_by_role("button", name="A step towards: A private thread")).to_be_visible()
    page.goto("/")
    secretary.press("Next evening")
    expect(secretary.sheet).to_contain_text("Who rings the bell? He does.")
    expect(secretary.sheet).not_to_contain_text("lied")
    secretary.press("Carry on")
    enter("A step towards: Why salt?", "It keeps them out.")
    page.goto("/season/2")
    expect(page.get_by_text("It keeps them out.")).to_be_visible()
    assert faults(page) == []


def test_words_typed_before_thread_are_its_question_and_cancel_gives_them_back(phone, stored, db):
    stored(*SET_UP)
    phone.goto("/s/1")
    secretary, box = Secretary(phone), phone.locator("#line")
    ready(box).fill("Who rings?")
    secretary.press("Thread")
    secretary.press("Cancel")
    expect(box).to_have_value("Who rings?")
    secretary.press("Thread")
    expect(secretary.sheet.get_by_label("What is still unknown?")).to_have_value("Who rings?")
    phone.reload()
    secretary.press("Open the thread")
    secretary.saved()
    expect(box).to_have_value("")
    expected = session_of(*SET_UP, "/thread Who rings?")
    assert [*sessions.view(db, HOST, 1).entries()] == [*expected.entries()]


def test_the_label_names_the_thread_that_the_words_will_go_to(phone, stored):
    stored(*SET_UP)
    phone.goto("/s/1")
    secretary = Secretary(phone)
    secretary.press("Answer: Why salt?")
    secretary.saved()
    expect(phone.locator("#label b")).to_have_text("Why salt? · A thread closes")
    assert "salt" not in storage(phone)


def test_a_file_is_looked_at_before_importing(device):
    page = device(SMALL_PHONE)
    page.goto("/")
    page.get_by_role("link", name="Import or paste").click()
    page.get_by_label("Files").set_input_files(NOTES / "notepad-cyrillic.txt")
    page.get_by_role("button", name="Have a look").click()
    expect(page.get_by_text("Корабль пуст")).to_be_visible()
    page.wait_for_load_state()
    assert faults(page) == []
    page.get_by_role("button", name="Import 1 session").click()
    expect(page.get_by_text("Imported 2 entries.")).to_be_visible()


def test_long_names_are_wrapped_and_not_cut(device, stored):
    stored("/game notes", "/player Maximiliana: Orla of the Far Marshes", "/player Cy")
    page = device(SMALL_PHONE)
    page.goto("/s/1")
    names = page.locator(".cast :is(span, small)")
    expect(names.first).to_contain_text("Orla of the Far Marshes")
    assert not names.evaluate_all("(all) => all.some((el) => el.scrollWidth > el.clientWidth)")
