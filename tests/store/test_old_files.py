"""What a release stored opens whole in every later one. The fixtures are never made anew."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlmodel import SQLModel

from journal import paths
from journal.core.errors import UnavailableError
from journal.core.replay import replay
from journal.service import (
    deck,
    deleting,
    devices,
    erasing,
    plans,
    reflecting,
    search,
    sessions,
    undoing,
)
from journal.service.access import HOST
from journal.service.writing import Write
from journal.store import migrations
from tests.disk import files_holding
from tests.importing.files import imported
from tests.logs import GAMES, WORKED, holds, session_of
from tests.store.journals import CARD, FIXTURES, contents, every_byte, place, sql

KEPT = sorted(path.stem.removeprefix("schema-") for path in FIXTURES.glob("schema-*.db"))
EVENING = FIXTURES / "schema-0003"
"""A journal, two backups and a zip file, with photos, choices and every shape of erasure."""
every_schema = pytest.mark.parametrize("schema", KEPT)


def opened(schema, folder):
    place(schema, folder)
    return closing(sessions.open_journal(folder))


def ends_as_expected(session):
    expected = json.loads((GAMES / f"{session.game.slug}.state.json").read_text(encoding="utf-8"))
    return holds(replay(session).state(), expected)


def test_the_list_of_revisions_is_alembics():
    scripts = ScriptDirectory(paths.PACKAGE / "store" / "migrations").walk_revisions()
    assert [script.revision for script in scripts] == [*reversed(migrations.REVISIONS)]


@pytest.mark.parametrize("schema", [None, *KEPT])
def test_migrations_give_the_declared_tables(schema, data):
    if schema:
        place(schema, data)
    with closing(sessions.open_journal(data)) as db, db.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), SQLModel.metadata) == []


@every_schema
def test_a_kept_database_opens_whole(schema, data):
    with opened(schema, data) as db:
        ship, mind = (sessions.view(db, HOST, number, history=True) for number in (1, 2))
        assert sessions.store(db, HOST, session_of("Later.")) == {"0001": 3}.get(schema, 6)
    assert ends_as_expected(ship)
    assert ends_as_expected(mind)
    edited, voided, erased = map(ship.record, (47, 48, 49))
    assert edited.entry.text == "The lights of the Snake Doctor go out. Förlåt."
    assert [old.text for old in edited.history] == ["A first draft"]
    assert (voided.voided, voided.entry.text) == (True, "A slip of the thumb")
    assert (erased.erased, erased.entry.text) == (2, "")
    plan = mind.records[-1].entry
    assert (plan.text, plan.private) == ("If it is Sunday, then I will ring Bo.", {"text": 1})


@every_schema
def test_its_words_can_be_found_and_private_ones_only_on_request(schema, data):
    with opened(schema, data) as db:
        assert [hit.id for hit in search.find(db, HOST, search.Query("FORLAT")).hits] == [47]
        assert search.find(db, HOST, search.Query("sunday")).hits == []
        assert len(search.find(db, HOST, search.Query("sunday", private=True)).hits) == 1


def test_schema_0002_keeps_its_deck_shelf_settings_and_deleted_session(db):
    cards = {kept.item.kind: kept for kept in deck.listing(db, HOST, "deck")}
    assert cards["support"].item.text == CARD
    assert cards["super"].retired
    assert cards["devastation"].item.private
    [shadow] = deck.listing(db, HOST, "shelf")
    assert (shadow.item.text, len(shadow.parts)) == ("The Empty Calendar", 4)
    assert reflecting.progress(db, HOST, 2).way == "each"
    assert sessions.view(db, HOST, 3).record(1).entry.value == "20"
    assert [row.session.title for row in deleting.listing(db, HOST)] == ["Set aside"]


def test_schema_0003_keeps_what_was_written_up_and_the_paper_pile(data):
    with opened("0003", data) as db:
        session = sessions.view(db, HOST, 3)
    kinds = [entry.kind for entry in session.entries()]
    assert kinds[-6:] == ["person", "summary", "retell", "narrate", "pile", "outcome"]
    assert [entry.text for entry in session.entries() if entry.omitted] == ["A stray remark."]
    assert replay(session).state()["outcome"] == "won"


def test_the_steps_of_an_old_thread_come_to_refer_to_its_first(data):
    place("0003", data)
    asked = (
        '{"private":{"question":0},"question":"Who is the okapi?"}',
        '{"text":"A hoof.","question":"who is the okapi","closed":true}',
    )
    columns = "session, id, uid, position, kind, payload, revision, voided, erased"
    with closing(sqlite3.connect(data / "journal.db")) as old, old:
        old.execute(
            "INSERT INTO session (number, uid, game, title, roster, version, deleted)"
            """ VALUES (9, 'nine', 'notes', '', '{"players": [], "rooms": []}', 0, 0)"""
        )
        old.executemany(
            f"INSERT INTO entry ({columns}, searchable, searchable_private)"
            " VALUES (9, ?1, ?1, ?1 - 1, 'thread', ?2, 1, 0, 0, 'okapi', '')",
            enumerate(asked, 1),
        )
    with closing(sessions.open_journal(data)) as db:
        step = sessions.view(db, HOST, 9).record(2).entry
        assert (step.question, step.private, step.closed) == (
            "Who is the okapi?",
            {"question": 0},
            1,
        )
        assert [hit.id for hit in search.find(db, HOST, search.Query("hoof")).hits] == [2]
        erasing.erase(Write(db, HOST, 9), 1)
    assert files_holding("okapi", data) == []


@pytest.mark.parametrize("game", WORKED)
def test_a_kept_json_file_opens_whole(game):
    session = imported((FIXTURES / f"{game}.v1.json").read_bytes(), "old.json")
    assert ends_as_expected(session)
    assert [old.text for record in session.records for old in record.history] == ["A first draft"]
    assert [r.entry.text for r in session.records if r.voided] == ["A slip of the thumb"]
    assert session.records[-1].entry.private


@pytest.mark.parametrize("source", ["journal", "backup"])
def test_schema_0003_keeps_photos_choices_offers_and_erasures(source, data, run):
    if source == "journal":
        shutil.copytree(EVENING / "journal", data)
    else:
        assert run("restore", EVENING / "backup.db").exit_code == 0
    assert run("restore", EVENING / "before-erasures.db").stdout.splitlines() == [
        "Already here: 2 sessions.",
        "Session 3 was erased for good, and stays so.",
    ]
    for erased in ("okapi", "wombat", "Empty Calendar"):
        assert files_holding(erased, data) == []
    with closing(sessions.open_journal(data)) as db:
        first, second = (sessions.view(db, HOST, number) for number in (1, 2))
        assert [db.pictures[photo.id][:2] for photo in first.photos()] == [b"\xff\xd8"] * 2
        assert len(db.pictures) == 2
        assert first.preferences["recap"]["depth"] == "full"
        assert [*first.preferences["recap"]["words"].values()] == [
            *("Mira", "Tom", "a friend", "an animal")
        ]
        progress = reflecting.progress(db, HOST, 1)
        assert (progress.way, progress.step_of(HOST)) == ("each", 3)
        assert first.records[-1].entry.text == "If it is Sunday, I ring Bo."
        assert plans.due(db, HOST, second) == []
        assert len(deck.listing(db, HOST, "deck")) == 2
        [offer] = erasing.waiting_offers(db, HOST)
        assert str(offer.leftover) == "session 1, entry 7"


def test_schema_0003_keeps_its_phones_and_its_undo(data):
    with closing(sessions.open_journal(shutil.copytree(EVENING / "journal", data))) as db:
        assert devices.find(db, "the secret of Ben's phone").actor.player == 2
        undone = undoing.reverse(Write(db, HOST, 2), undoing.choices(db, HOST, 2).undo.id)
        assert len(plans.due(db, HOST, undone.session)) == 1


def test_a_kept_zip_file_opens_whole(db, run):
    session = sessions.view(db, HOST, int(run("import", EVENING / "session.zip").stdout))
    assert session.record(3).entry.text == "I bring soup on Sunday"
    assert [db.pictures[photo.id][:2] for photo in session.photos()] == [b"\xff\xd8"] * 2


def test_a_migration_is_preceded_by_a_backup_in_the_old_schema(data):
    with opened("0001", data) as db:
        [backup] = db.backups.listing()
    assert not backup.is_routine
    for table in ("alembic_version", "session", "entry", "revision", "tombstone"):
        query = f"SELECT * FROM {table}"
        assert sql(backup.path, query) == sql(FIXTURES / "schema-0001.db", query)


def test_without_that_backup_there_is_no_migration(data):
    place("0001", data)
    (data / "backups").write_text("A file is in the way.")
    before = every_byte(data)
    with pytest.raises(UnavailableError, match="backups"):
        sessions.open_journal(data)
    assert every_byte(data) == before


def test_a_backup_in_an_old_schema_restores_as_its_journal_migrates(data, tmp_path, run):
    with opened("0001", tmp_path / "migrated") as migrated:
        assert run("restore", FIXTURES / "schema-0001.db").exit_code == 0
        assert contents(data / "journal.db") == contents(migrated.path)
