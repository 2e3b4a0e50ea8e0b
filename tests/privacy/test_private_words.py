"""Whose words an actor can read and change, and what an erasure reaches."""

import re
from dataclasses import replace

import pytest

from journal.core.errors import ErasedError, ForbiddenError
from journal.recap.story import RecapOptions
from journal.service import (
    erasing,
    exporting,
    mending,
    paper,
    recording,
    remembered,
    sessions,
    undoing,
)
from journal.service.access import HOST, Actor, Role
from journal.store import erasure
from tests.disk import files_holding
from tests.logs import MATCH
from tests.privacy.test_invariants import small_picture

SECRETARY = Actor(Role.SECRETARY, "secretary", 1)
ANA, BEN = (Actor(Role.PLAYER, f"phone {player}", 1, player) for player in (1, 2))
WORST = "/field 4 +5 sorrow: Quagga"


def seen(by, actor, entry_id):
    return sessions.view(by.db, actor, by.number, history=True).record(entry_id)


def test_the_worst_is_the_voices_alone(stored):
    by = stored(MATCH, WORST)
    words = [seen(by, actor, 2).entry.text for actor in (HOST, ANA, BEN, SECRETARY)]
    assert words == ["Quagga", "Quagga", "", ""]


@pytest.mark.parametrize(
    "change", [{"number": ["1"]}, {"private-to": ["shared"]}, {"text-owner": ["2"]}, {"text": [""]}]
)
def test_an_editor_cannot_uncover_or_lose_words_that_they_cannot_read(stored, change):
    by = stored(MATCH, WORST)
    mending.edit(replace(by, actor=replace(SECRETARY, player=2)), 2, 1, change)
    entry = seen(by, HOST, 2).entry
    assert (entry.text, entry.private) == ("Quagga", {"text": 1})


def test_nor_write_over_them(stored):
    by = replace(stored(MATCH, WORST), actor=SECRETARY)
    with pytest.raises(ForbiddenError):
        mending.edit(by, 2, 1, {"text": ["Other words"]})


def test_nor_copy_them(stored):
    by = stored(MATCH, WORST)
    recording.add(replace(by, actor=BEN), [{"kind": ["narrate"], "copy": ["1.2"]}])
    recording.add(replace(by, actor=ANA), [{"kind": ["narrate"], "copy": ["1.2"]}])
    assert [seen(by, BEN, entry_id).entry.text for entry_id in (3, 4)] == ["", ""]
    assert seen(by, ANA, 4).entry.text == "Quagga"


def test_making_words_private_covers_their_earlier_versions(stored):
    by = stored(MATCH, "Said too much.")
    mending.edit(by, 2, 1, {"private-to": ["0"]})
    assert [old.text for old in seen(by, BEN, 2).history] == [""]


def test_what_a_player_marks_private_is_theirs(stored):
    by = stored(MATCH)
    recording.add_line(replace(by, actor=BEN), "/narrate private: Mine")
    assert [seen(by, actor, 2).entry.text for actor in (BEN, ANA)] == ["Mine", ""]


@pytest.mark.parametrize(
    "line", ["/support Ana to Ben -3 fear", "/count", "/player Eve", "/reflect Ana: Not hers"]
)
def test_a_player_adds_only_their_own_entries(stored, line):
    by = stored(MATCH)
    with pytest.raises(ForbiddenError):
        recording.add_line(replace(by, actor=BEN), line)
    assert sessions.view(by.db, HOST, 1).version == 0


def test_a_player_mends_only_what_their_own_device_wrote(stored):
    by = replace(stored(MATCH, "/support Ben to Ana -3 fear"), actor=BEN)
    own = recording.add_line(by, "/support Ben to Ana -3 guilt").entry_id
    mending.edit(by, own, 1, {"text": ["I stay."]})
    for attempt in (
        lambda: mending.edit(by, 2, 1, {"text": ["x"]}),
        lambda: mending.edit(by, own, 2, {"giver": ["1"]}),
        lambda: mending.void(by, 2),
        lambda: erasing.erase(by, 2),
        lambda: recording.add(by, [{"kind": ["narrate"], "text": ["Into the past"]}], before=2),
    ):
        with pytest.raises(ForbiddenError):
            attempt()


def test_a_joined_device_is_offered_nothing_from_other_sessions(stored, db):
    by = stored(MATCH)
    stored(MATCH, "/support Ana to Ben -3 fear: From another evening")
    assert remembered.recall(db, SECRETARY, sessions.view(db, HOST, 1).game).cards == {}
    with pytest.raises(ForbiddenError):
        recording.add(replace(by, actor=SECRETARY), [{"kind": ["narrate"], "copy": ["2.2"]}])


