"""A table that kept no books enters its pile on a phone: typed, or as photos."""

import io
import random

from PIL import Image
from PIL.ExifTags import GPS, IFD, Base
from playwright.sync_api import expect

from journal.core.replay import replay
from journal.service import sessions
from journal.service.access import HOST
from tests.browser.table import ready
from tests.logs import session_of
from tests.pictures import marked, photographed, picture

SORTS = {
    "support": "Support",
    "super": "Super power",
    "event": "Event",
    "destruction": "Destruction",
}
WORDLESS = """/game mind-shadows
/player Ana
/player Ben
/shadow emotion fear
/attack Ana destruction anger
/support Ben to Ana -3 anger
/support Ana to shadow -3 fear
/set shadow level 0"""


class Thumb:
    """Counts its taps. Choosing files in the phone's own picker counts as two."""

    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, name, role="button"):
        self.taps += 1
        self.page.get_by_role(role, name=name).first.tap()

    def type_into(self, label, words):
        self.taps += 1
        self.page.get_by_label(label).tap()
        self.page.keyboard.type(words)

    def choose(self, label, files):
        self.taps += 3
        with self.page.expect_file_chooser() as chooser:
            self.page.get_by_label(label, exact=True).tap()
        chooser.value.set_files(files)

    def begin(self):
        self.page.goto("/new/mind-shadows")
        self.tap("Already played?", "link")
        self.type_into("Player 1", "Ana")
        self.type_into("Player 2", "Ben")
        self.tap("On to the pile")
        self.page.wait_for_url("**/paper")
        self.page.wait_for_selector("body[data-saves-sorts]")


def shot(seed, name="", taken=True):
    time = f"2026:03:01 20:15:{seed:02}" if taken else ""
    content = photographed(marked((120, 80), seed), taken=time)
    return {"name": name or f"{seed * 7 % 31}.jpg", "mimeType": "image/jpeg", "buffer": content}


def cards(db):
    return [step.entry for step in replay(sessions.view(db, HOST, 1)).steps if step.card]


def pictures(db):
    return [[db.pictures[photo.id] for photo in card.photos] for card in cards(db)]


def test_thirty_typed_cards_take_at_most_a_tap_and_a_half_each(phone, db):
    thumb, chance = Thumb(phone), random.Random(1)
    pile = [(chance.choice([*SORTS]), f"Words of card {n}") for n in range(30)]
    thumb.begin()
    last = None
    for sort, words in reversed(pile):  # read from the top
        if sort != last:
            thumb.tap(SORTS[last := sort], "radio")
        phone.keyboard.type(words)
        phone.keyboard.press("Enter")
    expect(phone.locator("#paper .card")).to_have_count(30)
    thumb.tap("Reverse the order")
    expect(phone.locator("#paper .card").first).to_contain_text("Words of card 0")
    thumb.tap("We won")
    thumb.tap("Reflect together", "link")
    phone.wait_for_url("**/reflect")
    assert [(card.sort, card.text) for card in cards(db)] == pile
    assert replay(sessions.view(db, HOST, 1)).state()["outcome"] == "won"
    assert thumb.taps <= 45


def fill_card(phone, words, effect):
    phone.get_by_text("Who, for whom, the effect").tap()
    phone.get_by_role("group", name="Who played it").get_by_label("Ben").check()
    phone.get_by_label("Effect").fill(effect)
    phone.get_by_label("Private").check()
    phone.get_by_label("What the card says").fill(words)
    phone.get_by_label("What the card says").press("Enter")


def test_a_slip_in_the_effect_leaves_the_card_in_its_form(phone, db):
    Thumb(phone).begin()
    fill_card(phone, "Soup.", "3 fear")
    expect(phone.get_by_label("Effect")).to_be_focused()
    phone.keyboard.press("Control+a")
    phone.keyboard.type("−3 fear, +1 joy\n")
    expect(phone.locator("#paper .card")).to_have_count(1)
    assert [(card.text, card.giver, len(card.effects)) for card in cards(db)] == [("Soup.", 2, 2)]


