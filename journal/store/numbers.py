"""The count that keeps a session's number from ever being reused."""

from journal.store.database import Tx

HIGHEST = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'session'"


def highest(tx: Tx) -> int:
    """The highest number that a session here has ever had."""
    return int(tx.connection().exec_driver_sql(HIGHEST).scalar_one())


def reserve(tx: Tx, up_to: int) -> None:
    """Count every number up to this one as used."""
    if up_to > highest(tx):
        run = tx.connection().exec_driver_sql
        run("DELETE FROM sqlite_sequence WHERE name = 'session'")
        run("INSERT INTO sqlite_sequence VALUES ('session', ?)", (up_to,))