def test_erasure_reaches_revisions_undo_copies_and_suggestions(stored, db, data):
    first = stored(MATCH, '/support Ana to Ben -3 fear note "Quagga note": Quagga one')
    mending.edit(first, 2, 1, {"text": ["Quagga two"], "effects": ["-3 guilt"]})
    second = stored(MATCH, "/support Ben to Ana -3 guilt")
    mending.edit(second, 2, 1, {"copy": ["1.2"]})
    assert seen(second, HOST, 2).entry.text == "Quagga two"

    erasing.erase(first, 2)
    undone = undoing.reverse(first, undoing.choices(db, HOST, 1).undo.id).played
    assert undone.state()["players"]["Ben"]["emotions"]["fear"] == 0
    assert remembered.recall(db, HOST, undone.session.game).cards == {}
    assert files_holding("Quagga", data) == []


def test_a_stale_edit_cannot_bring_erased_words_back_but_a_fresh_one_rewords(stored):
    by = stored(MATCH, "Quagga")
    erasing.erase(by, 2)
    with pytest.raises(ErasedError):
        mending.edit(by, 2, 1, {"text": ["Quagga"]})
    mending.edit(by, 2, seen(by, HOST, 2).revision, {"text": ["Gentler words."]})
    erasure.scrub(by.db)
    assert seen(by, HOST, 2).entry.text == "Gentler words."


def test_the_secretary_puts_no_words_into_a_players_private_reflection(stored, phone):
    by = stored(MATCH, "/reflect Ana: Quagga")
    secretary, hers = replace(by, actor=SECRETARY), {"text": 1}
    page = phone(secretary=True).get("/s/1/recent").text
    assert page.count("Erase for good") == page.count("Other words in their place") + 1
    for attempt in (
        lambda: erasing.erase(secretary, erasing.EntryWords(2, instead="Not hers")),
        lambda: mending.edit(secretary, 2, 1, {"author": ["2"]}),
    ):
        with pytest.raises(ForbiddenError):
            attempt()
    assert seen(by, ANA, 2).entry.text == "Quagga"
    erasing.erase(secretary, 2)
    with pytest.raises(ForbiddenError):
        mending.edit(secretary, 2, 2, {"text": ["Not hers"]})
    mending.edit(secretary, 2, 2, {"copy": ["1.1"]})
    assert (seen(by, HOST, 2).entry.text, seen(by, HOST, 2).entry.private) == ("", hers)


def test_a_kept_card_and_its_plays_turn_private_with_their_entry(stored, keep, db):
    by, later = stored(MATCH, "/support Ana to Ben -3 fear new: Quagga"), stored(MATCH)
    [kept] = keep(by, "Quagga")
    card = {"kind": ["support"], "giver": ["1"], "target": ["2"], "effects": ["-3 fear"]}
    card["copy"] = [kept.copy]
    recording.add(later, [card])
    mending.edit(by, 2, 1, {"text-owner": ["1"]})
    recording.add(later, [card])
    assert [seen(later, HOST, play).entry.private for play in (2, 3)] == [{"text": 0}] * 2
    recap = exporting.render(sessions.view(db, HOST, 2), "markdown", RecapOptions(depth="full"))
    assert b"Quagga" not in recap.content


def test_a_private_split_of_points_is_folded_away(stored, client):
    stored(MATCH, '/support Ana to Ben -2 fear +1 joy feeling "Warm": Tea')
    assert "Joy +1" in client.get("/s/1/entries/2").text.replace("+1 Joy", "Joy +1")
    for path in ("/s/1", "/s/1/story?numbers=on", "/s/1/entries/2"):
        unfolded = re.sub(r"<details.*?</details>", "", client.get(path).text, flags=re.DOTALL)
        changes = re.findall(r'class="changes">(.*?)</(?:p|a)>', unfolded, re.DOTALL)
        assert "Joy" not in "".join(changes), path


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("/private some words", "some words"),
        ("/Private: at 10:30, some words", "at 10:30, some words"),
        ("/privte some words", "/privte some words"),
    ],
)
def test_a_line_that_starts_with_private_is_private(stored, line, words):
    by = stored(MATCH)
    recording.add_line(replace(by, actor=BEN), line)
    assert [seen(by, actor, 2).entry.text for actor in (BEN, ANA)] == [words, ""]


def test_a_phone_is_told_where_cards_are_kept(stored, client, phone):
    stored(MATCH)
    pages = [device.get("/s/1/reflect/7").text for device in (phone(1), client)]
    assert ["on the host’s screen" in page for page in pages] == [True, False]


def test_private_in_the_pile_holds_for_a_photo_that_is_paired_onto_a_card(stored):
    by = stored(MATCH, "/pile support: Tea.")
    saved = paper.add_cards(by, 1, {"text-owner": ["0"]}, [small_picture(8)], [(2, 1)])
    assert [photo.is_private for photo in saved.session.photos()] == [True]
