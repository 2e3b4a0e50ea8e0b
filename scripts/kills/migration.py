"""Kills of a server that is migrating a real database of schema 0001."""

import shutil
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from journal.service.sessions import open_journal
from journal.store import migrations
from journal.store.folder import layout
from scripts.kills.victim import check_integrity, demand, has_spoken, query, serving, was_mid_write

FIXTURE = Path(__file__).resolve().parents[2] / "tests" / "fixtures" / "schema-0001.db"
_SCHEMA = "SELECT name, sql FROM sqlite_master ORDER BY name"
_ENTRIES = "SELECT session, id, uid, position, kind, payload FROM entry ORDER BY session, id"
_DOUBLE = """
    INSERT INTO entry
    SELECT session, id + size, hex(randomblob(12)), position + size,
           kind, payload, 1, voided, 0, writer, source
    FROM entry JOIN (SELECT session, count(*) AS size FROM entry GROUP BY session) USING (session)
"""


class OldJournal:
    """The fixture with its entries many times over, so that there is time to hit its migration."""

    def __init__(self, journal: Sequence[str], folder: Path) -> None:
        self.journal, self.folder = journal, folder / "data"
        self.database = self.folder / layout.DATABASE
        self.original = Path(shutil.copyfile(FIXTURE, folder / "original.db"))
        with closing(sqlite3.connect(self.original)) as connection, connection:
            for _ in range(4):
                connection.execute(_DOUBLE)
        self.put_back()
        open_journal(self.folder).close()
        self.migrated = query(self.database, _SCHEMA)

    def put_back(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir()
        shutil.copyfile(self.original, self.database)

    def kill(self, delay: float, *, in_backup: bool) -> bool:
        """Kill `delay` seconds into the migration, or the backup before it. Whether mid-write."""
        self.put_back()
        sign = self.folder / layout.BACKUPS if in_backup else layout.rollback_journal(self.database)
        with serving(self.journal, self.folder) as server:
            while not sign.exists() and not has_spoken(server, within=0.001):
                pass
            time.sleep(delay)
        mid_write = was_mid_write(self.folder)
        self.check()
        return mid_write

    def check(self) -> None:
        check_integrity(self.database)
        whole = {"0001": query(self.original, _SCHEMA), migrations.LATEST: self.migrated}
        [(schema,)] = query(self.database, "SELECT version_num FROM alembic_version")
        demand(query(self.database, _SCHEMA) == whole[schema], "the migration is half applied")
        open_journal(self.folder).close()
        demand(query(self.database, _SCHEMA) == self.migrated, "the migration was not resumed")
        backups = list((self.folder / layout.BACKUPS).glob("*-schema-0001.db"))
        demand(len(backups) == 1, "there is not one backup from before the migration")
        for database in (self.database, *backups):
            check_integrity(database)
            same = query(database, _ENTRIES) == query(self.original, _ENTRIES)
            demand(same, f"{database.name} lost or changed an entry")
