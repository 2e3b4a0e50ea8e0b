"""Bringing a database up to today's schema with Alembic."""

import threading
from pathlib import Path

from sqlalchemy import Engine

from journal.core.errors import UnavailableError
from journal.store.failures import GarbledError, foreign

# Oldest first. Listed here so that opening an up-to-date journal need not import Alembic.
REVISIONS = ("0001", "0002", "0003", "0004")
LATEST = REVISIONS[-1]
_ONE_AT_A_TIME = threading.Lock()  # Alembic keeps its state in modules


def revision(engine: Engine, name: str | Path) -> str | None:
    """A database's schema, or None if it is empty. One that we cannot migrate is refused."""
    with engine.connect() as connection:
        connection.exec_driver_sql("BEGIN")
        tables = set(connection.exec_driver_sql("SELECT name FROM sqlite_master").scalars())
        if not tables:
            return None
        if not {"alembic_version", "session", "entry"} <= tables:
            raise foreign(name)
        found = str(connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar())
    if found in REVISIONS:
        return found
    if found.isdecimal():
        raise UnavailableError(f"{name} is from a newer Shadow Journal. Upgrade to open it.")
    raise GarbledError


def upgrade(engine: Engine) -> None:
    """Run the missing migrations in one transaction."""
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    with _ONE_AT_A_TIME, engine.begin() as connection:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        config.attributes["connection"] = connection
        command.upgrade(config, LATEST)