def test_a_refused_card_is_mended_with_all_it_had_and_the_next_cards_draft_stays(phone, db):
    thumb = Thumb(phone)
    thumb.begin()
    thumb.tap("Super power", "radio")
    fill_card(phone, "Soup.", "-3 fear +1")
    expect(phone.locator(".stuck")).to_contain_text("+1 needs an emotion")
    phone.get_by_label("What the card says").fill("The next")
    thumb.tap("Show")
    thumb.tap("Mend it")
    expect(phone.locator("main .problem")).to_contain_text("+1 needs an emotion")
    ready(phone.get_by_label("Effect")).fill("-3 fear")
    thumb.tap("Save")
    expect(phone.get_by_label("What the card says")).to_have_value("The next")
    expect(phone.locator(".stuck")).to_have_count(0)
    (card,) = cards(db)
    assert (card.sort, card.text, card.giver, card.private) == ("super", "Soup.", 2, {"text": 0})


def test_a_card_that_turns_up_after_the_recap_goes_into_its_place(phone, stored, db):
    stored("/game mind-shadows", "/player Ana", "/pile event: a", "/pile event: c", "/outcome won")
    thumb = Thumb(phone)
    phone.goto("/s/1/story")
    thumb.tap("Add cards from the pile", "link")
    thumb.tap("Card 2", "link")
    thumb.tap("Insert a card before this", "link")
    ready(phone.get_by_label("What does the card say?", exact=True)).fill("b")
    thumb.tap("Support", "radio")
    thumb.tap("Save")
    expect(phone.locator("#paper .card")).to_have_count(3)
    assert [(card.kind, card.text) for card in cards(db)] == [("pile", text) for text in "abc"]


def test_a_refused_form_keeps_its_words_in_the_draft_while_another_field_is_mended(phone, stored):
    stored("/game mind-shadows", "/player Ana")
    phone.goto("/s/1/new/pile")
    words = phone.get_by_label("What does the card say?", exact=True)
    ready(words).fill("Soup.")
    phone.get_by_label("Effect").fill("fear -2")
    phone.get_by_label("Support").check()
    Thumb(phone).tap("Save")
    expect(phone.locator("main .problem")).to_be_visible()
    ready(phone.get_by_label("Effect")).fill("-2 fear")
    phone.goto("/s/1/new/pile")
    expect(phone.get_by_label("Effect")).to_have_value("-2 fear")
    expect(words).to_have_value("Soup.")


def test_the_names_and_the_shadow_outlast_a_reload(phone):
    phone.goto("/played/mind-shadows")
    for label in ("Player 2", "What was the Shadow called?"):
        ready(phone.get_by_label(label)).fill(label.upper())
        phone.reload()
        expect(phone.get_by_label(label)).to_have_value(label.upper())


def test_thirty_photos_take_at_most_ten_taps_and_each_failure_is_named(phone, db):
    thumb, files = Thumb(phone), [shot(seed) for seed in range(30)]
    files += [{"name": "notes.jpg", "mimeType": "image/jpeg", "buffer": b"no picture"}]
    random.Random(2).shuffle(files)
    thumb.begin()
    thumb.choose("Photos", files)
    expect(phone.locator("#paper .card img")).to_have_count(30, timeout=60_000)
    expect(phone.locator("#notices")).to_contain_text("New cards have the sort “Support”")
    expect(phone.locator("#unsaved")).to_contain_text("notes.jpg: This is not a JPEG")
    thumb.tap("We won")
    thumb.tap("Reflect together", "link")
    phone.wait_for_url("**/reflect")
    assert pictures(db) == [[picture(seed).content] for seed in range(30)]
    assert thumb.taps <= 10


