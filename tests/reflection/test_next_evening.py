"""A story of several evenings: what is carried on, Previously, and the story's page."""

from dataclasses import replace

import pytest

from journal.core import topics
from journal.core.errors import ConflictError
from journal.export.session_json import read_json, write_json
from journal.notation.printer import write_log
from journal.recap import choices
from journal.service import erasing, mending, pausing, recap_choices, recording, seasons, sessions
from journal.service.access import HOST, Actor, Role
from journal.web.app import create_app
from tests.disk import files_holding
from tests.logs import session_of

FIRST = """/game notes
/playing: Lanterns
/language sv
/player Ana: Wick
/replace Ana: Kim
/replace Tom: Ivo
/scene: The bridge
/person Okapi: Keeps the toll.
/say as "Mara": Hush.
/thread Who rings the quagga?: A wet rope.
/thread Who paid?
/thread Who paid? closed: The ferryman did.
/thread Who lied? private Ana: Zebu"""
OKAPI, QUAGGA = 3, 5


def following(by, *lines):
    by = replace(by, number=seasons.start_next(by.db, HOST, by.number))
    for line in lines:
        recording.add_line(by, line)
    return by


def view(by):
    return sessions.view(by.db, HOST, by.number)


def names(by):
    shared = view(by).seen_by(lambda _: False)
    return [topic.name for topic in topics.of(shared).values() if topic.records]


def numbers(db, number):
    return [each.number for each in seasons.evenings(db, HOST, number)]


def test_it_carries_the_game_the_cast_what_is_open_and_what_is_hidden(stored, run):
    first = stored(FIRST)
    assert run("next", 1).stdout == "2\n"
    second = view(replace(first, number=2))
    assert second.roster.players == view(first).roster.players
    assert (
        write_log(second)
        .partition("/replace")[0]
        .endswith(
            "/carried /playing: Lanterns\n/carried /person Okapi: Keeps the toll.\n"
            "/carried /person Mara\n/carried /thread Who rings the quagga?\n"
            "/carried /thread Who lied? question-private Ana\n"
        )
    )
    for copy in (second, read_json(write_json(second)), session_of(write_log(second))):
        hidden = choices.read(copy)
        assert (hidden.players, hidden.others, copy.language) == (
            {1: "Kim"},
            (("Tom", "Ivo"),),
            "sv",
        )
        assert [entry.carried for entry in copy.entries()] == [True] * 5
    assert "season" not in write_json(second)


def test_a_name_that_is_hidden_afterwards_is_hidden_in_every_evening(stored):
    first = stored(FIRST)
    second = following(first)
    third = following(second, "/replace Mara: Lou")
    more = {"others": (("Okapi", "The Keeper"), ("Mara", "Sam"))}
    recap_choices.choose(second, lambda _, chosen: replace(chosen, **more))
    assert choices.read(view(first)).others == (("Tom", "Ivo"), *more["others"])
    assert dict(choices.read(view(third)).others) == {
        "Tom": "Ivo",
        "Mara": "Lou",
        "Okapi": "The Keeper",
    }


def test_another_name_is_corrected_in_every_evening_and_taken_away_in_one(stored):
    second = following(first := stored(FIRST))
    recap_choices.choose(second, lambda _, chosen: replace(chosen, players={1: "Kit"}, others=()))
    hidden = choices.read(view(first))
    assert (hidden.players, hidden.others) == ({1: "Kit"}, (("Tom", "Ivo"),))


def test_it_follows_the_last_evening_and_drops_what_was_answered_or_deleted(stored):
    first = stored(FIRST)
    second = following(first, "/thread Who rings the quagga closed: Mara.", "/thread Why?")
    mending.void(second, 3)
    assert names(following(first)) == names(following(first)) == ["Okapi", "Why?"]


@pytest.mark.parametrize(("entry", "word"), [(OKAPI, "okapi"), (QUAGGA, "quagga")])
def test_what_was_carried_is_erased_with_its_original(stored, data, entry, word):
    first = stored(FIRST)
    following(following(first, '/say as "Okapi": Pay.', "/thread Who rings the quagga: More."))
    assert erasing.erase(first, entry).leftovers == []
    assert files_holding(word, data) == files_holding(word.title(), data) == []


def test_what_was_carried_turns_private_with_its_original(stored):
    first = stored(FIRST)
    second = following(first, '/say as "Okapi": Pay.', "/thread Who rings the quagga: More.")
    third = following(second)
    mending.edit(first, OKAPI, 1, {"private-to": ["0"]})
    mending.edit(first, QUAGGA, 1, {"question-owner": ["0"]})
    assert names(second) == names(third) == names(following(third)) == ["Mara"]


