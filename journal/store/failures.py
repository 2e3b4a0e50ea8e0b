"""What SQLite and the disk report, put as one line that a user can act on."""

import errno
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from journal.core.errors import InputError, UnavailableError
from journal.store.folder.layout import BACKUPS

# Damage that has no error code of its own.
_GARBLED = ("Could not decode to UTF-8", "unsupported file format")


class DamagedError(UnavailableError):
    """The file is not a database that can be read."""


class GarbledError(Exception):
    """A row holds something that the journal would never have written."""


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except GarbledError:
        raise damaged(path) from None
    except _sql_errors(OSError) as error:
        if failure := _failure(error, path):
            raise failure from None
        raise


@contextmanager
def distrusting(if_damaged: DamagedError) -> Iterator[None]:
    """Put down to damage whatever garbage in a file can raise, from its pages up to its entries."""
    try:
        yield
    except _sql_errors(GarbledError, InputError, LookupError, ValueError, TypeError) as error:
        failure = _failure(error, Path())
        if failure and not isinstance(failure, DamagedError):
            raise  # a full disk is no reason to give a backup up
        raise if_damaged from None


def damaged(path: Path) -> DamagedError:
    return DamagedError(
        f"{path} is damaged. With the app stopped, `journal restore FILE` brings back a backup; "
        f"the automatic ones are in {path.parent / BACKUPS}."
    )


def gone(path: Path) -> UnavailableError:
    return UnavailableError(
        f"{path} is gone: it was moved or deleted while the journal was running. "
        "Put it back, or restore a backup under Settings."
    )


def foreign(name: str | Path) -> UnavailableError:
    return UnavailableError(f"{name} is not a Shadow Journal database.")


def _sql_errors(*others: type[Exception]) -> tuple[type[Exception], ...]:
    sqlcipher = sys.modules.get("sqlcipher3")
    return DBAPIError, sqlite3.Error, *([sqlcipher.Error] if sqlcipher else []), *others


def _failure(error: Exception, path: Path) -> UnavailableError | None:
    """Return None for an error that is a fault of ours, not of the machine."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or str(cause).startswith(_GARBLED):
        return damaged(path)
    if code == sqlite3.SQLITE_FULL or getattr(cause, "errno", 0) == errno.ENOSPC:
        message = f"The disk that holds {path.parent} is full. Make room and try again."
    elif code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM):
        message = f"Cannot write to {path.parent}: it is read-only, or not yours."
    elif code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        message = f"Another program is holding {path}. Try again."
    elif code == sqlite3.SQLITE_IOERR:
        message = f"The disk that holds {path.parent} failed a write. It may be full."
    elif isinstance(cause, FileExistsError | NotADirectoryError):
        message = f"Cannot keep a journal in {path.parent}: it is not a folder."
    elif isinstance(cause, OSError):
        message = f"Cannot write to {path.parent}: {cause.strerror}."
    else:
        return None
    return UnavailableError(message)