def test_photos_go_to_a_logged_matchs_cards_after_a_look_at_the_pairing(phone, db):
    sessions.store(db, HOST, session_of(WORDLESS))
    thumb = Thumb(phone)
    phone.goto("/s/1/paper")
    phone.wait_for_selector("body[data-saves-sorts]")
    thumb.choose("Photos", [shot(1), shot(2)])
    expect(phone.locator(".pairing canvas")).to_have_count(2)
    assert not list(db.pictures)
    thumb.tap("Reverse")
    thumb.tap("Skip card")
    thumb.tap("Yes, save")
    expect(phone.locator("#paper .card img")).to_have_count(2)
    assert pictures(db) == [[], [picture(2).content], [picture(1).content]]
    assert replay(sessions.view(db, HOST, 1)).state()["shadow"]["level"] == 0


STORED_FILES = """async (count) => {
  const got = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
  const db = await got(indexedDB.open("journal"));
  for (const end = Date.now() + 5000; Date.now() < end; ) {
    const files = (await got(db.transaction("files").objectStore("files").getAll())).flat();
    const photos = files.filter((file) => file.size);
    if (photos.length === count) return Promise.all(photos.map((file) => file.text()));
  }
}"""


def test_photos_wait_with_typed_cards_in_their_order_and_a_failure_stays(phone, db, served):
    thumb = Thumb(phone)
    thumb.begin()
    thumb.choose("Camera", [{"name": "a.jpg", "mimeType": "image/jpeg", "buffer": b"\xff\xd8"}])
    expect(phone.locator("#unsaved")).to_contain_text("a.jpg")
    served.stop()
    thumb.type_into("What the card says", "We walk.")
    thumb.choose("Camera", [shot(3)])
    sideways, exif = io.BytesIO(), Image.Exif()
    exif[Base.Orientation], exif[IFD.GPSInfo] = 6, {GPS.GPSMapDatum: "At home"}
    Image.new("RGB", (60, 40)).save(sideways, "JPEG", exif=exif)
    thumb.choose("Camera", [shot(4) | {"buffer": sideways.getvalue()}])
    thumb.type_into("What the card says", "Typed later.\n")
    expect(phone.locator("#unsaved")).to_contain_text("4 not saved")
    assert b"At home" in sideways.getvalue()
    assert not any("At home" in file for file in phone.evaluate(STORED_FILES, 2))
    phone.goto("about:blank")
    served.start()
    phone.goto("/s/1/paper")
    expect(phone.locator("#paper .card")).to_have_count(3)
    expect(phone.locator("#unsaved")).to_contain_text("a.jpg")
    assert [card.text for card in cards(db)] == ["We walk.", "", "Typed later."]
    sizes = [[photo.size for photo in card.photos] for card in cards(db)]
    assert sizes == [[(picture(3).width, picture(3).height)], [(40, 60)], []]


def test_the_play_screens_camera_adds_to_the_entry_that_the_box_is_for(phone, db):
    sessions.store(db, HOST, session_of("/game among-shadows\n/player Ana\n/clue Ana for Ana"))
    thumb = Thumb(phone)
    phone.goto("/s/1")
    phone.locator(".add-words").tap()
    phone.keyboard.type("A pulse.")
    thumb.tap("Add a photo")
    thumb.choose("Take a photo", [shot(4)])
    expect(phone.locator("#latest")).to_contain_text("1 photo")
    phone.locator("#line").press("Enter")
    expect(phone.locator("#latest")).to_contain_text("A pulse.")
    (clue,) = sessions.view(db, HOST, 1).entries()
    assert (clue.text, db.pictures[clue.photos[0].id]) == ("A pulse.", picture(4).content)


def test_a_photo_that_was_tapped_comes_before_the_tick_for_new_ones(phone, stored):
    stored("/game mind-shadows", "/player Ana", "/pile support: We walk.")
    phone.goto("/s/1/photos?entry=1")
    Thumb(phone).choose("Choose photos", [shot(1)])
    expect(phone.locator("#photos img")).to_have_count(1)
    phone.reload()
    own = phone.get_by_role("button", name="Private").bounding_box()
    assert own["y"] < phone.get_by_label("Add as private").bounding_box()["y"]
