"""Several backups of one session, restored in any order: which state is the later one."""

from contextlib import closing
from itertools import permutations

import pytest

from journal.service import erasing, mending, recording, sessions, set_up, writing_up
from journal.service.access import HOST
from journal.service.writing import Write, write
from journal.store.backup.merging import Fate
from tests.disk import files_holding
from tests.store.journals import CARD, backup_of, restore_backup

pytestmark = pytest.mark.slow

CHANGES = {
    "add": lambda by: recording.add_line(by, "More."),
    "edit": lambda by: mending.edit(by, 16, 1, {"text": ["Waffles."]}),
    "void": lambda by: mending.void(by, 15),
    "move": lambda by: writing_up.move_after(by, 14, 11),
    "title": lambda by: set_up.save(by, {"title": "Another title"}),
    "rename": lambda by: set_up.save(by, {"player 1": "Anna"}),
}


def change(db, *names):
    """Change session 2, and back the journal up."""
    for name in names:
        CHANGES[name](Write(db, HOST, 2))
    return backup_of(db)


def restore(db, content, **options):
    """What became of session 2, and its number here."""
    merged = restore_backup(db, content, **options)
    return next((each.fate, each.ours) for each in merged.sessions if each.theirs == 2)


def state(db, number=2):
    session = sessions.view(db, HOST, number, history=True)
    records = [(r.id, r.entry, r.voided, r.history) for r in session.records]
    return session.title, session.roster.players, records


@pytest.mark.parametrize("name", CHANGES)
def test_a_newer_backup_continues_the_session_and_an_older_one_leaves_it(db, elsewhere, name):
    older, newer = change(db), change(db, name)
    fates = [restore(elsewhere, backup) for backup in (older, newer, newer, older)]
    assert fates == [(fate, 2) for fate in (Fate.ADDED, Fate.CONTINUED, Fate.SAME, Fate.EARLIER)]
    assert state(elsewhere) == state(db)


def test_any_order_ends_in_the_latest_state_once(db, tmp_path):
    made = [change(db, "add"), change(db, "rename", "void"), change(db, "edit", "move")]
    for number, order in enumerate(permutations(made)):
        with closing(sessions.open_journal(tmp_path / str(number))) as journal:
            assert {restore(journal, backup)[1] for backup in order} == {2}
            assert state(journal) == state(db)


@pytest.mark.parametrize("there", [["rename", "void"], ["title"], ["move"]])
def test_changes_that_leave_no_words_are_not_taken_for_an_earlier_state(db, elsewhere, there):
    restore(elsewhere, change(db))
    change(db, "add", "add", "add")
    here = state(db)
    assert restore(db, change(elsewhere, *there)) == (Fate.COPIED, 6)
    assert (state(db), state(db, 6)) == (here, state(elsewhere))


def test_nor_are_they_overwritten_by_a_backup_that_lacks_them(db, elsewhere):
    restore(elsewhere, change(db))
    change(db, "rename")
    here = state(db)
    assert restore(db, change(elsewhere, "add", "add")) == (Fate.COPIED, 6)
    assert state(db) == here


def test_a_session_that_went_on_differently_continues_its_own_copy(db, elsewhere):
    restore(elsewhere, change(db))
    change(db, "title")
    first, second = change(elsewhere, "add"), change(elsewhere, "add", "void")
    fates = [restore(db, backup) for backup in (first, second, first)]
    assert fates == [(Fate.COPIED, 6), (Fate.CONTINUED, 6), (Fate.EARLIER, 6)]
    assert state(db, 6) == state(elsewhere)


def test_an_earlier_state_that_was_asked_for_stays_as_it_is(db, elsewhere):
    older, then = change(db), state(db)
    restore(elsewhere, older)
    change(db, "title")
    assert restore(db, older, earlier=True) == (Fate.COPIED, 6)
    assert restore(db, change(elsewhere, "add")) == (Fate.COPIED, 7)
    assert state(db, 6) == then


def test_a_session_is_continued_without_the_words_that_were_erased_here(db, elsewhere):
    restore(elsewhere, change(db))
    erasing.erase(Write(elsewhere, HOST, 2), 16)
    assert restore(elsewhere, change(db, "add")) == (Fate.CONTINUED, 2)
    assert sessions.view(elsewhere, HOST, 2).records[-1].entry.text == "More."
    assert files_holding(CARD, elsewhere.folder) == []


def test_open_screens_learn_that_it_went_on(db, elsewhere):
    restore(elsewhere, change(db))
    for _ in range(2):
        set_up.save(Write(elsewhere, HOST, 2), {})
    seen = sessions.head(elsewhere, HOST, 2).version
    assert restore(elsewhere, change(db, "add", "add")) == (Fate.CONTINUED, 2)
    assert sessions.head(elsewhere, HOST, 2).version > seen


@pytest.mark.parametrize("order", [1, -1])
def test_erasing_a_line_and_the_summary_that_quotes_it_doubles_nothing(db, elsewhere, order):
    by = Write(db, HOST, 2)
    line = recording.add_line(by, "We walk the okapi home").entry_id
    recording.add_line(by, "/summary: At last we walk the okapi home.")
    older = change(db)
    erasing.erase(by, erasing.Leftovers(erasing.erase(by, line).leftovers))
    fates = [restore(elsewhere, backup, earlier=True) for backup in [older, change(db)][::order]]
    assert fates == [(Fate.ADDED, 2), (Fate.SAME, 2)]


def test_each_session_keeps_its_own_choices_and_the_latest_ones(db, elsewhere):
    def choose(journal, name):
        chosen = {"words": {"player-1": name}}
        write(Write(journal, HOST, 2), lambda e: e.session.preferences.update(recap=chosen))
        return change(journal)

    def name(journal, number):
        return sessions.head(journal, HOST, number).preferences["recap"]["words"]["player-1"]

    first, second, third = (choose(db, each) for each in ("Kim", "Lo", "Max"))
    for backup in (first, third, second):
        restore(elsewhere, backup)
    assert name(elsewhere, 2) == "Max"
    change(db, "title")
    choose(elsewhere, "Noor")
    assert restore(db, change(elsewhere, "add")) == (Fate.COPIED, 6)
    assert (name(db, 2), name(db, 6)) == ("Max", "Noor")
