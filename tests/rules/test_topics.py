"""Threads and people have ids: a name is stored once, and changed in one place."""

import json
from dataclasses import replace

import pytest

from journal.core.replay import replay
from journal.export.session_json import read_json, write_json
from journal.notation.printer import write_log
from journal.service import erasing, mending, recording, sessions, undoing
from journal.service.access import HOST, Actor, Role
from tests.disk import files_holding
from tests.importing.files import recap
from tests.store.journals import rows_in

NOTES = "/game notes\n/player Ana\n"
BELL = NOTES + "/thread Who rings the okapi?\n/thread who rings the okapi: Wet rope.\n"
ANSWERED = BELL + "/thread Who rings the okapi closed: The keeper.\n"
PELL = NOTES + '/say as "Pell": Early.\n/person Pell: A cook.\n/say as "pell": Late.\n'


def seen(by, actor=HOST):
    return sessions.view(by.db, actor, by.number, history=True)


def threads(by):
    return replay(seen(by)).state()["threads"]


def edit(by, entry, **fields):
    given = {name.replace("_", "-"): [value] for name, value in fields.items()}
    return mending.edit(by, entry, seen(by).record(entry).revision, given)


def undo(by):
    undoing.reverse(by, undoing.choices(by.db, HOST, by.number).undo.id)


def test_a_question_is_stored_once_and_every_file_spells_it_out(stored, db):
    by = stored(BELL)
    recording.add_line(by, "/thread WHO rings the okapi: Again.")
    assert str(rows_in(db, "SELECT payload FROM entry")).count("okapi") == 1
    assert write_log(seen(by)).count("Who rings the okapi?") == 3
    file = write_json(seen(by))
    assert json.loads(file)["entries"][2]["entry"]["question"]
    copy = sessions.store(db, HOST, read_json(file))
    assert [*sessions.view(db, HOST, copy).entries()] == [*seen(by).entries()]


@pytest.mark.parametrize("entry", [1, 2, 3])
def test_correcting_any_step_renames_the_whole_thread(stored, entry):
    edit(by := stored(ANSWERED), entry, question="Who rings the bell?")
    assert threads(by) == {"Who rings the bell?": {"closed": True, "entries": 3}}
    undo(by)
    assert threads(by) == {"Who rings the okapi?": {"closed": True, "entries": 3}}


def test_a_thread_that_is_given_anothers_question_is_merged_and_a_step_is_moved(stored):
    by = stored(BELL, "/thread Who rnigs?", "/thread Who rnigs?: Frayed.")
    edit(by, 3, question="who rings the okapi")
    assert threads(by) == {"Who rings the okapi?": {"closed": False, "entries": 4}}
    undo(by)
    edit(by, 4, question="Who rings the okapi")
    assert [thread["entries"] for thread in threads(by).values()] == [3, 1]


@pytest.mark.parametrize("entry", [1, 2])
def test_a_question_that_is_made_private_is_so_in_every_step(stored, entry):
    edit(by := stored(ANSWERED), entry, question_owner="0")
    phone = Actor(Role.PLAYER, "phone", by.number, 1)
    assert "okapi" not in f"{seen(by, phone).records} {recap(seen(by))}"
    edit(by, 1, question_owner="shared")
    assert str(seen(by, phone).records[2].entry).count("okapi") == 1


@pytest.mark.parametrize(("kind", "field"), [("thread", "question"), ("person", "called")])
@pytest.mark.parametrize("with_the_tap", [True, False])
def test_private_on_a_new_one_covers_its_name(stored, kind, field, with_the_tap):
    by, words = stored(NOTES), {"text": ["Hush."], "text-owner": ["0"]}
    recording.add(by, [{"kind": [kind], field: ["Okapi"], **(words if with_the_tap else {})}])
    mending.edit(by, 1, 1, words)
    assert seen(by).records[0].entry.private == {"text": 0, field: 0}


def test_a_tap_holds_no_question_and_outlives_a_renaming(stored, client):
    by = stored(BELL)
    assert "entry:refers-to=1" in client.get("/s/1").text
    edit(by, 1, question="Who is it?")
    recording.add(by, [{"kind": ["thread"], "refers-to": ["1"], "closed": ["on"]}])
    assert threads(by) == {"Who is it?": {"closed": True, "entries": 3}}


def test_a_phone_cannot_confirm_a_guess_at_a_private_question(stored):
    by = stored(NOTES, "/thread Who lied? private")
    phone = replace(by, actor=Actor(Role.PLAYER, "phone", by.number, 1))
    assert recording.add_line(phone, "/thread Who lied?").session.records[1].entry.question


def test_the_steps_keep_their_question_when_the_first_is_deleted(stored):
    mending.void(by := stored(ANSWERED), 1)
    assert threads(by) == {"Who rings the okapi?": {"closed": True, "entries": 2}}


def test_erasing_the_first_takes_the_question_and_erasing_a_step_offers_it(stored, data):
    by = stored(ANSWERED)
    assert [str(left) for left in erasing.erase(by, 2).leftovers] == ["session 1, entry 1"]
    assert erasing.erase(by, 1).leftovers == []
    assert files_holding("okapi", data) == []
    assert seen(by).record(3).entry.text == "The keeper."


def test_a_person_is_renamed_in_every_speech_and_a_speech_changes_only_its_speaker(stored):
    edit(by := stored(PELL), 2, called="Mr Bell")
    assert write_log(seen(by)).count("Mr Bell") == 3
    edit(by, 3, speaker="Mara")
    assert write_log(seen(by)).count("Mr Bell") == 2


def test_a_private_note_on_someone_known_does_not_hide_their_name(stored):
    by = stored(
        NOTES, '/say as "Pell": One.', "/person Pell private: A spy.", '/say as "Pell": Two.'
    )
    told = recap(seen(by))
    assert ("Pell: “Two.”" in told.replace("*", ""), "spy" in told) == (True, False)
