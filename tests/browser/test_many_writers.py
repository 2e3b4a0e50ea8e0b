"""Six joined phones and the command line write to one session at once."""

import json

from playwright.sync_api import expect

from journal.web.views.story import PAGE
from tests.browser.table import SETTLED, join, wait_until
from tests.cli.process import call
from tests.logs import SHIP

CREW = ("Ana", "Ben", "Cy", "Di", "Ed", "Flo")
COMMANDS = 3
# Each page types by itself, on the second, so that six saves reach the server together.
KEEP_TYPING = """(name) => {
  const field = document.getElementById("line");
  const wait = () => (window.typist = setTimeout(type, 1000 - (Date.now() % 1000)));
  const type = () => {
    typed.push((field.value = `${name} line ${typed.length}`));
    field.form.requestSubmit();
    wait();
  };
  window.typed = [];
  wait();
}"""
STOP_TYPING = "clearTimeout(typist), typed"


def log_in(page, number, ids):
    for first in ids[::PAGE]:
        page.goto(f"/s/{number}/story?numbers=on&at={first}")
        yield from page.locator("#book .words").all_inner_texts()


def test_nothing_is_lost_or_doubled_and_all_see_one_order(laptop, device, stored, run):
    number = stored(SHIP, *(f"/player {name}" for name in CREW[3:])).number
    pages = {name: join(laptop, device(), name) for name in CREW}
    for name, page in pages.items():
        page.evaluate(KEEP_TYPING, name)

    sent, ids = {"command": [f"command line {n}" for n in range(COMMANDS)]}, []
    for done, line in enumerate(sent["command"]):
        for page in pages.values():
            wait_until(page, f"typed.length > {done}")
        ids.append(int(call("add", number, line).stdout))
    sent |= {name: page.evaluate(STOP_TYPING) for name, page in pages.items()}
    for page in pages.values():
        wait_until(page, SETTLED)

    entries = json.loads(run("export", number, "--format", "json", "-o", "-").stdout)["entries"]
    texts = {entry["id"]: entry["entry"]["text"] for entry in entries}
    order = [*texts.values()]
    assert len(order) == sum(map(len, sent.values()))
    for name, lines in sent.items():
        assert [text for text in order if text.startswith(name)] == lines
    assert [texts[entry_id] for entry_id in ids] == sent["command"]
    for page in pages.values():
        expect(page.locator("#latest")).to_contain_text(order[-1], timeout=15_000)
        assert [*log_in(page, number, [*texts])] == order
