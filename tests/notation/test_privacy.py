"""Whose words are private, and what a reader is left with."""

import pytest

from journal.core.entries import HOST_OWNER
from journal.core.replay import replay
from journal.export.session_json import write_json
from journal.notation.reader import read_log
from tests.logs import MATCH, TABLE, last_entry, session_of

ANA, BEN = 1, 2


@pytest.mark.parametrize(
    ("line", "owners"),
    [
        ("/field 3: Words.", {}),
        ("/field 4: Words.", {"text": ANA}),
        ("/attack Ben field 4", {"text": ANA, "note": ANA}),
        ("/shadow emotion fear voice Ben\n/field 4", {"text": BEN}),
        ("/shadow emotion fear\n/field 4", {"text": HOST_OWNER}),
        ('/support Ana to Ben -3 fear feeling "Lighter."', {"feeling": BEN}),
        ("/support Ana to Ben -1 fear +2 joy", {"feeling": BEN}),
        ("/reflect Ben: Words.", {"text": BEN}),
        ("/reflect: Words.", {"text": HOST_OWNER}),
        ("/reflect Ben shared: Words.", {}),
        ("/field 4 +5 sorrow shared: Words.", {}),
        ("/narrate private: Words.", {"text": HOST_OWNER}),
        ("/NARRATE PRIVATE BEN: Words.", {"text": BEN}),
        ("/gift Ana to Ben private Ana new", {"text": ANA}),
        ("/event negative fear note-private Ben", {"note": BEN}),
        ("/attack Ben field 4 note-shared text-private Ben", {"text": BEN}),
    ],
)
def test_who_owns_the_words(line, owners):
    assert last_entry(MATCH, line).private == owners


@pytest.mark.parametrize("line", ["/feild 3: Words.", "/reflect Zed: Words.", "/ 2 each"])
@pytest.mark.parametrize("set_up", [MATCH, ""], ids=["in its game", "in plain notes"])
def test_a_line_that_is_not_understood_is_the_hosts_private_narration(set_up, line):
    reading = read_log(set_up + line)
    assert reading.session.records[-1].entry.private == {"text": HOST_OWNER}
    assert "private narration" in reading.warnings[0]


def test_a_reader_sees_their_own_words_and_the_same_boards():
    lines = ("/field 4 +5 sorrow: Ana’s secret", "/attack Ben field 4", "/reflect Ben: Ben’s own")
    session = session_of(MATCH, *lines)
    seen = session.seen_by(lambda owner: owner == BEN)
    assert "secret" not in write_json(seen)
    assert "Ben’s own" in write_json(seen)
    assert replay(seen).board.shadow.fields[4].text == ""
    assert replay(seen).state() == replay(session).state()
    assert [record.withheld for record in seen.records] == [
        set(),
        {"text"},
        {"text", "note"},
        set(),
    ]
    assert "secret" in write_json(session)


def test_a_private_split_is_neither_itemised_nor_named_in_a_hint():
    session = session_of(MATCH, "/support Ana to Ben -1 fear +2 hope: I listen.")
    own = replay(session.seen_by(lambda owner: owner == BEN)).steps[-1]
    others = replay(session.seen_by(lambda owner: owner == ANA)).steps[-1]
    assert (len(own.changes), len(own.hints)) == (2, 1)
    assert (others.changes, others.hints, others.entry.text) == ([], [], "I listen.")


@pytest.mark.parametrize(
    ("earlier", "now"),
    [("/narrate: Secret.", "/narrate private: Later."), ("/narrate private: Secret.", "Later.")],
)
def test_earlier_revisions_are_veiled_too(earlier, now):
    session = session_of(TABLE, now)
    session.records[0].history = (last_entry(TABLE, earlier),)
    assert "Secret" not in write_json(session.seen_by(lambda owner: False))