@pytest.mark.parametrize("evening", [0, 1, 2])
def test_a_thread_turns_private_from_any_evening_however_it_was_corrected(stored, evening):
    first = stored(FIRST)
    second = following(first)
    mending.edit(second, 4, 1, {"question": ["Who rang the bell?"]})
    story = [first, second, following(second)]
    thread = view(story[evening]).record(4 if evening else QUAGGA)
    mending.edit(story[evening], thread.id, thread.revision, {"question-owner": ["0"]})
    assert [set(names(by)) - {"Who paid?"} for by in story] == [{"Okapi", "Mara"}] * 3


def test_a_carried_note_takes_its_original_with_it_and_leaves_the_name(stored, client):
    first = stored(FIRST, "/person Okapi: Owes a debt.")
    second = following(first)
    mending.edit(second, 3, 1, {"text-owner": ["0"]})
    page = client.get("/season/1").text
    assert [words in page for words in ("Okapi", "Keeps the toll", "Owes a debt")] == [1, 1, 0]


def test_one_tap_at_home_opens_with_previously(stored, client):
    stored(FIRST.replace("/language sv\n", ""))
    assert 'action="/season/1/next"' in client.get("/").text
    page = client.post("/season/1/next", follow_redirects=True).text
    previously = page.partition('data-id="previously" data-opens')[2].partition("</dialog>")[0]
    assert "Who paid? The ferryman did." in previously
    assert "Who rings the quagga?" in previously.rpartition("Open questions")[2]
    assert "Name the game" not in page
    assert not any(word in page for word in ("Who lied", "Zebu"))


def test_previously_is_not_stored_and_is_hidden_in_a_pause_and_from_phones(stored, client, db):
    second = following(stored(FIRST))
    assert "ferryman" in client.get("/s/2").text
    assert "ferryman" not in write_json(view(second))
    phone = create_app(db, lambda: Actor(Role.SECRETARY, "phone", 2)).test_client()
    assert [word in phone.get("/s/2?previously").text for word in ("ferryman", "quagga")] == [0, 1]
    assert phone.get("/season/2").status_code == 403
    pausing.cut(db, HOST, 1)
    assert "ferryman" not in client.get("/s/2?previously").text + client.get("/season/2").text
    with pytest.raises(ConflictError, match="Session 1 is paused"):
        following(second)


def test_sessions_are_put_in_by_date_and_taken_out(stored, client, db):
    for day in (9, 2, 5):
        stored(f"/date 2026-03-0{day}", "Words.")
    for number in (2, 3):
        client.post("/season/1/evenings", data={"in": number})
    assert numbers(db, 1) == [2, 3, 1]
    assert client.post("/season/1/evenings", data={"out": 1}).location == "/season/2"
    assert (numbers(db, 1), numbers(db, 3)) == ([1], [2, 3])


def test_a_file_that_is_split_is_one_story(run, db, tmp_path):
    (path := tmp_path / "log.txt").write_text("# Session 1\n/thread Who?\n# Session 2\nRain.\n")
    run("import", path, path, "--split")
    assert (numbers(db, 1), numbers(db, 3)) == ([1, 2], [3, 4])
    assert "/thread Who?" in write_log(sessions.view(db, HOST, seasons.start_next(db, HOST, 1)))


def test_the_page_has_each_thread_once_and_renames_or_merges_in_every_evening(stored, client):
    first = stored(FIRST)
    second = following(first, "/thread Who rings the quagga: A second rope.", '/say as "Mara": Oh.')
    mending.edit(second, 4, 1, {"question": ["Who rings the bell?"]})
    page = client.get("/season/1").text
    thread = page.partition("Who rings the bell?")[2].partition("</section>")[0]
    assert ("A wet rope." in thread, "A second rope." in thread) == (True, True)
    assert [page.count(word) for word in ("quagga", "Keeps the toll.", "Who lied")] == [0, 1, 0]
    client.post("/season/2/names/3", data={"name": "Okapi"})
    client.post("/season/2/names/4", data={"name": "Who tolls?"})
    assert names(first) == ["Okapi", "Who tolls?", "Who paid?"]
    assert names(second) == ["Okapi", "Who tolls?"]
    assert "Mara" not in write_log(view(first)) + write_log(view(second))
