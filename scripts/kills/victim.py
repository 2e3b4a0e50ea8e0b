"""A journal process to kill, and the checks that hold after any kill."""

import select
import sqlite3
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from journal.store.folder import disk, layout

JOURNAL = (sys.executable, "-m", "journal")


class BrokenPromiseError(Exception):
    """Something was lost, doubled, half applied or brought back."""


def demand(holds: object, otherwise: str) -> None:
    if not holds:
        raise BrokenPromiseError(otherwise)


@contextmanager
def serving(journal: Sequence[str], folder: Path) -> Iterator["subprocess.Popen[str]"]:
    """A server on a free loopback port. It gets SIGKILL when the block ends."""
    command = [*journal, "--data", str(folder), "serve", "--port", "0", "--no-browser"]
    pipes: dict[str, Any] = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, text=True, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def has_spoken(server: "subprocess.Popen[str]", within: float) -> bool:
    """Whether it has printed its address, or ended."""
    return bool(server.stdout and select.select([server.stdout], [], [], within)[0])


def was_mid_write(folder: Path) -> bool:
    """Whether a kill left a transaction or a backup half written."""
    drafts = (folder / layout.BACKUPS).glob(f"*{disk.DRAFT}")
    return layout.rollback_journal(folder / layout.DATABASE).exists() or any(drafts)


def query(database: Path, sql: str) -> list[Any]:
    """Asked of SQLite itself, so that no code under test has a say in the answer."""
    with closing(sqlite3.connect(database, timeout=60)) as connection:
        return connection.execute(sql).fetchall()


def check_integrity(database: Path) -> None:
    demand(query(database, "PRAGMA integrity_check") == [("ok",)], f"{database.name} is damaged")
    demand(not query(database, "PRAGMA foreign_key_check"), f"{database.name} has orphans")
