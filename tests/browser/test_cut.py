"""Cut hides the story at once, and erased words are gone from everywhere."""

from playwright.sync_api import expect

from journal.service import erasing, mending, pausing, recording, sessions
from journal.service.access import HOST
from tests.browser.table import SETTLED, Secretary, join, ready, storage, wait_until
from tests.disk import files_holding
from tests.logs import MATCH, SHIP

WORDS = "Zyzzyva"


def paused(page):
    return page.get_by_role("heading", name="Paused")


def cut(page):
    ready(page.get_by_role("button", name="Cut").last).tap()
    expect(paused(page)).to_be_visible()


def resume(page):
    ready(page.get_by_role("button", name="Resume")).click()


def test_one_tap_hides_the_story_and_leaves_no_record(phone, stored, db):
    stored(SHIP, "Something hard was said.")
    before = db.path.read_bytes()
    phone.goto("/s/1")
    cut(phone)
    expect(phone.get_by_text("Something hard was said.")).to_be_hidden()
    wait_until(phone, "document.body.dataset.pulse.endsWith('paused')")
    phone.reload()
    expect(phone.get_by_text("Something hard was said.")).to_be_hidden()
    resume(phone)
    expect(phone.get_by_text("Something hard was said.")).to_be_visible()
    assert db.path.read_bytes() == before


def test_cut_is_in_the_same_place_under_a_sheet_and_needs_no_server(phone, stored, served, db):
    stored(SHIP)
    phone.goto("/s/1")
    place = phone.get_by_role("button", name="Cut").bounding_box()
    Secretary(phone).press("More")
    served.stop()
    phone.touchscreen.tap(place["x"] + place["width"] / 2, place["y"] + place["height"] / 2)
    expect(paused(phone)).to_be_visible()
    expect(phone.get_by_text("Only this screen is paused")).to_be_visible()
    served.start()
    expect(phone.get_by_text("Only this screen is paused")).to_be_hidden()
    assert db.pauses.tokens


def test_cut_typed_in_the_quick_line_pauses(phone, stored, db):
    stored(SHIP)
    phone.goto("/s/1")
    Secretary(phone).line("/CUT")
    expect(phone.get_by_role("heading", name="Paused")).to_be_visible()
    assert sessions.view(db, HOST, 1).version == 0


def test_erased_words_are_in_no_file_and_no_browser(phone, device, stored, db, data):
    by = stored(SHIP, f"/clue Ben for Ana: {WORDS} was here.")
    for revision in range(1, 40):
        mending.edit(by, 1, revision, {"text": [f"{WORDS.upper()} {'again ' * revision * 20}"]})
    mending.edit(by, 1, 40, {"text": [WORDS]})
    other = device()
    other.goto("/s/1/entries/1")
    other.get_by_label("What is the clue?").fill(f"{WORDS}, half reworded")
    phone.goto("/s/1")
    phone.locator("#line").fill(f"About {WORDS.lower()}")
    assert files_holding(WORDS, data)
    assert all(WORDS.lower() in storage(page).lower() for page in (phone, other))

    cut(phone)
    phone.get_by_role("link", name="Erase or reword").tap()
    phone.get_by_label("Other words in their place").fill("A name was on the wall.")
    phone.get_by_role("button", name="Erase for good").tap()
    phone.get_by_role("button", name="Erase this too").tap()
    phone.get_by_role("link", name="Go on").tap()
    resume(phone)

    expect(other.get_by_label("What is the clue?")).to_have_value("A name was on the wall.")
    expect(phone.locator("#latest")).to_contain_text("Ben +1 token")
    assert files_holding(WORDS, data) == []
    for page in (phone, other):
        assert WORDS.lower() not in (storage(page) + page.content()).lower()


def test_a_late_outbox_does_not_bring_erased_words_back(phone, stored, db, data):
    by = stored(SHIP, "/creature")
    phone.goto("/s/1")
    ready(phone.get_by_role("link", name="Words for")).tap()
    phone.context.set_offline(True)
    phone.locator("#line").fill(WORDS)
    phone.keyboard.press("Enter")
    expect(phone.get_by_text("Not saved")).to_be_visible()
    mending.edit(by, 1, 1, {"text": [WORDS]})
    erasing.erase(by, 1)
    recording.add_line(by, "Play goes on.")

    with phone.expect_navigation():  # a page that learns of an erasure loads itself afresh
        phone.context.set_offline(False)
    expect(phone.locator("#latest")).to_contain_text("Play goes on.")
    expect(phone.get_by_text("Not saved")).to_have_count(0)
    wait_until(phone, SETTLED)
    assert files_holding(WORDS, data) == []
    assert WORDS not in storage(phone)


