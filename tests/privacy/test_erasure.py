"""Erasure goes by the words: they are gone, or their places are named, and no others are lost."""

from contextlib import closing
from dataclasses import replace

import pytest

from journal.core.errors import ForbiddenError
from journal.core.matching import Words
from journal.core.merging import Typed
from journal.export.session_json import read_json, write_json
from journal.recap.story import RecapOptions
from journal.service import (
    deck,
    deleting,
    erasing,
    exporting,
    mending,
    recording,
    sessions,
    undoing,
)
from journal.service.access import HOST, Actor, Role
from journal.service.writing import Write, write
from journal.web.app import create_app
from tests.disk import files_holding
from tests.logs import MATCH, SHIP
from tests.privacy.forms import form_of, press
from tests.store.journals import backup_of, restore_backup

pytestmark = pytest.mark.slow

CARD = "We walk the okapi home"
GIFT = f"/gift Ana to Ben new: {CARD}"
WRITTEN = f"/support Ana to Ben -3 fear new: {CARD}"


def tap(by, copy, **fields):
    card = {"kind": "support", "giver": "2", "target": "1", "effects": "-3 fear"}
    card |= {"copy": copy} | fields
    return recording.add(by, [{name: [value] for name, value in card.items()}]).entry_id


def record(by, entry_id):
    return sessions.view(by.db, HOST, by.number, history=True).record(entry_id)


def edit(by, entry_id, **fields):
    mending.edit(by, entry_id, record(by, entry_id).revision, {n: [v] for n, v in fields.items()})


def named(erasure):
    return [str(leftover) for leftover in erasure.leftovers]


def recap(by):
    session = sessions.view(by.db, HOST, by.number)
    return exporting.render(session, "markdown", RecapOptions(depth="story")).content.decode()


@pytest.mark.parametrize(
    ("erased", "other", "matches"),
    [
        ("Uncle Rob", "Then UNCLE RÖB, again.", True),
        ("Rob", "The robot", False),
        ("one two three four five", "zero two, three; four five!", True),
        ("one two three four five", "one two three and four five", False),
        ("I miss Uncle Rob so", "Rob", False),
        ("母の病気のこと", "今日は母の病気について", True),
        ("💔", "so 💔", True),
        ("?!", "?!", True),
        ("?!", "What?!", False),
    ],
)
def test_a_match_is_a_whole_field_or_a_run_of_four_words(erased, other, matches):
    assert Words([erased]).are_in(other) is matches


def test_erasing_a_played_card_offers_the_gift_that_it_came_from(stored, client, data):
    by = stored(MATCH, GIFT)
    played = tap(by, "1.2", kind="super")
    offered = press(client, client.get(f"/s/1/entries/{played}"), "Erase for good")
    assert "Session 1, entry 2" in offered.text
    assert record(by, 2).entry.text == CARD
    assert "Still in" not in press(client, offered, "Erase this too").text
    assert files_holding("okapi", data) == []


def test_a_play_is_reached_after_the_deck_card_between_is_gone(stored, keep, db, data):
    first, later = stored(MATCH, WRITTEN), stored(MATCH)
    [kept] = keep(first, CARD)
    tap(later, kept.copy)
    erased = erasing.erase(Write(db, HOST), erasing.DeckItem(kept.id))
    assert named(erased) == ["session 2, entry 2", "session 1, entry 2"]
    assert named(erasing.erase(first, 2)) == []
    assert files_holding("okapi", data) == []


def test_a_card_that_was_tapped_and_undone_goes_and_the_next_one_stays(stored, db, data):
    by = stored(MATCH, WRITTEN, "/support Ana to Ben -3 fear: Tea", "/support Ben to Ana -3 fear")
    edit(by, 4, copy="1.2")
    undoing.reverse(by, undoing.choices(db, HOST, 1).undo.id)
    edit(by, 4, copy="1.3")
    erasing.erase(by, 2)
    assert (files_holding("okapi", data), record(by, 4).entry.text) == ([], "Tea")


def test_copies_go_at_once_after_a_json_round_trip(stored, db):
    by = stored(MATCH, GIFT)
    tap(by, "1.2", kind="super")
    exported = write_json(sessions.view(db, HOST, 1, history=True))
    again = replace(by, number=sessions.store(db, HOST, read_json(exported)))
    assert named(erasing.erase(again, 2)) == ["session 1, entry 2", "session 1, entry 3"]
    assert record(again, 3).entry.text == ""


