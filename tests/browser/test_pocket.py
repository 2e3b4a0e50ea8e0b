"""The phone edition. A start takes seconds, so each test walks through much."""

import io
import os
import shutil
import sqlite3
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from PIL import Image
from playwright.sync_api import expect
from selenium.webdriver.common.keys import Keys

from journal.service import sessions
from journal.service.access import HOST
from journal.store import migrations
from scripts.bootstrap import OTHER_BROWSERS
from scripts.kills import pocket as kills
from scripts.pocket.build import build, write_list
from scripts.pocket.phone import START_MS, Phone, published
from tests.browser.conftest import NO_TAPS_UNTIL_THE_SCRIPTS_RUN, TAKES_TIME_TO_AIM
from tests.browser.engines import Player, launched
from tests.browser.table import Secretary, go, storage, wait_until
from tests.browser.test_mind_by_taps import SET_UP, AtTheKitchenTable
from tests.browser.test_ship_by_taps import Aboard, divided
from tests.logs import SHIP, spelled_out, worked_log
from tests.pictures import PLACE, marked, photographed, red_corner
from tests.store.journals import FIXTURES, every_byte, restore_backup, sql

DUE = "Some words are in no backup"
# The headless browser has no screen to keep awake, no share sheet and no print dialog.
AS_A_PHONE = """{
  const lock = { released: true, release: () => (lock.released = true) };
  (navigator.wakeLock ?? {}).request = async () => Object.assign(lock, { released: false });
  window.isAwake = () => !lock.released;
  navigator.canShare = () => true;
  navigator.share = async ({ files }) => (top.sent = await files[0].text());
  window.print = () => (top.printed = document.body.textContent);
}"""
MARKDOWN = """async (url) => {
  const recap = await fetch(url, { method: "POST", body: new URLSearchParams("format=markdown") });
  return [...(await recap.bytes())];
}"""
PUT_DATABASE = """([name, content]) => new Promise((done) => {
  indexedDB.open(name).onsuccess = ({ target }) => {
    const writing = target.result.transaction("blocks", "readwrite");
    writing.objectStore("blocks").clear();
    writing.objectStore("blocks").put(Uint8Array.fromHex(content), ["/data/journal.db", 0]);
    writing.oncomplete = () => done();
  };
})"""


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """One build for all of pytest's processes, which take turns by SQLite's lock."""
    folder = tmp_path_factory.getbasetemp()
    folder = folder.parent if "PYTEST_XDIST_WORKER" in os.environ else folder
    with closing(sqlite3.connect(folder / "building", timeout=1200)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        if not (folder / "site").exists():
            build(folder / "site")
    return folder / "site"


@pytest.fixture
def pocket(browser, tmp_path):
    """Launches one phone's browser. A script's error, or a request elsewhere, fails the test."""
    phone, faults = Phone(browser.browser_type, tmp_path / "profile", ""), []

    def launch(url):
        phone.url = url
        phone.launch()
        phone.context.set_default_timeout(30_000)
        for script in (NO_TAPS_UNTIL_THE_SCRIPTS_RUN, TAKES_TIME_TO_AIM, AS_A_PHONE):
            phone.context.add_init_script(script)
        phone.context.on("weberror", lambda error: faults.append(str(error.error)))
        phone.context.on("request", lambda r: r.url.startswith(url) or faults.append(r.url))
        return phone

    yield launch
    phone.close()
    assert faults == []


class Framed:
    """The app's frame, as the page that the laptop's tests drive."""

    def __init__(self, phone):
        self.frame = phone.app() if phone.page.url == phone.url else phone.open()
        self.phone, self.keyboard = phone, phone.page.keyboard

    def __getattr__(self, name):
        return getattr(self.frame, name)

    def goto(self, path):
        self.frame.goto(f"{self.phone.url}app{path}")


def test_two_games_with_no_network_give_the_laptops_recaps(pocket, site, db, client, tmp_path):
    with published(site) as url:
        phone = pocket(url)
        phone.page.goto(url)
        expect(phone.page.get_by_text("First, add it to your home screen")).to_be_visible()
        app = Framed(phone)

    ship = Aboard(app, worked_log("hurried-ship"))
    set_up, play = divided(ship.session)
    ship.set_up(set_up)
    ship.enter(play)
    mind = AtTheKitchenTable(app, worked_log("hurried-mind"))
    entries = list(mind.session.entries())
    mind.set_up([entry for entry in entries if entry.kind in SET_UP])
    mind.enter(entry for entry in entries if entry.kind not in SET_UP)
    assert phone.page.evaluate("isAwake()")

    phone.close()
    app = Framed(phone := pocket(url))
    assert app.url == f"{url}app/s/2"
    go(app, "Home")
    expect(app.get_by_text(DUE)).to_be_visible()
    wait_until(phone.page, "!isAwake()")
    app.get_by_role("button", name="Save a backup").tap()
    with phone.page.expect_download() as download:
        phone.page.get_by_role("button", name="Save as a file").tap()
    expect(app.get_by_text(DUE)).to_be_hidden()
    phone.page.reload()
    assert phone.app().url == f"{url}app/"
    phone.page.evaluate("history.back()")
    expect(phone.page.frame_locator("iframe").locator("#line")).to_be_visible(timeout=60_000)

    restore_backup(db, download.value.path().read_bytes())
    for number, secretary in enumerate((ship, mind), 1):
        assert spelled_out(sessions.view(db, HOST, number)) == spelled_out(secretary.session)
        on_the_laptop = client.post(f"/s/{number}/recap", data={"format": "markdown"})
        assert on_the_laptop.status_code == 200
        assert (
            bytes(phone.page.evaluate(MARKDOWN, f"{url}app/s/{number}/recap")) == on_the_laptop.data
        )


def test_a_photo_send_print_erasure_a_full_phone_and_a_second_tab(pocket, site, tmp_path):
    with published(site) as url:
        app = Framed(phone := pocket(url))
    app.goto("/import")
    app.get_by_label("Or paste the text").fill(f"{SHIP}\nThe quokka stirs.")
    app.get_by_role("button", name="Have a look").tap()
    (secretary := Secretary(app)).press("Import", exact=False)

    photo = photographed(marked((3000, 1500)), orientation=6)
    secretary.press("Add a photo")
    chosen = {"name": "card.jpg", "mimeType": "image/jpeg", "buffer": photo}
    app.locator("dialog[open] [type=file][multiple]").set_input_files(chosen)
    expect(app.get_by_role("link", name="1 photo")).to_be_visible()
    secretary.saved()
    (stored,) = phone.copy_storage(tmp_path / "storage").rglob("*.jpg")
    assert Image.open(io.BytesIO(stored.read_bytes())).size == (1000, 2000)
    assert red_corner(stored.read_bytes()) == "top right"
    assert PLACE.encode() not in stored.read_bytes()
    app.goto("/s/1/photos")
    assert app.locator("main img").first.evaluate("(i) => i.decode().then(() => i.naturalHeight)")

    app.goto("/s/1/send")
    wait_until(app, "performance.getEntriesByType('resource').some((r) => /recap$/.test(r.name))")
    secretary.saved()
    secretary.press("Send", app.locator("main"))
    wait_until(phone.page, "window.sent?.includes('data:image/jpeg;base64,/9j/')")
    app.goto("/s/1/print")
    secretary.press("Print", app.locator("main"))
    wait_until(phone.page, "window.printed?.includes('quokka')")
    expect(app.get_by_role("link", name="Back to the journal")).to_be_visible()

    phone.close()  # Chromium remembers how much room it had
    phone = pocket(url)
    tools = phone.context.new_cdp_session(phone.page)
    origin = {"origin": f"http://{urlsplit(url).netloc}"}
    tools.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
    app = Framed(phone)
    assert app.url == f"{url}app/s/1/print"
    app.goto("/s/1")
    app.locator("#line").fill("No room for this.")
    app.keyboard.press("Enter")
    expect(app.get_by_text("storage is full")).to_be_visible()
    assert b"No room" not in all_bytes(phone, tmp_path)
    tools.send("Storage.overrideQuotaForOrigin", origin)
    Secretary(app).saved()
    database = phone.copy_storage(tmp_path / "storage") / "journal.db"
    assert sql(database, "SELECT count(*) FROM entry WHERE payload LIKE '%No room%'") == [(1,)]

    [(entry,)] = sql(database, "SELECT id FROM entry WHERE payload LIKE '%quokka%'")
    assert phone.post(f"/s/1/entries/{entry}/erase", "text=")[0] == 200
    assert b"quokka" not in all_bytes(phone, tmp_path) + storage(phone.page).encode()

    first, phone.page = phone.page, phone.context.new_page()
    phone.page.goto(f"{url}app/s/1")
    phone.page.get_by_role("button", name="Use it here").tap()
    expect(first.get_by_text("open in another tab")).to_be_visible()
    expect(phone.app().get_by_text("No room for this.").first).to_be_visible()


def all_bytes(phone, folder):
    return b"".join(filter(None, every_byte(phone.copy_storage(folder / "storage")).values()))


def test_a_new_version_is_taken_whole_between_evenings_after_a_backup(pocket, site, tmp_path):
    def in_use():
        phone.page.locator("[data-state=starting] progress[value]").wait_for(timeout=START_MS)
        return phone.page.evaluate("fetch('shell.css').then((css) => css.text())")

    shutil.copytree(site, site := tmp_path / "site")
    with published(site) as url:
        (phone := pocket(url)).open()
        phone.post("/samples/among-shadows", "")
        (site / "shell.css").write_text(new := (site / "shell.css").read_text() + "/* new */")
        write_list(site)
        download = "import('./versions.js').then((v) => v.download()).then(() => '', String)"
        (site / "shell.css").write_text(new[:-1])
        assert "did not arrive whole" in phone.page.evaluate(download)
        (site / "shell.css").write_text(new)
        assert phone.page.evaluate(download) == ""

    phone.page.reload()
    assert in_use() != new
    old = (FIXTURES / "schema-0002.db").read_bytes()
    phone.page.goto(f"{url}icon.png")
    phone.page.evaluate(PUT_DATABASE, [url, old.hex()])
    phone.page.evaluate("(url) => (localStorage[`${url} written`] -= 12)", url)
    phone.open()
    assert phone.page.evaluate("fetch('shell.css').then((css) => css.text())") == new
    folder = phone.copy_storage(tmp_path / "storage")
    for name, schema in (("journal.db", migrations.LATEST), ("backups/*-schema-*.db", "0002")):
        (database,) = folder.glob(name)
        assert sql(database, "SELECT version_num FROM alembic_version") == [(schema,)]


@pytest.mark.skipif(os.name != "posix", reason="Uses SIGKILL.")
def test_killing_the_browser_loses_nothing(browser, site, tmp_path):
    assert kills.run(3, 1, tmp_path, browser.browser_type, site)["entries acknowledged by it"] > 40


@pytest.mark.parametrize("engine", OTHER_BROWSERS)
def test_a_short_game_in_another_engine(engine, site, tmp_path):
    def enter_the_frame():
        ana.until(lambda: ana.script("return document.body.dataset.state") in ("running", "failed"))
        assert "could not run" not in ana.shown()
        driver.switch_to.frame("app")

    with launched(engine, tmp_path) as driver, published(site) as url:
        driver.set_window_size(500, 900)
        (ana := Player(driver, url)).open("")
        ana.until(lambda: ana.script("return document.body.dataset.state") in ("ready", "failed"))
        ana.press("Go on in this tab", "No, only I do")
        enter_the_frame()
        ana.press("A Shadow Among Shadows")
        ana.find("[name=name]").send_keys("Ana", Keys.TAB, "Ben", Keys.RETURN)
        ana.line("The lights fail.")
        ana.press("Add a photo")
        (photo := tmp_path / "photo.jpg").write_bytes(photographed())
        ana.find("dialog[open] [type=file][multiple]").send_keys(str(photo))
        ana.sees("1 photo")
        ana.line("/clue Ben for Ana: A warm boot.")
        ana.press("Cut")
        assert "warm boot" not in ana.shown()
        ana.press("Resume")

        driver.switch_to.default_content()
        driver.refresh()
        enter_the_frame()
        ana.sees("warm boot")
