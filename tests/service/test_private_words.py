"""Whose words an actor can read and change, and what an erasure reaches."""

from dataclasses import replace

import pytest

from journal.core.errors import ErasedError, ForbiddenError
from journal.service import remembered, sessions
from journal.service.access import HOST, Actor, Role
from journal.service.editing import mending, recording, undoing
from journal.service.privacy import erasing
from journal.store import erasure
from tests.disk import files_holding
from tests.logs import MATCH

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
    "change", [{"number": ["1"]}, {"owner": ["shared"]}, {"text-owner": ["2"]}, {"text": [""]}]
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
    mending.edit(by, 2, 1, {"owner": ["0"]})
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
        lambda: recording.add_line(by, "Into the past", before=2),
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