def test_open_pages_follow_a_pause_and_the_erasure_in_it(device, stored, db):
    by = stored(SHIP, f"/title {WORDS} night", f"{WORDS} was here.")
    search, home, erasing_page = device(), device(), device()
    search.goto("/search")
    search.locator("[name=text]").fill("was here")
    search.keyboard.press("Enter")
    expect(search.get_by_text(f"{WORDS} was here.")).to_be_visible()
    home.goto("/")
    pausing.cut(db, HOST, 1)
    expect(paused(search)).to_be_visible()
    expect(home.locator("body")).not_to_contain_text(WORDS)

    erasing_page.goto("/s/1/recent")
    expect(erasing_page.get_by_text(f"{WORDS} was here.")).to_be_visible()
    resume(search)
    expect(search.get_by_text(f"{WORDS} was here.")).to_be_visible()
    wait_until(erasing_page, "!document.body.dataset.pulse.endsWith('paused')")
    pausing.cut(db, HOST, 1)
    expect(paused(erasing_page)).to_be_visible()

    erasing.erase(by, 1)
    for page in (search, erasing_page):
        expect(page.locator("body")).not_to_contain_text(f"{WORDS} was here.")
        expect(paused(page)).to_be_visible()


def test_a_resume_from_a_phone_that_was_offline_ends_no_later_cut(phone, stored, db):
    stored(SHIP, WORDS)
    phone.goto("/s/1")
    cut(phone)
    expect(phone.get_by_role("link", name="Stop for today")).to_be_visible()
    phone.context.set_offline(True)
    resume(phone)
    expect(phone.get_by_text(WORDS)).to_be_visible()
    pausing.resume(db, HOST, 1, pausing.current(db, HOST)[0].token)
    pausing.cut(db, HOST, 1)
    later = db.pauses.tokens
    phone.context.set_offline(False)
    expect(paused(phone)).to_be_visible()
    assert db.pauses.tokens == later


def test_the_confirmation_shows_although_the_old_page_hears_of_the_erasure_first(phone, stored):
    by, held = stored(SHIP, WORDS, f"{WORDS} again"), []
    phone.goto("/s/1/recent")
    phone.route("**/erase", lambda route: held.append(route))
    button = ready(phone.get_by_role("button", name="Erase for good").last)
    button.click(no_wait_after=True)
    erasing.erase(by, 2)
    for _ in range(3):
        phone.wait_for_event("response", lambda response: "/pulse" in response.url)
    held[0].continue_()
    expect(phone.get_by_text("erased for good")).to_be_visible()


def test_unsaved_words_on_another_phone_go_or_are_asked_about(laptop, phone, stored, db):
    by = stored(MATCH, f"{WORDS} was in the house")
    join(laptop, phone, "Ben")
    phone.locator("#line").fill(f"/support Ana to Ben -3 fear: {WORDS} was in the house")
    phone.keyboard.press("Enter")
    expect(phone.get_by_text("Not saved")).to_be_visible()
    phone.locator("#line").fill("Half a thought")
    with phone.expect_navigation():
        erasing.erase(by, 2)
    expect(phone.get_by_label("What you typed")).to_contain_text(WORDS)
    phone.get_by_role("button", name="Erase this too").tap()
    expect(phone.get_by_label("What you typed")).to_have_value("Half a thought")
    phone.get_by_role("button", name="Keep it").tap()
    expect(phone.locator("#line")).to_have_value("Half a thought")
    assert WORDS not in storage(phone) + phone.content()

    # It waited offline, and the phone never saw the entry that was erased meanwhile.
    phone.context.set_offline(True)
    phone.locator("#line").fill("Quagga")
    phone.keyboard.press("Enter")
    expect(phone.get_by_text("Not saved")).to_be_visible()
    erasing.erase(by, recording.add_line(by, "Quagga").entry_id)
    with phone.expect_navigation():
        phone.context.set_offline(False)
    phone.get_by_role("button", name="Erase this too").tap()
    wait_until(phone, SETTLED)
    assert "Quagga" not in storage(phone)
    assert files_holding("Quagga", db.folder) == []


def test_private_words_leave_a_phone_and_its_next_player(laptop, phone, stored, db):
    by = stored(MATCH, WORDS)
    join(laptop, phone, "Ben")
    phone.locator("#line").fill("/private Quagga")
    phone.goto("/s/1/entries/2")
    expect(phone.get_by_text(WORDS)).to_be_visible()
    mending.edit(by, 2, 1, {"text-owner": ["1"]})
    expect(phone.get_by_text("Some of this is private")).to_be_visible()
    assert WORDS not in phone.content()

    assert "Quagga" in storage(phone)
    join(laptop, phone, "Ana")
    expect(phone.locator("#latest")).to_be_visible()
    assert "Quagga" not in storage(phone) + phone.locator("#line").input_value()
