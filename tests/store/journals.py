"""The journals that are kept as fixtures, and looking at a data folder without our own code."""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from sqlalchemy import NullPool

from journal.service import backups
from journal.service.access import HOST
from journal.store import migrations
from journal.store.connections import connect, engine_for

FIXTURES = Path(__file__).parents[1] / "fixtures"
CARD = "I bring pancakes, unannounced."
"""In schema-0002.db: written as entry 16 of session 2, kept, and played again in session 3."""

_CONTENTS = {
    "session": "SELECT * FROM session",
    "entry": "SELECT * FROM entry",
    "revision": "SELECT * FROM revision",
    "keepsake": "SELECT * FROM keepsake",
    "tombstone": "SELECT uid, field, since, until FROM tombstone",
    "write": "SELECT session, uid, entry FROM write",
    "highest number": "SELECT seq FROM sqlite_sequence WHERE name = 'session'",
}


def place(schema, folder):
    """Make a kept database the journal in this folder."""
    folder.mkdir(exist_ok=True)
    return shutil.copyfile(FIXTURES / f"schema-{schema}.db", folder / "journal.db")


def place_up_to_date(folder):
    """The kept journal of schema 0002 in today's schema, with no backup of its migration."""
    database = place("0002", folder)
    migrations.upgrade(engine_for(lambda: connect(database), False, NullPool))
    return database


def backup_of(db):
    """The bytes of a saved backup."""
    with backups.made(db, HOST, Path(tempfile.gettempdir())) as (file, _):
        return file.read()


def restore_backup(db, content, secret="", **options):
    """Restore a backup's bytes. A locked one opens with the secret, or the journal's own keys."""

    def unlock(keyring):
        return keyring.open(secret) if secret else db.cipher

    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "backup.db")).write_bytes(content)
        with backups.opened(path, path.name, unlock) as backup:
            return backups.restore(db, HOST, backup, **options)


def sql(database, statement):
    with closing(sqlite3.connect(database)) as connection, connection:
        return connection.execute(statement).fetchall()


def rows_in(db, query):
    """Ask a journal's file directly, be it encrypted or not."""
    with closing(connect(db.path, db.cipher)) as connection:
        return connection.execute(query).fetchall()


def contents(database):
    """Everything that a backup must carry."""
    return {name: sorted(sql(database, query), key=repr) for name, query in _CONTENTS.items()}


def every_byte(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}
