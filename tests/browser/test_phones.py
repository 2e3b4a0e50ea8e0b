"""Phones joined to a shared session. The network is the loopback interface."""

import subprocess
import sys
from urllib.error import URLError
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect

from journal.service import sessions
from journal.service.access import HOST
from journal.web import server
from tests.browser.table import SETTLED, Secretary, go, wait_until
from tests.logs import MATCH, SHIP

CREW = ("Ana", "Ben", "Cy", "Di", "Ed", "Flo")
DIRECT = build_opener(ProxyHandler({}))


def join(laptop, phone, name):
    """As its camera would: the QR code holds the address and the code."""
    laptop.goto("/s/1/phones")
    laptop.get_by_role("button", name=name, exact=True).click()
    code = laptop.get_by_role("region", name=f"Code for {name}").locator(".code").inner_text()
    phone.goto(f"{laptop.locator('.address').first.inner_text()}/{code}")
    phone.get_by_role("button", name="Join").tap()
    expect(phone.locator("#line")).to_be_visible()
    return phone


def test_a_player_joins_plays_calls_cut_and_is_removed(laptop, phone, stored):
    stored(MATCH, "/field 4 +5 sorrow: Quagga", *["/attack Ana field 4"] * 3)
    join(laptop, phone, "Ben")
    assert "Quagga" not in phone.content()
    expect(laptop.get_by_role("heading", name="Joined")).to_be_visible()
    go(laptop, "Table")

    ben = Secretary(phone)
    ben.press("Ana, Sorrow", exact=False)
    ben.words("I bring soup.")
    expect(laptop.locator("#latest")).to_contain_text("I bring soup.")
    ben.press("Cut")
    expect(laptop.get_by_role("heading", name="Paused")).to_be_visible()
    laptop.get_by_role("button", name="Resume").click()
    expect(phone.locator("#line")).to_be_visible()

    go(laptop, "Phones")
    laptop.get_by_role("button", name="Remove", exact=True).click()
    expect(phone.get_by_text("This device has not joined")).to_be_visible()


def test_six_browsers_and_the_command_line_write_at_once(laptop, device, stored, db, data):
    stored(SHIP, *(f"/player {name}" for name in CREW[3:]))
    phones = [join(laptop, device(), name) for name in CREW]
    command = [sys.executable, "-m", "journal", "--data", data, "add", "1"]
    scripts = [
        subprocess.Popen([*command, f"script {n}"], stdout=subprocess.DEVNULL) for n in range(4)
    ]
    for name, phone in zip(CREW, phones, strict=True):
        phone.evaluate(
            """(name) => {
              const line = document.getElementById("line");
              window.written = 0;
              window.writer = setInterval(() => {
                line.value = `${name} ${window.written++}`;
                line.form.requestSubmit();
              }, 400);
            }""",
            name,
        )
    assert [script.wait(120) for script in scripts] == [0] * 4
    for phone in phones:
        wait_until(phone, "window.written >= 8")
    counts = [phone.evaluate("clearInterval(window.writer), window.written") for phone in phones]
    for phone in phones:
        wait_until(phone, SETTLED)

    stored_texts = [entry.text for entry in sessions.view(db, HOST, 1).entries()]
    assert len(stored_texts) == sum(counts) + 4
    for name, count in zip(CREW, counts, strict=True):
        own = [text for text in stored_texts if text.startswith(name)]
        assert own == [f"{name} {n}" for n in range(count)]
    for phone in phones:
        expect(phone.locator("#latest .words")).to_have_text(stored_texts[-8:], timeout=15_000)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has 127.0.0.2 on the loopback")
def test_sharing_opens_a_second_address_and_closes_it_again(db, monkeypatch):
    monkeypatch.setattr(server, "network_address", lambda: "127.0.0.2")
    running = server.Server(db, 0, share=True)
    address = f"http://127.0.0.2:{running.local.port}/join"
    try:
        assert DIRECT.open(address).status == 200
        running.sharing.stop()
        with pytest.raises(URLError, match="refused"):
            DIRECT.open(address)
        assert DIRECT.open(address.replace(".2:", ".1:")).status == 200
    finally:
        running.close()