def test_a_copy_keeps_the_words_that_are_its_own(stored, keep, db, data):
    by = stored(MATCH, WRITTEN)
    retyped, noted, added_to = tap(by, "1.2"), tap(by, "1.2", note="Laughter"), tap(by, "1.2")
    [kept] = keep(by, CARD)
    db.back_up()
    edit(by, retyped, text="Something else entirely")
    edit(by, added_to, text=f"{CARD}, and then I ring my sister at last")
    deck.edit(db, HOST, kept.id, {"text": Typed("A new card", kept.item.text)})

    erased = erasing.erase(by, 2)
    assert named(erased) == [f"session 1, entry {added_to}"]
    assert record(by, retyped).entry.text == "Something else entirely"
    assert record(by, noted).entry.words() == {"note": "Laughter"}
    erasing.erase(Write(db, HOST), erasing.Leftovers(erased.leftovers))
    assert files_holding("okapi", data) == []
    [automatic] = db.backups.listing()
    restore_backup(db, automatic.path.read_bytes())
    assert deck.find(db, HOST, kept.id).item.text == "A new card"


def test_titles_choices_versions_and_the_deck_are_offered_and_stay_erased(stored, keep, db, data):
    by = stored(MATCH, "Okapi")
    other = stored(MATCH, "/title The okapi", WRITTEN, "An okapi, once")
    keep(other, CARD)
    edit(other, 3, text="A zebra")
    chosen = {"words": {"a": ["Okapi", "X"], "b": "Kept"}}
    write(other, lambda editor: editor.session.preferences.update(recap=chosen))
    db.back_up()
    saved = backup_of(db)

    erased = erasing.erase(by, 2)
    assert set(named(erased)) == {
        *("session 2, its title", "session 2, a name chosen for its recap"),
        *("session 2, entry 2", "session 2, entry 3", "the deck or the shelf, item 1"),
    }
    erasing.erase(Write(db, HOST), erasing.Leftovers(erased.leftovers))
    restore_backup(db, saved, earlier=True)
    assert files_holding("okapi", data) == []
    assert record(other, 3).entry.text == "A zebra"
    assert sessions.head(db, HOST, 2).preferences == {"recap": {"words": {"b": "Kept"}}}


def test_a_title_that_has_since_changed_goes_from_the_backups_and_from_undo(stored, db, data):
    by = stored(MATCH, "/title The okapi")
    db.back_up()
    recording.add_line(by, "/title Tuesday")
    assert named(erasing.erase(by, recording.add_line(by, "Okapi").entry_id)) == []
    assert (files_holding("okapi", data), sessions.head(db, HOST, 1).title) == ([], "Tuesday")


def test_an_offer_reaches_a_later_edit_of_the_same_words(stored, db, data):
    by = stored(MATCH, CARD, f"{CARD} slowly")
    erased = erasing.erase(by, 2)
    edit(by, 3, text=f"{CARD} quickly")
    erasing.erase(Write(db, HOST), erasing.Leftovers(erased.leftovers))
    assert files_holding("okapi", data) == []


def test_erasing_a_shadows_name_leaves_its_fields_on_the_shelf(stored, keep, db, data):
    by = stored(MATCH, "/field 3 +2 fear: It rings twice.")
    [kept] = keep(by, "The Empty Calendar")
    erasing.erase(by, 1)
    assert files_holding("Empty Calendar", data) == []
    assert [part.item.text for part in deck.find(db, HOST, kept.id).parts] == ["It rings twice."]


def test_erasing_a_session_spares_retyped_copies_and_offers_other_matches(stored, db):
    stored(MATCH, WRITTEN)
    later = stored(MATCH.replace("The Empty Calendar", "Monday"), f"Again: {CARD}")
    same, retyped = tap(later, "1.2"), tap(later, "1.2")
    edit(later, retyped, text="Tea")
    deleting.delete(db, HOST, 1)
    assert named(deleting.erase(db, HOST, 1, keep=False)) == ["session 2, entry 2"]
    assert [record(later, each).entry.text for each in (same, retyped)] == ["", "Tea"]


def test_a_phone_cannot_probe_for_words_that_it_may_not_read(stored, client, phone):
    stored(MATCH, "/narrate private Ana: It was Uncle Rob")
    stored(MATCH, "Uncle Rob again")
    ben, pages = phone(2), []
    for entry_id, guess in enumerate(("Aunt Sue", "Uncle Rob"), 3):
        ben.post("/s/1/line", data={"line": guess})
        page = ben.post(f"/s/1/entries/{entry_id}/erase", follow_redirects=True).text
        pages.append(page[page.index("<main") :])
    assert pages[0] == pages[1]
    assert "still stand elsewhere" not in ben.get("/s/1").text
    assert "still stand elsewhere" in client.get("/s/1").text
    offered = client.get("/s/1/erasure")
    assert "Still in 2 other places" in offered.text
    press(ben, offered, "Erase all")
    assert "Uncle Rob again" in press(client, offered, "Leave them").text + client.get("/s/2").text
    assert "still stand elsewhere" not in client.get("/s/1").text


