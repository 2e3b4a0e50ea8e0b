"""What is typed and ticked in the reflection comes back as it was left."""

from playwright.sync_api import expect

from journal.service import reflecting, sessions
from journal.service.access import HOST
from tests.logs import MATCH


def test_a_draft_keeps_its_author_and_its_ticks(phone, stored, db):
    reflecting.choose_way(stored(MATCH, "/support Ana to Ben -3 fear new: We walk."), "each")
    phone.goto("/s/1/reflect/6")
    phone.get_by_role("textbox").fill("If it rains, then I will call.")
    phone.get_by_label("Ben").check()
    phone.get_by_label("Ben").press("Enter")
    phone.get_by_label("Bring it up").check()
    phone.reload()
    expect(phone.get_by_role("textbox")).to_have_value("If it rains, then I will call.")
    phone.get_by_role("button", name="Next").click()

    keep = phone.get_by_role("checkbox", name="Keep")
    keep.check()
    phone.get_by_role("link", name="Choose other prompts").click()
    expect(phone.get_by_role("heading", name="The prompts")).to_be_visible()
    phone.go_back()
    expect(keep).to_be_checked()
    *_, plan = sessions.view(db, HOST, 1).entries()
    assert (plan.author, plan.private, plan.remind) == (2, {"text": 2}, True)
