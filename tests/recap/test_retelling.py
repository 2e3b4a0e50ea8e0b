"""The lines that write a story up, and how a retelling stays with what it tells."""

import pytest

from journal.core import limits
from journal.core.errors import InputError
from journal.core.replay import replay
from journal.export.session_json import read_json, write_json
from journal.notation.printer import write_log
from journal.notation.reader import read_log
from journal.recap import retellings
from journal.service import recording, sessions, writing_up
from journal.service.access import COMMAND_LINE
from journal.service.writing import Write
from tests.logs import MATCH, SHIP, last_entry, play, session_of, state

SCENES = SHIP + "/scene: one\nfirst\n/scene: two\nsecond\n/scene: three\nthird"
TURNS = MATCH + "".join(f"/attack Ana field 1: {n}\n/count\n" for n in ("one", "two", "three"))


def stored(db, *lines):
    return Write(db, COMMAND_LINE, sessions.store(db, COMMAND_LINE, session_of(*lines)))


def retold(session):
    """Each printed retelling's words, with the first words of what it tells."""
    played = replay(session)
    return {
        step.entry.text: next(s.entry.text for s in played.steps if s.place == place)
        for place, step in retellings.printed(played).items()
    }


def in_every_copy(session):
    copies = (session, session_of(write_log(session)), read_json(write_json(session)))
    first, *others = map(retold, copies)
    assert others == [first, first]
    return first


@pytest.mark.parametrize("imported", [True, False])
def test_a_retelling_stays_with_its_scene(db, imported):
    line = "/retell Ben scene 2: Again."
    by = stored(db, SCENES, line * imported)
    if not imported:
        recording.add_line(by, line)
    for change in (
        lambda: recording.add(by, [{"kind": ["scene"], "text": ["before all"]}], before=1),
        lambda: recording.add(
            by, [{"kind": ["scene"], "text": ["before the retelling"]}], before=7
        ),
        lambda: writing_up.move_after(by, 4, 1),
        lambda: writing_up.move_after(by, 6, 3),
    ):
        assert in_every_copy(change().session) == {"Again.": "two"}


def test_a_retelling_stays_with_its_turn(db):
    by = stored(db, TURNS)
    recording.add_line(by, "/retell turn 2: Again.")
    recording.add(by, [{"kind": ["count"]}], before=2)
    assert in_every_copy(sessions.view(db, COMMAND_LINE, by.number)) == {"Again.": "two"}


def test_a_turn_is_one_of_the_match_in_which_the_line_stands():
    second = "/shadow emotion fear\n/attack Ben field 1: later\n/retell turn 1: Again."
    assert retold(session_of(TURNS, second)) == {"Again.": "later"}


def test_a_scene_that_is_not_there_cannot_be_retold(db):
    with pytest.raises(InputError, match="no scene 9"):
        recording.add_line(stored(db, SCENES), "/retell scene 9: Again.")


def test_of_two_retellings_the_picked_one_stands_or_else_the_newest():
    assert retold(session_of(SCENES, "/retell Ana: A.", "/retell Ben: B.")) == {"B.": "three"}
    played = play(SCENES, "/retell Ana picked: A.", "/retell Ben: B.")
    assert in_every_copy(played.session) == {"A.": "three"}
    assert len(retellings.retellings(played, played.board.place)) == 2


def test_what_lies_under_a_retelling_and_a_summary():
    played = play(SCENES, "/retell scene 2: Again.", "/summary: All.")
    assert retellings.entries_under(played, 7) == [3, 4]
    assert retellings.entries_under(played, 8) == [1, 2, 3, 4, 5, 6, 7]
    assert retellings.entries_under(played, 4) == []
    assert [record.id for record in retellings.covering(played.session, 4)] == [7, 8]
    assert [record.id for record in retellings.covering(played.session, 2)] == [8]


def test_a_held_retelling_does_not_stand():
    assert retold(session_of(SCENES, "/retell: A.", "/retell held: B.")) == {"A.": "three"}


def test_an_omitted_entry_still_moves_the_board():
    line = "/clue Ben for Ana: Mud."
    assert last_entry(SHIP, f"/omit {line}").omitted
    assert state(SHIP, f"/omit {line}") == state(SHIP, line) != state(SHIP)


@pytest.mark.parametrize("mark", ["/omit", "/omit:", "/Omit /omit"])
def test_an_omitted_line_is_as_private_as_it_would_be_without(mark):
    entry = last_entry(MATCH, f"{mark} /field 4: The worst.")
    assert (entry.kind, entry.omitted, entry.private) == ("field", True, {"text": 1})


def test_the_longest_words_come_through_a_log_when_omitted():
    session = session_of(SHIP, "/omit /narrate: " + "a " * (limits.TEXT // 2 - 1) + "ab")
    assert session_of(write_log(session)).records == session.records


@pytest.mark.parametrize("line", ["/omit", "/omit /player Dee", "/omit /omit", "/omit // x"])
def test_only_an_entry_can_be_omitted(line):
    reading = read_log(SHIP + line)
    assert "stands before the line of an entry" in reading.warnings[0]
    assert [entry.text for entry in reading.session.entries()] == [line]
    assert len(reading.session.roster.players) == 3


@pytest.mark.parametrize(
    ("written", "room"),
    [
        ("Title Office", "Title Office"),
        ("Hall of title", "Hall of title"),
        ('title "Deeds"', "title Deeds"),
        ("omit", "omit"),
        ("heading-private", "heading-private"),
    ],
)
def test_a_name_that_holds_a_new_keyword_is_still_a_name(written, room):
    session = session_of(SHIP, f"/scene Ana in {written}: Dark.")
    scene = session.records[0].entry
    assert (session.roster.rooms[scene.room], scene.heading, scene.text) == (room, "", "Dark.")


@pytest.mark.parametrize("name", ["Mr Pell", "Private Jones", "the ship’s cat"])
def test_a_person_keeps_their_spelling(name):
    assert last_entry(SHIP, f"/person {name}: A cook.").called == name
