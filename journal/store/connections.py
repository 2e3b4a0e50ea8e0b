"""Connecting to a database file, plain or encrypted."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import sqlmodel
from sqlalchemy import Engine, Pool, QueuePool, create_engine

from journal.store.folder import layout
from journal.store.lock import Cipher

Connection = sqlite3.Connection
"""SQLCipher's has the same methods."""
Tx = sqlmodel.Session
"""An open transaction. The functions of this package take one."""

WAIT_SECONDS = 20
_PRAGMAS = ("foreign_keys=ON", "secure_delete=ON", "temp_store=MEMORY", "trusted_schema=OFF")
_DURABLE = ("synchronous=EXTRA", "fullfsync=ON")  # the second for macOS: its fsync stops at a cache
READ_ONLY, IN_MEMORY = "mode=ro&immutable=1", "mode=memory"


def connect(
    path: Path, cipher: Cipher | None = None, mode: str = "mode=rw", wait: float = WAIT_SECONDS
) -> Connection:
    """Open a database. By default none is created, which would leave an empty one for a lost one.

    It has a rollback journal, because a write-ahead log would keep erased words in a second file.
    """
    uri = layout.sqlite_uri(path.absolute(), mode)
    connection: Connection = _driver(bool(cipher)).connect(
        uri, uri=True, timeout=wait, isolation_level=None, check_same_thread=False
    )
    keying = (f"key=\"x'{cipher.database_key}'\"", "cipher_log_level=NONE") if cipher else ()
    try:
        for pragma in (*keying, *_PRAGMAS, *(() if mode == READ_ONLY else _DURABLE)):
            connection.execute(f"PRAGMA {pragma}")
    except BaseException:
        connection.close()
        raise
    return connection


def engine_for(creator: Callable[[], Connection], is_encrypted: bool, pool: type[Pool]) -> Engine:
    """Return an engine that keeps parameters out of its errors, and so words out of logs."""
    options = {"module": _driver(is_encrypted), "poolclass": pool, "hide_parameters": True}
    unlimited = {"max_overflow": -1} if pool is QueuePool else {}
    return create_engine("sqlite://", creator=creator, **options, **unlimited)


@contextmanager
def transaction(engine: Engine, mode: str = "DEFERRED") -> Iterator[Tx]:
    """Begin explicitly, or a change of schema would survive a rollback."""
    with Tx(engine, expire_on_commit=False) as tx, tx.begin():
        tx.connection().exec_driver_sql(f"BEGIN {mode}")
        yield tx


def _driver(is_encrypted: bool) -> Any:
    if is_encrypted:
        from sqlcipher3 import dbapi2

        return dbapi2
    return sqlite3