def test_an_offer_outlasts_a_restart_and_comes_along_in_a_backup(stored, db, data, tmp_path):
    by = stored(MATCH, "/scene", f"/retell: Then {CARD}")
    ben = replace(by, actor=Actor(Role.PLAYER, "phone", 1, 2))
    erasing.erase(ben, recording.add_line(ben, CARD).entry_id)
    with closing(sessions.open_journal(tmp_path / "elsewhere")) as elsewhere:
        restore_backup(elsewhere, backup_of(db))
        assert erasing.has_offers(elsewhere, HOST)
    restarted = create_app(db).test_client()
    assert "Still in" not in press(restarted, restarted.get("/s/1/erasure"), "Erase this too").text
    assert (files_holding("okapi", data), erasing.has_offers(db, ben.actor)) == ([], False)


def test_erasing_words_unseen_does_not_tell_what_they_match(stored):
    by = stored(MATCH, "/narrate private Ana: Uncle Rob", "Uncle Rob came by")
    erased = erasing.erase(replace(by, actor=Actor(Role.SECRETARY, "phone", 1)), 2)
    assert (named(erased), [str(each) for each in erased.for_the_host]) == (
        [],
        ["session 1, entry 3"],
    )


def test_a_player_is_told_of_others_entries_and_cannot_erase_them(stored, db):
    ben = replace(stored(MATCH, "Uncle Rob came by"), actor=Actor(Role.PLAYER, "phone", 1, 2))
    erased = erasing.erase(ben, recording.add_line(ben, "Uncle Rob").entry_id)
    assert erased.leftovers == erased.for_the_host != []
    with pytest.raises(ForbiddenError):
        erasing.erase(Write(db, ben.actor), erasing.Leftovers(erased.leftovers))


@pytest.mark.parametrize("at_first", [True, False])
def test_the_command_names_the_entries_and_its_flag_erases_them(stored, run, data, at_first):
    stored(MATCH, CARD, "Tea")
    other = stored(MATCH, f"They said: {CARD.lower()}!")
    if not at_first:
        assert "still in session 2, entry 2." in run("erase", 1, 2).stderr
        assert "okapi" in record(other, 2).entry.text
    result = run("erase", 1, 2, "--everywhere")
    assert (result.stdout, "Also erased in session 2, entry 2." in result.stderr) == ("", True)
    assert (files_holding("okapi", data), files_holding("Tea", data)) == ([], ["journal.db"])


@pytest.mark.parametrize("way", ["erased", "made private"])
def test_accounts_over_an_entry_are_held_until_someone_looks_again(stored, client, way):
    by = stored(
        *(SHIP, "/scene in Galley", "Rob drinks", "/retell: An uncle has a bottle"),
        *("/scene in Bridge", "Stars", "/retell: They look out", "/summary: A family evening"),
    )
    accounts = ("An uncle has a bottle", "They look out", "A family evening")

    def printed():
        return [account for account in accounts if account in recap(by)]

    assert printed() == list(accounts)
    if way == "erased":
        erasing.erase(by, 2)
    else:
        edit(by, 2, **{"text-owner": "0"})
    assert printed() == ["They look out"]
    client.post("/s/1/entries/3/looked-again")
    edit(by, 7, text="A family evening, in space")
    assert printed() == list(accounts)


def test_a_backup_that_takes_on_an_erasure_holds_the_same_accounts(stored, db, tmp_path):
    by = stored(SHIP, "/scene in Galley", "Rob drinks", "/summary: A family evening")
    db.back_up()
    erasing.erase(by, 2)
    with closing(sessions.open_journal(tmp_path / "elsewhere")) as elsewhere:
        for journal in (elsewhere, db):
            restore_backup(journal, db.backups.listing()[0].path.read_bytes())
            assert len(sessions.listing(journal, HOST)) == 1
            assert sessions.view(journal, HOST, 1).record(3).entry.held


@pytest.mark.parametrize("has_key", [True, False])
@pytest.mark.parametrize("page", ["/s/1/recent", "/s/1/entries/2", "/kept/1", "/deleted/2"])
def test_a_second_tap_on_erase_for_good_ends_on_the_same_confirmation(
    stored, keep, client, db, page, has_key
):
    by = stored(MATCH, WRITTEN)
    keep(by, CARD)
    deleting.delete(db, HOST, stored(MATCH).number)
    url, fields = form_of(client.get(page), "Erase for good")
    fields |= {"text": "Gentler words"} | ({} if has_key else {"key": ""})
    client.post(url, data=fields)
    after_one = record(by, 2)
    second = client.post(url, data=fields, follow_redirects=True)
    assert (second.status_code, record(by, 2)) == (200, after_one)
    assert "erased for good" in second.text
    assert "erased for good" in client.get(second.request.path).text
