"""Bringing a database up to today's schema with Alembic."""

from pathlib import Path

from sqlalchemy import Engine

from journal.core.errors import UnavailableError

# Oldest first. Listed here so that opening an up-to-date journal need not import Alembic.
REVISIONS = ("0001", "0002")


def is_behind(engine: Engine, path: Path) -> bool:
    """Whether the database needs migrating. One that we cannot migrate is refused untouched."""
    with engine.connect() as connection:
        connection.exec_driver_sql("BEGIN")
        tables = set(connection.exec_driver_sql("SELECT name FROM sqlite_master").scalars())
        if not tables:
            return True
        if not {"alembic_version", "session", "entry"} <= tables:
            raise UnavailableError(f"{path} is not a Shadow Journal database.")
        revision = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if revision not in REVISIONS:
        raise UnavailableError(f"{path} is from a newer Shadow Journal. Upgrade to open it.")
    return bool(revision != REVISIONS[-1])


def upgrade(engine: Engine, to: str = REVISIONS[-1]) -> None:
    """Run the missing migrations in one transaction."""
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    with engine.begin() as connection:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        config.attributes["connection"] = connection
        command.upgrade(config, to)
