"""The hurried ship game, written up in the recap's preview without leaving the page."""

from playwright.sync_api import expect

from journal.service import sessions
from journal.service.access import HOST
from tests.browser.conftest import PHONE
from tests.logs import GAMES, MATCH, SHIP, spelled_out

HURRIED = (GAMES / "hurried-ship.txt").read_text(encoding="utf-8")
TYPOS = {
    "wont come out": ("cook still alive!! mr pell, wont come out of freezer", "wont", "won't"),
    "charging something": ("its charging something in the hold", "its", "it's"),
    "never been aboard": ("says hes never been aboard", "hes", "he's"),
}
COPY_HTML = """() => {
  const source = document.body.appendChild(document.createElement("p"));
  source.innerHTML = "<b>bold</b> &lt;i&gt;";
  getSelection().selectAllChildren(source);
  document.execCommand("copy");
  source.remove();
}"""


class Writer:
    def __init__(self, page):
        self.page, self.book = page, page.locator("#book")
        self.box = self.book.get_by_role("textbox")

    def press(self, name, within=None):
        control = (within or self.page).get_by_role("button", name=name, exact=True)
        control.last.click()

    def touch(self, words):
        self.book.locator(".body .typable", has_text=words).first.click()

    def write(self, text, key="Enter"):
        self.box.fill(text)
        self.box.press(key)

    def retell(self, scene, fragment, text):
        self.book.get_by_role("link", name=f"Retell Scene {scene}").click()
        dialog = self.page.get_by_role("dialog")
        expect(dialog.get_by_role("group", name="The fragments")).to_contain_text(fragment)
        dialog.get_by_role("textbox").fill(text)
        self.press("Save the retelling")
        expect(self.book.locator(".retelling", has_text=text)).to_be_visible()

    def settle(self):
        expect(self.page.locator("#unsaved:not([inert]) > *, #book .as-typed")).to_have_count(0)


def standing(session):
    return session.title, spelled_out(session)


def test_the_hurried_ship_game_is_written_up_in_place(device, stored, db):
    stored(HURRIED)
    page = device(PHONE)
    writer, visits = Writer(page), []
    page.goto("/s/1/recap")
    page.on("framenavigated", visits.append)
    states = [standing(sessions.view(db, HOST, 1))]

    def done():
        writer.settle()
        states.append(standing(sessions.view(db, HOST, 1)))
        assert states[-1] != states[-2]

    writer.press("Give the evening a title")
    writer.write("A smell of oranges")
    done()
    writer.press("Write the evening in short")
    expect(writer.box).not_to_have_value("")
    writer.write("Four went aboard, and two came home.", "Control+Enter")
    done()
    for touched, (typed, wrong, right) in TYPOS.items():
        writer.touch(touched)
        expect(writer.box).to_have_value(typed)
        writer.write(typed.replace(wrong, right))
        done()
    writer.touch("freezer key")
    writer.press("Move to…")
    writer.press("Scene 2 · Galley")
    done()
    expect(page.locator("#book .selected")).to_be_in_viewport()
    writer.touch("too warm")
    writer.press("Leave out")
    done()
    writer.retell(1, "smells of oranges", "The door stood open, and the dark smelled of oranges.")
    done()
    writer.retell(5, "quill leaves", "Quill went back to the bridge alone.")
    done()
    assert visits == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.reload()
    galley = writer.book.locator("section", has_text="Cook still alive")
    expect(galley).to_contain_text("freezer key")
    expect(galley).to_contain_text("won’t come out")
    expect(writer.book.get_by_role("heading", level=1)).to_have_text("A smell of oranges")
    expect(writer.book.locator(".summary")).to_contain_text("two came home")
    expect(writer.book.locator(".passage", has_text="too warm")).to_have_count(0)

    for earlier in reversed(states[:-1]):
        undone = page.locator("#undo").get_attribute("value")
        page.locator("#undo").click()
        expect(page.locator("#undo")).not_to_have_attribute("value", undone)
        assert standing(sessions.view(db, HOST, 1)) == earlier


def test_what_is_typed_stays_text_and_keeps_its_real_names(laptop, stored, db):
    stored(SHIP, "/scene: ben says 'go'", "/creature", "a note", "/dream Ana")
    writer = Writer(laptop)
    laptop.goto("/s/1/recap")
    laptop.get_by_text("Replace names", exact=True).click()
    laptop.get_by_label("Ben becomes").fill("K" * 300)
    expect(laptop.get_by_role("alert")).to_contain_text("characters in a name")
    laptop.get_by_label("Ben becomes").fill("Kim")
    expect(writer.book).to_contain_text("Kim says ‘go’")
    laptop.evaluate(COPY_HTML)
    writer.touch("Kim says")
    expect(writer.box).to_have_value("ben says 'go'")
    writer.box.press("End")
    writer.box.press("Control+v")
    writer.box.press("Enter")
    writer.settle()

    writer.book.get_by_role("button", name="What did it leave behind?").click()
    writer.write("frost", "Tab")
    expect(writer.box).to_have_attribute("placeholder", "What was the dream?")
    writer.box.fill("moths")
    laptop.reload()
    expect(writer.book).to_contain_text("Moths.")

    writer.touch("A note")
    writer.press("Add a line below")
    writer.write("and another")
    writer.settle()
    writer.touch("A note")
    writer.press("Make it…")
    laptop.get_by_role("link", name="Clue").click()
    laptop.get_by_role("group", name="Who gives it").get_by_label("Ana").check()
    laptop.get_by_role("group", name="Whose Mystery").get_by_label("Cy").check()
    writer.press("Make it so")
    expect(writer.book.locator(".clue")).to_contain_text("A note")
    assert [(e.kind, e.text) for e in sessions.view(db, HOST, 1).entries()] == [
        ("scene", "ben says 'go'bold <i>"),
        ("creature", "frost"),
        ("clue", "a note"),
        ("narrate", "and another"),
        ("dream", "moths"),
    ]


def test_wordless_cards_are_filled_in_with_type_enter_next(phone, stored, db):
    stored(MATCH, "/support Ana to Ben -3 guilt: An earlier card.")
    cards = (
        "/support Ana to Ben -3 fear",
        "/super Ben to all -4 anger",
        "/support Ben to Ana -3 guilt",
    )
    stored(MATCH, *cards)
    writer = Writer(phone)
    phone.goto("/s/2/recap")
    phone.locator("#thin").get_by_role("button", name="3 entries without words").tap()
    for text in ("I stay.", "Laughs first"):
        phone.keyboard.type(text)
        phone.keyboard.press("Enter")
    writer.press("An earlier card.")
    writer.settle()
    _, *texts = (entry.text for entry in sessions.view(db, HOST, 2).entries())
    assert texts == ["I stay.", "Laughs first", "An earlier card."]


def test_two_screens_type_into_one_card_and_lose_nothing(laptop, phone, stored, db):
    stored(MATCH, "/support Ana to Ben -3 fear")
    writers = [Writer(laptop), Writer(phone)]
    for writer, text in zip(writers, ("we walk", "pizza"), strict=True):
        writer.page.goto("/s/1/recap")
        writer.book.get_by_role("button", name="What does the card say?").click()
        writer.box.fill(text)
    for writer in writers:
        writer.box.press("Enter")
        writer.settle()
    expect(phone.get_by_text("Both versions are kept.")).to_be_visible()
    expect(writers[0].book).to_contain_text("pizza", ignore_case=True)
    assert sessions.view(db, HOST, 1).record(2).entry.text == "we walk\n\npizza"
